"""Each team's chance of winning: features from the rules, and weights learnt from self-play."""

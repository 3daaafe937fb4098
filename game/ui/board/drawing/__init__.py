"""The camera, and what is drawn through it: the ground, the fighters and their badges."""

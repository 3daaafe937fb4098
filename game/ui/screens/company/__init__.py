"""The Company: beginning a run, its camp, its contracts and its story."""

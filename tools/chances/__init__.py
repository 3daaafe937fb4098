"""Learns the win chance from self-play: `python -m tools.chances`."""

"""The speed and memory of the game: `python -m tools.benchmark` prints the docs' table."""

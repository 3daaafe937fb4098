"""The maneuver lab without its window: its history, its questions and its files."""

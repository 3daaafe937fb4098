"""The review of a battle: its chances over time, and its costliest turns on the board."""

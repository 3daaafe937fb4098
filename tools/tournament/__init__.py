"""The computer players measured against each other: `python -m tools.tournament`."""

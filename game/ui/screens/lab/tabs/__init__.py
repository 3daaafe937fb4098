"""The panel beside the board, and what each of its tabs shows."""

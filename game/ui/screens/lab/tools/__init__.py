"""What the pointer does on the board: one tool is active at a time."""

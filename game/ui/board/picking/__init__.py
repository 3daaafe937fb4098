"""Playing a turn on the board: what can be chosen, what has been, and the marks that show it."""

"""How good a position is. Nothing here chooses a move."""

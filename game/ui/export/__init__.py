"""Pictures and animations of the board, drawn with no window."""

"""What is drawn on the board besides the ground and the fighters."""

"""What the computer tells a human: hints with their reasons, and the threat map."""

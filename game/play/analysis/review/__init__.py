"""The review of a battle: what each side's choices cost, and what the dice gave it."""

"""Which moves are worth evaluating, and which of them is best."""

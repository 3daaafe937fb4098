"""What the game stores for its user: saves, settings and squads."""

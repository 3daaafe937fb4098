"""Custom skirmishes: their squads, their ground and their placement."""

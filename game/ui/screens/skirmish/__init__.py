"""Setting up a skirmish: choosing a ready one, or a custom map, squads and placement."""

"""Draws the tilesets. A tile is 100 units across, and light comes from the top left."""

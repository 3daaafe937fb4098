"""Levels and edges, drawn over the terrain or over a map's own picture."""

from game.ui.art.relief.painter import ReliefPainter, relief_of, tileset_setting

__all__ = ["ReliefPainter", "relief_of", "tileset_setting"]

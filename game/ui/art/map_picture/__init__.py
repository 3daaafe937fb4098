"""Drawing a map: on the board at any zoom, or whole into a file."""

from game.ui.art.map_picture.export import render
from game.ui.art.map_picture.painter import MapPainter

__all__ = ["MapPainter", "render"]

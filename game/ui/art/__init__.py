"""Every picture in the game, at any size. They are cached and shared: copy one to change it.

To stand a fighter anywhere, centre `base` and then `figure` on one point, both made with one size.
A figure overhangs a square of that size: the board scales it by its `extent` to fit.
"""

from game.ui.art.effects import EffectName, die, effect, window_icon
from game.ui.art.figures import FIGURE_SPAN, Look, extent, figure, item, mount, portrait
from game.ui.art.gear import gear_figure
from game.ui.art.sides import FEET, SIDE_COLOURS, SIDE_TEXT_COLOURS, base, emblem, prop
from game.ui.art.svg import ids_with_art
from game.ui.art.terrain import TerrainPainter, terrain_swatch
from game.ui.art.tiles import SETTINGS
from game.ui.art.title import title_backdrop

__all__ = [
    "FEET",
    "FIGURE_SPAN",
    "SETTINGS",
    "SIDE_COLOURS",
    "SIDE_TEXT_COLOURS",
    "EffectName",
    "Look",
    "TerrainPainter",
    "base",
    "die",
    "effect",
    "emblem",
    "extent",
    "figure",
    "gear_figure",
    "ids_with_art",
    "item",
    "mount",
    "portrait",
    "prop",
    "terrain_swatch",
    "title_backdrop",
    "window_icon",
]

"""Every picture in the game, at any size. They are cached and shared: copy one to change it.

To stand a fighter on the board, centre `base` and then `figure` on its square, both made with the
square's size in pixels. They overhang it, so draw rows from the top down. Under a flyer, leave
`base` and `shadow` on the ground and raise the figure.
"""

from game.ui.art.effects import EffectName, die, effect, window_icon
from game.ui.art.figures import FIGURE_SPAN, Look, figure, ids_with_art, item, mount, portrait
from game.ui.art.sides import SIDE_COLOURS, SIDE_TEXT_COLOURS, base, emblem, shadow
from game.ui.art.terrain import TerrainPainter, terrain_swatch
from game.ui.art.tiles import SETTINGS
from game.ui.art.title import title_backdrop

__all__ = [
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
    "figure",
    "ids_with_art",
    "item",
    "mount",
    "portrait",
    "shadow",
    "terrain_swatch",
    "title_backdrop",
    "window_icon",
]

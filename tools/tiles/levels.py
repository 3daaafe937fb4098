"""The see-through digits with which levels are painted in Tiled."""

from pygame import Color, Rect, Surface

from game.model.limits import TOP_LEVEL
from game.ui.art.tiles import TILE_PX
from game.ui.kit.graphics.fonts import render_text


def draw_level(sheet: Surface, level: int) -> None:
    """From blue, which is low, through green and yellow to red."""
    square = Rect(level * TILE_PX, 0, TILE_PX, TILE_PX)
    sheet.fill(Color.from_hsva(230 * (1 - level / TOP_LEVEL), 85, 95, 45), square)
    for colour, shift in (((20, 16, 38), 2), ((255, 255, 255), 0)):
        digit = render_text(str(level), "bold", TILE_PX * 5 // 8, colour)
        sheet.blit(digit, digit.get_rect(center=square.move(shift, shift).center))

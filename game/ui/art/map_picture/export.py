"""The whole of a map as one image, as Tiled's own rasterizer draws it without smoothing."""

import sys
from array import array
from functools import lru_cache
from io import BytesIO

import pygame
from pygame import Rect, Surface

from game.files.maps.tiled.budget import TOTALS
from game.files.maps.values import MapPicture
from game.model.message import BadInput, Message, message
from game.ui.art.cache import surface_cache
from game.ui.art.map_picture.mipmaps import MOST_PIXELS
from game.ui.art.map_picture.scaled_map import ScaledMap, paint
from game.ui.art.map_picture.scaled_sprite import RenderContext
from game.ui.art.map_picture.sheets import SpriteSheets, transparent_surface
from game.ui.art.relief import ReliefPainter

_PIECE_PX = 512
_SPRITE_MEGABYTES = 120


def render(
    picture: MapPicture, square_px: int | None = None, relief: ReliefPainter | None = None
) -> tuple[bytes, list[Message]]:
    """A PNG, by default at the map's own size; and a warning for each damaged image."""
    cell = (square_px, square_px) if square_px else picture.tile_size
    width, height = picture.squares[0] * cell[0], picture.squares[1] * cell[1]
    if width * height > (limit := TOTALS["pixels"]):
        raise BadInput(message("tiled.limit.render", width=width, height=height, limit=limit))
    zoom = cell[0] / picture.tile_size[0], cell[1] / picture.tile_size[1]
    sheets = SpriteSheets(
        picture.smooth, exact=True, most_pixels=max(4 * width * height, MOST_PIXELS)
    )
    surfaces, crisp = surface_cache(_SPRITE_MEGABYTES), not picture.smooth
    scaled_map = ScaledMap(
        picture,
        RenderContext(
            sheets, surfaces, zoom, crisp, exact=crisp and not square_px, smooth=picture.smooth
        ),
    )
    whole = transparent_surface((width, height))
    over = relief and _stretched(relief, picture.squares, cell)
    for top in range(0, height, _PIECE_PX):
        for left in range(0, width, _PIECE_PX):
            view = Rect(left, top, _PIECE_PX, _PIECE_PX).clip(whole.get_rect())
            piece = paint(transparent_surface(view.size), scaled_map.within(view), 0)
            if over:
                piece.blit(over, (0, 0), view, pygame.BLEND_PREMULTIPLIED)
            whole.blit(_with_straight_alpha(piece), view)
    png = BytesIO()
    pygame.image.save(whole, png, "map.png")
    names = (
        each.format if isinstance(each.source, bytes) else each.source for each in sheets.damaged
    )
    return png.getvalue(), [message("tiled.warn.bad_image", source=str(name)) for name in names]


def _stretched(relief: ReliefPainter, squares: tuple[int, int], cell: tuple[int, int]) -> Surface:
    """A map's cells need not be square."""
    over = transparent_surface((squares[0] * cell[0], squares[1] * cell[0]))
    relief.draw(over, (0, 0), cell[0])
    size = over.width, squares[1] * cell[1]
    return over if size == over.size else pygame.transform.smoothscale(over, size)


def _with_straight_alpha(piece: Surface) -> Surface:
    data = pygame.image.tobytes(piece, "RGBA")
    if not data[3::4].translate(None, b"\x00\xff"):
        return piece
    pixels = array("I", map(_straight, array("I", data)))
    return pygame.image.frombytes(pixels.tobytes(), piece.get_size(), "RGBA")


@lru_cache(maxsize=1 << 16)
def _straight(pixel: int) -> int:
    *colour, alpha = pixel.to_bytes(4, sys.byteorder)
    if alpha in (0, 255):
        return pixel
    parts = (min(round(part * 255 / alpha), 255) for part in colour)
    return int.from_bytes([*parts, alpha], sys.byteorder)

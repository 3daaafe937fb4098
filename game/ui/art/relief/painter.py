"""A grid's levels and edges as see-through chunks, cached by what they show.

Their alpha is premultiplied: a plain blit of a shadow onto a faint, light tint comes out light.
"""

from pathlib import Path

import pygame
from pygame import Surface

from game.files.maps.values import GameMap, MapPicture
from game.model.grid import Grid, Square
from game.ui.art.cache import cached
from game.ui.art.relief.edge_art import draw_strokes
from game.ui.art.relief.levels import Tints, draw_levels, marked_levels, tints_of
from game.ui.art.relief.strokes import Stroke, Strokes, stroke_index
from game.ui.art.tiles import SETTINGS, TILE_PX, padded_block, visible_squares

_LARGEST_CHUNK_PX = 400
_NO_STROKES = Strokes()


def tileset_setting(picture: MapPicture) -> str | None:
    """The first of our settings whose tileset a picture uses. None is somebody else's picture."""
    sources = (frame.image.source for sprite in picture.sprites() for frame in sprite.frames)
    names = (source.stem for source in sources if isinstance(source, Path))
    ours = picture.tile_size == (TILE_PX, TILE_PX) and any(layer.cells for layer in picture.layers)
    return next((name for name in names if name in SETTINGS), None) if ours else None


def relief_of(game_map: GameMap) -> "ReliefPainter | None":
    """What lies over a map's own picture, if anything does."""
    if game_map.grid.is_plain:
        return None
    ours = tileset_setting(game_map.picture)
    named = game_map.setting if game_map.setting in SETTINGS else ours
    return ReliefPainter(game_map.grid, ours and named)


class ReliefPainter:
    """Cheap to make: after a door opens, a painter of the new grid redraws only the chunks that
    the door is in. With no setting it draws light contours and lines.
    """

    def __init__(self, grid: Grid, setting: str | None) -> None:
        self._grid, self._setting = grid, setting
        self._levels, self._tints = marked_levels(grid), tints_of(grid, setting)
        closed = tuple([edge.closed() for edge in grid.edges])
        self._index = stroke_index(closed, grid.width, grid.height) if closed else None

    def draw(self, surface: Surface, origin_px: tuple[int, int], square_px: int) -> None:
        """Paint what the surface's clip shows, with square (0, 0) at `origin_px`."""
        grid = self._grid
        visible = visible_squares(grid, surface, origin_px, square_px)
        if grid.is_plain or not visible:
            return
        # A power of two, so that most steps of zoom keep the strokes as they are sorted.
        span = 1 << max(0, (_LARGEST_CHUNK_PX // square_px).bit_length() - 1)
        blocks = self._index.blocks(span) if self._index else {}
        for y in range(visible.top // span * span, visible.bottom, span):
            for x in range(visible.left // span * span, visible.right, span):
                levels = padded_block(self._levels, (x, y), span) if self._levels else ()
                strokes = blocks.get((x, y), _NO_STROKES)
                if not levels and strokes is _NO_STROKES:
                    continue
                squares = min(span, grid.width - x), min(span, grid.height - y)
                shown = self._tints, levels, strokes, strokes.shown(grid.edges)
                chunk = _chunk(self._setting, *shown, (x, y), squares, square_px)
                corner = origin_px[0] + x * square_px, origin_px[1] + y * square_px
                surface.blit(chunk, corner, special_flags=pygame.BLEND_PREMULTIPLIED)


@cached(megabytes=64)
def _chunk(
    setting: str | None,
    tints: Tints,
    levels: tuple[str, ...],
    strokes: Strokes,
    doors: tuple[Stroke, ...],
    corner: Square,
    squares: tuple[int, int],
    size: int,
) -> Surface:
    if levels:
        chunk = draw_levels(setting, tints, levels, corner, size)
    else:
        chunk = Surface((squares[0] * size, squares[1] * size), pygame.SRCALPHA)
    if strokes.fixed or doors:
        draw_strokes(chunk, setting, (*strokes.fixed, *doors), corner, size)
    return chunk

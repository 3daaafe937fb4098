"""A map on the board: any part of it, at any zoom, with its animations."""

from functools import cached_property, lru_cache
from itertools import product

import cachetools
from pygame import BLEND_PREMULTIPLIED, Rect, Surface

from game.files.maps.values import MapPicture
from game.model.grid import Square
from game.ui.art.cache import surface_cache
from game.ui.art.map_picture.chunk import Chunk
from game.ui.art.map_picture.resample import Transform
from game.ui.art.map_picture.scaled_map import ScaledMap
from game.ui.art.map_picture.scaled_sprite import RenderContext
from game.ui.art.map_picture.sheets import SpriteSheets

_CHUNK_PX = 256
_LARGEST_PIXEL_ART = 48
_SHORTEST_FRAME_MS = 33

_CHUNK_MEGABYTES = 76  # a 5K screen and a margin
_PATCH_MEGABYTES = 60
_SPRITE_MEGABYTES = 45


class MapPainter:
    """Cells are drawn square, whatever the shape of the map's tiles."""

    def __init__(self, picture: MapPicture) -> None:
        self._picture = picture
        self._sheets = SpriteSheets(picture.smooth)
        self._chunk = cachetools.cached(surface_cache(_CHUNK_MEGABYTES))(self._draw_chunk)
        self._patches = surface_cache(_PATCH_MEGABYTES)
        self._surfaces = surface_cache(_SPRITE_MEGABYTES)
        self._scaled_map = lru_cache(maxsize=4)(self._scale_map)
        self._shown: list[tuple[Chunk, tuple[int, int]]] = []

    @cached_property
    def missing(self) -> frozenset[Square]:
        """The squares that lack their picture, for the board to paint over from terrain."""
        picture, can_draw = self._picture, self._sheets.can_draw
        everywhere = list(product(*map(range, picture.squares)))
        grids = [layer.cells for layer in picture.layers if layer.cells]
        lost = {index for layer in picture.layers for index in layer.tiles_used}
        lost = {index for index in lost if not can_draw(picture.tiles[index])}
        missing: set[Square] = set()
        for cells in grids if lost else ():
            missing.update((x, y) for x, y in everywhere if cells[y][x] in lost)
        no_backdrop = picture.lacks_backdrop or not picture.layers
        per_pixel = (1 / picture.tile_size[0], 1 / picture.tile_size[1])
        for layer in picture.layers:
            for sprite in (sprite for sprite in layer.sprites if not can_draw(sprite)):
                centre = sprite.centre[0] + layer.offset[0], sprite.centre[1] + layer.offset[1]
                bounds = Transform(centre, sprite.size, sprite.rotation, per_pixel).bounds()
                xs = range(max(bounds[0], 0), min(bounds[2], picture.squares[0]))
                ys = range(max(bounds[1], 0), min(bounds[3], picture.squares[1]))
                missing.update(product(xs, ys))
        if no_backdrop:
            missing.update((x, y) for x, y in everywhere if not any(g[y][x] for g in grids))
        return frozenset(missing)

    @cached_property
    def animated(self) -> bool:
        return any(sprite.animated for sprite in self._picture.sprites())

    def draw(
        self, surface: Surface, origin_px: tuple[int, int], square_px: int, now_ms: int = 0
    ) -> None:
        """Draws within the surface's clip, with the top left of square [0, 0] at `origin_px`."""
        side = square_px * max(_CHUNK_PX // square_px, 1)
        whole = self._bounds(square_px)
        seen = surface.get_clip().move(-origin_px[0], -origin_px[1]).clip(whole)
        self._shown = []
        for top in range(seen.top // side * side, seen.bottom if seen else 0, side):
            for left in range(seen.left // side * side, seen.right, side):
                chunk = self._chunk(square_px, left, top, side)
                chunk.advance(now_ms, self._patches)
                self._shown.append((chunk, (origin_px[0] + left, origin_px[1] + top)))
        if self._picture.background:
            surface.fill(self._picture.background[:3], seen.move(origin_px))
        surface.fblits([(chunk.surface, at) for chunk, at in self._shown], BLEND_PREMULTIPLIED)

    def next_change(self, now_ms: int) -> int | None:
        """When the part last drawn will look different; None if it is still."""
        changes = filter(None, (chunk.next_change(now_ms) for chunk, _ in self._shown))
        soonest = min(changes, default=None)
        return soonest and max(soonest, now_ms + _SHORTEST_FRAME_MS)

    def moving_areas(self) -> list[Rect]:
        """Where the part last drawn is animated, on the surface that it was drawn to."""
        return [area.move(at) for chunk, at in self._shown for area in chunk.moving_areas()]

    def _bounds(self, square_px: int) -> Rect:
        return Rect((0, 0), [count * square_px for count in self._picture.squares])

    def _draw_chunk(self, square_px: int, left: int, top: int, side: int) -> Chunk:
        view = Rect(left, top, side, side).clip(self._bounds(square_px))
        return Chunk(view.size, self._scaled_map(square_px).within(view), square_px)

    def _scale_map(self, square_px: int) -> ScaledMap:
        width, height = self._picture.tile_size
        zoom = (square_px / width, square_px / height)
        crisp = min(width, height) <= _LARGEST_PIXEL_ART and not self._picture.smooth
        context = RenderContext(
            self._sheets, self._surfaces, zoom, crisp, smooth=self._picture.smooth
        )
        return ScaledMap(self._picture, context)

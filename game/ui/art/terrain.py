"""Paints a grid from its terrain alone, with the tiles of the shipped tilesets."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import compress

import pygame
from pygame import Color, Surface

from game.board.lines import straight_neighbours
from game.model.grid import Grid, Square
from game.model.terrain import Terrain
from game.resources import MAPS
from game.ui.art.cache import cached
from game.ui.art.drawing import SHADOW, box, line, rasterised
from game.ui.art.tiles import (
    ANIMATED,
    COLUMNS,
    FRAME_MS,
    FRAMES,
    SETTINGS,
    TILE_ID,
    TILE_PX,
    Tile,
    neighbourhood,
    padded_block,
    scattered_tile,
    tiles_for,
    visible_squares,
)

_CHUNK_PX = 320
_SMALLEST_TILED_PX = 14
_SMALLEST_ANIMATED_PX = 24
_ANIMATED_TERRAIN = re.compile(f"[{re.escape(Terrain.FIRE + Terrain.WATER)}]")
_MARK_ALPHA, _MARK_WATER_ALPHA = 84, 205
_MARK_COLOURS = {
    Terrain.OPEN: "#e8e4d0",
    Terrain.DIFFICULT: "#b08850",
    Terrain.WATER: "#2c8fd8",
    Terrain.BRUSH: "#3fa048",
    Terrain.BARRIER: "#d0b070",
    Terrain.WALL: "#2a2836",
    Terrain.CHASM: "#20103c",
    Terrain.FIRE: "#f06020",
}
_MARK_SETTING = "hall"
"""Its tiles have stone rims, which suit any picture better than grass."""
_MARK_LAYERS = ("terrain", "details", "motion")


class TerrainPainter:
    """Cheap to make: pictures are cached by what they show, so after a square is repainted a
    painter of the new grid redraws only the chunks that changed. An unknown setting is a meadow.
    """

    def __init__(self, grid: Grid, setting: str = SETTINGS[0]) -> None:
        self.grid = grid
        self.setting = setting if setting in SETTINGS else SETTINGS[0]
        self.animated = any(_ANIMATED_TERRAIN.search(row) for row in grid.rows)

    def is_animated(self, squares: Iterable[Square]) -> bool:
        return any(_ANIMATED_TERRAIN.match(self.grid.rows[y][x]) for x, y in squares)

    def next_change(self, now_ms: int) -> int | None:
        """When the picture will next differ, or None if it is still."""
        return (now_ms // FRAME_MS + 1) * FRAME_MS if self.animated else None

    def draw(
        self, surface: Surface, origin_px: tuple[int, int], square_px: int, now_ms: int = 0
    ) -> None:
        """Paint what the surface's clip shows, with square (0, 0) at `origin_px`."""
        visible = visible_squares(self.grid, surface, origin_px, square_px)
        if not visible:
            return
        left, top = origin_px
        if square_px < _SMALLEST_TILED_PX:
            minimap = _minimap(self.grid.rows, self.setting).subsurface(visible)
            corner = left + visible.x * square_px, top + visible.y * square_px
            surface.blit(pygame.transform.scale_by(minimap, square_px), corner)
            return
        span = max(1, round(_CHUNK_PX / square_px))
        for y in range(visible.top // span * span, visible.bottom, span):
            for x in range(visible.left // span * span, visible.right, span):
                rows = padded_block(self.grid.rows, (x, y), span)
                chunk = _chunk(self.setting, rows, (x, y), square_px)
                surface.blit(chunk, (left + x * square_px, top + y * square_px))
        if self.animated and square_px >= _SMALLEST_ANIMATED_PX:
            frame = now_ms // FRAME_MS % FRAMES
            surface.fblits(
                (
                    _animation_frame(self.setting, found[0], (found.start(), y), frame, square_px),
                    (left + found.start() * square_px, top + y * square_px),
                )
                for y in range(visible.top, visible.bottom)
                for found in _ANIMATED_TERRAIN.finditer(
                    self.grid.rows[y], visible.left, visible.right
                )
            )

    def draw_squares(
        self,
        surface: Surface,
        origin_px: tuple[int, int],
        square_px: int,
        squares: Iterable[Square],
        now_ms: int = 0,
        *,
        with_ground: bool = True,
    ) -> None:
        """Paint only these squares, as over a map's picture."""
        visible = visible_squares(self.grid, surface, origin_px, square_px)
        for x, y in squares:
            if visible.collidepoint(x, y):
                corner = origin_px[0] + x * square_px, origin_px[1] + y * square_px
                layers = tiles_for(neighbourhood(self.grid.rows, (x, y)), (x, y))
                if not with_ground:
                    del layers["ground"]
                for tile in layers.values():
                    frame = now_ms // FRAME_MS % FRAMES if tile.family in ANIMATED else 0
                    picture = tile_picture(self.setting, tile._replace(frame=frame), square_px)
                    surface.blit(picture, corner)

    def mark_squares(
        self,
        surface: Surface,
        origin_px: tuple[int, int],
        square_px: int,
        squares: Collection[Square],
    ) -> None:
        """Paint these squares over a foreign picture, with a line round each patch of a terrain."""
        visible = visible_squares(self.grid, surface, origin_px, square_px)
        for x, y in squares:
            if visible.collidepoint(x, y):
                terrain = self.grid.at((x, y))
                beside = straight_neighbours((x, y))
                ends = tuple(at not in squares or self.grid.at(at) != terrain for at in beside)
                corner = origin_px[0] + x * square_px, origin_px[1] + y * square_px
                layers = tiles_for(neighbourhood(self.grid.rows, (x, y)), (x, y))
                tiles = tuple(layers[each] for each in _MARK_LAYERS if each in layers)
                surface.blit(_mark(Terrain(self.grid.rows[y][x]), tiles, ends, square_px), corner)


@cached(megabytes=8)
def _mark(terrain: Terrain, tiles: tuple[Tile, ...], ends: tuple[bool, ...], size: int) -> Surface:
    """`ends` says on which sides the patch does, clockwise from the top."""
    mark, colour = Surface((size, size), pygame.SRCALPHA), Color(_MARK_COLOURS[terrain])
    mark.fill((*colour[:3], _MARK_ALPHA))
    if terrain is Terrain.WALL:
        mark.blit(_hatching(size))
    elif terrain is not Terrain.OPEN:
        for tile in tiles:
            picture = tile_picture(_MARK_SETTING, tile, size).copy()
            picture.set_alpha(_MARK_WATER_ALPHA if terrain is Terrain.WATER else 255)
            mark.blit(picture)
    width = max(1, size // 24)
    far = size - width
    sides = (0, 0, size, width), (far, 0, width, size), (0, far, size, width), (0, 0, width, size)
    for side in compress(sides, ends):
        mark.fill(colour.lerp("white", 0.85 if terrain is Terrain.WALL else 0.35), side)
    return mark


def _hatching(size: int) -> Surface:
    """Dark, with faint slanting lines that run on from square to square."""
    lines = (line([(x - 9, 109), (x + 109, -9)], "#ffffff", 3, 0.16) for x in range(-100, 101, 50))
    drawing = box(-9, -9, 118, 118, SHADOW, 0.35) + "".join(lines)
    return pygame.transform.smoothscale(rasterised(drawing), (size, size))


@cached(megabytes=8)
def terrain_swatch(terrain: Terrain, setting: str, size: int) -> Surface:
    """One square of a terrain among open ground, for legends and the lab's brushes."""
    swatch = Surface((size, size))
    painter = TerrainPainter(Grid(("...", f".{terrain}.", "...")), setting)
    painter.draw_squares(swatch, (-size, -size), size, [(1, 1)])
    return swatch


@cached(megabytes=40)
def _sheet(setting: str) -> Surface:
    loaded = pygame.image.load(MAPS / "tilesets" / f"{setting}.png")
    return loaded.convert(Surface((1, 1), pygame.SRCALPHA))


@cached(megabytes=32)
def tile_picture(setting: str, tile: Tile, size: int) -> Surface:
    row, column = divmod(TILE_ID[tile], COLUMNS)
    source = _sheet(setting).subsurface(column * TILE_PX, row * TILE_PX, TILE_PX, TILE_PX)
    return pygame.transform.smoothscale(source, (size, size))


def _animation_frame(
    setting: str, character: str, square: Square, frame: int, size: int
) -> Surface:
    family = "fire" if character == Terrain.FIRE else "ripple"
    variant = scattered_tile(family, square).variant
    return tile_picture(setting, Tile(family, 0, variant, frame), size)


@cached(megabytes=80)
def _chunk(setting: str, rows: tuple[str, ...], corner: Square, size: int) -> Surface:
    width, height = len(rows[0]) - 2, len(rows) - 2
    chunk = Surface((width * size, height * size))
    chunk.fblits(
        (tile_picture(setting, tile, size), (x * size, y * size))
        for y in range(height)
        for x in range(width)
        for layer, tile in tiles_for(
            rows[y][x : x + 3] + rows[y + 1][x : x + 3] + rows[y + 2][x : x + 3],
            (corner[0] + x, corner[1] + y),
        ).items()
        if layer != "motion" or size < _SMALLEST_ANIMATED_PX
    )
    return chunk


@lru_cache(maxsize=len(SETTINGS))
def _minimap_palette(setting: str) -> list[tuple[int, ...]]:
    palette: list[tuple[int, ...]] = [(0, 0, 0)] * 256
    for terrain in Terrain:
        middle = terrain_swatch(terrain, setting, 32).subsurface(8, 8, 16, 16)
        palette[ord(terrain)] = pygame.transform.average_color(middle)[:3]
    return palette


@cached(megabytes=4)
def _minimap(rows: tuple[str, ...], setting: str) -> Surface:
    """One pixel a square, for zooms at which tiles would be noise."""
    minimap = pygame.image.frombytes("".join(rows).encode(), (len(rows[0]), len(rows)), "P")
    minimap.set_palette(_minimap_palette(setting))
    return minimap.convert(Surface((1, 1)))

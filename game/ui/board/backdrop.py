"""The ground: a Tiled map's own picture where it still matches the grid, else painted terrain."""

from pygame import Surface

from game.files.maps.tiled import TiledMap, read_map
from game.model.grid import Grid, Square
from game.model.message import BadInput
from game.play.match.match import MatchInfo
from game.ui.art import SETTINGS, TerrainPainter
from game.ui.art.map_picture import MapPainter
from game.ui.board.camera import Camera


def _map_of(info: MatchInfo) -> TiledMap | None:
    try:
        return read_map(info.map_path) if info.map_path else None
    except BadInput:
        return None


class Backdrop:
    def __init__(self, grid: Grid, info: MatchInfo) -> None:
        self._map = _map_of(info)
        self.setting = info.setting or (self._map and self._map.setting) or SETTINGS[0]
        self._picture = self._map and MapPainter(self._map.picture)
        self.set_grid(grid)

    def set_grid(self, grid: Grid) -> None:
        """Squares that differ from the map are painted over it, unless most of them do."""
        self.grid, self._terrain = grid, TerrainPainter(grid, self.setting)
        self._patched: frozenset[Square] | None = None
        drawn = self._map and self._map.grid
        if self._picture and drawn and (drawn.width, drawn.height) == (grid.width, grid.height):
            patched = self._picture.missing.union(
                (x, y)
                for y, (was, now) in enumerate(zip(drawn.rows, grid.rows, strict=True))
                if was != now
                for x in range(grid.width)
                if was[x] != now[x]
            )
            if 2 * len(patched) < grid.width * grid.height:
                self._patched = patched

    def draw(self, surface: Surface, camera: Camera, now_ms: int) -> None:
        if self._picture and self._patched is not None:
            self._picture.draw(surface, camera.origin, camera.size, now_ms)
            self._terrain.draw_squares(surface, camera.origin, camera.size, self._patched, now_ms)
        else:
            self._terrain.draw(surface, camera.origin, camera.size, now_ms)

    def next_change(self, now_ms: int) -> int | None:
        painter = self._picture if self._picture and self._patched is not None else self._terrain
        return painter.next_change(now_ms)

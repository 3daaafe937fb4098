"""The ground: the map's picture, the squares that differ from it, and levels and edges."""

from pygame import Surface

from game.battle.edits.board import differing_squares
from game.files.maps import GameMap, read_map
from game.model.grid import Grid, Square
from game.model.message import BadInput
from game.model.terrain import Terrain
from game.play.match.match import MatchInfo
from game.ui.art import SETTINGS, TerrainPainter
from game.ui.art.map_picture import MapPainter
from game.ui.art.relief import ReliefPainter, tileset_setting
from game.ui.board.drawing.camera import Camera


def _map_of(info: MatchInfo) -> GameMap | None:
    try:
        return read_map(info.map_path, info.alignment) if info.map_path else None
    except BadInput:
        return None


class Backdrop:
    def __init__(self, grid: Grid, info: MatchInfo) -> None:
        self._map = _map_of(info)
        self._tileset = self._map and tileset_setting(self._map.picture)
        named = info.setting or (self._map and self._map.setting)
        self.setting = named or self._tileset or SETTINGS[0]
        self._picture = self._map and MapPainter(self._map.picture)
        self.set_grid(grid)

    def set_grid(self, grid: Grid) -> None:
        self.grid, self._terrain = grid, TerrainPainter(grid, self.setting)
        self._shown = picture = self._picture_for(grid)
        foreign = picture and not self._tileset
        self._relief = ReliefPainter(grid, None if foreign else self._terrain.setting)
        if not (picture and self._map):
            return
        drawn = self._map.grid
        differing = set(differing_squares(drawn, grid)) - picture.missing
        self._marked: set[Square] = differing if foreign else set()
        painted = differing - self._marked
        # The picture's own ground shows round a fire or a bush, but what was there must not.
        self._overlaid = {square for square in painted if drawn.at(square) is Terrain.OPEN}
        self._replaced = picture.missing | (painted - self._overlaid)
        self._patches_move = self._terrain.is_animated(self._overlaid | self._replaced)

    def _picture_for(self, grid: Grid) -> MapPainter | None:
        """It is all terrain if there is no map of its size, or most of the picture is missing."""
        picture, drawn = self._picture, self._map and self._map.grid
        if not (picture and drawn and (drawn.width, drawn.height) == (grid.width, grid.height)):
            return None
        return picture if 2 * len(picture.missing) < grid.width * grid.height else None

    def draw(self, surface: Surface, camera: Camera, now_ms: int) -> None:
        view = surface, camera.origin, camera.size
        if self._shown:
            self._shown.draw(*view, now_ms)
            self._terrain.draw_squares(*view, self._replaced, now_ms)
            self._terrain.draw_squares(*view, self._overlaid, now_ms, with_ground=False)
            self._terrain.mark_squares(*view, self._marked)
        else:
            self._terrain.draw(*view, now_ms)
        self._relief.draw(*view)

    def next_change(self, now_ms: int) -> int | None:
        changes = [self._shown.next_change(now_ms)] if self._shown else []
        if not self._shown or self._patches_move:
            changes.append(self._terrain.next_change(now_ms))
        return min(filter(None, changes), default=None)

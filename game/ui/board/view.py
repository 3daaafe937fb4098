"""The board as a widget: ground, marks and fighters, with pan, zoom and a keyboard cursor."""

from collections.abc import Iterable
from typing import Unpack

import pygame
from pygame import Rect, Surface

from game.battle.state.snapshot import BattleState
from game.model.edges import Point, Step
from game.model.grid import Square
from game.play.match.match import MatchInfo
from game.ui.board.animation.playback import Playback
from game.ui.board.beacons import Beacon, beacons_of
from game.ui.board.drawing.backdrop import Backdrop
from game.ui.board.drawing.camera import Camera
from game.ui.board.drawing.framing import fight_of
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.sprites import SpriteLayer
from game.ui.board.edge_picking import step_at
from game.ui.board.ground_cache import GroundCache
from game.ui.board.input_mode import InputMode
from game.ui.board.marks.heights import HeightLabels
from game.ui.board.marks.marks import AIR_LAYER, GROUND_LAYER, Area, Mark, Reticle
from game.ui.board.marks.technique_marks import aura_marks
from game.ui.kit import ARROWS, LEFT, RIGHT, Canvas, PointerEvent, Screen, Widget, theme
from game.ui.kit.widget import Box, WidgetHost

BOARD = "board"
"""The canvas's id."""
_PAN_SQUARES = 3


class BoardView:
    """Keep one for the life of a screen: put `widget()` in its view, and call `update` in its."""

    def __init__(self, state: BattleState, info: MatchInfo, mode: InputMode | None = None) -> None:
        self.mode = mode or InputMode()
        self.camera = Camera((state.grid.width, state.grid.height))
        self.playback = Playback(state, self.camera)
        self.backdrop = Backdrop(state.grid, info)
        self.pointed: Square | None = None
        self.pointed_step: Step | None = None
        """Out of that square, if the mouse is on an edge or a cliff."""
        self.keyboard_cursor = False
        """Whether the keyboard's cursor is what points."""
        self.overlays: dict[str, Widget | None] = {}
        """What is laid over the board, by name. Tags and beacons keep clear of it."""
        self.lesson: tuple[Square, ...] = ()
        """The squares that a drill needs in view."""
        self._home: Square = (state.grid.width // 2, state.grid.height // 2)
        self._sprites = SpriteLayer(state)
        self._marks: list[Mark] = []
        self._pressed: Square | None = None
        self._grabbed = False
        self._ground_cache = GroundCache(self.backdrop)
        self._static_marks: list[Mark] = []
        self._busy = False
        self._beacons: list[Beacon] = []
        self._beacons_key: object = None
        self._follows_fight = False
        self._framed_turn: tuple[int, str | None] | None = None
        if state.decider and state.decider.position:
            self.look_at(state.decider.position.square)

    @property
    def state(self) -> BattleState:
        """The battle as far as it has been shown."""
        return self.playback.state

    @property
    def legends(self) -> list[Area]:
        """The marks on show whose meaning needs saying."""
        return [mark for mark in self._marks if isinstance(mark, Area) and mark.legend]

    def follow_fight(self, at_once: bool = True) -> None:
        """From now on the camera frames the fight as each turn starts, and not the whole board."""
        self._follows_fight = True
        if fight := fight_of(self.state, self.lesson):
            self.camera.frame(fight, at_once, afresh=True)

    def frame_turn(self, squares: Iterable[Square]) -> None:
        """If the camera follows the fight, it takes in these squares along with the decider."""
        self._framed_turn = self.state.order.round, self.state.order.active
        if self.camera.framing == "fight" and (fight := fight_of(self.state)):
            self.camera.frame(fight._replace(needed=(fight.needed[0], *squares)), at_once=True)

    def toggle_whole_board(self) -> None:
        """Show the whole board, or go back from it to the fight."""
        at_once = not self.playback.has_motion
        if self._follows_fight and self.camera.framing == "board":
            self.follow_fight(at_once)
        else:
            self.camera.fit(at_once)
        self.look_at(self._home)

    def show(self, state: BattleState) -> None:
        """At once, with no animation."""
        self.playback.show(state)

    def look_at(self, square: Square, also: Square | None = None) -> None:
        """Bring a square into view, and point at nothing: the keyboard's cursor starts there.

        `also` comes into view too, if both fit.
        """
        self._home = square
        self.camera.show([also or square, square], at_once=not self.playback.has_motion)
        self.keyboard_cursor = False
        self._point(None)

    def put_cursor(self, square: Square) -> None:
        self.keyboard_cursor = True
        self.camera.show([square], at_once=not self.playback.has_motion)
        self._point(square)

    def widget(self, marks: Iterable[Mark] = (), **box: Unpack[Box]) -> Canvas:
        """`marks` are drawn along with the mode's."""
        pointed = self.pointed
        cursor = (
            [Reticle(pointed, theme.FOCUS if self.keyboard_cursor else theme.TEXT)]
            if pointed
            else []
        )
        given = list(marks)
        self._static_marks = [mark for mark in given if mark.layer == GROUND_LAYER]
        dynamic = [mark for mark in given if mark.layer != GROUND_LAYER]
        dynamic += aura_marks(self.state, pointed) if pointed and not self.playback.busy else ()
        self._marks = sorted([*dynamic, *cursor, *self.mode.marks()], key=lambda mark: mark.layer)
        box.setdefault("grow", 1)
        box["tooltip"] = pointed and self.mode.tooltip(pointed)
        return Canvas(
            BOARD,
            self._paint,
            on_pointer=self._on_pointer,
            on_key=self._on_key,
            tooltip_at=lambda: self.camera.rect_of(self.pointed or self._home),
            **box,
        )

    def update(self, screen: Screen | WidgetHost, now_ms: int) -> int | None:
        """Advance the animations, and return the time at which to be called again."""
        playback = self.playback
        shown = playback.state, playback.beats_pending
        moving = playback.update(now_ms) | self._frame_new_turn() | self.camera.glide(now_ms)
        if playback.state is not shown[0] or playback.beats_pending != shown[1]:
            screen.refresh()
            self._busy = True
        busy, self._busy = self._busy, False
        ticked, due = (
            self._ground_cache.update(now_ms, busy) if playback.has_motion else (False, None)
        )
        if moving or ticked:
            screen.repaint()
        return now_ms if moving else due

    def _frame_new_turn(self) -> bool:
        """Only then, so that the board holds still while a player is choosing."""
        order = self.state.order
        if not order.active or (order.round, order.active) == self._framed_turn:
            return False
        self._framed_turn = order.round, order.active
        if self.camera.framing == "fight" and (fight := fight_of(self.state, self.lesson)):
            self.camera.frame(fight, at_once=not self.playback.has_motion)
        return True

    def _paint(self, surface: Surface, rect: Rect, scale: float) -> None:
        camera, state = self.camera, self.state
        if state.grid != self.backdrop.grid:
            self.backdrop.set_grid(state.grid)
            camera.resize((state.grid.width, state.grid.height))
        if state is not self._sprites.state:
            self._sprites = SpriteLayer(state)
        camera.set_viewport(rect, scale)
        with camera.shaken(self.playback.shake()):
            painter = BoardPainter(surface, camera, scale, state.grid)
            self._ground_cache.draw(painter, [*self._static_marks, HeightLabels.of(state)])
            self._sprites.draw_fallen(painter, self.playback.fallen)
            for mark in self._marks:
                if mark.layer < AIR_LAYER:
                    mark.draw(painter)
            self._sprites.draw(painter, self.playback.poses())
            painter.figures += (each.rect for each in self.overlays.values() if each)
            self._place_beacons(painter)
            for _square, image, place in self._beacons:
                painter.figures.append(place)
                surface.blit(image, image.get_rect(center=place.center))
            for mark in self._marks:
                if mark.layer >= AIR_LAYER:
                    mark.draw(painter)
            painter.draw_labels()
            self.playback.draw(painter)
        if camera.magnification > 1:
            _magnify(surface, rect.clip(surface.get_clip()), camera.magnification)
        self.playback.draw_overlay(painter)

    def _place_beacons(self, painter: BoardPainter) -> None:
        camera = self.camera
        key = self._sprites, camera.origin, camera.magnification, camera.rect, [*painter.figures]
        if key != self._beacons_key:
            self._beacons = [] if camera.magnification > 1 else beacons_of(self.state, painter)
            self._beacons_key = key

    def _point(self, square: Square | None, point: Point | None = None) -> bool:
        grid, before = self.state.grid, self.pointed_step
        is_on_board = square is not None and square in grid and not grid.is_plain
        self.pointed_step = (
            step_at(grid, square, point) if is_on_board and square and point else None
        )
        if square == self.pointed:
            return self.pointed_step != before
        self.pointed, self._busy = square, True
        self.mode.point(square)
        return True

    def _on_pointer(self, event: PointerEvent) -> bool:
        beacon = next((b for b in self._beacons if b.rect.collidepoint(event.position)), None)
        if self._grabbed:
            beacon = None
        square = beacon.square if beacon else self.camera.square_at(event.position)
        if event.kind == "leave":
            return not self.keyboard_cursor and self._point(None)
        self.keyboard_cursor = False
        point = None if beacon else self.camera.point_at(event.position)
        if event.kind == "move":
            return self._point(square, point)
        if event.kind == "wheel":
            self.camera.zoom(event.wheel, event.position)
        elif event.kind == "press":
            self._pressed = square if event.button == LEFT and not beacon else None
            self._point(square, point)
        elif event.kind == "drag":
            self._drag(event, square)
        elif event.kind == "release" and self._grabbed:
            self._grabbed = False
            self.mode.drop(square)
        elif event.kind == "click" and self.playback.in_close_up:
            self.playback.skip_close_up()
        elif event.kind == "click" and beacon and event.button == LEFT:
            self.look_at(beacon.square)
        elif event.kind == "click" and square and event.button in (LEFT, RIGHT):
            (self.mode.click if event.button == LEFT else self.mode.right_click)(square)
        return True

    def _drag(self, event: PointerEvent, square: Square | None) -> None:
        if self._pressed:
            self._grabbed, self._pressed = self.mode.grab(self._pressed), None
        if self._grabbed:
            self._point(square)
        else:
            self.camera.pan(event.moved)

    def _on_key(self, key: str) -> bool:
        camera, cursor = self.camera, self.pointed if self.keyboard_cursor else None
        if key == "enter" and self.playback.in_close_up:
            self.playback.skip_close_up()
        elif key in ARROWS:
            (x, y), (dx, dy) = cursor or self._home, ARROWS[key]
            self.put_cursor((x + dx, y + dy) if (x + dx, y + dy) in self.state.grid else (x, y))
        elif direction := ARROWS.get(key.removeprefix("shift+")):
            camera.pan(
                (
                    -direction[0] * _PAN_SQUARES * camera.size,
                    -direction[1] * _PAN_SQUARES * camera.size,
                )
            )
        elif key in ("+", "=", "-"):
            camera.zoom(-1 if key == "-" else 1, cursor and camera.at(cursor))
        elif key == "home":
            self.toggle_whole_board()
        elif key == "enter" and cursor:
            self.mode.click(cursor)
        else:
            return False
        return True


def _magnify(surface: Surface, area: Rect, times: float) -> None:
    middle = surface.subsurface(area.scale_by(1 / times).clip(area))
    surface.blit(pygame.transform.scale(middle, area.size), area)

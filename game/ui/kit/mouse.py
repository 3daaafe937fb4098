"""Routing the mouse to the widget under it."""

import math
from typing import NamedTuple

import pygame

from game.ui.kit.input_state import OUTSIDE, InputState
from game.ui.kit.keys import COMMAND
from game.ui.kit.layer import Layer
from game.ui.kit.screen import ScreenHost
from game.ui.kit.tooltips import Tooltips
from game.ui.kit.widget import LEFT, RIGHT, PixelPos, PointerEvent, Widget

DOUBLE_CLICK_MS = 400
_DRAG_THRESHOLD = 5
"""Units that the pointer may wander in a click, or between the two of a double click."""


class _Press(NamedTuple):
    time: int
    position: PixelPos
    button: int
    layer: Layer | None
    key: str | None
    double: bool


class Mouse:
    def __init__(self, window: ScreenHost, state: InputState, tooltips: Tooltips) -> None:
        self.window, self._input, self._tooltips = window, state, tooltips
        self._held: _Press | None = None
        self._last: _Press | None = None
        self._dragging = False
        self._hovered: Layer | None = None

    @property
    def position(self) -> PixelPos:
        return self._input.pointer

    @property
    def dragging(self) -> bool:
        return self._dragging

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._move(self._in_pixels(event.pos))
        elif event.type == pygame.WINDOWLEAVE and not self._held:
            self._move(OUTSIDE)
        elif event.type == pygame.MOUSEWHEEL and event.y:
            # Not `precise_y`: pygame drops a trackpad's events until they add up to a whole notch.
            self._wheel(event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= RIGHT and not self._held:
            self._input.pointer = self._in_pixels(event.pos)
            self._press(event.button)
        elif event.type == pygame.MOUSEBUTTONUP and self._held:
            if event.button == self._held.button:
                self._input.pointer = self._in_pixels(event.pos)
                self._release(self._held)
        elif event.type == pygame.WINDOWFOCUSLOST and self._held:
            self._dragging, self._input.pointer = True, OUTSIDE
            self._release(self._held)

    def forget_target(self) -> None:
        self._last = self._last and self._last._replace(layer=None)

    def hover(self) -> Widget | None:
        """Find what is under the pointer now, and send `leave` to what was."""
        layer = self._layer()
        under = layer.hit_test(self.position)
        target = _control(under)
        key = target.key if target else None
        before = self._hovered
        if before and (before is not layer or before.hover != key):
            left, before.hover = before.by_key.get(before.hover or ""), None
            if left:
                left.handle_pointer(before, PointerEvent("leave", self.position))
            self.window.repaint()
        self._hovered, layer.hover = layer, key
        return under

    def _in_pixels(self, point: tuple[int, int]) -> PixelPos:
        return round(point[0] * self.window.density), round(point[1] * self.window.density)

    def _layer(self) -> Layer:
        tooltips = self._tooltips
        if tooltips.layer and tooltips.holds(self.position):
            return tooltips.layer
        return self.window.top.layer

    def _send(self, layer: Layer | None, key: str | None, event: PointerEvent) -> None:
        if layer and (widget := layer.by_key.get(key or "")):
            widget.handle_pointer(layer, _with_modifiers(event))

    def _near(self, press: _Press) -> bool:
        return math.dist(press.position, self.position) <= _DRAG_THRESHOLD * self.window.scale

    def _move(self, position: PixelPos) -> None:
        (x, y), self._input.pointer = self.position, position
        self._input.using_keys = False
        self.hover()
        if not (held := self._held):
            layer = self._layer()
            moved = position[0] - x, position[1] - y
            self._send(layer, layer.hover, PointerEvent("move", position, moved=moved))
        elif self._dragging or not self._near(held):
            x, y = (x, y) if self._dragging else held.position
            self._dragging = True
            moved = position[0] - x, position[1] - y
            self._send(held.layer, held.key, PointerEvent("drag", position, held.button, moved))

    def _press(self, button: int) -> None:
        window, last = self.window, self._last
        self._input.using_keys = False
        under, layer = self.hover(), self._layer()
        quick = last and last.button == button and self._input.now - last.time <= DOUBLE_CLICK_MS
        double = bool(last and quick and self._near(last))
        if last and double and (last.layer, last.key) != (layer, layer.hover):
            return
        self._held = self._last = _Press(
            self._input.now, self.position, button, layer, layer.hover, double
        )
        layer.held = layer.hover
        window.repaint()
        if layer is window.top.layer:
            if not (under and under.keeps_focus):
                self._tooltips.hide()
            if button == LEFT:
                _focus_by_click(layer, _control(under))
            if not under:
                layer.call(window.top.clicked_outside)
        self._send(layer, layer.held, PointerEvent("press", self.position, button, double=double))

    def _release(self, press: _Press) -> None:
        dragged, self._held, self._dragging = self._dragging, None, False
        self.hover()
        self.window.repaint()
        layer = press.layer
        assert layer
        layer.held = None
        event = PointerEvent("release", self.position, press.button, double=press.double)
        self._send(layer, press.key, event)
        if not dragged and layer.hover == press.key:
            self._send(layer, press.key, event._replace(kind="click"))

    def _wheel(self, amount: float) -> None:
        layer = self._layer()
        under = layer.hit_test(self.position)
        event = _with_modifiers(PointerEvent("wheel", self.position, wheel=amount))
        for widget in list(under.self_and_ancestors()) if under else ():
            if widget.handle_pointer(layer, event):
                return


def _control(widget: Widget | None) -> Widget | None:
    """The widget itself or its nearest ancestor that is a control."""
    self_and_ancestors = widget.self_and_ancestors() if widget else ()
    return next((each for each in self_and_ancestors if each.blocks_pointer and each.key), None)


def _focus_by_click(layer: Layer, target: Widget | None) -> None:
    focused = layer.focused()
    if target and target.focusable:
        if target.typing or target.keeps_focus or not (focused and focused.keeps_focus):
            layer.move_focus(target.key)
    elif focused and focused.typing:
        layer.move_focus(None)


def _with_modifiers(event: PointerEvent) -> PointerEvent:
    held = pygame.key.get_mods()
    return event._replace(shift=bool(held & pygame.KMOD_SHIFT), ctrl=bool(held & COMMAND))

"""Routing keys: to the focus, then to hotkeys, then to moving the focus."""

import re

import pygame
from pygame import Rect

from game.ui.kit.input_state import InputState
from game.ui.kit.keys import ARROWS, key_name, meant_by
from game.ui.kit.layer import Layer
from game.ui.kit.screen import ScreenHost
from game.ui.kit.tooltips import Tooltips
from game.ui.kit.widget import Widget
from game.ui.kit.widgets.scroll import Scroll

# Holding down any other key acts once, so that it cannot end the next player's turn too.
_REPEATING = {*ARROWS, "tab", "pageup", "pagedown", "backspace", "+", "-", "ctrl+z", "ctrl+y"}
_NEVER_TYPED = re.compile(r"ctrl\+.*|f\d+|escape|enter|(shift\+)?tab|up|down|page.*")


class Keyboard:
    def __init__(self, window: ScreenHost, state: InputState, tooltips: Tooltips) -> None:
        self.window, self._input, self._tooltips = window, state, tooltips
        self._down: set[int] = set()
        self._was_command = False

    def handle(self, event: pygame.Event) -> None:
        layer = self.window.top.layer
        focused = layer.focused()
        if event.type == pygame.KEYUP:
            self._down.discard(event.key)
            self._was_command = False
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._down.clear()
        elif event.type == pygame.TEXTINPUT:
            # The letter of a hotkey must not land in the field that it has just opened.
            if focused and not self._was_command:
                focused.handle_text(layer, event.text)
        elif event.type == pygame.KEYDOWN:
            repeated = event.key in self._down
            self._down.add(event.key)
            typing = bool(focused and focused.typing)
            self._was_command = not typing or (repeated and self._was_command)
            pressed = key_name(event.key, event.mod, event.unicode)
            key = pressed and meant_by(pressed, typing)
            self._was_command |= key != pressed
            editing = typing and key not in ("enter", "escape")
            if key and (not repeated or editing or key.removeprefix("shift+") in _REPEATING):
                self._press(layer, key)

    def _press(self, layer: Layer, key: str) -> None:
        window = self.window
        layer.lay_out(complete=True)
        focused = layer.focused()
        if key == "f1" and self._tooltips.follow_link():
            return
        if focused and any(
            widget.handle_key(layer, key) for widget in list(focused.self_and_ancestors())
        ):
            self._input.using_keys = self._input.using_keys or key in ARROWS
            return
        if focused and focused.typing and not _NEVER_TYPED.fullmatch(key):
            return
        pressable = focused and not (focused.typing or focused.keeps_focus)
        pressing = focused if pressable and key in ("enter", "space") else None
        # Only a focus that can be seen outranks a hotkey.
        if not (pressing and self._input.using_keys) and self._hotkey(layer, key):
            return
        if pressing:
            pressing.press(layer)
        elif key in ("tab", "shift+tab", *ARROWS):
            self._navigate(layer, key)
        elif key == "escape":
            layer.call(window.top.back)
        elif key in ("pageup", "pagedown"):
            scrolls = [widget for widget in layer.placed if isinstance(widget, Scroll)]
            any(scroll.handle_key(layer, key) for scroll in scrolls)

    def _hotkey(self, layer: Layer, key: str) -> bool:
        if owner := next((widget for widget in layer.placed if widget.hotkey == key), None):
            owner.press(layer)
            return True
        if action := self.window.top.hotkeys().get(key) or self.window.hotkeys.get(key):
            layer.call(action)
        return action is not None

    def _navigate(self, layer: Layer, key: str) -> None:
        stops = [widget for widget in layer.placed if widget.focusable]
        focused = layer.focused()
        self._input.using_keys = True
        if not stops:
            return
        if focused not in stops:
            target: Widget | None = stops[-1 if key == "shift+tab" else 0]
        elif key in ARROWS:
            target = _neighbour(focused, stops, ARROWS[key]) or focused
        else:
            target = stops[(stops.index(focused) + (1 if key == "tab" else -1)) % len(stops)]
        if target and target.key:
            layer.move_focus(target.key)
            layer.reveal(target.key)


def _neighbour(start: Widget, stops: list[Widget], direction: tuple[int, int]) -> Widget | None:
    """The nearest tab stop that way: in the same scroll if there is one, else a visible one."""

    def extent(rect: Rect) -> tuple[int, int, int, int]:
        along, across = (rect.left, rect.right), (rect.top, rect.bottom)
        if direction[1]:
            along, across = across, along
        near, far = along if sum(direction) > 0 else (-along[1], -along[0])
        return near, far, *across

    _, edge, low, high = extent(start.rect)
    ranked = []
    for order, stop in enumerate(stops):
        near, _, first, last = extent(stop.rect)
        together = stop.clip == start.clip
        if stop is start or near < edge - 1 or not (together or stop.rect.colliderect(stop.clip)):
            continue
        aside = max(0, first - high + 1, low - last + 1)
        leaves_scroll = bool(direction[1]) and not together and start.clip.h < stop.clip.h
        ranked.append((leaves_scroll, near - edge + aside * (1 if direction[1] else 4), order))
    return stops[min(ranked)[-1]] if ranked else None

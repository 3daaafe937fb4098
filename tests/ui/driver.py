"""Plays the real window loop with a fake clock and synthetic mouse and key events.

A target is a widget's id, which is first scrolled into view, or a point in window pixels.
"""

import time
from collections import defaultdict
from itertools import combinations
from unittest.mock import patch

import pygame

from game.ui.kit import LEFT, Canvas, Scroll, Stack, Text
from game.ui.kit.keys import NAMED_KEYS
from game.ui.kit.mouse import DOUBLE_CLICK_MS
from game.ui.kit.tooltips import DELAY_MS, GRACE_MS
from game.ui.kit.widgets.fields import InputBox
from game.ui.kit.widgets.text import Link
from game.ui.kit.window import FRAME_MS, Window

MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
MODIFIERS["cmd"] = pygame.KMOD_LGUI
LONGEST_REAL_WORD = 24


class Driver:
    def __init__(self, *screens, size=(1280, 720), text_scale=1):
        self.now = 0
        self.window = Window(size, text_scale=text_scale, clock=lambda: self.now)
        for screen in screens:
            self.window.push(screen)
        self.step()

    @property
    def screen(self):
        return self.window.top

    @property
    def focus(self):
        return self.screen.layer.focus

    def step(self, *events):
        """One turn of the loop. Returns when the window next wants to wake."""
        pygame.event.clear()
        return self.window.step(list(events))

    def send(self, kind, **facts):
        self.step(pygame.Event(kind, **facts))

    def wait(self, ms, frame_ms=100):
        """Let that much time pass, waking the window when it asks, at most once a frame."""
        end = self.now + ms
        wake = self.step()
        while self.now < end:
            self.now = end if wake is None else min(end, max(wake, self.now + frame_ms))
            wake = self.step()

    def wait_until(self, condition, seconds=30, frame_ms=100):
        """`seconds` are real ones, since the condition may hang on another process."""
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"still waiting; on screen: {self.texts()}"
            self.now += frame_ms
            self.step()
            time.sleep(0.001)

    def ids(self):
        """Those of the top screen, scrolled out of sight or not."""
        self.step()
        if not self.screen.layer.complete:
            self.screen.layer.lay_out(complete=True)
        return list(self.screen.layer.by_key)

    def has(self, id):
        return id in self.ids()

    def widget(self, id):
        assert self.has(id), f"no {id!r} on {type(self.screen).__name__}, only {self.ids()}"
        return self.screen.layer.by_key[id]

    def point(self, target):
        if not isinstance(target, str):
            return round(target[0]), round(target[1])
        tooltip = self.window.tooltips.layer
        if tooltip and target in tooltip.by_key:
            return tooltip.by_key[target].rect.center
        widget = self.widget(target)
        if not widget.clip.contains(widget.rect):
            self.screen.layer.reveal(target)
            widget = self.widget(target)
        seen = widget.rect.clip(widget.clip)
        assert seen, f"{target!r} cannot be brought into view"
        return seen.center

    def hover(self, target):
        self.send(pygame.MOUSEMOTION, pos=self.point(target))

    def click(self, target, button=LEFT):
        """A single click, too long after the last to make a double one."""
        self.now += DOUBLE_CLICK_MS + 1
        self.hover(target)
        point = self.point(target)
        if isinstance(target, str) and not self.window.tooltips.holds(point):
            under = self.screen.layer.hit_test(point)
            keys = [each.key for each in under.self_and_ancestors()] if under else []
            assert target in keys, f"{target!r} is covered, or takes no clicks: found {keys}"
        self._tap(point, button)

    def double_click(self, target):
        self.click(target)
        self.now += 100
        self._tap(self.window.mouse.position, LEFT)

    def drag(self, start, end, button=LEFT):
        self.now += DOUBLE_CLICK_MS + 1
        (x0, y0), (x1, y1) = self.point(start), self.point(end)
        self.hover((x0, y0))
        self.send(pygame.MOUSEBUTTONDOWN, pos=(x0, y0), button=button)
        for quarter in range(1, 5):
            self.hover((x0 + (x1 - x0) * quarter / 4, y0 + (y1 - y0) * quarter / 4))
        self.send(pygame.MOUSEBUTTONUP, pos=(x1, y1), button=button)

    def wheel(self, target, amount):
        """Positive is away from the user, which scrolls up."""
        self.hover(target)
        self.send(pygame.MOUSEWHEEL, x=0, y=amount)

    def key(self, *names):
        """Press and release each: "tab", "a", "+", "ctrl+z"."""
        for name in names:
            *held, base = name.split("+") if len(name) > 1 else [name]
            modifiers = sum(MODIFIERS[each] for each in held)
            code = NAMED_KEYS.get(base) or ord(base.lower()[0])
            typed = " " if base == "space" else base if len(base) == 1 else ""
            typed = "" if {"ctrl", "cmd"} & {*held} else typed
            self.now += FRAME_MS
            events = [pygame.Event(pygame.KEYDOWN, key=code, mod=modifiers, unicode=typed)]
            if typed:
                events.append(pygame.Event(pygame.TEXTINPUT, text=typed))
            self.step(*events, pygame.Event(pygame.KEYUP, key=code, mod=modifiers))

    def holding(self, name):
        """A context in which a key is down, as far as `pygame.key.get_pressed` tells."""
        pressed = defaultdict(bool, {NAMED_KEYS[name]: True})
        return patch("pygame.key.get_pressed", return_value=pressed)

    def type(self, text):
        self.key(*("space" if character == " " else character for character in text))

    def fill(self, id, text):
        """Replace what a field holds, all at once as an input method does, and press Enter."""
        self.click(id)
        self.key("ctrl+a", "backspace")
        self.send(pygame.TEXTINPUT, text=text)
        self.key("enter")

    def choose(self, id, value):
        """Pick an option of a RadioGroup, a Dropdown or Tabs."""
        if not self.has(f"{id}.{value}"):
            self.click(id)
        self.click(f"{id}.{value}")

    def tab_to(self, id):
        for _ in range(len(self.ids()) + 1):
            if self.focus == id and self.window.using_keys:
                return
            self.key("tab")
        raise AssertionError(f"Tab never reaches {id!r}")

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))

    def close_window(self):
        self.send(pygame.QUIT)

    def resize(self, size):
        self.window.native.size = size
        self.step()

    def texts(self, within=None):
        """Every text of the top screen, toasts and tooltip, or of one widget."""
        if within:
            outer = self.widget(within)
            return _texts(
                each for each in self.screen.layer.placed if outer in each.self_and_ancestors()
            )
        return _texts(each for layer in self._layers() for each in layer.placed)

    def sees(self, words):
        return any(words in text for text in self.texts())

    def tooltip(self, target=None):
        """The tooltip's text after resting on the target, or on what is pointed at now."""
        if target:
            self.hover(target)
        self.wait(GRACE_MS + DELAY_MS)
        layer = self.window.tooltips.layer
        return "\n".join(_texts(layer.placed)) if layer else ""

    def screenshot(self, path):
        self.step()
        pygame.image.save(self.window.surface, path)

    def misfits(self):
        """What is clipped, overflows or overlaps on the top screen, its tooltip and toasts."""
        return [fault for layer in self._layers() for fault in _misfits(layer)]

    def _layers(self):
        self.ids()
        layers = (self.screen.layer, self.window.toasts.layer, self.window.tooltips.layer)
        return [layer for layer in layers if layer]

    def _tap(self, point, button):
        self.send(pygame.MOUSEBUTTONDOWN, pos=point, button=button)
        self.send(pygame.MOUSEBUTTONUP, pos=point, button=button)


def _texts(widgets):
    return [
        each.text if isinstance(each, Text) else each.buffer.text
        for each in widgets
        if isinstance(each, Text | InputBox)
    ]


def _misfits(layer):
    families = {}
    for widget in layer.placed:
        for fault in _faults(layer, widget):
            yield f"{_name(widget)} {fault}"
        if not isinstance(widget.parent, Stack):
            families.setdefault(widget.parent, []).append(widget)
    for siblings in families.values():
        for one, other in combinations(siblings, 2):
            if one.rect.colliderect(other.rect):
                yield f"{_name(one)} overlaps {_name(other)}"


def _faults(layer, widget):
    rect, parent = widget.rect, widget.parent
    if parent and rect and not isinstance(parent, Scroll) and not parent.rect.contains(rect):
        yield f"overflows {_name(parent)}"
    if widget.key != widget.id and not isinstance(widget, Link):
        yield "shares its id with another widget"
    if isinstance(widget, Text):
        block = widget.block(layer, rect.w)
        if block.width > rect.w or block.height > rect.h:
            yield f"needs {block.width} × {block.height}"
        broken = [word for word in block.broken_words if len(word) <= LONGEST_REAL_WORD]
        if broken and not widget.lines:
            yield f"breaks the word {broken[0]!r}"
    elif isinstance(widget, Canvas) and (rect.w <= 0 or rect.h <= 0):
        yield "has no room"
    elif widget.min_content_height(layer, rect.w) > rect.h and widget.height is None:
        yield "is cut short"


def _name(widget):
    owner = next((each.id for each in widget.self_and_ancestors() if each.id), None)
    words = f" {widget.text[:40]!r}" if isinstance(widget, Text) else ""
    return f"{type(widget).__name__}{words} ({owner or 'no id'}, at {tuple(widget.rect)})"

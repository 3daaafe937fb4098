"""A line of text being edited: its cursor, its selection and the clipboard."""

import re
from contextlib import suppress
from dataclasses import dataclass

import pygame

from game.text.say import sanitised
from game.ui.kit.graphics.bidi import reads_right_to_left

_MIRRORED = {"left": "right", "right": "left"}


@dataclass
class EditBuffer:
    text: str = ""
    cursor: int = 0
    anchor: int = 0
    last_value: str | None = None
    """The value that the view last supplied."""
    error: str | None = None
    scroll_x: int = 0

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.cursor, self.anchor), max(self.cursor, self.anchor)

    def sync(self, value: str) -> None:
        """Start again if the screen has changed the value to something else."""
        if value not in (self.last_value, self.text):
            self.reset(value)
        self.last_value = value

    def reset(self, text: str) -> None:
        self.text, self.error = text, None
        self.select_all()

    def select_all(self) -> None:
        self.anchor, self.cursor = 0, len(self.text)

    def move(self, index: int, selecting: bool = False) -> None:
        self.cursor = min(max(0, index), len(self.text))
        if not selecting:
            self.anchor = self.cursor

    def insert(self, text: str, max_length: int) -> None:
        start, end = self.selection
        text = sanitised(text[: max(0, max_length - len(self.text) + end - start)])
        self.text = self.text[:start] + text + self.text[end:]
        self.move(start + len(text))

    def edit(self, key: str, max_length: int) -> bool:
        """Apply an editing key; False if it is not one."""
        if reads_right_to_left(self.text):
            key = re.sub("left|right", lambda found: _MIRRORED[found[0]], key)
        start, end = self.selection
        selecting, plain = "shift+" in key, key.replace("shift+", "")
        places = self._cursor_targets()
        erasing = {"backspace": "left", "delete": "right", "ctrl+backspace": "ctrl+left"}
        if key in ("left", "right") and start < end:
            self.move(start if key == "left" else end)
        elif plain in places:
            self.move(places[plain], selecting)
        elif plain in erasing:
            if start == end:
                self.move(places[erasing[plain]], selecting=True)
            self.insert("", max_length)
        elif key == "ctrl+a":
            self.select_all()
        elif key in ("ctrl+c", "ctrl+x", "ctrl+v"):
            with suppress(pygame.error, UnicodeError):
                self._use_clipboard(key, max_length)
        else:
            return False
        return True

    def _cursor_targets(self) -> dict[str, int]:
        words = [word.start() for word in re.finditer(r"\S+", self.text)]
        return {
            "left": self.cursor - 1,
            "right": self.cursor + 1,
            "home": 0,
            "end": len(self.text),
            "ctrl+left": max((at for at in words if at < self.cursor), default=0),
            "ctrl+right": min((at for at in words if at > self.cursor), default=len(self.text)),
        }

    def _use_clipboard(self, key: str, max_length: int) -> None:
        start, end = self.selection
        if key == "ctrl+v":
            self.insert(pygame.scrap.get_text().strip("\r\n"), max_length)
        elif start < end:
            pygame.scrap.put_text(self.text[start:end])
            if key == "ctrl+x":
                self.insert("", max_length)

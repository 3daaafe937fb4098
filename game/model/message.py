"""What the game has to say, as a code and its facts. `game.text` makes the sentence."""

from pathlib import Path
from typing import Any

from msgspec import Struct


class Message(Struct, frozen=True):
    """A fact is text, a number, another message, or a tuple of those."""

    code: str
    facts: dict[str, Any] = {}

    @property
    def family(self) -> str:
        """The part before the first dot: `too_far.split` is refused as `too_far`."""
        return self.code.partition(".")[0]


def message(code: str, /, **facts: object) -> Message:
    return Message(code, facts)


class BadInput(Exception):
    """Something a user gave us cannot be used: the cause, and the file and place if known."""

    def __init__(
        self, cause: Message, file: Path | str | None = None, place: Message | str | None = None
    ) -> None:
        super().__init__(cause, file, place)
        self.cause = cause
        self.file = file
        self.place = place

    def within(self, file: Path | str | None, place: Message | str | None = None) -> "BadInput":
        """The same error, with whatever it did not know about its origin filled in."""
        return BadInput(self.cause, self.file or file, self.place or place)

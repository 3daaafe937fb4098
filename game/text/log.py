"""The log as plain data, which the window, the lab and the terminal all show."""

from typing import Literal

from msgspec import Struct

from game.text.citations import Citation

LineWeight = Literal["round", "turn", "action", "result", "major", "minor"]
"""Two levels of heading; what a fighter does; what comes of it; a turning point; bookkeeping."""


class Die(Struct, frozen=True):
    """`worth` is the successes that it gave: 0, 1 or 2."""

    face: int
    worth: int


class ShownRoll(Struct, frozen=True):
    """One roll, best die first. It has no dice if its successes were dictated."""

    label: str
    fighter: str
    pool: int
    dice: tuple[Die, ...]
    successes: int
    forced: bool
    at_table: bool = False


class Reason(Struct, frozen=True):
    """One line of an explanation. At `depth` 1 it is a detail of the one before."""

    text: str
    citation: Citation | None = None
    depth: int = 0


class LogLine(Struct, frozen=True):
    """`fighter` is the id of its subject, and `beat` the index of the event that it reports."""

    text: str
    weight: LineWeight = "result"
    fighter: str | None = None
    why: tuple[Reason, ...] = ()
    rolls: tuple[ShownRoll, ...] = ()
    beat: int = 0

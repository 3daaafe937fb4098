"""Which rule of the rulebook stands behind a number, a status or an action."""

from typing import Literal, cast

from msgspec import Struct

from game.battle.actions import BUILT_IN_ACTIONS
from game.text.say import say

Origin = Literal["T", "P", "R"]
"""The source texts, the tabletop game that they take for granted, or our ruling."""


class Citation(Struct, frozen=True):
    """`rule` is a number such as "8.10", which `App.show_rule` opens."""

    rule: str
    origin: Origin

    @property
    def origin_name(self) -> str:
        return say(f"origin.{self.origin}")

    def __str__(self) -> str:
        return f"{self.rule}, {self.origin_name}"


def cite(short: str) -> Citation:
    """From "8.10 T"."""
    rule, origin = short.split()
    return Citation(rule, cast(Origin, origin))


_STATUSES = {
    "crashed": "4.4 P",
    "out": "2.7 P",
    "onslaught": "4.3 T",
    "outclashed": "6.2 T",
    "flurrying": "3.7 P",
    "hurried": "3.7 P",
    "guarding": "3.8 P",
    "sprinting": "3.11 R",
    "hidden": "5.9 P",
    "grappling": "7.4 T",
    "grappled": "7.4 T",
    "restrained": "7.4 T",
    "dragging": "7.4 T",
    "clipped": "8.3 T",
    "prone": "8.4 T",
    "opening": "8.5 T",
    "predictable": "8.5 T",
    "reckless": "8.7 T",
    "holding": "8.8 T",
    "held": "8.8 T",
    "staggered": "8.10 T",
    "steady": "8.12 R",
}

# Every other action is in the texts.
_BORROWED: dict[str, Origin] = {
    "wait": "P",
    "flurry": "P",
    "guard": "P",
    **dict.fromkeys(("end", "equip", "sprint", "fly", "mount", "hide"), "R"),
}


def status_citation(kind: str) -> Citation | None:
    return cite(_STATUSES[kind]) if kind in _STATUSES else None


def action_citation(do: str) -> Citation | None:
    """None for a command that is no built-in action, such as an edit."""
    action = next((each for each in BUILT_IN_ACTIONS if each.id == do), None)
    return action and Citation(action.listing.rule, _BORROWED.get(do, "T"))


def reaction_citation(answer: str) -> Citation:
    return cite({"none": "6.1 R", "stand": "6.4 T", "release": "6.5 T"}.get(answer, "6.1 T"))

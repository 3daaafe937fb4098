"""The squads that the player has saved, and the custom skirmish that they last set up."""

from typing import Annotated

from msgspec import Meta, Struct

from game.files.maps.values import Alignment
from game.files.user.json_store import JsonStore

FEWEST_SIDES, MOST_SIDES = 2, 4
LARGEST_SQUAD = 12
MOST_POINTS = 999

Squad = Annotated[tuple[str, ...], Meta(max_length=LARGEST_SQUAD)]
"""Roster ids."""


class CustomSide(Struct, frozen=True):
    """One side of a custom skirmish. Sides with the same `team` are allies."""

    player: str
    team: Annotated[int, Meta(ge=1, le=MOST_SIDES)]
    squad: Squad = ()


class Squads(Struct, frozen=True, rename={"saved": "kept", "custom_sides": "camps"}):
    """`rename` gives the keys that are written in squads.json."""

    saved: dict[str, Squad] = {}
    custom_sides: Annotated[tuple[CustomSide, ...], Meta(max_length=MOST_SIDES)] = ()
    points: Annotated[int, Meta(ge=1, le=MOST_POINTS)] | None = None
    map: str | None = None
    ruleset: str | None = None
    goal: str | None = None
    recent_maps: dict[str, Alignment | None] = {}
    """By path, the latest first."""
    open_margins: tuple[str, ...] = ()
    """The keys of the pictures whose blank margin is not to be walled off."""


def open_squads() -> JsonStore[Squads]:
    return JsonStore("squads", Squads)

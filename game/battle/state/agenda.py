"""The queue of requests that the systems serve. It is state, so a pending reaction is saved."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

Reaction = Literal["clash", "clash-decisive", "stand", "release"]


class Request(Struct, frozen=True):
    pass


Requests = Iterable[Request]


class Agenda(Struct, frozen=True):
    """What is still to be done, in order."""

    requests: tuple[Request, ...] = ()


class Ask(Request, frozen=True, forbid_unknown_fields=True):
    """The target must answer an attack, which `step` holds as a scenario would write it.

    It belongs to no system, so the loop stops at it.
    """

    attacker: str
    target: str
    offers: tuple[Reaction, ...]
    step: dict[str, Any]

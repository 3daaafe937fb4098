"""The one way into a battle. A command is the same struct as a scenario's `[[step]]`."""

from collections.abc import Mapping
from typing import Any, ClassVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.model.grid import Square
from game.model.message import Message, message
from game.rules.dice import Forced

Target = str | Square
"""A fighter's id, or a square."""

COMMANDS: dict[str, type["Command"]] = {}
"""Every command by its `do`. A class joins by giving itself a `do`."""


class Refused(Exception):
    """A command was played that its check refuses. Nothing has changed."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    do: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "do" in vars(cls):
            COMMANDS[cls.do] = cls

    def __hash__(self) -> int:
        return hash((type(self), _hashable(astuple(self))))

    @property
    def action_id(self) -> str:
        """What it is named, counted and banned by. Actions that share a command differ in it."""
        return self.do

    @property
    def aim(self) -> Target | None:
        """The fighter or square that it is aimed at."""
        return None

    @property
    def target_id(self) -> str | None:
        return aim if isinstance(aim := self.aim, str) else None

    def refusal(self, world: World) -> Message | None:
        """Why it cannot be played now. This is the only judge of what is legal."""
        raise NotImplementedError

    def requests(self, world: World) -> Requests:
        raise NotImplementedError

    def forced(self, world: World) -> Mapping[str, Forced]:
        """The dice that it dictates."""
        return {}

    def rolled_at_table(self, world: World) -> bool:
        """Whether those are real dice that somebody rolled, rather than a chosen result."""
        return False

    def step(self) -> dict[str, Any]:
        """As a scenario or a save writes it."""
        return {"do": self.do, **msgspec.json.decode(msgspec.json.encode(self))}


def _hashable(value: object) -> object:
    """Some fields are tables, such as `rolls`."""
    if isinstance(value, dict):
        return frozenset([(key, _hashable(each)) for key, each in value.items()])
    if isinstance(value, Struct):
        value = astuple(value)
    return tuple(map(_hashable, value)) if isinstance(value, tuple | list) else value


def command_from(step: Mapping[str, Any]) -> Command:
    """The inverse of `Command.step`."""
    fields = {key: value for key, value in step.items() if key != "do"}
    return msgspec.convert(fields, COMMANDS[step["do"]])


def check_fighters_exist(world: World, *ids: str | None) -> Message | None:
    for each in ids:
        if each is not None and each not in world.lineup:
            return message("wrong_target.unknown", id=each)
    return None

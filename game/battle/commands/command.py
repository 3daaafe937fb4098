"""The one way into a battle. A command is the same struct as a scenario's `[[step]]`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, ClassVar, Literal, Self

import msgspec
from msgspec import Struct

from game.battle.ecs.events import Declared
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.requests import Cost, Emit, Reaction, Requests, Spend
from game.battle.ecs.world import World
from game.battle.state.statuses import Capability
from game.model.message import Message, message
from game.rules.dice import Forced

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

    def refusal(self, world: World) -> Message | None:
        """Why it cannot be played now. This is the only judge of what is legal."""
        raise NotImplementedError

    def requests(self, world: World) -> Requests:
        raise NotImplementedError

    def forced(self, world: World) -> Mapping[str, Forced]:
        """The dice that it dictates."""
        return {}

    def step(self) -> dict[str, Any]:
        """As a scenario or a save writes it."""
        return {"do": self.do, **msgspec.json.decode(msgspec.json.encode(self))}


def command_from(step: Mapping[str, Any]) -> Command:
    """The inverse of `Command.step`."""
    fields = {key: value for key, value in step.items() if key != "do"}
    return msgspec.convert(fields, COMMANDS[step["do"]])


def check_fighters_exist(world: World, *ids: str | None) -> Message | None:
    for each in ids:
        if each is not None and each not in world.lineup:
            return message("wrong_target.unknown", id=each)
    return None


Group = Literal["move", "attack", "maneuver", "grapple", "other"]


class Listing(Struct, frozen=True):
    """How an action is offered: among which others, by which rule, key and icon."""

    group: Group
    rule: str
    hotkey: str
    icon: str


Choices = Mapping[str, Sequence[Any]]
"""The values that each field of a command can take. The first is the usual one."""


class Action(Command, frozen=True, kw_only=True):
    """Something that a fighter does. `by` defaults to the one whose turn it is.

    `react` answers for the target beforehand; without it, or with `ask`, the target is asked.
    """

    by: str | None = None
    rolls: dict[str, Forced] = {}
    react: Reaction | Literal["none", "ask"] | None = None

    listing: ClassVar[Listing]
    cost: ClassVar[Cost] = "main"
    capabilities: ClassVar[tuple[Capability, ...]] = ("act",)
    has_attack_roll: ClassVar[bool] = False

    # What an action defines

    @classmethod
    def check_actor(cls, world: World, actor: Fighter) -> Message | None:
        """Why the actor cannot take this action at all, whatever its fields."""
        return actor.forbidden(*cls.capabilities) or cls._unaffordable(actor)

    def check(self, world: World, actor: Fighter) -> Message | None:
        """Why a ready actor cannot take it with these fields."""
        return None

    def perform(self, world: World, actor: Fighter) -> Requests:
        raise NotImplementedError

    @classmethod
    def targets(cls, world: World, actor: Fighter) -> list[Fighter] | None:
        """Whom its `target` field might name, or None if it has no such field."""
        return None

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        """Its other fields, and what each might be."""
        return {}

    @classmethod
    def cost_for(cls, actor: Fighter) -> Cost:
        return cls.cost

    @classmethod
    def out_of_turn(cls, actor: Fighter) -> bool:
        """Whether this actor may take it during another's turn."""
        return False

    def subject(self, world: World, actor: Fighter) -> str | None:
        """The fighter that it is done to."""
        return getattr(self, "target", None)

    # What follows from that

    def actor(self, world: World) -> Fighter:
        acting = self.by or world.order.active
        assert acting is not None
        return world[acting]

    def refusal(self, world: World) -> Message | None:
        if refusal := check_fighters_exist(world, self.by, getattr(self, "target", None)):
            return refusal
        if refusal := self.check_turn(world, self.by):
            return refusal
        actor = self.actor(world)
        return self.check_actor(world, actor) or self.check(world, actor)

    @classmethod
    def check_turn(cls, world: World, by: str | None) -> Message | None:
        """Why it is not for this fighter to act now."""
        active = world.order.active
        if world.result or active is None:
            return message("battle_over")
        if asked := world.pending:
            return message("not_your_turn.reaction", fighter=world[asked.target].name)
        if by is not None and by != active and not cls.out_of_turn(world[by]):
            return message("not_your_turn", fighter=world[active].name)
        return None

    def requests(self, world: World) -> Requests:
        actor = self.actor(world)
        return (
            Emit(Declared(actor.id, self, self.subject(world, actor))),
            Spend(actor.id, self.do, self.cost_for(actor), self.has_attack_roll),
            *self.perform(world, actor),
        )

    def forced(self, world: World) -> Mapping[str, Forced]:
        return self.rolls

    @classmethod
    def candidates(cls, world: World, actor: Fighter, target: Fighter | None) -> Iterator[Self]:
        """Every form of the action against one target, legal or not, the usual one first."""
        choices = cls.choices(world, actor, target)
        fixed: dict[str, Any] = {"target": target.id} if target else {}
        for values in product(*choices.values()):
            yield cls(**fixed, **dict(zip(choices, values, strict=True)))

    @classmethod
    def _unaffordable(cls, actor: Fighter) -> Message | None:
        cost, turn = cls.cost_for(actor), actor.turn
        if cost == "extra" and turn.extra:
            return message("no_action.extra")
        if cost != "main" or not turn.mains:
            return None
        if len(turn.mains) > sum(term.value for term in actor.terms("extra_mains")):
            return message("no_action.main")
        if cls.do in turn.mains or (cls.has_attack_roll and turn.attacked):
            return message("no_action.repeated")
        return None

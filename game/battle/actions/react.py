"""The answers open to the target of an attack, and the command that gives one."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from msgspec import field
from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.stand import Stand, standing_up
from game.battle.actions.trip import PRONE
from game.battle.commands.action import Action
from game.battle.commands.command import Command, command_from
from game.battle.ecs import requests as r
from game.battle.ecs.events import Reacted
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Ask, Reaction, Requests
from game.model.message import Message, message
from game.rules.blows import AttackKind
from game.rules.bonus import Bonus
from game.rules.dice import Forced

CLASHES: dict[Reaction, AttackKind] = {"clash": "withering", "clash-decisive": "decisive"}


def offers(world: World, attacker: Fighter, target: Fighter) -> tuple[Reaction, ...]:
    if target.forbidden("react"):
        return ()
    offered: list[Reaction] = []
    turn = target.turn
    has_main = not turn.mains if turn.stage == "started" else not turn.owed
    if (
        has_main
        and target.id in world.order.tick
        and not PlainAttack.built_in.check_actor(world, target)
    ):
        offered += (
            reaction
            for reaction, kind in CLASHES.items()
            if not PlainAttack(target=attacker.id, kind=kind).check(world, target)
        )
    if target.status(PRONE) and (has_main or not turn.owed):
        offered.append("stand")
    if target.bond("holder"):
        offered.append("release")
    return tuple(offered)


def attack_of(ask: Ask) -> Action:
    """The action whose attack is waiting for its answer."""
    action = command_from(ask.step)
    assert isinstance(action, Action)
    return action


class React(Command, frozen=True, kw_only=True):
    """The answer of the fighter who is being asked."""

    do: ClassVar[str] = "react"

    answer: Reaction | Literal["none"] = field(name="with", default="none")
    rolls: dict[str, Forced] = field(default_factory=dict)
    table: bool = False
    bonus: Bonus | None = None
    """It adds to that of the attack."""

    def refusal(self, world: World) -> Message | None:
        asked = world.pending
        if asked is None:
            return message("no_reaction.unasked")
        if self.answer not in ("none", *asked.offers):
            return message("no_reaction", reaction=message(f"reaction.{self.answer}"))
        return None

    def forced(self, world: World) -> Mapping[str, Forced]:
        assert world.pending
        return attack_of(world.pending).rolls | self.rolls

    def rolled_at_table(self, world: World) -> bool:
        assert world.pending
        return self.table or attack_of(world.pending).table

    def requests(self, world: World) -> Requests:
        asked = world.pending
        assert asked
        target = world[asked.target]
        counter = None if self.answer == "none" else CLASHES.get(self.answer)
        yield r.Emit(Reacted(target.id, self.answer, asked.attacker))
        if counter is None and any(offer in CLASHES for offer in asked.offers):
            yield r.Decline(target.id, asked.attacker)
        if counter:
            if target.turn.stage == "coming":
                yield r.StartTurn(target.id)
            yield r.Spend(target.id, PlainAttack.do, "main", attack=True)
        elif self.answer == "stand":
            suspended = target.turn.stage == "started" and not target.turn.mains
            yield (
                r.Spend(target.id, Stand.do, "main")
                if suspended
                else r.SpendNextMain(target.id, Stand.do)
            )
            yield from standing_up(world, target)
        elif self.answer == "release" and (bond := target.bond()):
            yield r.RemoveStatus(target.id, bond.kind)
        action = attack_of(asked)
        if self.bonus:
            action = replace(action, bonus=self.bonus.plus(action.bonus))
        attack = action.as_attack(world)
        assert attack
        yield attack.strike(world, world[asked.attacker], counter)


def answer_of(command: Command) -> React | None:
    """The answer that a command gives beforehand, on its target's behalf."""
    given = getattr(command, "react", None)
    return None if given in (None, "ask") else React(answer=given)

"""Using a technique (tecnica): one command for all the actions that are written as data."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from msgspec import field
from msgspec.structs import replace

from game.battle.actions.shove import ShoveRules
from game.battle.commands.action import (
    Action,
    ActionSpec,
    Choices,
    Listing,
    Targeting,
    check_can_pay,
)
from game.battle.commands.attack import DamagingAttack, weapon_choices
from game.battle.commands.command import Target
from game.battle.ecs import requests as r
from game.battle.ecs.events import AreaCovered
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import areas
from game.battle.queries.reach import Arms, check_enemy
from game.battle.state.agenda import Requests
from game.battle.state.statuses import Capability
from game.board.lines import neighbours
from game.board.steps import can_stop_on
from game.model.grid import Square
from game.model.message import Message, message
from game.model.position import Position
from game.model.techniques import Technique
from game.model.terms import Term
from game.rules.blows import ATTACK_KINDS, AttackKind, Blow, Outcome, Share
from game.rules.initiative import Shift

RULE = "13.1"
_TARGETING: dict[str, Targeting] = {"enemy": "enemy", "ally": "ally", "square": "square"}


class TechniqueSpec(ActionSpec, frozen=True, kw_only=True):
    def choices(self, world: World, actor: Fighter, target: Target | None) -> Choices:
        technique = self.technique
        if technique is None or not technique.is_attack:
            return {}
        either = technique.damage != "none" and technique.area is None
        kinds = ATTACK_KINDS if either else ATTACK_KINDS[:1]
        return {"kind": kinds, **weapon_choices(actor, technique.close)}


def techniques_of(world: World, fighter: Fighter) -> list[ActionSpec]:
    return [spec_of(each) for each in fighter.techniques if not each.is_passive]


@lru_cache(maxsize=1024)
def spec_of(technique: Technique) -> ActionSpec:
    attack: tuple[Capability, ...] = ("attack",) if technique.is_attack else ()
    return TechniqueSpec(
        id=technique.id,
        command=Use,
        listing=Listing("technique", RULE, "", technique.icon),
        targeting=_TARGETING.get(technique.target, "none"),
        cost="free" if technique.action == "passive" else technique.action,
        capabilities=("act", "technique", *attack),
        has_attack_roll=technique.is_attack,
        preset=(("technique", technique.id),),
        technique=technique,
    )


class Use(Action, frozen=True, kw_only=True):
    do = "use"

    technique: str
    target: str | None = None
    to: Square | None = None
    kind: AttackKind = "withering"
    weapon: str | None = field(name="with", default=None)

    @property
    def action_id(self) -> str:
        return self.technique

    @property
    def aim(self) -> Target | None:
        return self.to if self.target is None else self.target

    def definition(self, world: World) -> Technique:
        """One that the battle lacks is one that nobody has."""
        known = world.repertoire.techniques.get(self.technique)
        return known or Technique(self.technique, self.technique)

    def spec(self, world: World) -> ActionSpec:
        return spec_of(self.definition(world))

    @classmethod
    def squares(cls, spec: ActionSpec, world: World, actor: Fighter) -> Iterable[Square]:
        assert spec.technique
        close = [square for square in neighbours(actor.at) if square in world.grid]
        return dict.fromkeys(
            [*areas.squares_within(world, actor.at, spec.technique.range or 0), *close]
        )

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        technique = spec.technique
        assert technique
        return (
            _check_has(actor, technique)
            or super().check_actor(spec, world, actor)
            or _check_free_to_move(actor, technique)
            or _check_ready(actor, technique)
            or check_can_pay(actor, technique.cost)
        )

    def check(self, world: World, actor: Fighter) -> Message | None:
        technique = self.definition(world)
        if technique.is_attack and technique.area is not None and self.kind == "decisive":
            return message("no_action.decisive_area")
        if refusal := self._check_aim(world, actor, technique):
            return refusal
        if technique.area is None and technique.target != "square":
            return None
        affected = self.affected(world, actor)
        if not (affected or technique.has("terrain") or technique.has("leap")):
            return message("wrong_target.nobody")
        checks = (self._check_against(world, actor, each, technique) for each in affected)
        return next(filter(None, checks), None)

    def _check_aim(self, world: World, actor: Fighter, technique: Technique) -> Message | None:
        wanted = message(f"wrong_target.wants_{technique.target}", technique=technique.name)
        if technique.target == "self":
            return None if self.aim in (None, actor.id, actor.at) else wanted
        if technique.target == "square":
            if self.to is None or self.target is not None:
                return wanted
            return areas.check_square(world, actor, self.to, technique)
        if self.target is None or self.to is not None:
            return wanted
        target = world[self.target]
        if target.out or technique.target == "enemy":
            refusal = check_enemy(actor, target)
        else:
            refusal = wanted if target is actor or target.team != actor.team else None
        if refusal is None and technique.area is None:
            refusal = self._check_against(world, actor, target, technique)
        arms = self.attack_on(target.id).arms(world, actor)
        return refusal or areas.check_reaches(world, actor, target, technique, arms)

    def _check_against(
        self, world: World, actor: Fighter, target: Fighter, technique: Technique
    ) -> Message | None:
        refusal = self.attack_on(target.id).check(world, actor) if technique.is_attack else None
        return refusal or (check_swap(world, actor, target) if technique.has("swap") else None)

    def centre(self, world: World, actor: Fighter) -> Position:
        technique = self.definition(world)
        if self.to and technique.target == "square":
            return areas.aimed_position(actor, self.to, technique)
        return (world[self.target] if self.target else actor).position

    def affected(self, world: World, actor: Fighter) -> list[Fighter]:
        technique = self.definition(world)
        if technique.area is None and technique.target != "square":
            return [world[self.target] if self.target else actor]
        return areas.affected(world, actor, self.centre(world, actor), technique)

    def subject(self, world: World, actor: Fighter) -> str | None:
        return next((each.id for each in self.affected(world, actor) if each is not actor), None)

    def attack_on(self, target: str) -> "TechniqueAttack":
        return TechniqueAttack(
            use=self, target=target, kind=self.kind, weapon=self.weapon, bonus=self.bonus
        )

    def as_attack(self, world: World) -> "TechniqueAttack | None":
        technique = self.definition(world)
        single = technique.is_attack and technique.area is None
        return self.attack_on(self.target) if single and self.target else None

    def perform(self, world: World, actor: Fighter) -> Requests:
        technique = self.definition(world)
        yield r.ShiftInitiative(
            Shift(actor.id, -technique.cost, "technique_cost", source=technique.id)
        )
        yield r.MarkUsed(actor.id, technique)
        if attack := self.as_attack(world):
            yield r.Declare(actor.id, attack)
            return
        start = self.proceeding(world, actor)
        if self.to and technique.has("leap"):
            yield r.Leap(actor.id, self.to)
        if technique.area is not None:
            squares = areas.area_squares(world, start.centre, technique)
            yield r.Emit(AreaCovered(actor.id, technique.id, squares[0], squares, start.left))
        yield start

    def proceeding(self, world: World, actor: Fighter) -> r.Proceed:
        """Who is affected is fixed here."""
        left = tuple([each.id for each in self.affected(world, actor)])
        unrolled = not left or self.definition(world).rolls == "none"
        first = left[0] if left else None
        return r.Proceed(actor.id, self, self.centre(world, actor), left, first, unrolled)

    def effects_on(self, world: World, user: str, target: str) -> Iterator[r.ApplyEffect]:
        technique = self.definition(world)
        origin = self.to if technique.target == "square" and technique.area is not None else None
        for effect in technique.effects:
            if effect.on == "target" and not (effect.leap or effect.terrain):
                yield r.ApplyEffect(target, effect, technique.id, user, target, origin, self.bonus)


class TechniqueAttack(DamagingAttack, frozen=True, kw_only=True):
    """A technique's attack roll against one of those whom it affects. No script names it."""

    use: Use

    def spec(self, world: World) -> ActionSpec:
        return self.use.spec(world)

    @property
    def action_id(self) -> str:
        return self.use.technique

    def unanswered_step(self) -> dict[str, Any]:
        return replace(self.use, by=None, react=None).step()

    def takes_close_weapon(self, world: World) -> bool:
        return self.use.definition(world).close

    def own_share(self, world: World) -> Share:
        return self.use.definition(world).damage

    def arms(self, world: World, actor: Fighter) -> Arms:
        return Arms(super().arms(world, actor).weapon, at_range=True)

    def check_side(self, world: World, actor: Fighter, target: Fighter) -> None:
        """The technique has seen to that, as to its reach."""

    def check_reach(self, world: World, actor: Fighter, target: Fighter) -> None:
        return None

    def check_declared(self, world: World, actor: Fighter) -> Message | None:
        return (
            _check_has(actor, self.use.definition(world))
            or actor.forbidden(*self.spec(world).capabilities)
            or self.use.check(world, actor)
        )

    def plan(self, world: World, actor: Fighter, target: Fighter) -> Blow:
        technique = self.use.definition(world)
        blow = super().plan(world, actor, target)
        damage = blow.damage.plus(Term(technique.extra_damage, "technique", technique.name))
        blow = replace(blow, damage=damage, friendly=actor.team == target.team)
        return blow.with_dice(Term(technique.dice, "technique", technique.name))

    def later_shifts(self, world: World) -> list[int]:
        technique, collision = self.use.definition(world), world.rules[ShoveRules].collision
        effects = [each for each in technique.effects if each.on == "target"]
        hurls = sum(each.verb in ("push", "pull") for each in effects)
        # In an area, each of the others may be hurled into it too.
        hurls *= 1 if technique.area is None else areas.MOST_ROLLED
        return [*(each.initiative or 0 for each in effects), *[-collision] * hurls]

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        return self.use.effects_on(world, actor.id, target.id)

    def is_all_blow(self, world: World) -> bool:
        return not any(self.use.effects_on(world, "", ""))

    def strike(self, world: World, actor: Fighter, counter: AttackKind | None = None) -> r.Strike:
        then = replace(self.use.proceeding(world, actor), left=())
        return r.Strike(actor.id, self, self.target, (), counter, then)


def _check_has(actor: Fighter, technique: Technique) -> Message | None:
    if technique not in actor.techniques:
        return message("no_action.not_known", fighter=actor.name, technique=technique.name)
    return message("no_action.passive", technique=technique.name) if technique.is_passive else None


def _check_free_to_move(actor: Fighter, technique: Technique) -> Message | None:
    if not actor.statuses:
        return None
    if (technique.has("leap") or technique.has("swap")) and actor.bond():
        return message("held.in_a_grip", fighter=actor.name)
    return actor.forbidden("move") if technique.has("leap") else None


def _check_ready(actor: Fighter, technique: Technique) -> Message | None:
    if technique.action == "free" and technique.id in actor.turn.done:
        return message("no_action.once", technique=technique.name)
    use = actor.usage.of(technique.id)
    if technique.uses is not None and use.times >= technique.uses:
        return message("not_ready.spent", technique=technique.name)
    return message("not_ready", technique=technique.name, turns=use.rest) if use.rest else None


def check_swap(world: World, one: Fighter, other: Fighter) -> Message | None:
    for mover, goal in ((one, other), (other, one)):
        if mover.bond():
            return message("held.in_a_grip", fighter=mover.name)
        if not can_stop_on(world.grid.kind_at(goal.at), mover.height):
            return message("blocked.swap", fighter=mover.name)
    return None

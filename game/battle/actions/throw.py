"""Throw (Lancio): a weapon, or anything that can be lifted."""

from game.battle.commands.action import Choices, Listing
from game.battle.commands.attack import AimedAttack
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.reach import (
    Arms,
    at_hand,
    check_usable,
    weapons_at_hand,
)
from game.battle.state.agenda import Requests
from game.model.gear import UNARMED, Weapon
from game.model.message import Message, message
from game.model.sections import ThrowRules
from game.model.terms import Term
from game.rules.blows import ATTACK_KINDS, AttackKind, Blow, Harm


def check_throwable(world: World, actor: Fighter, item: str) -> Message | None:
    if item == UNARMED:
        return message("wrong_weapon.empty_hands")
    if refusal := check_usable(world, actor, item):
        return refusal
    weapon, lift = world.armoury.weapons[item], actor.stance().lift
    if weapon.kg > lift:
        return message("too_heavy", item=weapon.name, kg=weapon.kg, lift=lift)
    return None


def with_throw_penalty(world: World, blow: Blow, weapon: Weapon) -> Blow:
    """A blow, less the dice that throwing this loses."""
    rules = world.rules[ThrowRules]
    blow = blow.with_dice(Term(-rules.dice_lost(weapon), "thrown", weapon.name))
    return blow.with_dice(Term(-rules.penalty, "penalty"))


def throw_request(world: World, actor: Fighter, target: Fighter, item: str) -> r.ThrowItem:
    return r.ThrowItem(actor.id, at_hand(world, actor)[item], target.at, "thrown")


class Throw(AimedAttack, frozen=True, kw_only=True):
    do = "throw"
    listing = Listing("maneuver", "8.9", "o", "barrel")
    plain = True

    kind: AttackKind = "withering"
    item: str | None = None

    def _item(self, actor: Fighter) -> str:
        return self.item or actor.weapon.id

    def arms(self, world: World, actor: Fighter) -> Arms:
        return Arms(world.armoury.weapons[self._item(actor)], thrown=True)

    def harm(self, world: World) -> Harm:
        return self.kind

    def check_arms(self, world: World, actor: Fighter) -> Message | None:
        return check_throwable(world, actor, self._item(actor))

    def plan(self, world: World, actor: Fighter, target: Fighter) -> Blow:
        return with_throw_penalty(
            world, super().plan(world, actor, target), self.arms(world, actor).weapon
        )

    def after_roll(self, world: World, actor: Fighter, target: Fighter) -> Requests:
        yield throw_request(world, actor, target, self._item(actor))

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        # The weapon in hand comes last: anything else is the cheaper thing to throw away.
        items = sorted(weapons_at_hand(world, actor), key=lambda each: each.id == actor.weapon.id)
        return {"kind": ATTACK_KINDS, "item": [each.id for each in items] or [None]}

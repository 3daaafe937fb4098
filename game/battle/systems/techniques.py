"""Techniques: dealing with those whom they affect, their cooldowns, and passives that fire."""

from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.events import Affected, PassiveFired, TookEffect
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.passives import holds
from game.battle.ecs.world import World
from game.battle.queries import areas, stats
from game.battle.state.agenda import Request, Requests
from game.battle.state.components import TechniqueUse, Usage
from game.battle.systems.system import System
from game.battle.systems.technique_effects import consequences
from game.board.sight import in_close_reach
from game.model.techniques import OpposedRoll, PassiveTrigger, Technique, TraitPool
from game.model.terms import Term
from game.model.terrain import Terrain
from game.model.traits import ATTRIBUTES, Ability
from game.rules.blows import Exchange, Outcome
from game.rules.contests import Contest
from game.rules.initiative import is_crashed


class TechniqueSystem(System):
    def mark_used(self, world: World, request: r.MarkUsed) -> None:
        fighter, technique = world[request.fighter], request.technique
        if technique.cooldown or technique.uses is not None:
            times = fighter.usage.of(technique.id).times + 1
            rest = technique.cooldown and technique.cooldown + 1
            fighter.put(fighter.usage.with_use(TechniqueUse(technique.id, times, rest)))

    def rest(self, world: World, request: r.Rest) -> None:
        fighter = world[request.fighter]
        rested = (replace(each, rest=max(0, each.rest - 1)) for each in fighter.usage.all)
        fighter.put(Usage(tuple(rested)))

    def proceed(self, world: World, request: r.Proceed) -> Requests:
        use, user = request.use, world[request.fighter]
        technique = use.definition(world)
        left = [name for name in request.left if not world[name].out]
        if not left:
            return _finishing(world, request, technique)
        target, then = world[left[0]], replace(request, left=tuple(left[1:]))
        world.emit(Affected(target.id, user.id, technique.id))
        if technique.is_attack:
            return (r.Strike(user.id, use.attack_on(target.id), target.id, (), None, then),)
        success: tuple[Request, ...] = (
            r.Emit(TookEffect(user.id, technique.id, target.id)),
            *use.effects_on(world, user.id, target.id),
            replace(then, succeeded=True),
        )
        if isinstance(technique.roll, OpposedRoll):
            contest = _opposed(user, target, technique, technique.roll)
            return (replace(use.contend(user, contest, *success), lost=(then,)),)
        return success

    def apply_effect(self, world: World, request: r.ApplyEffect) -> Requests:
        return () if world[request.user].out else consequences(world, request)

    def fire_passive(self, world: World, request: r.FirePassive) -> Requests:
        passive, owner, enemy = request.passive, request.fighter, request.enemy
        if world[enemy].out:
            return
        world.emit(PassiveFired(owner, passive.id, enemy))
        for effect in sorted(passive.effects, key=lambda e: (bool(e.terrain), e.on == "user")):
            on = world[owner if effect.on == "user" else enemy]
            if effect.terrain:
                yield r.ChangeTerrain((on.at,), Terrain.named(effect.terrain))
            else:
                yield r.ApplyEffect(on.id, effect, passive.id, owner, enemy)


def _finishing(world: World, request: r.Proceed, technique: Technique) -> Iterator[Request]:
    user = world[request.fighter]
    if request.first is None:
        yield r.Emit(TookEffect(user.id, technique.id, None))
    effects = technique.effects if request.succeeded else ()
    for effect in effects:
        if effect.on == "user" and not (effect.leap or effect.terrain):
            yield r.ApplyEffect(user.id, effect, technique.id, user.id, request.first or user.id)
    for effect in effects:
        if effect.terrain:
            squares = areas.area_squares(world, request.centre, technique)
            yield r.ChangeTerrain(
                (user.at,) if effect.on == "user" else squares, Terrain.named(effect.terrain)
            )
    yield from request.fired


def _opposed(user: Fighter, target: Fighter, technique: Technique, roll: OpposedRoll) -> Contest:
    own = Term(technique.dice, "technique", technique.name)
    return Contest(
        stats.action_pool("technique", user, *_ratings(user, roll.mine), own),
        stats.action_pool("resist", target, *_ratings(target, roll.theirs)),
    )


def _ratings(fighter: Fighter, traits: TraitPool) -> Iterator[Term]:
    stance = fighter.stance()
    for trait in traits:
        if trait in ATTRIBUTES:
            yield stance.attribute(trait)
        else:
            yield from stance.ability(cast(Ability, trait))


def passives_fired(world: World, exchange: Exchange, outcome: Outcome) -> list[r.FirePassive]:
    """To be asked before the outcome is applied: reach and conditions are those of the roll."""
    watching = [(owner, each) for owner, each in world.technique_index.passives if each.trigger]
    return [
        r.FirePassive(fighter.id, passive, enemy.id)
        for trigger, fighter, enemy in (_triggers(world, exchange, outcome) if watching else ())
        for owner, passive in watching
        if (owner, passive.trigger) == (fighter.id, trigger)
        and holds(world, passive.when, fighter, enemy)
    ]


def _triggers(
    world: World, exchange: Exchange, outcome: Outcome
) -> Iterator[tuple[PassiveTrigger, Fighter, Fighter]]:
    """Each with the fighter whose trigger it is, and the enemy. A tied clash has none."""
    if exchange.blow.friendly or (exchange.counter and outcome.winner is None):
        return
    for blow in exchange.blows:
        by, target, hit = world[blow.by], world[blow.target], outcome.winner == blow.by
        if blow.attack is not None and in_close_reach(world.grid, by.position, target.position):
            yield "hit" if hit else "missed", target, by
        score = blow.target_initiative
        withered = hit and blow.harm == "withering"
        if withered and is_crashed(score - outcome.damage) and not is_crashed(score):
            yield "crashes_enemy", by, target

"""Attacks and contests: planned here, resolved by the rules core, and written back."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.grapple import grappling
from game.battle.actions.shove import ShoveRules
from game.battle.ecs import requests as r
from game.battle.ecs.events import Contested, Struck, TookEffect
from game.battle.ecs.world import World
from game.battle.state.agenda import Request, Requests
from game.battle.state.statuses import StatusKind
from game.battle.systems.system import System
from game.battle.systems.techniques import passives_fired
from game.model.sections import (
    AttackRules,
    ClashRules,
    CrashRules,
    DecisiveRules,
    DiceRules,
    WitheringRules,
)
from game.rules.blows import Exchange, resolve
from game.rules.chance import Chance
from game.rules.contests import contend, margins_won
from game.rules.dice import Pool
from game.rules.initiative import shifts
from game.rules.odds import LaterShifts, cases

T = TypeVar("T", bound=Hashable)

ONSLAUGHT = StatusKind(
    "onslaught", lambda rules: {"defence": -rules[AttackRules].onslaught}, listed=False
)
OUTCLASHED = StatusKind("outclashed", lambda rules: {"defence": -rules[ClashRules].defence})


class CombatSystem(System):
    def strike(self, world: World, request: r.Strike) -> Requests:
        if world[request.target].out:
            return *request.after_roll, *filter(None, [request.then])
        exchange = _plan(world, request)
        if world.rolled_dice:
            outcome = resolve(exchange, world.rolled_dice).only()
            world.report_rolls()
            return (r.ApplyOutcome(request, exchange, outcome),)
        branches = [
            r.ChanceBranch(
                case.chance,
                (r.ApplyOutcome(request, exchange, case.typical),),
                {request.target: case.damage} if case.typical.winner == request.fighter else {},
                case.drift,
            )
            for case in cases(exchange, world.rules[DiceRules], _later_shifts(world, request))
        ]
        return (r.Fork(tuple(branches)),)

    def apply_outcome(self, world: World, request: r.ApplyOutcome) -> Requests:
        strike, exchange, outcome = request.strike, request.exchange, request.outcome
        actor, target = world[strike.fighter], world[strike.target]
        arms = strike.attack.arms(world, actor)
        world.emit(Struck(exchange, outcome, arms.weapon.id, arms.thrown))
        fired = passives_fired(world, exchange, outcome)
        yield from strike.after_roll
        if actor.statuses:
            yield r.FireTrigger(actor.id, "attacking")
        if target.statuses:
            yield r.FireTrigger(target.id, "attacked")
        winner = exchange.blow_by(outcome.winner)
        if winner and winner.harm == "decisive":
            yield r.Wound(winner.target, outcome.damage, "blow")
        yield from map(r.ShiftInitiative, shifts(exchange, outcome))
        if exchange.counter is None:
            yield _onslaught(world, target.id)
        elif winner:
            yield _onslaught(world, winner.target)
            yield r.AddStatus(winner.target, OUTCLASHED.until(winner.target))
        if outcome.winner == actor.id:
            yield r.TakeEffect(actor.id, strike.attack, target.id, outcome)
        if target.control:
            yield r.LoseControl(target.id)
        if then := strike.then:
            succeeded = then.succeeded or outcome.winner == actor.id
            yield replace(then, succeeded=succeeded, fired=(*then.fired, *fired))
        else:
            yield from fired

    def take_effect(self, world: World, request: r.TakeEffect) -> Requests:
        attack, actor, target = request.attack, world[request.fighter], world[request.target]
        effects = () if target.out else tuple(attack.effects(world, actor, target, request.outcome))
        if attack.is_all_blow(world) or (effects and attack.achieves(request.outcome)):
            world.emit(TookEffect(actor.id, attack.action_id, target.id))
        return effects

    def contend(self, world: World, request: r.RollContest) -> Requests:
        def consequences(won: bool) -> tuple[Request, ...]:
            contested = r.Emit(Contested(request.contest, won))
            return contested, *(request.won if won else request.lost)

        return _following(world, contend(request.contest, world.dice), consequences)

    def roll_control(self, world: World, request: r.RollControl) -> Requests:
        def consequences(margin: int) -> tuple[Request, ...]:
            contested = r.Emit(Contested(contest, margin > 0))
            return contested, *grappling(request.fighter, request.target, margin)

        contest = request.contest
        assert isinstance(contest.opposition, Pool)
        margins = margins_won(contest.pool, contest.opposition, world.dice)
        return _following(world, margins, consequences)


def _following(
    world: World, results: Chance[T], consequences: Callable[[T], tuple[Request, ...]]
) -> Requests:
    """Those of the one result of real dice, or a fork for each of exact ones."""
    if world.rolled_dice:
        world.report_rolls()
        return consequences(results.only())
    return (r.Fork(tuple(r.ChanceBranch(p, consequences(each)) for each, p in results.items())),)


def _later_shifts(world: World, strike: r.Strike) -> LaterShifts:
    """All that effects and passives may add up to, so that a Crash by them is forecast exactly."""
    actor, target = strike.fighter, strike.target
    shifts = [(target, amount) for amount in strike.attack.later_shifts(world) if amount]
    if then := strike.then:
        own = then.use.definition(world).effects
        shifts += (
            (actor, each.initiative) for each in own if each.on == "user" and each.initiative
        )
    collision = world.rules[ShoveRules].collision
    for owner, passive in world.technique_index.passives:
        for effect in passive.effects if owner in (actor, target) else ():
            amount = -collision if effect.verb in ("push", "pull") else effect.initiative or 0
            enemy = target if owner == actor else actor
            shifts.append((owner if effect.on == "user" else enemy, amount))
    totals = {(actor, 0), (target, 0)}
    for fighter, amount in shifts:
        totals |= {(name, total + amount) for name, total in totals if name == fighter}
    return tuple(sorted(pair for pair in totals if pair[1]))


def _plan(world: World, strike: r.Strike) -> Exchange:
    actor, target, rules = world[strike.fighter], world[strike.target], world.rules
    counter = None
    if strike.counter:
        counter = PlainAttack(target=actor.id, kind=strike.counter).plan(world, target, actor)
    exchange = Exchange(
        strike.attack.plan(world, actor, target),
        counter,
        rules[WitheringRules],
        rules[DecisiveRules],
        rules[CrashRules],
        rules[ClashRules],
    )
    bonus = strike.attack.bonus
    return bonus.on_exchange(exchange, rules[AttackRules]) if bonus else exchange


def _onslaught(world: World, fighter: str) -> r.AddStatus:
    so_far = world[fighter].status(ONSLAUGHT)
    return r.AddStatus(fighter, ONSLAUGHT.until(fighter, stacks=so_far.stacks + 1 if so_far else 1))

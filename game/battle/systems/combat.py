"""Attacks and contests: planned here, resolved by the rules core, and written back."""

from game.battle.actions.attack import PlainAttack
from game.battle.ecs import requests as r
from game.battle.ecs.events import Contested, Struck, TookEffect
from game.battle.ecs.world import World
from game.battle.state.agenda import Request, Requests
from game.battle.state.statuses import StatusKind
from game.battle.systems.system import System
from game.model.sections import (
    AttackRules,
    ClashRules,
    CrashRules,
    DecisiveRules,
    DiceRules,
    WitheringRules,
)
from game.rules.blows import Exchange, resolve
from game.rules.contests import contend
from game.rules.initiative import shifts
from game.rules.odds import cases

ONSLAUGHT = StatusKind(
    "onslaught", lambda rules: {"defence": -rules[AttackRules].onslaught}, listed=False
)
OUTCLASHED = StatusKind("outclashed", lambda rules: {"defence": -rules[ClashRules].defence})


class CombatSystem(System):
    def strike(self, world: World, request: r.Strike) -> Requests:
        if world[request.target].out:
            return request.after_roll
        exchange = _plan(world, request)
        if world.rolled_dice:
            outcome = resolve(exchange, world.rolled_dice).only()
            world.report_rolls()
            return (r.ApplyOutcome(request, exchange, outcome),)
        branches = [
            r.ChanceBranch(
                case.chance,
                (r.ApplyOutcome(request, exchange, case.typical),),
                case.damage if case.typical.winner == request.fighter else None,
                case.drift,
            )
            for case in cases(exchange, world.rules[DiceRules])
        ]
        return (r.Fork(tuple(branches)),)

    def apply_outcome(self, world: World, request: r.ApplyOutcome) -> Requests:
        strike, exchange, outcome = request.strike, request.exchange, request.outcome
        actor, target = world[strike.fighter], world[strike.target]
        arms = strike.attack.arms(world, actor)
        world.emit(Struck(exchange, outcome, arms.weapon.id, arms.thrown))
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

    def take_effect(self, world: World, request: r.TakeEffect) -> Requests:
        attack, actor, target = request.attack, world[request.fighter], world[request.target]
        effects = () if target.out else tuple(attack.effects(world, actor, target, request.outcome))
        spec = attack.spec(world)
        if spec.plain or (effects and attack.achieves(request.outcome)):
            world.emit(TookEffect(actor.id, spec.id))
        return effects

    def contend(self, world: World, request: r.RollContest) -> Requests:
        def consequences(won: bool) -> tuple[Request, ...]:
            contested = r.Emit(Contested(request.contest, won))
            return contested, *(request.won if won else request.lost)

        results = contend(request.contest, world.dice)
        if world.rolled_dice:
            world.report_rolls()
            return consequences(results.only())
        return (
            r.Fork(
                tuple(r.ChanceBranch(chance, consequences(won)) for won, chance in results.items())
            ),
        )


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

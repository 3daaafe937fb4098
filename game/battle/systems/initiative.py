"""Initiative, and Crash."""

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.events import Crashed, InitiativeShifted, Recovered
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.state.agenda import Requests
from game.battle.state.components import Initiative
from game.battle.systems.system import System
from game.model.sections import BattleRules, CrashRules
from game.rules.dice import Pool
from game.rules.initiative import Shift, is_crashed


class InitiativeSystem(System):
    def join_battle(self, world: World, request: r.JoinBattle) -> None:
        fighter = world[request.fighter]
        pool = Pool("join", fighter.id, stats.join_battle(fighter))
        score = world.dice.roll(pool).only() + world.rules[BattleRules].join
        fighter.put(Initiative(score))
        world.report_rolls()
        world.emit(InitiativeShifted(Shift(fighter.id, score, "join"), score))

    def shift(self, world: World, request: r.ShiftInitiative) -> Requests:
        shift = request.shift
        fighter = world[shift.fighter]
        if fighter.out or not shift.amount:
            return
        before = fighter.initiative
        score = before.score + shift.amount
        recovers = is_crashed(before.score) and not is_crashed(score)
        now = Initiative(score, 0, world.order.round) if recovers else replace(before, score=score)
        fighter.put(now)
        world.emit(InitiativeShifted(shift, score))
        if recovers:
            world.emit(Recovered(fighter.id))
        elif is_crashed(score) and not is_crashed(before.score):
            world.emit(Crashed(fighter.id))
            yield r.FireTrigger(fighter.id, "crashing")

    def count_crash(self, world: World, request: r.CountCrash) -> Requests:
        fighter, rules = world[request.fighter], world.rules[CrashRules]
        counted = replace(fighter.initiative, turns_in_crash=fighter.initiative.turns_in_crash + 1)
        fighter.put(counted)
        if counted.turns_in_crash >= rules.turns:
            yield r.ShiftInitiative(Shift(fighter.id, rules.reset - counted.score, "recovery"))

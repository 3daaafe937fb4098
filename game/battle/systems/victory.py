"""Goals, and the end of the battle."""

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.events import BattleEnded, BonusMet, GroundHeld
from game.battle.ecs.world import World
from game.battle.queries.goals import (
    contenders,
    failed_to_protect,
    goals_of_kind,
    health_share,
    is_in,
    lost_wards,
    pursuers,
)
from game.battle.state.components import Order, Result, Stride
from game.battle.state.goals import BonusObjective
from game.battle.systems.system import System
from game.model.sections import BattleRules


class VictorySystem(System):
    def check_victory(self, world: World, request: r.CheckVictory) -> None:
        if not world.result and not world.goals.sandbox:
            _note_bonuses(world, None)
            result = _last_standing(world) or _escaped(world)
            if result and result.winner and request.yielded:
                result = Result(result.winner, "yield")
            _finish(world, result)

    def close_round(self, world: World, request: r.CloseRound) -> None:
        if not world.goals.sandbox:
            _finish(world, _held(world) or _survived(world) or _timed_out(world))


def _finish(world: World, result: Result | None) -> None:
    if result:
        _note_bonuses(world, result.winner)
        if active := world.order.active:
            world[active].put(Stride())
        world.put(result)
        world.put(Order(world.order.round))
        world.emit(BattleEnded(result))


def _note_bonuses(world: World, winner: str | None) -> None:
    for index, bonus in enumerate(world.goals.bonuses):
        if not bonus.met and _is_met(world, bonus, winner):
            bonuses = list(world.goals.bonuses)
            bonuses[index] = replace(bonus, met=True)
            world.put(replace(world.goals, bonuses=tuple(bonuses)))
            world.emit(BonusMet(bonuses[index]))


def _is_met(world: World, bonus: BonusObjective, winner: str | None) -> bool:
    members = [each for each in world.fighters() if each.identity.side == bonus.side]
    if bonus.kind == "seize":
        return any(is_in(each, bonus) for each in members)
    if not any(each.team == winner for each in members):
        return False
    if bonus.kind == "swift":
        return world.order.round <= bonus.rounds
    return not any(each.out for each in members)


def _last_standing(world: World) -> Result | None:
    failed, winner = failed_to_protect(world), None
    for fighter in world.fighters():
        if not fighter.out and (team := fighter.team) not in failed:
            if winner not in (None, team):
                return None
            winner = team
    if all(fighter.team == winner for fighter in world.standing()):
        return Result(winner, "defeat")
    leaderless = all(goal.kind == "leader" for goal in lost_wards(world))
    return Result(winner, "leader" if leaderless and winner else "protect")


def _escaped(world: World) -> Result | None:
    for goal in goals_of_kind(world, "escape"):
        for team, members in pursuers(world, goal).items():
            runners = [world[goal.fighter]] if goal.fighter else members
            if all(runner.team == team and is_in(runner, goal) for runner in runners):
                return Result(team, "escape")
    return None


def _held(world: World) -> Result | None:
    for goal in goals_of_kind(world, "hold"):
        present = {fighter.team for fighter in world.standing() if is_in(fighter, goal)}
        if len(present) == 1 and (team := present.pop()) in pursuers(world, goal):
            rounds = world.goals.held.get(team, 0) + 1
            world.put(replace(world.goals, held=world.goals.held | {team: rounds}))
            world.emit(GroundHeld(team, rounds, goal.rounds))
            if rounds >= goal.rounds:
                return Result(team, "hold")
    return None


def _survived(world: World) -> Result | None:
    for goal in goals_of_kind(world, "survive"):
        if world.order.round >= goal.rounds and (teams := list(pursuers(world, goal))):
            return Result(teams[0] if len(teams) == 1 else None, "survive")
    return None


def _timed_out(world: World) -> Result | None:
    if world.order.round < world.rules[BattleRules].rounds:
        return None
    if not goals_of_kind(world, "prevail"):
        return Result(None, "time")
    shares = {team: health_share(world, team) for team in contenders(world)}
    best = [team for team, share in shares.items() if share == max(shares.values())]
    return Result(best[0] if len(best) == 1 else None, "time")

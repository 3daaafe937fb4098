"""Goals, and the end of the battle."""

from fractions import Fraction

from msgspec.structs import replace

from game.battle.ecs import requests as r
from game.battle.ecs.events import BattleEnded, GroundHeld
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.components import Order, Result, Stride
from game.battle.state.goals import Goal, GoalKind
from game.battle.systems.system import System
from game.model.position import GROUND
from game.model.sections import BattleRules


class VictorySystem(System):
    def check_victory(self, world: World, request: r.CheckVictory) -> None:
        if not world.result and not world.goals.sandbox:
            _finish(world, _last_standing(world) or _escaped(world))

    def close_round(self, world: World, request: r.CloseRound) -> None:
        if not world.goals.sandbox:
            _finish(world, _held(world) or _survived(world) or _timed_out(world))


def _finish(world: World, result: Result | None) -> None:
    if result:
        if active := world.order.active:
            world[active].put(Stride())
        world.put(result)
        world.put(Order(world.order.round))
        world.emit(BattleEnded(result))


def _goals(world: World, kind: GoalKind) -> list[Goal]:
    return [goal for goal in world.goals.all if goal.kind == kind]


def _failed_to_protect(world: World) -> list[str]:
    wards = [world[goal.fighter] for goal in _goals(world, "protect") if goal.fighter]
    return [ward.team for ward in wards if ward.out]


def _contenders(world: World) -> dict[str, list[Fighter]]:
    """The teams that can still win, each with its fighters on the board."""
    failed = _failed_to_protect(world)
    teams: dict[str, list[Fighter]] = {}
    for fighter in world.standing():
        if fighter.team not in failed:
            teams.setdefault(fighter.team, []).append(fighter)
    return teams


def _pursuers(world: World, goal: Goal) -> dict[str, list[Fighter]]:
    """The contenders that have this goal."""
    teams = {f.team for f in world.fighters() if goal.side in (None, f.identity.side)}
    return {team: members for team, members in _contenders(world).items() if team in teams}


def _is_in(fighter: Fighter, goal: Goal) -> bool:
    return not fighter.out and fighter.height == GROUND and fighter.at in goal.squares


def _last_standing(world: World) -> Result | None:
    failed, winner = _failed_to_protect(world), None
    for fighter in world.fighters():
        if not fighter.out and (team := fighter.team) not in failed:
            if winner not in (None, team):
                return None
            winner = team
    others_remain = any(fighter.team != winner for fighter in world.standing())
    return Result(winner, "protect" if others_remain else "defeat")


def _escaped(world: World) -> Result | None:
    for goal in _goals(world, "escape"):
        for team, members in _pursuers(world, goal).items():
            runners = [world[goal.fighter]] if goal.fighter else members
            if all(runner.team == team and _is_in(runner, goal) for runner in runners):
                return Result(team, "escape")
    return None


def _held(world: World) -> Result | None:
    for goal in _goals(world, "hold"):
        present = {fighter.team for fighter in world.standing() if _is_in(fighter, goal)}
        if len(present) == 1 and (team := present.pop()) in _pursuers(world, goal):
            rounds = world.goals.held.get(team, 0) + 1
            world.put(replace(world.goals, held=world.goals.held | {team: rounds}))
            world.emit(GroundHeld(team, rounds, goal.rounds))
            if rounds >= goal.rounds:
                return Result(team, "hold")
    return None


def _survived(world: World) -> Result | None:
    for goal in _goals(world, "survive"):
        if world.order.round >= goal.rounds and (teams := list(_pursuers(world, goal))):
            return Result(teams[0] if len(teams) == 1 else None, "survive")
    return None


def _timed_out(world: World) -> Result | None:
    if world.order.round < world.rules[BattleRules].rounds:
        return None
    if not _goals(world, "prevail"):
        return Result(None, "time")
    shares = {team: _health_share(world, team) for team in _contenders(world)}
    best = [team for team, share in shares.items() if share == max(shares.values())]
    return Result(best[0] if len(best) == 1 else None, "time")


def _health_share(world: World, team: str) -> Fraction:
    members = [fighter for fighter in world.fighters() if fighter.team == team]
    left = sum(fighter.stance().wounds_to_out for fighter in members if not fighter.out)
    return Fraction(left, sum(len(fighter.stance().track) + 1 for fighter in members))

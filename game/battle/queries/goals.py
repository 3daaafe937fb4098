"""Who can still win, and how each team stands towards the goals."""

from fractions import Fraction

from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.goals import BonusObjective, Goal, GoalKind
from game.model.position import GROUND


def goals_of_kind(world: World, kind: GoalKind) -> list[Goal]:
    return [goal for goal in world.goals.all if goal.kind == kind]


def lost_wards(world: World) -> list[Goal]:
    return [g for g in world.goals.all if g.has_ward and g.fighter and world[g.fighter].out]


def failed_to_protect(world: World) -> list[str]:
    return [world[goal.fighter].team for goal in lost_wards(world) if goal.fighter]


def contenders(world: World) -> dict[str, list[Fighter]]:
    """The teams that can still win, each with its fighters on the board."""
    failed = failed_to_protect(world)
    teams: dict[str, list[Fighter]] = {}
    for fighter in world.standing():
        if fighter.team not in failed:
            teams.setdefault(fighter.team, []).append(fighter)
    return teams


def pursuers(world: World, goal: Goal) -> dict[str, list[Fighter]]:
    """The contenders that have this goal."""
    teams = {f.team for f in world.fighters() if goal.side in (None, f.identity.side)}
    return {team: members for team, members in contenders(world).items() if team in teams}


def is_in(fighter: Fighter, goal: Goal | BonusObjective) -> bool:
    return not fighter.out and fighter.height == GROUND and fighter.at in goal.squares


def health_share(world: World, team: str) -> Fraction:
    members = [fighter for fighter in world.fighters() if fighter.team == team]
    left = sum(fighter.stance().wounds_to_out for fighter in members if not fighter.out)
    return Fraction(left, sum(len(fighter.stance().track) + 1 for fighter in members))

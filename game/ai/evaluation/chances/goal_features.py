"""The ways to win other than by beating everyone, and how far each team is along each."""

from collections.abc import Iterator, Mapping, Sequence
from math import exp, log
from typing import NamedTuple

from game.ai.evaluation.chances.fighter_features import Combatant
from game.ai.evaluation.chances.prospects import best_of
from game.ai.evaluation.objectives import Objectives
from game.battle.ecs.world import World
from game.battle.queries.goals import goals_of_kind, health_share, is_in, pursuers
from game.battle.state.goals import Goal
from game.board.distances import NO_WAY
from game.model.sections import BattleRules
from game.rules.initiative import is_crashed

_FARTHEST = 6.0
"""In turns of running."""
_TIME_IN_SIGHT = 12
"""The rounds before the last from which running out of them counts as a way to end."""
_LEAD_PER_ROUND = 0.12
"""About how far a round moves a team's lead in its share of health."""


class Holding(NamedTuple):
    few_rounds: float
    last_rounds: float
    time_to_spare: float
    inside: float
    no_enemy_inside: float
    alone: float
    taking: float
    """It is alone there, or can be by the end of this round."""
    secure: float
    """And no enemy with a turn to come is near enough."""
    winning_round: float
    secure_win: float
    near: float
    enemy_far: float
    gathered: float
    enemy_scattered: float


class Escaping(NamedTuple):
    near: float
    nearly_there: float
    arrives: float
    arrives_soon: float
    sprints_there: float
    goes_soon: float
    health: float
    safe_from_wounds: float
    unreached: float
    free_to_move: float


class Hunting(NamedTuple):
    """Of a fighter whom an enemy must protect."""

    frail: float
    unguarded: float
    low_initiative: float
    crashed: float
    reach: float
    out: float
    wounds: float
    sole_enemy: float


class Surviving(NamedTuple):
    few_rounds: float
    last_rounds: float
    unreached: float
    safe_from_wounds: float


class Outlasting(NamedTuple):
    """To the round that ends the battle by health left, or in a draw."""

    few_rounds: float
    last_rounds: float
    lead: float
    many_left: float
    lull: float


GoalFeatures = Holding | Escaping | Hunting | Surviving | Outlasting
GOAL_FEATURES: dict[str, type[GoalFeatures]] = {
    "hold": Holding,
    "escape": Escaping,
    "protect": Hunting,
    "survive": Surviving,
    "time": Outlasting,
}


class Pursuit(NamedTuple):
    team: str
    kind: str
    features: GoalFeatures


def pursuits_of(
    world: World, objectives: Objectives, teams: Mapping[str, Sequence[Combatant]]
) -> Iterator[Pursuit]:
    """`teams` are the contenders."""
    everyone = [each for members in teams.values() for each in members]
    survivals = [goal for goal in goals_of_kind(world, "survive") if pursuers(world, goal)]
    survival = min(survivals, key=lambda goal: goal.rounds, default=None)
    last_round = world.rules[BattleRules].rounds
    if survival and survival.rounds > last_round:
        survival = None
    round_ends = (
        max((survival.rounds if survival else last_round) - max(world.order.round, 1), 0) + 1
    )
    rounds = round_ends - 1 + sum(each.placed.due for each in everyone) / len(everyone)
    survivors = list(pursuers(world, survival)) if survival else []
    if len(survivors) == 1:
        yield Pursuit(survivors[0], "survive", _surviving(teams[survivors[0]], rounds))
    elif round_ends <= _TIME_IN_SIGHT:
        by_health = not survival and bool(goals_of_kind(world, "prevail"))
        yield from _outlasting(world, teams, rounds, by_health)
    for goal in world.goals.all:
        if goal.kind == "hold" and goal.squares:
            turns = [(each, _turns_to(objectives, goal, each)) for each in everyone]
            for team in pursuers(world, goal):
                needed = max(goal.rounds - world.goals.held.get(team, 0), 1)
                if needed <= round_ends:
                    yield Pursuit(team, "hold", _holding(team, turns, needed, round_ends))
        elif goal.kind == "escape" and goal.squares:
            for team in pursuers(world, goal):
                runners = [each for each in teams[team] if goal.fighter in (None, each.fighter.id)]
                ways = [(_turns_to(objectives, goal, each), each) for each in runners]
                if ways:
                    yield Pursuit(team, "escape", _escaping(*max(ways, key=lambda way: way[0])))
        elif goal.has_ward:
            for ward in (each for each in everyone if each.fighter.id == goal.fighter):
                hunters = [team for team in teams if team != ward.fighter.team]
                yield from (Pursuit(t, "protect", _hunting(ward, len(hunters))) for t in hunters)


def _turns_to(objectives: Objectives, goal: Goal, combatant: Combatant) -> float:
    """0 only inside its squares, and 1 or less if its next move can end there."""
    if is_in(combatant.fighter, goal):
        return 0.0
    unit = combatant.placed.unit
    metres = max(objectives.metres_to(goal, unit, combatant.placed.position), 1)
    if metres >= NO_WAY:
        return _FARTHEST
    first = combatant.next_move
    beyond = (metres - first) / max(unit.stats.move, 1)
    return metres / first if metres <= first else min(1 + beyond, _FARTHEST)


def _holding(
    team: str, turns: Sequence[tuple[Combatant, float]], needed: int, round_ends: int
) -> Holding:
    ours = [(far, each.placed.due) for each, far in turns if each.placed.unit.team == team]
    theirs = [(far, each.placed.due) for each, far in turns if each.placed.unit.team != team]
    nearest, nearest_enemy = min(ours)[0], min(theirs)[0]
    can_enter = not nearest or any(far <= 1 and due for far, due in ours)
    taking = can_enter and nearest_enemy > 0
    secure = taking and not any(far <= 1 and due for far, due in theirs)
    return Holding(
        few_rounds=-needed / 2,
        last_rounds=-log(needed),
        time_to_spare=min(round_ends - needed, 3) / 3,
        inside=not nearest,
        no_enemy_inside=nearest_enemy > 0,
        alone=not nearest and nearest_enemy > 0,
        taking=taking,
        secure=secure,
        winning_round=taking and needed == 1,
        secure_win=2 * (secure and needed == 1),
        near=-log(1 + nearest),
        enemy_far=log(1 + nearest_enemy),
        gathered=log(1 + sum(exp(-far) for far, _ in ours)),
        enemy_scattered=-log(1 + sum(exp(-far) for far, _ in theirs)),
    )


def _escaping(turns: float, runner: Combatant) -> Escaping:
    """Of the runner that has farthest to go."""
    peril = best_of(runner.perils + runner.later_perils)
    return Escaping(
        near=-turns / 2,
        nearly_there=-log(0.3 + turns),
        arrives=turns <= 1,
        arrives_soon=2 * (turns <= 1) * runner.soon,
        sprints_there=(turns <= 2) * runner.soon,
        goes_soon=runner.soon,
        health=log(len(runner.placed.unit.stats.values)),
        safe_from_wounds=-best_of(runner.perils).wounds,
        unreached=-peril.nearness,
        free_to_move=runner.placed.unit.move > 0,
    )


def _hunting(ward: Combatant, hunters: int) -> Hunting:
    unit, peril = ward.placed.unit, best_of(ward.perils + ward.later_perils)
    return Hunting(
        frail=-log(len(unit.stats.values)),
        unguarded=-min(unit.stats.defence, 9) / 3,
        low_initiative=-min(max(ward.initiative, 0), 20) / 10,
        crashed=is_crashed(unit.initiative),
        reach=peril.nearness,
        out=-log(1 - 0.9 * best_of(ward.perils).out),
        wounds=2 * peril.wounds,
        sole_enemy=-log(hunters),
    )


def _surviving(members: Sequence[Combatant], rounds: float) -> Surviving:
    """One who gets through is enough."""
    perils = [best_of(each.perils + each.later_perils) for each in members]
    return Surviving(
        *_running_out(rounds),
        unreached=-min(each.nearness for each in perils),
        safe_from_wounds=-2 * min(each.wounds for each in perils),
    )


def _outlasting(
    world: World, teams: Mapping[str, Sequence[Combatant]], rounds: float, by_health: bool
) -> Iterator[Pursuit]:
    spread = _LEAD_PER_ROUND * (rounds + 0.1) ** 0.5
    odds = {t: exp(float(health_share(world, t)) / spread) if by_health else 1.0 for t in teams}
    many = log(sum(sorted(map(len, teams.values()))[:-1]))
    lull = -max(best_of(each.attacks).nearness for members in teams.values() for each in members)
    for team, own in odds.items():
        lead = log(own / sum(odds.values()))
        yield Pursuit(team, "time", Outlasting(*_running_out(rounds), lead, many, lull))


def _running_out(rounds: float) -> tuple[float, float]:
    return -rounds / 3, -log(rounds + 0.05)

"""Scripted tricks that beat a foolish opponent, and the equal squads that they are tried with."""

from itertools import combinations_with_replacement
from random import Random

from msgspec import Struct

from game.ai.bans import Bans
from game.ai.baselines.plain import play_plainly
from game.ai.players import PlannedCommands, Player
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.actions.fly import Fly
from game.battle.commands.attack import Attack
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.queries.paths import MovePath, reachable_paths
from game.battle.setup import Entrant, Setup
from game.battle.state.goals import Goal, Goals
from game.board.lines import plain_length, steps_between
from game.files.content.reader import shipped_content
from game.files.content.rulesets import default_ruleset
from game.model.grid import Grid, Square
from game.model.position import HIGH, LOW, Position
from game.model.sections import BoardRules, FlightRules

TRICKSTER, OPPONENT = "red", "blue"
_MOST_SQUADS = 4
_STANDING_STILL: Bans = frozenset({"dash", "fly"})


def _active(world: World) -> Fighter:
    assert world.order.active
    return world[world.order.active]


def _gap(world: World, me: Fighter, square: Square) -> int:
    rules = world.rules[BoardRules]
    return min(plain_length(square, enemy.at, rules) for enemy in world.enemies_of(me))


def _safe_journeys(world: World, me: Fighter) -> list[MovePath]:
    return [move_path for move_path in reachable_paths(world, me).values() if not move_path.burns]


def kite(world: World, rng: Random, banned: Bans) -> PlannedCommands:
    """Shoot, and run as far from the enemy as the bow still carries; in a melee, run first."""
    if world.pending:
        return play_plainly(world, rng, banned)
    me = _active(world)
    in_melee = any(steps_between(me.at, enemy.at) == 1 for enemy in world.enemies_of(me))
    if not me.stride.dashes and (me.turn.mains or in_melee):
        in_range = [
            j for j in _safe_journeys(world, me) if _gap(world, me, j.end) <= me.weapon.range
        ]
        best = max(in_range, key=lambda move_path: _gap(world, me, move_path.end), default=None)
        if best and _gap(world, me, best.end) > _gap(world, me, me.at):
            return Dash.along(best)
    return play_plainly(world, rng, banned)


def dive(world: World, rng: Random, banned: Bans) -> PlannedCommands:
    """Height changes once a turn: dive and strike, then strike and climb out of reach."""
    if world.pending:
        return play_plainly(world, rng, banned)
    me = _active(world)
    climb = Fly(height=HIGH)
    if me.height != HIGH:
        striking = play_plainly(world, rng, _STANDING_STILL)
        if not isinstance(striking[-1], End):
            return striking
        if not climb.refusal(world):
            return (climb,)
        return (End(),) if me.turn.mains else play_plainly(world, rng, frozenset({"fly"}))
    swoop = stats.move(me).total - world.rules[FlightRules].between(HIGH, LOW)
    near = _gap(world, me, me.at) <= swoop
    if near and not me.turn.mains and not me.stride.dashes and not Fly(height=LOW).refusal(world):
        return (Fly(height=LOW),)
    if me.stride.dashes or me.turn.mains:
        return (End(),)
    hovering = min(
        _safe_journeys(world, me), key=lambda j: abs(_gap(world, me, j.end) - swoop), default=None
    )
    return Dash.along(hovering) if hovering else (End(),)


def camp(world: World, rng: Random, banned: Bans) -> PlannedCommands:
    """Never leave the doorway, strike whoever comes, and go back if thrown out of it."""
    planned = play_plainly(world, rng, _STANDING_STILL)
    if isinstance(planned[-1], Attack) or world.pending:
        return planned
    me = _active(world)
    back = reachable_paths(world, me).get(DOOR) if me.weapon.is_close else None
    return Dash.along(back) if back else planned


class Tactic(Struct, frozen=True):
    """In the `board`, `t` marks the trickster's fighters and `o` the opponent's, in order."""

    name: str
    play: Player
    board: str
    squad: tuple[str, ...]

    def opponents(self) -> list[tuple[str, ...]]:
        """The squads of foot fighters, as many as its own, that come nearest to its points."""
        content = shipped_content()
        on_foot = [
            name
            for name, profile in content.roster.items()
            if content.armoury.weapons[profile.weapon].is_close
            and not (profile.mount or profile.traits.flies)
        ]
        squads = combinations_with_replacement(on_foot, len(self.squad))
        affordable = [each for each in squads if points(each) <= points(self.squad)]
        dearest = max(map(points, affordable))
        return [each for each in affordable if points(each) == dearest][:_MOST_SQUADS]

    def setup(self, against: tuple[str, ...]) -> Setup:
        rows = self.board.split()
        squads = {TRICKSTER: ("t", self.squad), OPPONENT: ("o", against)}
        return mustering(
            Grid(tuple(row.replace("t", ".").replace("o", ".") for row in rows)),
            [
                (side, role, square)
                for side, (mark, roles) in squads.items()
                for role, square in zip(roles, _marked(rows, mark), strict=True)
            ],
        )


def points(squad: tuple[str, ...]) -> int:
    return sum(shipped_content().roster[role].cost for role in squad)


def mustering(grid: Grid, fighters: list[tuple[str, str, Square]]) -> Setup:
    """From each fighter's side, roster id and square. The healthier side wins on time."""
    content = shipped_content()
    entrants = tuple(
        Entrant(
            id=f"{role}{number}",
            name=role,
            side=side,
            team=side,
            profile=content.roster[role],
            position=Position(square),
        )
        for number, (side, role, square) in enumerate(fighters)
    )
    rules, goals = default_ruleset(), Goals((Goal("prevail"),))
    return Setup(rules=rules, armoury=content.armoury, grid=grid, entrants=entrants, goals=goals)


def _marked(rows: list[str], mark: str) -> list[Square]:
    return [(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == mark]


_FIELD = """
    ......................
    ......................
    .......=......*.......
    ......................
    ......................
    ...t..............o...
    ......................
    ......................
    .......*......=.......
    ......................
    ......................
"""
_ROOM = """
    .....#..........
    .....#..........
    .....#......o...
    ...t.t..........
    .....#......o...
    .....#..........
    .....#..........
"""
DOOR = (5, 3)

TACTICS = (
    Tactic("kiting archer", kite, _FIELD, ("archer",)),
    Tactic("diving flyer", dive, _FIELD, ("harpy",)),
    Tactic("doorway camper", camp, _ROOM, ("archer", "knight")),
)

"""Which battles are played. Each follows from its split and its number alone."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Literal

from msgspec.structs import replace

from game.ai.bans import Bans
from game.ai.players import DEFAULT_PLAYER, PlannedCommands, plan_in
from game.battle.ecs.world import World
from game.battle.setup import Entrant, Setup
from game.battle.state.goals import Goal, Goals
from game.files.content.reader import shipped_content
from game.files.content.repertoires import repertoire_for
from game.files.content.rulesets import find_ruleset
from game.files.scenario.reader import find_scenario
from game.model.grid import Grid, Square
from game.model.position import Position
from game.model.profile import Profile
from game.model.sections import FighterRules
from game.play.match.match import MatchInfo
from game.play.match.seating import with_ruleset
from game.play.sim.playout import Matchup
from game.play.skirmish.deployment import deploy

Split = Literal["training", "held-out"]

SCATTERED = "scattered"
"""Stands for a new map of scattered terrain."""
PLACES: dict[Split, tuple[str, ...]] = {
    "training": (
        *("aerie", "burning_hall", "cavalry", "duel", "inn", "last_stand", "pit", "quarry"),
        *(SCATTERED, SCATTERED),
    ),
    "held-out": ("ambush", "bridge", "ford", "keep", "rooftops", "tavern"),
}
"""Neither the scenario nor the map of a held-out place is ever trained on."""

_AS_SHIPPED: dict[Split, float] = {"training": 0.06, "held-out": 0.08}
_RULESETS = {"default": 9, "heroic": 7, "tempered": 2, "literal": 1, "tabletop": 1}
_SQUAD_SIZES: dict[Split, dict[int, float]] = {
    "training": {1: 5, 2: 7, 3: 2.2, 4: 0.4},
    "held-out": {1: 9, 2: 5, 3: 1},
}
"""Small battles give the most results for the time."""
_SIDES = ("red", "blue", "green")
_VARIED_TRAITS = ("strength", "dexterity", "stamina", "melee", "ranged", "brawl", "dodge")
_CARELESS_BATTLES, _CARELESS_DECISIONS = 0.25, 0.1


def matchup(split: Split, number: int) -> Matchup:
    """Its title is its place."""
    rng = Random(f"{split}/{number}")
    place = PLACES[split][number % len(PLACES[split])]
    (ruleset,) = rng.choices(list(_RULESETS), list(_RULESETS.values()))
    if place == SCATTERED:
        ground = replace(_shipped("duel", ruleset), grid=_scattered(rng))
        setup = _with_random_squads(ground, _SQUAD_SIZES[split], rng)
    elif rng.random() < _AS_SHIPPED[split]:
        setup = _shipped(place, ruleset)
    else:
        setup = _with_random_squads(_shipped(place, ruleset), _SQUAD_SIZES[split], rng)
    careless = split == "training" and rng.random() < _CARELESS_BATTLES
    players = dict.fromkeys(_SIDES, _carelessly) if careless else {}
    return Matchup(start=setup, players=players, seed=rng.getrandbits(32), info=MatchInfo(place))


def _carelessly(world: World, rng: Random, banned: Bans) -> PlannedCommands:
    """A search and a review also ask about positions that `normal` would never walk into."""
    slips = rng.random() < _CARELESS_DECISIONS
    player = rng.choice(("easy", "plain", "random")) if slips else DEFAULT_PLAYER
    return plan_in(world, player, rng.getrandbits(32), banned)


@cache
def _shipped(scenario: str, ruleset: str) -> Setup:
    return with_ruleset(find_ruleset(ruleset), find_scenario(scenario)).setup


def _scattered(rng: Random) -> Grid:
    width, height = rng.randint(9, 18), rng.randint(7, 12)
    shares = [80, *(rng.choice((0, 3, 7)) for _ in "#:*=")]
    return Grid(tuple("".join(rng.choices(".#:*=", shares, k=width)) for _ in range(height)))


def _with_random_squads(ground: Setup, shares: dict[int, float], rng: Random) -> Setup:
    sides = _SIDES if rng.random() < 0.15 else _SIDES[:2]
    (size,) = rng.choices(list(shares), list(shares.values()))
    size = min(size, 6 // len(sides)) if len(sides) > 2 else size
    sizes = {side: max(1, size + rng.choice((-1, 0, 0, 0, 0, 0, 0, 1))) for side in sides}
    teams = dict(enumerate(side for side in sides for _ in range(sizes[side])))
    anchor = {0: rng.choice(ground.entrants).position.square} if rng.random() < 0.5 else {}
    safe = {n: at for n, at in anchor.items() if _is_safe(ground.grid, at)}
    squares = deploy(ground.grid, teams, safe)
    entrants = tuple(
        _recruit(f"{side}{n}", side, squares[n], ground, rng) for n, side in teams.items()
    )
    rules = ground.rules
    if rng.random() < 0.1:
        rules = rules.changed({"battle": {"rounds": rng.randint(3, 8)}})
    return replace(
        ground,
        rules=rules,
        entrants=entrants,
        items=tuple(each for each in ground.items if _is_safe(ground.grid, each[1])),
        goals=Goals(_random_goals(ground.grid, entrants, rng)),
        repertoire=repertoire_for((e.profile.traits for e in entrants), rules, ground.repertoire),
    )


def _is_safe(grid: Grid, square: Square) -> bool:
    return grid.kind_at(square).walkable and not grid.kind_at(square).burns


def _recruit(name: str, side: str, at: Square, ground: Setup, rng: Random) -> Entrant:
    profile = rng.choice(list(shipped_content().roster.values()))
    if rng.random() < 0.3:
        profile = _varied(profile, rng)
    boxes = len(profile.traits.health or ground.rules[FighterRules].health)
    wounds = rng.randint(0, boxes // 2) if rng.random() < 0.3 else 0
    return Entrant(
        id=name,
        name=name,
        side=side,
        team=side,
        profile=profile,
        position=Position(at),
        wounds=wounds,
    )


def _varied(profile: Profile, rng: Random) -> Profile:
    """As a user might write it, so that nothing is learnt of the roster's own numbers."""
    traits = profile.traits
    changes = {key: max(0, getattr(traits, key) + rng.randint(-1, 1)) for key in _VARIED_TRAITS}
    health = (0,) * rng.randint(1, 6) + (1, 1, 2, 2, 4)[: rng.randint(1, 5)]
    other = rng.choice(list(shipped_content().roster.values()))
    traits = replace(traits, health=health, signature=other.traits.signature, **changes)
    return replace(profile, traits=traits, armour=rng.choice((profile.armour, other.armour)))


def _random_goals(grid: Grid, entrants: Sequence[Entrant], rng: Random) -> tuple[Goal, ...]:
    def near(at: tuple[float, float], count: int) -> tuple[Square, ...]:
        taken = {each.position.square for each in entrants}
        free = (each for each in grid.squares() if _is_safe(grid, each) and each not in taken)
        return tuple(sorted(free, key=lambda s: abs(s[0] - at[0]) + abs(s[1] - at[1]))[:count])

    one = rng.choice(entrants)
    other = rng.choice([each for each in entrants if each.side != one.side])
    (x, y), (far_x, far_y) = one.position.square, other.position.square
    middle = near(((x + far_x) / 2, (y + far_y) / 2), rng.choice((1, 2, 4, 6)))
    beyond = near((2 * far_x - x, 2 * far_y - y), rng.randint(1, 3))
    protect = Goal("protect", one.side, fighter=one.id)
    choices: list[tuple[float, tuple[Goal, ...]]] = [
        (55, ()),
        (14, (Goal("hold", None, middle, rng.randint(2, 5)),)),
        (
            9,
            (
                Goal("hold", one.side, near((far_x, far_y), 4), rng.randint(1, 3)),
                Goal("survive", other.side, rounds=rng.randint(5, 10)),
            ),
        ),
        (6, (Goal("survive", one.side, rounds=rng.randint(3, 8)),)),
        (9, (Goal("escape", one.side, beyond, fighter=one.id), protect)),
        (3, (Goal("escape", one.side, beyond),)),
        (4, (protect,)),
    ]
    (goals,) = rng.choices([goals for _, goals in choices], [share for share, _ in choices])
    return (*goals, Goal("prevail")) if rng.random() < 0.95 else goals

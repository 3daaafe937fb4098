"""A battlefield built round an idea, with the places that a fight on it needs."""

from collections.abc import Callable, Collection
from random import Random

from msgspec import Struct

from game.board.lines import neighbours, steps_between
from game.board.reachability import Reachability
from game.board.steps import SLOPE, fighter_at
from game.files.content.rulesets import default_ruleset
from game.model.grid import Grid, Square
from game.model.position import GROUND
from game.model.sections import BoardRules
from game.model.terrain import Terrain
from game.play.generator import indoors, outdoors
from game.play.generator.plot import Plot
from game.play.generator.tables import GroundEntry, generator_tables

SIDES = RED, BLUE = "red", "blue"
LARGEST_SQUAD_ON_A_FIELD = 6

IDEAS: dict[str, Callable[[Plot], None]] = {
    "crossing": outdoors.crossing,
    "terraces": outdoors.terraces,
    "ledge": outdoors.ledge,
    "camp": outdoors.camp,
    "falls": outdoors.falls,
    "pinnacles": outdoors.pinnacles,
    "courtyard": indoors.courtyard,
    "house": indoors.house,
    "taproom": indoors.taproom,
    "temple": indoors.temple,
    "arena": indoors.arena,
    "crypt": indoors.crypt,
}


class Battlefield(Struct, frozen=True, kw_only=True):
    """`yards` are where each side may start, and `gates` the squares at its back, nearest first."""

    idea: str
    setting: str
    grid: Grid
    items: tuple[tuple[str, Square], ...]
    yards: dict[str, tuple[Square, ...]]
    gates: dict[str, tuple[Square, ...]]
    heart: tuple[Square, ...]
    aside: Square
    """As far from one side as from the other, and out of the way of both."""

    @property
    def ground(self) -> GroundEntry:
        return generator_tables().grounds[self.idea]


def lay_out(idea: str, rng: Random) -> Battlefield:
    """It draws until the dressing has cut nothing off, which is nearly always at once."""
    ground = generator_tables().grounds[idea]
    setting, width = rng.choice(ground.settings), rng.choice(ground.widths)
    while True:
        IDEAS[idea](plot := Plot(rng, setting, width))
        if rng.random() < 1 / 3:
            plot.flip()
        if field := _finished(idea, plot):
            return field


def is_at_a_brink(grid: Grid, square: Square) -> bool:
    """Whether one step could take a fighter into a chasm or a fire, or off a cliff."""
    return any(
        grid.kind_at(near).bottomless or grid.kind_at(near).burns or grid.rise(near, square) > SLOPE
        for near in neighbours(square)
        if near in grid and not grid.kind_at(near).obstacle
    )


def _finished(idea: str, plot: Plot) -> Battlefield | None:
    grid = plot.grid()
    walker = fighter_at(GROUND, default_ruleset()[BoardRules])
    safe = {at for at in plot.all if grid.kind_at(at).walkable and not grid.kind_at(at).burns}
    ways = Reachability(grid.with_doors_open, walker, shunned={Terrain.FIRE})
    firm = {at for at in plot.where(Terrain.OPEN) if not is_at_a_brink(grid, at)}
    yards = {RED: plot.yard & firm, BLUE: plot.opposite(plot.yard) & firm}
    heart = tuple(sorted(plot.heart & safe))
    is_cramped = min(map(len, yards.values())) < LARGEST_SQUAD_ON_A_FIELD or len(heart) < 3
    if is_cramped or len(ways.regions_of(safe)) > 1:
        return None
    backs = {RED: (0, plot.y), BLUE: (plot.right, plot.y)}
    between = (at for at in sorted(safe - plot.items.keys()) if abs(at[0] - plot.x) <= 1)
    return Battlefield(
        idea=idea,
        setting=plot.setting,
        grid=grid,
        items=tuple((item, at) for at, item in sorted(plot.items.items())),
        yards={side: tuple(sorted(yard)) for side, yard in yards.items()},
        gates={side: _gate(firm, back) for side, back in backs.items()},
        heart=heart,
        aside=max(between, key=lambda at: (at[0] == plot.x, steps_between(at, plot.middle) % 5)),
    )


def _gate(firm: Collection[Square], back: Square) -> tuple[Square, ...]:
    nearest = sorted(firm, key=lambda at: (3 * abs(at[0] - back[0]) + abs(at[1] - back[1]), at))
    return tuple(nearest[:3])

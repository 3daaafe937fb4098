"""Choosing starting squares for the sides of a custom skirmish, on any map."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from msgspec.structs import replace

from game.board.lines import neighbours
from game.board.steps import SLOPE, Mover, characters_where, step
from game.model.grid import Grid, Square
from game.model.terrain import Terrain, TerrainKind

_STANDABLE = characters_where(lambda kind: kind.walkable)
_SAFE = characters_where(lambda kind: kind.walkable and not kind.burns)
_HAZARDS = characters_where(lambda kind: kind.burns or kind.bottomless)
_WALKER = Mover(
    dict.fromkeys(_SAFE, (1, 1)), frozenset(), frozenset({"wall", "fence"}), SLOPE, SLOPE
)

_MAX_STEPS_APART = 16
"""The most steps between enemies: on a huge map they still meet in a round or two."""
_SQUARES_PER_FIGHTER = 8
"""Squares that are looked at for each fighter."""
_ROOMY = 5
"""Safe neighbours, which a bridge two squares wide has."""
_OUTSIDE_WORTH = 0.15
_DRAWN_WORTH = 6
"""A region that was drawn on counts as this many times its size."""


def room_on(grid: Grid) -> int:
    """How many fighters can stand on it."""
    return sum(row.count(terrain) for row in grid.rows for terrain in _STANDABLE)


def deploy(
    grid: Grid,
    teams: Mapping[int, str],
    fixed: Mapping[int, Square],
    void: frozenset[Square] = frozenset(),
    drawn: frozenset[Square] = frozenset(),
) -> dict[int, Square]:
    """A square for each fighter in `teams`, by its number, on ground that joins them if it can.

    Those in `fixed` stay there and their allies gather round; other teams stand apart.
    Nobody is put in the `void` while there is room outside it. With nobody fixed, the
    fight is round the squares that were `drawn` on.
    """
    placed = dict(fixed)
    waiting = [fighter for fighter in teams if fighter not in placed]
    if not waiting:
        return placed
    wanted = _SQUARES_PER_FIGHTER * len(teams)
    floor = grid.painted(void, Terrain.WALL)
    arena = _arena(floor, teams, fixed, drawn)
    if len(arena) < len(teams):
        floor, arena = grid, _arena(grid, teams, fixed, drawn)
    anchors = _anchors(floor, arena, teams, fixed)
    around = {team: _gathering(floor, anchor, wanted) for team, anchor in anchors.items()}
    for fighter in _round_robin(waiting, teams):
        steps, taken = around[teams[fighter]], set(placed.values())
        enemies = {at for other, at in placed.items() if teams[other] != teams[fighter]}
        free = [square for square in steps if square not in taken]
        free = free or _any_free_squares(grid, taken, wanted)
        placed[fighter] = min(
            free, key=lambda square: steps.get(square, 0) + _penalty(grid, square, enemies)
        )
    return placed


def middle_ground(grid: Grid, anchors: Sequence[Square]) -> tuple[Square, ...]:
    """A few safe squares that are about as near to each of these, where there is room to fight."""
    ways = [_flood_fill(grid, [each], 2 * _MAX_STEPS_APART) for each in anchors]

    def remoteness(square: Square) -> tuple[int, int, Square]:
        (x, y), steps = square, [way.get(square, 99 * _MAX_STEPS_APART) for way in ways]
        room = sum(any(near in way for way in ways) for near in neighbours(square))
        unfairness = 2 * max(steps) - min(steps)
        return (
            unfairness - 2 * min(room, _ROOMY),
            sum((x - ax) ** 2 + (y - ay) ** 2 for ax, ay in anchors),
            square,
        )

    middle = min((square for way in ways for square in way), key=remoteness)
    return tuple(
        at for at in sorted(_flood_fill(grid, [middle], 2)) if at in {middle, *neighbours(middle)}
    )


def _gathering(grid: Grid, anchor: Square, wanted: int) -> dict[Square, int]:
    """The squares round an anchor, by their steps. Allies would rather not have a door between."""
    steps = _flood_fill(grid, [anchor], 0, wanted)
    if not grid.edges:
        return steps
    beyond = {square: count + _SQUARES_PER_FIGHTER for square, count in steps.items()}
    indoors = replace(_WALKER, stopped_by=_WALKER.stopped_by | {"door"})
    return beyond | _flood_fill(grid, [anchor], 0, wanted, indoors)


def _round_robin(fighters: Sequence[int], teams: Mapping[int, str]) -> list[int]:
    """One of each team in turn, so that no team gets only what is left."""
    rank = {
        fighter: sum(teams[other] == teams[fighter] for other in fighters[:index])
        for index, fighter in enumerate(fighters)
    }
    return sorted(fighters, key=rank.__getitem__)


def _first_of_each(teams: Mapping[int, str], fixed: Mapping[int, Square]) -> dict[str, Square]:
    return {teams[fighter]: square for fighter, square in reversed(list(fixed.items()))}


def _arena(
    grid: Grid, teams: Mapping[int, str], fixed: Mapping[int, Square], drawn: frozenset[Square]
) -> dict[Square, int]:
    """Where the teams may gather, and how many steps each square is from the heart of it."""
    wanted = _SQUARES_PER_FIGHTER * len(teams)
    if fixed:
        return _flood_fill(grid, _first_of_each(teams, fixed).values(), _MAX_STEPS_APART, wanted)
    return _flood_fill(grid, _centre(grid, len(teams), drawn), _MAX_STEPS_APART // 2, wanted)


def _anchors(
    grid: Grid, arena: Mapping[Square, int], teams: Mapping[int, str], fixed: Mapping[int, Square]
) -> dict[str, Square]:
    """The square round which each team gathers."""
    anchors = _first_of_each(teams, fixed)
    for team in dict.fromkeys(teams.values()):
        if team not in anchors:
            taken = [*fixed.values(), *anchors.values()]
            away = _flood_fill(grid, taken, 2 * max(arena.values())) if taken else arena
            anchors[team] = max(
                arena, key=lambda at: (away.get(at, 0) - _penalty(grid, at, set()), -at[0])
            )
    return anchors


def _centre(grid: Grid, fighters: int, drawn: frozenset[Square]) -> list[Square]:
    """The square nearest the middle of the best region of safe ground, if there is any ground."""
    unseen = {square for square in grid.squares() if grid.rows[square[1]][square[0]] in _SAFE}
    best: list[Square] = []
    best_worth = 0.0
    for square in grid.squares():
        if len(unseen) * (_DRAWN_WORTH if drawn else 1) <= best_worth:
            break
        if square in unseen:
            region = list(_flood_fill(grid, [square], grid.width * grid.height))
            unseen.difference_update(region)
            worth = _worth(grid, region, fighters)
            if 2 * worth > _SQUARES_PER_FIGHTER * fighters and not drawn.isdisjoint(region):
                worth *= _DRAWN_WORTH
            if worth > best_worth:
                best, best_worth = region, worth
    if not best:
        return _any_free_squares(grid, set(), 1)
    heart = [square for square in best if square in drawn] or best
    x, y = (sum(axis) / len(heart) for axis in zip(*heart, strict=True))
    return [min(best, key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)]


def _worth(grid: Grid, region: Sequence[Square], fighters: int) -> float:
    """Its size, or much less if it looks like the rock round a dungeon that is drawn in lines.

    That runs along much of the map's rim, and no door leads into it.
    """
    on_rim = sum(x in (0, grid.width - 1) or y in (0, grid.height - 1) for x, y in region)
    if not grid.edges or 2 * on_rim < grid.width + grid.height:
        return len(region)
    inside = set(region)
    if any(cut.doors and inside.issuperset(ends) for ends, cut in grid.cuts.items()):
        return len(region)
    return min(len(region), max(len(region) * _OUTSIDE_WORTH, _SQUARES_PER_FIGHTER * fighters / 2))


def _flood_fill(
    grid: Grid, starts: Iterable[Square], steps: int, at_least: int = 0, mover: Mover = _WALKER
) -> dict[Square, int]:
    """The safe squares within some steps, and further until there are `at_least` of them.

    Steps are never diagonal, so that what they join is joined under any rules. They go through
    doors, but not over cliffs or other edges.
    """
    rows, width, height, plain = grid.rows, grid.width, grid.height, grid.is_plain
    reached = dict.fromkeys(starts, 0)
    frontier, distance = list(reached), 0
    while frontier and (distance < steps or len(reached) < at_least):
        distance += 1
        next_frontier = []
        for x, y in frontier:
            for near in ((x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)):
                inside = 0 <= near[0] < width and 0 <= near[1] < height
                safe = inside and near not in reached and rows[near[1]][near[0]] in _SAFE
                if safe and (plain or step(grid, (x, y), near, mover) is not None):
                    reached[near] = distance
                    next_frontier.append(near)
        frontier = next_frontier
    return reached


def _any_free_squares(grid: Grid, taken: set[Square], most: int) -> list[Square]:
    free = (at for at in grid.squares() if grid.at(at) in _STANDABLE and at not in taken)
    return list(islice(free, most))


def _penalty(grid: Grid, square: Square, enemies: set[Square]) -> int:
    """How many steps further one would go to avoid this square."""
    beside, kind = neighbours(square), grid.kind_at(square)
    return (
        100 * kind.burns
        + 10 * any(near in enemies for near in beside)
        + 3 * any(grid.at(near) in _HAZARDS for near in beside)
        + 2 * (kind != TerrainKind())
    )

import pickle
from itertools import product
from math import dist
from random import Random

import pytest

from game.board.lines import neighbours
from game.board.reachability import Reachability
from game.board.sight import in_close_reach, in_sight
from game.board.steps import fighter_at, step
from game.files.content.rulesets import default_ruleset
from game.model.edges import Edge, check_edges
from game.model.grid import Grid
from game.model.position import Position
from game.model.sections import BoardRules

OPEN = Grid(("." * 6,) * 5)
WALKER = fighter_at("ground", default_ruleset()[BoardRules])


def gap_to(point, segment):
    (x, y), ((x0, y0), (x1, y1)) = point, segment
    along = (x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)
    share = min(max(along / (dist(*segment) ** 2 or 1), 0), 1)
    return dist(point, (x0 + share * (x1 - x0), y0 + share * (y1 - y0)))


def gap_between(one, other):
    def parts(segment, ends):
        (x0, y0), (x1, y1) = segment
        first, last = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in ends)
        return first * last < 0

    if parts(one, other) and parts(other, one):
        return 0
    return min(*(gap_to(end, other) for end in one), *(gap_to(end, one) for end in other))


def centre(square):
    return square[0] + 0.5, square[1] + 0.5


def random_segment(random):
    fineness = random.choice([1, 2, 16, 997])
    return tuple(
        (
            random.randint(-fineness, 7 * fineness) / fineness,
            random.randint(-fineness, 6 * fineness) / fineness,
        )
        for _ in range(2)
    )


def random_board(random):
    rows = ["".join(random.choices(".#_", [9, 1, 1], k=6)) for _ in range(5)]
    levels = ["".join(random.choices("000123", k=6)) for _ in range(5)]
    kinds = random.choices(["wall", "fence", "door"], k=random.randint(0, 3))
    edges = [Edge(kind, random_segment(random)) for kind in kinds]
    return Grid(tuple(rows)).with_levels(levels).with_edges(edges)


def test_a_line_cuts_the_steps_and_fills_the_squares_that_it_comes_near():
    random = Random(1)
    steps = [(a, b) for a in OPEN.squares() for b in neighbours(a) if b in OPEN]
    for _ in range(150):
        segment = random_segment(random)
        grid = OPEN.with_edges([Edge("wall", segment)])
        near = {(a, b) for a, b in steps if gap_between(segment, (centre(a), centre(b))) <= 0.05}
        filled = {at for at in OPEN.squares() if gap_to(centre(at), segment) <= 0.1 + 1e-9}
        assert set(grid.cuts) == near
        assert {at for at in grid.squares() if grid.at(at) == "#"} == filled


def test_sight_reach_and_walking_are_the_same_both_ways():
    random = Random(2)
    for _ in range(25):
        grid = random_board(random)
        places = [Position(at) for at in grid.squares() if grid.kind_at(at).walkable]
        for one, other in product(places, repeat=2):
            assert in_sight(grid, one, other) == in_sight(grid, other, one)
            assert in_close_reach(grid, one, other) == in_close_reach(grid, other, one)


def test_regions_are_those_that_walking_finds():
    random = Random(3)
    for _ in range(60):
        grid = random_board(random)
        floor = [at for at in grid.squares() if grid.kind_at(at).walkable]
        found = [random.choice(floor)]
        for at in found:
            found += [n for n in neighbours(at) if n not in found and step(grid, at, n, WALKER)]
        ways = Reachability(grid, WALKER)
        assert {at for at in floor if ways.connects(found[0], {at})} == set(found)


@pytest.mark.parametrize(
    ("kinds", "straight", "diagonal"),
    [
        (("wall", "door"), "door", "wall"),
        (("door", "wall", "fence"), "door", "wall"),
        (("fence", "door"), "door", "door"),
        (("wall", "fence"), "wall", "wall"),
    ],
)
def test_a_door_counts_first_on_a_straight_step_and_a_wall_on_a_diagonal(kinds, straight, diagonal):
    grid = OPEN.with_edges(Edge(kind, ((2, 0), (2, 3))) for kind in kinds)
    assert grid.edge_between((1, 1), (2, 1)) == straight
    assert grid.edge_between((1, 1), (2, 2)) == diagonal


def test_a_step_with_two_doors_is_open_only_if_both_are():
    grid = OPEN.with_edges(
        [Edge("door", ((2, 0), (2, 1.5)), True), Edge("door", ((2, 1.5), (2, 3)))]
    )
    assert grid.edge_between((1, 0), (2, 0)) is None
    assert grid.edge_between((1, 1), (2, 1)) == "door"
    assert grid.with_doors_open.edge_between((1, 1), (2, 1)) is None


def test_a_door_keeps_its_square_from_being_filled():
    line = ((0, 0.5), (3, 0.5))
    grid = OPEN.with_edges(
        [
            Edge("fence", ((0, 0.5), (5, 0.5))),
            Edge("wall", line),
            Edge("door", ((1, 0.5), (2, 0.5))),
        ]
    )
    assert grid.rows[0] == "#.#==."


def test_too_many_segments_or_too_long_lines_are_refused():
    assert check_edges([Edge("wall", ((0, 0), (1, 1)) * 25_001)], 9, 9).code == "edges.too_many"
    assert check_edges([Edge("wall", ((0, 0), (500, 500)) * 99)], 512, 512).code == "edges.too_long"
    assert check_edges([Edge("wall", ((-9, -9), (-900_000, 5)) * 99)], 512, 512) is None


def test_equal_grids_are_one_object_in_a_worker():
    pickled = pickle.dumps(OPEN.with_edges([Edge("door", ((2, 0), (2, 1)))]))
    assert pickle.loads(pickled) is pickle.loads(pickled)

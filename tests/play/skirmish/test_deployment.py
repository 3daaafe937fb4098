from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from game.model.edges import Edge
from game.model.grid import Grid
from game.play.skirmish.deployment import deploy, room_on


def steps_between(one, other):
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def deployed(rows, teams):
    placed = deploy(Grid(tuple(rows)), dict(enumerate(teams)), {})
    return [placed[number] for number in range(len(teams))]


def test_everyone_starts_on_the_largest_region_and_apart():
    squares = deployed(["..#" + "." * 12 + "_..."] * 5, "aaabbb")
    assert all(3 <= x <= 13 for x, _y in squares)
    assert min(steps_between(one, other) for one in squares[:3] for other in squares[3:]) >= 7


def test_enemies_on_a_huge_map_start_within_a_rounds_march():
    one, other = deployed(["." * 200] * 200, "ab")
    assert 8 <= steps_between(one, other) <= 16


def test_four_teams_all_keep_their_distance():
    squares = deployed(["." * 16] * 16, "abcd")
    assert all(steps_between(*pair) >= 5 for pair in combinations(squares, 2))


def test_fire_is_the_last_resort():
    assert sorted(deployed(["^.^^.^"], "ab")) == [(1, 0), (4, 0)]


@given(
    rows=st.integers(1, 7).flatmap(
        lambda width: st.lists(
            st.text("...:~*=#_^", min_size=width, max_size=width), min_size=1, max_size=7
        )
    ),
    teams=st.text("abcd", min_size=2, max_size=10),
)
def test_on_any_map_with_room_each_gets_a_square_to_stand_on(rows, teams):
    assume(room_on(Grid(tuple(rows))) >= len(teams))
    squares = deployed(rows, teams)
    assert len(set(squares)) == len(teams)
    assert all(rows[y][x] not in "=#_" for x, y in squares)


FOUR = {0: "red", 1: "red", 2: "blue", 3: "blue"}


def box(left, top, right, bottom):
    return {(x, y) for x in range(left, right) for y in range(top, bottom)}


def test_nobody_is_placed_in_the_void_while_the_floor_has_room():
    grid = Grid(("." * 9,) * 9)
    floor = box(2, 2, 7, 7)
    assert set(deploy(grid, FOUR, {}, frozenset(grid.squares()) - floor).values()) <= floor
    assert len(set(deploy(grid, FOUR, {}, frozenset(grid.squares()) - {(4, 4)}).values())) == 4


@pytest.mark.parametrize("kind", ["wall", "fence"])
def test_nobody_is_placed_beyond_a_line_that_cannot_be_crossed(kind):
    grid = Grid(("." * 9,) * 3).with_edges([Edge(kind, ((3, 0), (3, 3)))])
    assert set(deploy(grid, FOUR, {}).values()) <= box(3, 0, 9, 3)


def test_a_door_or_a_slope_joins_and_a_cliff_parts():
    flat = Grid(("." * 9,) * 3)
    door = flat.with_edges([Edge("door", ((3, 0), (3, 3)))])
    for grid, joined in (
        (door, True),
        (flat.with_levels(["111000000"] * 3), True),
        (flat.with_levels(["222000000"] * 3), False),
    ):
        assert any(x < 3 for x, _ in deploy(grid, FOUR, {}).values()) == joined


def test_the_inside_of_a_dungeon_is_chosen_over_the_larger_rock_round_it():
    outline = Edge("wall", ((5, 5), (15, 5), (15, 15), (5, 15), (5, 5)))
    grid = Grid(("." * 20,) * 20).with_edges([outline])
    assert set(deploy(grid, FOUR, {}).values()) <= box(5, 5, 15, 15)


def test_allies_gather_on_one_side_of_a_door():
    grid = Grid(("." * 9,)).with_edges([Edge("door", ((3, 0), (3, 1)))])
    placed = deploy(grid, {0: "red", 1: "red", 2: "red"}, {0: (3, 0)})
    assert list(placed.values()) == [(3, 0), (4, 0), (5, 0)]

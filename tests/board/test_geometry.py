from fractions import Fraction
from math import ceil, floor

from hypothesis import given
from hypothesis import strategies as st

from game.board.hurling import item_landing, nearest_footing
from game.board.lines import lines, plain_length
from game.board.pathfinder import Pathfinder
from game.board.sight import has_cover, in_close_reach, in_sight
from game.board.steps import can_stop_on
from game.files.content.rulesets import default_ruleset
from game.model.grid import Grid
from game.model.position import Position
from game.model.sections import BoardRules

RULES = default_ruleset()[BoardRules]

squares = st.tuples(st.integers(0, 6), st.integers(0, 6))
grids = st.lists(st.text("....:~*=#_^", min_size=7, max_size=7), min_size=7, max_size=7).map(
    lambda rows: Grid(tuple(rows))
)


def grid(drawing):
    return Grid(tuple(drawing.split()))


@given(squares, squares)
def test_a_line_rounds_to_the_nearest_and_halves_go_both_ways(start, end):
    steps = max(abs(b - a) for a, b in zip(start, end, strict=True))

    def rounded(rounding):
        points = (
            [a + Fraction(i * (b - a), steps) for a, b in zip(start, end, strict=True)]
            for i in range(1, steps + 1)
        )
        return tuple(tuple(map(rounding, point)) for point in points)

    half = Fraction(1, 2)
    down, up = rounded(lambda v: ceil(v - half)), rounded(lambda v: floor(v + half))
    assert lines(start, end) == list(dict.fromkeys([down, up]))


@given(grids, squares, squares)
def test_sight_is_mutual(board, one, other):
    if "#" not in (board.at(one), board.at(other)):
        here, there = Position(one), Position(other)
        assert in_sight(board, here, there) == in_sight(board, there, here)


@given(grids, squares, st.sampled_from(["ground", "low", "high"]), st.booleans())
def test_the_squares_in_range_are_those_that_a_dash_reaches(board, start, height, straight):
    pathfinder = Pathfinder(board, RULES, height, {(3, 3)}, {(3, 3), (2, 4)}, straight=straight)
    one_by_one = {end: pathfinder.dash(start, end, 9) for end in board.squares()}
    assert pathfinder.dashes(start, 9) == {end: route for end, route in one_by_one.items() if route}


@given(grids, squares)
def test_the_nearest_footing_is_the_nearest(board, start):
    free = [square for square in board.squares() if can_stop_on(board.kind_at(square), "ground")]
    nearest = min(free, key=lambda s: (plain_length(start, s, RULES), s[1], s[0]), default=None)
    assert nearest_footing(board, RULES, start, set()) == nearest


def test_of_two_lines_the_one_that_does_not_burn_is_better_even_if_dearer():
    pathfinder = Pathfinder(grid(".^. .:."), RULES, "ground")
    assert pathfinder.dash((0, 0), (2, 1), 14).squares == ((1, 1), (2, 1))
    assert pathfinder.dash((0, 0), (2, 1), 5).burns


def test_nothing_passes_between_walls_that_touch():
    board = grid(".# #.")
    assert Pathfinder(board, RULES, "low").dash((0, 0), (1, 1), 14) is None
    assert not in_sight(board, Position((0, 0)), Position((1, 1)))
    assert not in_close_reach(board, Position((0, 0)), Position((1, 1)))
    assert item_landing(board, RULES, (0, 0), (1, 1), 8) == (0, 0)


def test_cover_counts_only_if_every_line_with_sight_has_it():
    shooter, target = Position((0, 0)), Position((2, 1))
    assert not has_cover(grid(".=. ..."), shooter, target)
    assert has_cover(grid(".=. .#."), shooter, target)
    assert not has_cover(grid(".=. .#."), Position((0, 0), "high"), target)


def test_an_item_flies_over_a_barrier_but_never_rests_on_one():
    assert item_landing(grid(".=.=="), RULES, (0, 0), (1, 0), 8) == (2, 0)

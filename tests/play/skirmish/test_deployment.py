from itertools import combinations

from hypothesis import assume, given
from hypothesis import strategies as st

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

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.board.distances import NO_WAY, Distances, distances_beside, step_graph
from game.board.pathfinder import Pathfinder
from game.files.content.rulesets import default_ruleset
from game.model.grid import Grid
from game.model.sections import BoardRules

RULES = default_ruleset()[BoardRules]


def metres(drawing, height="ground", fire=0):
    """From the top left square to the top right one."""
    grid = Grid(tuple(drawing.split()))
    return Distances(grid, RULES, height, [(grid.width - 1, 0)], fire=fire)[0, 0]


def test_the_way_goes_round_walls_and_over_them_when_high():
    assert metres(".#. ...") == 6
    assert metres(".#. ...", "high") == 4


def test_fire_counts_for_its_detour():
    assert [metres(".^. ...", fire=each) for each in (0, 1, 50)] == [4, 5, 6]


def test_with_no_way_the_nearer_square_is_still_nearer():
    way = distances_beside(Grid((".._...",)), RULES, "ground", (5, 0), 0)
    assert NO_WAY < way[1, 0] < way[0, 0]
    assert way[4, 0] == 0


@given(st.lists(st.text("...#:_=", min_size=5, max_size=5), min_size=4, max_size=4))
def test_it_agrees_with_the_cheapest_dash(rows):
    grid = Grid(tuple(rows)).painted([(0, 0), (4, 3)], ".")
    routes = Pathfinder(grid, RULES, "ground", straight=False).routes((0, 0), (4, 3))
    found = Distances(grid, RULES, "ground", [(4, 3)], fire=0)[0, 0]
    assert found == routes[0].metres if routes else found > NO_WAY


@given(
    st.lists(st.text("...:#^", min_size=6, max_size=6), min_size=6, max_size=6),
    st.randoms(),
    st.integers(1, 5),
)
def test_the_answers_do_not_depend_on_what_is_asked_first(rows, random, diagonal):
    grid, rules = Grid(tuple(rows)), replace(RULES, diagonal=diagonal)
    squares = random.sample(list(grid.squares()), 36)
    groups = [squares[:2], squares[2:3], squares[3:5]]
    together = Distances(grid, rules, "ground", *groups, fire=7)
    for square in reversed(squares):
        apart = [Distances(grid, rules, "ground", group, fire=7)[square] for group in groups]
        assert (together[square], together.nearest_group(square)) == (
            min(apart),
            apart.index(min(apart)),
        )


def test_across_the_largest_map_only_a_band_is_searched():
    grid = Grid(("." * 512,) * 512)
    assert distances_beside(grid, RULES, "ground", (511, 400), 0)[0, 0] == 399 * 3 + 111 * 2
    searched = sum(
        steps is not None for steps in step_graph(grid, RULES, "ground", 0, None, False).known
    )
    assert searched < 512 * 512 / 20


@pytest.mark.parametrize(("wall", "fire"), [("#", 0), ("_", 0), ("^", NO_WAY)])
def test_nothing_is_searched_for_one_who_is_sealed_off(wall, fire):
    around = [(x, y) for x in range(9) for y in range(9) if 8 in (x, y)]
    grid = Grid(("." * 512,) * 512).painted(around, wall)
    assert distances_beside(grid, RULES, "ground", (511, 400), fire)[0, 0] > NO_WAY
    assert not any(step_graph(grid, RULES, "ground", fire, None, False).known)


def test_a_jumper_crosses_gaps_that_its_jump_allows():
    grid = Grid((".__.",))
    ways = [Distances(grid, RULES, "ground", [(3, 0)], fire=0, jump=each) for each in (None, 3, 4)]
    assert [way[0, 0] for way in ways] == [NO_WAY + 6, NO_WAY + 6, 6]


def test_a_jump_down_leads_one_way_and_a_fall_counts_for_its_detour():
    def down_and_up(levels):
        grid = Grid(("..",), (levels,))
        ends = ((1, 0), (0, 0)), ((0, 0), (1, 0))
        return [Distances(grid, RULES, "ground", [to], fire=10, jump=2)[at] for to, at in ends]

    assert (down_and_up("20"), down_and_up("40")) == ([2, NO_WAY + 2], [22, NO_WAY + 2])


@given(
    st.lists(st.text("....:#^_=", min_size=5, max_size=5), min_size=4, max_size=4),
    st.lists(st.text("001123", min_size=5, max_size=5), min_size=4, max_size=4),
    st.sampled_from([None, 0, 3, 6]),
)
def test_an_outward_field_has_the_same_ways_from_their_other_end(rows, levels, jump):
    grid = Grid(tuple(rows)).painted([(0, 0), (4, 3)], ".").with_levels(levels)
    to_there = Distances(grid, RULES, "ground", [(4, 3)], fire=0, jump=jump)[0, 0]
    from_here = Distances(grid, RULES, "ground", [(0, 0)], fire=0, jump=jump, outward=True)[4, 3]
    assert (to_there < NO_WAY) == (from_here < NO_WAY)
    assert jump is not None or to_there == from_here

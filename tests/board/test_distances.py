from hypothesis import given
from hypothesis import strategies as st

from game.board.distances import NO_WAY, Distances, distances_beside
from game.board.pathfinder import Pathfinder
from game.files.content.rulesets import default_ruleset
from game.model.grid import Grid
from game.model.sections import BoardRules

RULES = default_ruleset()[BoardRules]


def metres(drawing, height="ground", fire=0):
    """From the top left square to the top right one."""
    grid = Grid(tuple(drawing.split()))
    return Distances(grid, RULES, height, [(grid.width - 1, 0)], fire)[0, 0]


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
    found = Distances(grid, RULES, "ground", [(4, 3)], 0)[0, 0]
    assert found == routes[0].metres if routes else found > NO_WAY

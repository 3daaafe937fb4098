from hypothesis import given
from hypothesis import strategies as st

from game.board.lines import neighbours
from game.board.reachability import Reachability
from game.board.steps import fighter_at, step
from game.files.content.rulesets import default_ruleset
from game.model.grid import Grid
from game.model.position import HEIGHTS
from game.model.sections import BoardRules

RULES = default_ruleset()[BoardRules]


@given(
    st.lists(st.text("..##_=^", min_size=6, max_size=6), min_size=5, max_size=5),
    st.sampled_from(HEIGHTS),
    st.sampled_from([frozenset(), frozenset("^")]),
)
def test_it_agrees_with_taking_every_step(rows, height, shunned):
    grid, mover = Grid(tuple(rows)), fighter_at(height, RULES)
    reachability = Reachability(grid, mover, shunned)
    for start in grid.squares():
        reached = [start]
        for here in reached:
            onward = [near for near in neighbours(here) if step(grid, here, near, mover)]
            reached += [
                near for near in onward if near not in reached and grid.at(near) not in shunned
            ]
        assert {end for end in grid.squares() if reachability.connects(start, {end})} == {*reached}

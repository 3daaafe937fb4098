"""The one step that everything asks."""

import pytest

from game.board.steps import HAND, MISSILE, OVERHEAD, SIGHT, fighter_at, step
from game.files.content.rulesets import default_ruleset
from game.model.grid import Grid
from game.model.sections import BoardRules
from game.model.terrain import TERRAIN_KINDS, Terrain

WALKER, LOW, HIGH = (
    fighter_at(height, default_ruleset()[BoardRules]) for height in ("ground", "low", "high")
)


def test_every_terrain_is_in_the_table():
    assert set(TERRAIN_KINDS) == set(Terrain)


@pytest.mark.parametrize(
    ("mover", "shut"),
    [(WALKER, "=#_"), (LOW, "#"), (HIGH, ""), (MISSILE, "#"), (SIGHT, "#"), (OVERHEAD, "")],
)
def test_what_each_mover_cannot_enter(mover, shut):
    steps = {each: step(Grid(("." + each,)), (0, 0), (1, 0), mover) for each in Terrain}
    assert "".join(each for each, metres in steps.items() if metres is None) == shut
    assert step(Grid((".",)), (0, 0), (-1, 0), mover) is None


def test_a_step_is_directed():
    grid = Grid((".:", ".~"))
    assert [step(grid, (0, 0), (1, 0), WALKER), step(grid, (1, 0), (0, 0), WALKER)] == [4, 2]
    assert [step(grid, (0, 0), (1, 1), mover) for mover in (WALKER, LOW)] == [6, 3]


def test_only_what_is_high_passes_between_two_walls():
    grid, movers = Grid((".#", "#.")), (WALKER, LOW, MISSILE, SIGHT, HAND, HIGH, OVERHEAD)
    passing = [mover for mover in movers if step(grid, (0, 0), (1, 1), mover) is not None]
    assert passing == [HIGH, OVERHEAD]

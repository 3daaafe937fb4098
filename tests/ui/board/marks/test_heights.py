from game.model.grid import Grid
from game.ui.board.marks.heights import HeightLabels


def labelled(*levels, taken=()):
    grid = Grid(("." * len(levels[0]),) * len(levels)).with_levels(levels)
    return sorted(HeightLabels(grid, 2, frozenset(taken)).squares())


def test_each_plateau_has_a_label_and_the_ground_and_stairs_have_none():
    assert labelled("0012220333") == [(4, 0), (8, 0)]


def test_a_summit_of_one_square_has_one_too():
    assert labelled("030") == [(1, 0)]


def test_a_long_plateau_has_several():
    assert labelled("2" * 17) == [(1, 0), (8, 0), (15, 0)]


def test_a_label_steps_aside_from_a_fighter_but_stays_on_its_plateau():
    assert labelled("0222", taken=[(2, 0)]) == [(3, 0)]
    assert labelled("030", taken=[(1, 0)]) == []

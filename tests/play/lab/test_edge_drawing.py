import pytest

from game.battle.edits import DrawEdge, SetLevel
from game.model.edges import Edge
from game.model.grid import Grid
from game.play.lab.edge_drawing import clearing, drawing
from game.play.lab.gaps import has_gaps_or_cliffs
from game.play.lab.session import Session
from game.play.lab.sources import blank_board

ROOM = ((1, 1), (5, 1), (5, 4), (1, 4), (1, 1))


def with_a_wall(line=ROOM):
    session = Session(blank_board("", 7, 6))
    session.play(DrawEdge(kind="wall", line=line))
    return session


def test_a_door_along_a_wall_makes_its_doorway_and_is_one_step_to_undo():
    session, door = with_a_wall(), Edge("door", ((5, 3), (5, 2)))
    before = session.state
    assert session.play_as_one(drawing(before.grid, door)) is None
    after = session.state
    assert after.grid.edges == (
        Edge("wall", ((1, 1), (5, 1), (5, 2))),
        Edge("wall", ((5, 3), (5, 4), (1, 4), (1, 1))),
        door,
    )
    session.undo()
    assert session.state == before
    session.redo()
    assert session.state == after
    session.undo()
    for level in (1, 2):
        session.play(SetLevel(level=level, squares=((0, 0),)))
    session.undo()
    assert session.state.grid.level_at((0, 0)) == 1


def test_if_one_edit_is_refused_none_is_played():
    session = with_a_wall()
    edits = [SetLevel(level=1, squares=(at,)) for at in [(0, 0), (9, 9)]]
    assert session.play_as_one(edits)
    assert len(session.history) == 1


@pytest.mark.parametrize("stretch", [((3, 0), (3, 2)), ((5, 1), (7, 1)), ((1, 2), (5, 2))])
def test_a_line_that_crosses_meets_or_passes_a_wall_leaves_it_whole(stretch):
    assert clearing(with_a_wall().state.grid, *stretch) == []


def test_a_gap_is_cut_in_a_wall_that_is_a_little_off_the_grid():
    session = with_a_wall(((0, 2.1), (7, 2.1)))
    session.play_as_one(clearing(session.state.grid, (2, 2), (3, 2)))
    lines = [edge.line for edge in session.state.grid.edges]
    assert lines == [((0, 2.1), (2, 2.1)), ((3, 2.1), (7, 2.1))]


def test_a_door_drawn_again_from_either_end_is_opened():
    session = with_a_wall()
    for door in (Edge("door", ((0, 0), (0, 1))), Edge("door", ((0, 1), (0, 0)), open=True)):
        session.play_as_one(drawing(session.state.grid, door))
    assert session.state.grid.edges[1:] == (Edge("door", ((0, 0), (0, 1)), open=True),)


@pytest.mark.parametrize(
    ("rows", "levels", "expected"),
    [
        ("._.", "", True),
        (". _ _ .", "", True),
        (".___.", "", False),
        ("..__", "", False),
        ("...", "012", False),
        (". .", "0 2", True),
    ],
)
def test_a_narrow_chasm_or_a_cliff_invites_a_jump(rows, levels, expected):
    assert has_gaps_or_cliffs(Grid(tuple(rows.split())).with_levels(levels.split())) is expected

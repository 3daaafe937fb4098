from game.battle.actions.hold import Hold
from game.battle.edits import DrawEdge, EraseEdge, Resize, SetLevel
from game.model.edges import Edge
from tests.staging import picture, staged

THROUGH = ((1.5, 0), (1.5, 1))
BETWEEN = ((1, 0), (1, 1))


def test_a_board_levelled_again_is_plain():
    battle = staged("A.B")
    battle.play(SetLevel(level=3, squares=((1, 0),)))
    assert battle.state().grid.levels == ("030",)
    battle.play(SetLevel(level=0, squares=((1, 0),)))
    assert battle.state().grid.is_plain


def test_a_wall_fills_the_square_that_it_crosses_until_it_is_erased():
    battle = staged("A.B")
    battle.play(DrawEdge(kind="wall", line=THROUGH))
    assert picture(battle) == "A#B"
    battle.play(EraseEdge(line=THROUGH))
    assert (picture(battle), battle.state().grid.edges) == ("A.B", ())
    assert battle.check(EraseEdge(line=THROUGH)).code == "bad_edit.no_edge"
    assert staged(".AB").check(DrawEdge(kind="wall", line=THROUGH)).code == "bad_edit.on_wall"


def test_a_door_drawn_again_is_opened():
    battle = staged("AB", edges=[Edge("door", BETWEEN)])
    assert battle.check(DrawEdge(kind="door", line=BETWEEN)).code == "bad_edit.edge_there"
    battle.play(DrawEdge(kind="door", line=BETWEEN, open=True))
    assert battle.state().grid.edges == (Edge("door", BETWEEN, open=True),)


def test_a_cliff_raised_between_two_in_a_hold_ends_it():
    battle = staged("AB", B={"mob": True})
    battle.play(Hold(target="B", rolls={"attack": 12}))
    battle.play(SetLevel(level=2, squares=((1, 0),)))
    assert not [s for each in battle.state().fighters for s in each.statuses.all if s.bond]


def test_resizing_keeps_the_top_left_and_loses_nobody():
    battle = staged("AB#~", levels="0012")
    battle.play(Resize(width=3, height=2))
    assert (picture(battle), battle.state().grid.levels) == ("AB# ...", ("001", "000"))
    assert battle.check(Resize(width=1, height=2)).code == "bad_edit.cut_off"

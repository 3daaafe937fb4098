import pytest
from pygame import Rect

from game.ui.board import Tag
from game.ui.board.drawing.labels import place_label
from game.ui.board.picking.route_marks import reach_marks, route_marks
from tests.staging import staged


@pytest.mark.parametrize(
    ("square", "icon", "note"),
    [
        ((1, 0), "rhombus", "Split movement: 14 ÷ 2 = 7 m, less 2 leaves 5"),
        ((3, 0), None, "Split movement: 14 ÷ 2 = 7 m, less 6 leaves 1: too little for a step"),
        ((5, 0), None, "Split movement allows only 14 ÷ 2 = 7 m in all"),
    ],
)
def test_a_route_says_why_it_leaves_so_little(square, icon, note):
    battle = staged("A.........B")
    marks = route_marks(battle.state(), "A", battle.reachable_paths("A")[square])
    assert [(tag.icon, tag.note) for tag in marks if isinstance(tag, Tag)] == [(icon, note)]


def test_pips_are_explained_while_they_are_on_the_board(table):
    battle = staged("A.........B")
    game = table(battle.state())
    assert not game.sees("pip")
    game.screen.shown = list(reach_marks(battle.state(), battle.reachable_paths("A"), faint=False))
    game.screen.refresh()
    assert game.sees("Stop on a pip, and you can dash again this turn")


def test_reach_leaves_the_ground_inside_it_untinted(table):
    battle = staged(" ".join(["A.........B", *["..........."] * 4]))
    game = table(battle.state())
    inside = game.board.camera.rect_of((2, 2)).move(10, 10).topleft
    before = game.window.surface.get_at(inside)
    game.screen.shown = list(reach_marks(battle.state(), battle.reachable_paths("A"), faint=False))
    game.screen.refresh()
    game.step()
    assert game.window.surface.get_at(inside) == before


@pytest.mark.parametrize("corner", [(0, 0), (320, 160), (640, 320)])
def test_tags_about_a_surrounded_fighter_cover_no_figure(corner):
    view = Rect(0, 0, 880, 560)
    crowd = [Rect(corner, (80, 80)).move(80 * x, 80 * y) for x in range(3) for y in range(3)]
    label = place_label((150, 60), crowd[4], view, crowd, [])
    assert view.contains(label) and label.collidelist(crowd) < 0

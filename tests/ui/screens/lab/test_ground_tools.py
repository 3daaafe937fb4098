import pytest

from game.files.io.data_folder import data_folder
from game.model.edges import Edge
from game.model.sections import MovementRules
from game.play.lab.session import Session
from game.play.lab.sources import read_source
from game.play.launch import open_target
from game.ui.board import Area
from game.ui.kit import RIGHT
from tests.files.maps.battlemaps.builders import picture


def grid(game):
    return game.lab.model.state.grid


def corner(game, x, y):
    return game.lab.model.board.camera.at((x - 0.5, y - 0.5))


@pytest.fixture
def blank(open_lab):
    game = open_lab()
    for id in ("open", "open.blank", "blank.ok"):
        game.click(id)
    return game


def test_levels_are_painted_by_stroke_and_by_rectangle(blank):
    blank.click("tool.levels")
    blank.drag(blank.at(0, 0), blank.at(2, 0))
    blank.click("level.3")
    blank.click("brush.rectangle")
    blank.click(blank.at(3, 2))
    blank.click(blank.at(2, 1))
    assert [row[:5] for row in grid(blank).levels[:4]] == ["11100", "00330", "00330", "00000"]
    blank.click("undo")
    assert grid(blank).level_at((3, 2)) == 0


def test_a_room_with_a_door_is_drawn_and_erased_by_mouse(blank):
    blank.click("tool.edges")
    for at in [(1, 1), (4, 1), (4, 4), (4, 4)]:
        blank.click(corner(blank, *at))
    blank.click("pen.open_door")
    blank.drag(corner(blank, 4, 2), corner(blank, 4, 3))
    down = [grid(blank).edge_between((3, y), (4, y)) for y in range(5)]
    assert down == [None, "wall", None, "wall", None]
    assert grid(blank).doors_between((3, 2), (4, 2))
    blank.click("pen.gap")
    blank.drag(corner(blank, 2, 1), corner(blank, 3, 1))
    blank.click("pen.eraser")
    blank.click(corner(blank, 1.5, 1.1))
    assert [grid(blank).edge_between((x, 0), (x, 1)) for x in (1, 2, 3)] == [None, None, "wall"]
    blank.key("ctrl+z", "ctrl+z", "ctrl+z")
    assert grid(blank).edges == (Edge("wall", ((1, 1), (4, 1))), Edge("wall", ((4, 1), (4, 4))))


def test_a_line_is_given_up_by_a_right_click_an_undo_or_escape(blank):
    blank.click("tool.edges")
    for stop in (
        lambda: blank.click(blank.at(0, 0), RIGHT),
        lambda: blank.key("ctrl+z"),
        lambda: blank.key("escape"),
    ):
        y = len(grid(blank).edges) + 1
        blank.click(corner(blank, 1, y))
        blank.click(corner(blank, 3, y))
        assert blank.sees("click its end")
        stop()
        assert blank.sees("from corner to corner")


def test_the_keyboard_alone_shapes_a_board(blank):
    blank.key("ctrl+9")
    blank.fill("size.width", "6")
    blank.fill("size.height", "4")
    assert (grid(blank).width, grid(blank).height) == (6, 4)
    blank.wait(1000)
    blank.key("ctrl+8", "2", *["left", "up"] * 6, "right", "enter", "down", "down", "enter")
    assert grid(blank).edges == (Edge("fence", ((1, 0), (1, 2))),)
    blank.key("6", "up", "enter")
    assert grid(blank).edges == ()
    blank.key("ctrl+7", "2", "ctrl+r", *["left", "up"] * 6, "enter", "right", "down", "enter")
    assert grid(blank).levels[:3] == ("220000", "220000", "000000")


def test_marks_over_a_picture_are_there_when_the_scene_is_opened_again(open_lab, tmp_path):
    game = open_lab()
    game.drop(picture(tmp_path / "yard [8x5].png"))
    assert not game.has("tool.size")
    game.click("tool.levels")
    game.click(game.at(1, 1))
    game.click("tool.edges")
    game.click("pen.fine")
    game.drag(corner(game, 2.25, 0), corner(game, 2.25, 3))
    game.key("ctrl+s", "enter")
    [saved] = (data_folder() / "scenes").glob("*.toml")
    again = Session(read_source(saved))
    assert again.state.grid == grid(game)
    assert again.state.grid.edges == (Edge("wall", ((2.25, 0), (2.25, 3))),)
    assert again.info.map_path.parent == saved.parent


def test_jumps_are_offered_at_a_cliff_or_when_asked_for(open_lab):
    game = open_lab()
    assert not game.has("jumps.allow")
    game.click("tool.levels")
    game.click("level.2")
    game.click(game.at(1, 1))
    game.click("jumps.dismiss")
    assert not game.has("jumps.allow")
    game.key("shift+j")
    game.click("jumps.allow")
    assert game.lab.model.state.rules[MovementRules].jumps
    assert not game.has("jumps.allow")


def test_what_is_drawn_on_a_picture_is_fought_on_now_or_from_its_file(drive_app, tmp_path):
    game = drive_app(animation="off", language="en")
    game.drop(picture(tmp_path / "yard [8x5].png"))
    game.click("map.lab")
    game.lab = game.screen
    game.drag(corner(game, 4, 0), corner(game, 4, 3))
    drawn = grid(game)
    assert drawn.edges == (Edge("wall", ((4, 0), (4, 3))),)
    for id in ("fight", "unsaved.save"):
        game.click(id)
    game.key("enter")
    game.choose("map", "bridge")
    game.choose("map", "scene/yard_8x5.toml")
    assert not game.has("map.align")
    game.click("place")
    game.key("enter")
    assert game.screen.match.state.grid == drawn
    [saved] = (data_folder() / "scenes").glob("*.toml")
    assert open_target(saved).board.setup.grid == drawn


def test_the_heat_map_tints_neither_a_fire_nor_a_square_with_no_hazard(open_lab):
    game = open_lab()
    for target in ("tool.paint", "paint.fire", game.at(5, 4), "tool.play", "tab.heat"):
        game.click(target)
    game.click("heat.measure.hazard")
    heat = game.lab.tabs.heat
    areas = [mark for mark in heat.marks() if isinstance(mark, Area) and mark.strength]
    tinted = {square for area in areas for square in area.squares}
    allowed = {at: cell.value for at, cell in heat.map.cells.items() if not cell.refusal}
    assert allowed[5, 4] > 0 and 0 in allowed.values()
    assert tinted & allowed.keys() == {at for at in allowed if allowed[at]} - {(5, 4)} != set()

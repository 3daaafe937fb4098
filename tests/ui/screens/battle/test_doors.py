import pygame
import pytest

from game.model.edges import Edge
from game.ui.board.marks.marks import EdgeLine, Handle
from game.ui.board.picking.route_marks import REACH
from tests.ui.battle_driver import CHAMPION

ROOMS = "........ A.....B. ........"
WALLS = Edge("wall", ((3, 0), (3, 1))), Edge("wall", ((3, 2), (3, 3)))
DOOR = Edge("door", ((3, 1), (3, 2)))
EDGES = DOOR, *WALLS
ON_THE_DOOR = 2.45, 1


def is_open(game):
    return game.state.grid.edges[0].open


def test_a_fight_with_no_door_and_no_gap_has_neither_button(fight):
    for game in (fight("A....B"), fight("A....B", rules={"movement": {"jumps": True}})):
        assert not {"door", "jump"} & set(game.bar())
        assert not game.marks(Handle)


def test_a_click_on_a_door_walks_up_and_opens_it_and_can_be_undone(fight):
    game = fight(ROOMS, edges=EDGES)
    assert "door" in game.bar() and len(game.marks(Handle)) == 1
    game.point_at(ON_THE_DOOR)
    assert "opens the door" in game.tags()
    assert game.sees("Extra action") and game.sees("First: dash 4 m")
    game.click_on(ON_THE_DOOR)
    assert game.played() == ["dash", "door"] and is_open(game)
    assert game.sees("A opens a door")
    game.click("undo")
    assert not is_open(game)


def test_r_and_enter_close_an_open_door(fight):
    game = fight(ROOMS, edges=(Edge("door", DOOR.line, open=True), *WALLS))
    game.key("r")
    assert "closes the door" in game.tags()
    game.key("enter")
    assert not is_open(game)


def test_with_the_extra_action_spent_a_door_says_so_and_stays(fight):
    game = fight("........ ..A...B. ........", edges=EDGES)
    game.click_on(ON_THE_DOOR)
    game.point_at((0, 0))
    game.point_at(ON_THE_DOOR)
    assert any("Extra" in tag for tag in game.tags())
    assert "door" not in game.bar() and not game.marks(Handle)
    game.click_on(ON_THE_DOOR)
    assert game.played() == ["door"]


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "A closed door is in the way"), ("it", "Una porta chiusa sbarra la strada")],
)
def test_a_square_behind_a_door_names_it_and_two_clicks_go_through(fight, language, words):
    game = fight("........ ..A...B. ........", edges=EDGES, language=language)
    game.point_at((4, 1))
    assert game.tags() == [words] and game.marks(EdgeLine)[0].line == DOOR.line
    game.click_on((4, 1))
    assert game.played() == [] and game.misfits() == []
    game.click_on((4, 1))
    assert game.played() == ["door", "dash"] and game.state["A"].position.square == (4, 1)


def test_the_cursor_goes_through_a_door_too(fight):
    game = fight("........ ..A...B. ........", edges=EDGES)
    game.key("right", "right", "enter", "enter")
    assert game.played() == ["door", "dash"]


@pytest.mark.parametrize(
    ("weapon", "words"),
    [("sword", "A closed door is between you and B"), ("bow", "A closed door hides B")],
)
def test_a_refused_attack_names_the_door(fight, weapon, words):
    game = fight(ROOMS, edges=EDGES, A={"weapon": weapon})
    game.point_at("B")
    assert game.sees(words)


def test_a_shove_at_a_closed_door_shows_the_chance_that_it_bursts(fight):
    game = fight("........ .AB..... ........", edges=EDGES, A=CHAMPION)
    game.key("s")
    assert any(tag.endswith("% bursts the door open") for tag in game.tags())
    game.key("enter")
    assert is_open(game) and game.sees("B bursts through a door")


def test_an_open_door_across_a_square_leaves_its_middle_to_stand_on(fight):
    game = fight("A....B", edges=[Edge("door", ((2.5, 0), (2.5, 1)), open=True)])
    game.click_on((2, 0))
    assert game.played() == ["dash"] and is_open(game)


@pytest.mark.parametrize("animation", ["normal", "reduced"])
def test_a_door_is_animated_as_it_opens_and_as_it_bursts(fight, animation):
    for drawing, key in ((ROOMS, "r"), ("........ .AB..... ........", "s")):
        game = fight(drawing, edges=EDGES, A=CHAMPION, animation=animation)
        game.key(key, "enter")
        assert game.battle.board.playback.busy
        game.wait(8000, frame_ms=50)
        assert game.battle.board.state.grid.edges[0].open


@pytest.mark.parametrize("kind", ["wall", "fence", "door"])
def test_the_reach_leaves_an_edge_in_view(fight, kind):
    game = fight("A..B .... ....", edges=[Edge(kind, ((2, 0), (2, 3)))])
    square = game.battle.board.camera.rect_of((1, 0))
    strip = square.move(square.w // 2, 0).scale_by(0.3, 0.5)
    along_the_top = square.move(0, -square.h // 2).scale_by(0.3)
    blue = [
        pygame.mask.from_threshold(game.window.surface.subsurface(area), REACH, (9, 9, 9)).count()
        for area in (strip, along_the_top)
    ]
    assert blue[0] == 0 < blue[1]


def test_the_handle_of_an_open_door_has_another_colour_and_leaves_the_doorway_clear(fight):
    closed, opened = (
        fight("A..B", edges=[Edge("door", ((1, 0), (1, 1)), is_open)]).marks(Handle)[0]
        for is_open in (False, True)
    )
    assert closed.color != opened.color and (closed.spot, opened.spot) == ((0.5, 0), (0.5, -0.5))

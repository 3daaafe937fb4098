import pygame
import pytest

from game.model.edges import Edge
from game.ui.board.drawing.shapes import INK
from game.ui.board.marks.marks import Area, JumpArc, Pin, Tag
from tests.ui.battle_driver import CHAMPION

JUMPS = {"movement": {"jumps": True}}
ROOF = {"levels": "44000000", "rules": JUMPS}


def test_a_route_jumps_a_gap_as_an_arc_with_its_cost(fight):
    game = fight("A_.....B", rules=JUMPS)
    assert "jump" in game.bar()
    game.point_at((2, 0))
    assert game.marks(JumpArc) == [JumpArc((0, 0), (2, 0))] and "jump 4 m" in game.tags()
    game.click_on((2, 0))
    assert game.played() == ["jump"] and game.sees("A jumps 4 m")


def test_a_jump_is_aimed_by_keyboard(fight):
    game = fight("A_.....B", rules=JUMPS)
    game.key("shift+j", "right", "right", "enter", "enter")
    assert game.played() == ["jump"]


@pytest.mark.parametrize(
    ("drawing", "changes", "words"),
    [
        ("A___...B", {}, "Takes a Jump of 6 m: yours is 3 m"),
        ("A#.....B", {}, "A wall is in the way"),
        ("AB......", {}, "An enemy is in the way"),
        ("A......B", {"levels": "03000000"}, "A cliff is in the way"),
        ("A......B", {"edges": [Edge("door", ((1, 0), (1, 1)))]}, "A closed door is in the way"),
    ],
)
def test_a_refused_jump_says_why_and_no_click_plays_it(fight, drawing, changes, words):
    game = fight(drawing, rules=JUMPS, **changes)
    square = (4, 0) if "_" in drawing else (2, 0)
    game.key("shift+j")
    game.click_on(square)
    game.click_on(square)
    assert game.sees(words) and game.played() == []


@pytest.mark.parametrize(
    ("language", "words"), [("en", "falls 6 m: 2 wounds, Prone"), ("it", "cade per 6 m: 2 ferite")]
)
def test_a_route_that_falls_says_so_and_takes_a_second_click(fight, language, words):
    game = fight(".A.....B", language=language, **ROOF)
    game.point_at((2, 0))
    assert any(words in tag for tag in game.tags())
    game.click_on((2, 0))
    assert game.played() == [] and game.sees(words) and game.misfits() == []
    game.click_on((2, 0))
    assert game.played() == ["jump"] and game.state["A"].health.wounds == 2


def test_a_held_fall_is_given_up_by_escape_or_by_going_elsewhere(fight):
    game = fight(".A.....B", **ROOF)
    game.key("right", "enter", "escape", "enter")
    assert game.played() == []
    game.click_on((0, 0))
    assert game.played() == ["dash"] and not game.battle.picker.suggested


def test_a_fall_after_a_sprint_takes_a_second_click_too(fight):
    game = fight("A...........B", levels="4444400000000", rules=JUMPS)
    game.click("action.sprint")
    game.click_on((5, 0))
    assert game.played() == []
    game.click_on((5, 0))
    assert game.played() == ["sprint", "dash", "jump"]


def test_a_fall_that_would_be_the_end_says_so(fight):
    game = fight(".A.B", levels="9900", rules=JUMPS, A={"health": (0,)})
    game.point_at((2, 0))
    assert "out" in game.tags()
    game.point_at("B")
    assert "out" in game.tags() and game.misfits() == []


def test_a_shove_off_a_cliff_is_forecast_and_then_told_everywhere(fight):
    game = fight("AB..", levels="3300", A=CHAMPION, B={"health": (0,)})
    game.key("s")
    assert any(tag.endswith("% falls 6 m: 2 wounds, Prone") for tag in game.tags())
    game.key("enter")
    game.wait_until(lambda: game.has("charts"))
    assert game.sees("1 foe hurled off a cliff")
    game.click("charts")
    assert game.sees("A hurls B off a cliff, and out of the battle")
    assert game.sees("fell 6 m") and game.misfits() == []
    game.click("watch")
    game.key("end")
    assert game.sees("B falls 6 m")


def test_the_sum_names_the_high_ground(fight):
    game = fight("AB", levels="10")
    game.click_on("B")
    assert game.sees("high ground")


def test_a_hill_that_hides_is_not_called_a_wall(fight):
    game = fight("A...B", levels="00300", A={"weapon": "bow"})
    game.point_at("B")
    assert game.sees("Higher ground hides B")


def test_pointing_tells_a_squares_level_and_what_keeps_one_from_it(fight):
    game = fight("A_....B", levels="0033000", edges=[Edge("fence", ((3, 0), (3, 1)))])
    game.point_at((2, 0))
    assert game.tags() == ["A cliff is in the way"]
    assert [text.strip() for text in game.texts("caption")] == [
        "Level 3 (6 m)",
        "Fence",
        "Cliff of 6 m",
    ]


def test_a_flat_square_says_nothing_of_levels(fight):
    game = fight("A#...B")
    game.point_at((2, 0))
    assert not game.sees("Level") and game.tags() == []


def test_a_jump_and_its_fall_are_animated_to_their_end(fight):
    game = fight(".A.....B", animation="normal", **ROOF)
    game.key("right", "enter", "enter")
    playback, risen = game.battle.board.playback, []
    while playback.busy:
        risen += [pose.rise for pose in playback.poses().values()]
        game.wait(40, frame_ms=40)
    assert max(risen) > 0.2 and playback.state["A"].health.wounds == 2


def test_the_threats_show_where_one_can_be_shoved_off(fight):
    game = fight("..A....B", levels="03333333")
    game.key("f3")
    game.point_at((1, 0))
    game.wait_until(lambda: game.sees("to be hurled off a cliff (falls 6 m: 2 wounds, Prone)"))
    marks = game.battle.threats.marks(game.battle.picker.planner)
    with game.match.battle.opened() as world:
        steps = world["B"].stance().throw // 2
    pinned = {mark.square for mark in marks if isinstance(mark, Pin)}
    assert pinned == {(x, 0) for x in range(1, steps + 1)} and steps < 6


def drop_squares(game):
    return {
        square for area in game.marks(Area) if area.pattern == "drop" for square in area.squares
    }


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "4 m down, no way back up here"), ("it", "giù di 4 m, da qui non si risale")],
)
def test_a_jump_down_a_cliff_is_marked_and_says_that_there_is_no_way_back(fight, language, words):
    game = fight("..A....B", levels="11202222", rules=JUMPS, language=language)
    assert drop_squares(game) == {(3, 0)}
    game.point_at((3, 0))
    assert words in game.tags()
    game.point_at((4, 0))
    assert words not in game.tags()


def test_an_attack_that_begins_with_a_jump_down_says_so_too(fight):
    game = fight("A.B", levels="200", rules=JUMPS)
    game.point_at("B")
    assert "4 m down, no way back up here" in game.tags()


def test_the_lines_about_a_jump_that_falls_agree(fight):
    game, why = fight(".A.....B", **ROOF), "A jump falls one level less: 8 − 2 = 6 m"
    game.point_at((2, 0))
    assert "8 m down, no way back up here" in game.tags()
    assert [tag.note for tag in game.marks(Tag) if tag.note] == [f"{why} · It takes a second click"]
    game.click_on((2, 0))
    assert game.sees(why)


def test_a_shove_has_few_tags_and_leaves_the_fires_in_view(fight):
    game = fight("......... ......... ...^^^^.. ..AB..#.. ......... ......... .........")
    camera = game.battle.board.camera
    game.key("s")
    assert not any(tag.endswith("hit") or tag.startswith("<1%") for tag in game.tags())
    assert game.tags()
    for fire in ((x, 2) for x in range(3, 7)):
        middle = game.window.surface.subsurface(camera.rect_of(fire).scale_by(0.6))
        assert pygame.mask.from_threshold(middle, INK, (3, 3, 3)).count() < 40


def test_whoever_has_wings_is_told_only_of_the_drop(fight):
    game = fight("A...B", levels="20000", rules=JUMPS, A={"flies": True})
    game.point_at((1, 0))
    assert "4 m down" in game.tags()

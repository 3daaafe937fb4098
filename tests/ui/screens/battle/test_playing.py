"""Turns, players and whole battles, through the real screens."""

import gc
import weakref

import pytest

from game.ai.players import plan
from game.battle.state.goals import Goal
from game.files.scenario.reader import find_scenario
from game.play.match.match import Match, Seat
from game.ui.board import Area, Trail
from game.ui.kit import RIGHT
from game.ui.screens.battle.result import ResultScreen
from tests.staging import picture
from tests.ui.battle_driver import CHAMPION

COMPUTER = {"blue": Seat("plain")}


def by_mouse(game, command):
    if command.do == "dash":
        game.click_on(command.to)
    elif command.do == "attack":
        game.click_on(command.target)
        game.click(f"commit.{command.kind}")
    elif command.do == "react":
        game.click(f"answer.{command.answer}")
    else:
        game.end_turn()


def by_keyboard(game, command):
    if command.do == "dash":
        (x, y), (to_x, to_y) = game.state.decider.position.square, command.to
        game.key("j", *["left"] * (x - to_x), *["right"] * (to_x - x))
        game.key(*["up"] * (y - to_y), *["down"] * (to_y - y), "enter")
    elif command.do == "attack":
        game.key("a", *["space"] * (command.kind == "decisive"), "enter")
    elif command.do == "react":
        game.key("1")
    else:
        game.key("e")
        if game.screen is not game.battle and game.has("confirm.yes"):
            game.key("enter")


@pytest.mark.parametrize(
    ("blue", "perform", "animation"),
    [("plain", by_mouse, "off"), ("human", by_mouse, "off"), ("plain", by_keyboard, "fast")],
)
def test_a_whole_battle_ends_in_its_result(fight, blue, perform, animation):
    match = Match.of(find_scenario("duel"), {"red": Seat(), "blue": Seat(blue)}, seed=2)
    game = fight(match, animation=animation)
    game.settle()
    while not match.state.result:
        played = len(match.history)
        perform(game, plan("plain", match.state, 0)[0])
        assert len(match.history) > played
        game.wait_until(
            lambda: game.battle.picker.accepts_input or match.state.result, frame_ms=400
        )
    game.wait_until(lambda: isinstance(game.screen, ResultScreen), frame_ms=400)
    assert match.state.result.winner


def test_one_click_goes_round_a_corner_and_one_undo_comes_back(fight):
    game = fight("A#.. ...B")
    game.point_at((2, 0))
    assert game.marks(Trail)[0].stops == ((0, 0), (1, 1), (2, 0))
    assert game.tags() == ["6 m · 2 dashes · no further dash"]
    game.click_on((2, 0))
    assert picture(game.match.battle) == ".#A. ...B" and game.sees("moved 6 m · 1 m left")
    game.key("ctrl+z")
    assert picture(game.match.battle) == "A#.. ...B"


def test_the_squares_that_leave_a_further_dash_have_a_pip(fight):
    game = fight("A........B")
    reached, further, _burning = game.marks(Area)
    assert max(reached.squares) == (7, 0)
    assert further.squares == {(1, 0), (2, 0)} and further.pattern == "pip"


def test_pointing_at_an_enemy_shows_both_kinds_and_plays_nothing(fight):
    game = fight("A..BC", B={"initiative": 4})
    game.point_at("B")
    odds = game.texts("odds")
    assert odds[:5] == ["Withering", "Decisive", "To hit", "39%", "21%"] and "2 Initiative" in odds
    assert game.sees("First: dash 4 m") and game.sees("10 = Dexterity 4 + Melee 4 + sword 2")
    assert game.sees("Withering hit, then: C")
    game.click_on("B")
    assert game.played() == []
    game.click_on("B")
    assert game.played() == ["dash", "attack"] and game.widget("undo").disabled


def test_ending_the_turn_asks_only_with_an_enemy_in_reach(fight):
    game = fight("AB.......C", C={"initiative": 9})
    game.click("end")
    game.click("confirm.no")
    assert game.played() == []
    game.end_turn()
    game.click("end")
    assert game.state.order.active == "B"


def test_a_double_click_cannot_act_for_the_next_player(fight):
    game = fight("A........B", seats={"red": Seat(name="Anna"), "blue": Seat(name="Bruno")})
    assert "Anna (Red) decides" in game.texts("decider")
    game.double_click("end")
    assert game.played() == ["end"] and "Bruno (Blue) decides" in game.texts("decider")
    assert game.screen is game.battle and game.widget("undo").disabled


def test_the_recap_tells_what_the_computer_did(fight):
    game = fight("A.....B", seats=COMPUTER, A={"initiative": 40, "stamina": 30}, B=CHAMPION)
    game.end_turn()
    game.settle()
    assert game.sees("Since you last decided") and game.sees("B  8 → 9")
    game.key("f5")
    assert game.has("log")


def test_the_log_keeps_pace_with_the_animation_which_can_be_skipped(fight):
    game = fight("AB", A=CHAMPION, animation="normal")
    game.key("a", "enter")
    assert game.battle.board.state["B"].initiative.score == 8 and not game.sees("against Defence")
    game.key("space")
    assert game.battle.board.state == game.state and game.sees("against Defence")


def test_a_result_in_the_log_explains_itself_and_leads_to_its_rule(fight):
    game = fight("AB", A=CHAMPION)
    game.key("a", "enter")
    assert "Dexterity 9" in game.tooltip("log.0.1")
    game.key("f1")
    assert type(game.screen).__name__ == "RulebookScreen"


def test_any_fighter_has_a_sheet(fight):
    game = fight("AB")
    game.click_on("B", button=RIGHT)
    assert game.sees("Parry") and game.texts()[0] == "B" and game.misfits() == []
    game.click("sheet.next")
    assert game.texts()[0] == "A"


def test_escape_cancels_first_and_then_offers_to_concede(fight):
    game = fight("AB")
    game.key("s", "escape")
    assert game.screen is game.battle
    game.key("escape")
    assert {"resume", "restart", "save", "lab", "rules", "keys", "settings", "quit"} < {*game.ids()}
    game.click("concede")
    game.click("confirm.yes")
    game.wait(100)
    assert game.state.result.winner == "blue" and isinstance(game.screen, ResultScreen)


def test_the_computer_waits_while_the_menu_is_open(fight):
    game = fight("A.....B", seats=COMPUTER, animation="normal")
    game.key("e", "escape")
    game.wait(3000)
    assert game.played() == ["end"]
    game.key("escape")
    game.settle()
    assert "attack" in game.played()


def test_a_hint_is_previewed_before_it_is_played(fight):
    game = fight("A..B")
    game.key("f2")
    game.click("hint.1")
    hinted = [command.do for command in game.battle.picker.suggested]
    assert hinted and game.played() == []
    game.key("enter")
    assert game.played() == hinted


def test_hints_go_on_through_a_turn_once_one_is_taken_and_end_with_it(fight):
    game = fight("A..B", auto_end="never")
    game.key("f2", "7", "enter")
    game.wait_until(lambda: game.has("hint.1"))
    assert game.played() and game.state.order.active == "A"
    game.end_turn()
    assert game.state.order.active == "B" and not game.has("hint.1")


def test_the_view_takes_in_where_a_hinted_dash_ends(fight):
    game = fight("A" + "." * 70 + "B")
    camera = game.battle.board.camera
    game.wheel(camera.rect.center, 20)
    game.key("f2")
    game.click("hint.1")
    end = [each.to for each in game.battle.picker.suggested if each.do == "dash"][-1]
    assert camera.rect.collidepoint(camera.at(end))


def test_the_view_follows_the_computer_and_can_be_panned_and_zoomed(fight):
    game = fight("A" + "." * 70 + "B", seats=COMPUTER, animation="fast")
    camera = game.battle.board.camera

    def in_view(fighter):
        return camera.rect.collidepoint(camera.at(game.state[fighter].position.square))

    assert in_view("A") and not in_view("B")
    size, (x, y) = camera.size, camera.rect.center
    game.drag((x, y), (x - 300, y))
    assert not in_view("A")
    game.wheel((x, y), 1)
    assert camera.size > size
    game.key("e")
    game.wait_until(lambda: in_view("B"), seconds=5, frame_ms=30)


def test_water_and_fire_come_to_rest_and_an_idle_window_does_not_wake(fight):
    game = fight("A~^B", animation="normal")
    game.point_at((1, 0))
    game.wait(1000)
    assert game.step() is not None
    game.wait(4000)
    assert game.step() is None


def test_a_restart_leaves_nothing_of_the_old_battle_behind(fight):
    game = fight("A..B")
    old = weakref.ref(game.battle)
    game.key("escape")
    game.click("restart")
    game.click("confirm.yes")
    game.battle = game.screen
    game.point_at("B")
    game.click_on("B")
    gc.collect()
    assert old() is None


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize(
    ("size", "text_scale"),
    [((1280, 720), 1), ((1280, 720), 1.25), ((1280, 720), 2)],
)
def test_everything_fits(fight, language, size, text_scale):
    names = {"red": Seat(name="Massimiliano"), "blue": Seat(name="Bartolomea")}
    tick = {"A": {"initiative": 9, "wits": 9}, "B": {"initiative": 9}}
    drawing = "ABCDEF GHIJKL"
    game = fight(drawing, seats=names, language=language, size=size, text_scale=text_scale, **tick)
    steps = ["f2", "0", "escape", "f4", "escape", "escape", "escape", "d", "b", "g", "w", "s"]
    for key in (*steps, "a", "enter", "2", "e"):
        game.key(key)
        assert game.misfits() == [], key


def test_the_threat_overlay_tells_who_can_strike_a_square(fight):
    game = fight("A............B")
    game.key("f3")
    assert game.sees("the Initiative that you could lose")
    game.point_at((5, 0))
    assert game.sees("Within reach of B") and not game.sees("the Initiative that you could lose")
    game.point_at((4, 0))
    assert game.sees("No enemy can strike here")


def test_the_window_goes_on_while_the_threats_are_worked_out(fight, monkeypatch):
    game = fight("A............B")
    with monkeypatch.context() as slow:
        slow.setattr(game.app.ai_client, "poll_threats", lambda: None)
        game.key("f3")
        game.point_at((5, 0))
        assert game.sees("Working out the threats")
    game.wait(100)
    assert game.sees("Within reach of B") and not game.sees("Working out the threats")


def test_a_goal_is_told_with_its_progress(fight):
    game = fight("A........B", goals=[Goal("hold", squares=((0, 0),), rounds=3)])
    game.end_turn()
    game.end_turn()
    assert game.sees("Red 1/3 · Blue 0/3")


def test_an_enemy_too_far_for_this_turn_still_shows_its_odds(fight):
    game = fight("A..........B")
    game.click_on("B")
    assert game.sees("If you stood next to it") and "39%" in game.texts("odds")
    game.click_on("B")
    assert game.played() == [] and not game.has("commit.withering")

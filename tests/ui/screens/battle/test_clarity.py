"""What the battle screen tells, and what it keeps out of the way."""

import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.battle import Battle
from game.battle.state.goals import Goal
from game.files.scenario.reader import find_scenario
from game.model.terrain import Terrain
from game.play.match.match import Match, Seat
from game.text.narration import narrate
from game.ui.board import Area
from game.ui.board.marks.marks import Pin
from game.ui.panels.goals import goal_marks
from tests.staging import picture, staged
from tests.ui.battle_driver import CHAMPION, staged_match


def test_the_log_leaves_out_bookkeeping(fight):
    game = fight("AB", A=CHAMPION)
    game.key("f", "enter", "a", "enter", "e")
    game.key("f5")
    log = " ".join(game.texts("log"))
    assert "A finds an opening" in log and "A attacks B" in log
    assert not any(noise in log for noise in ("Predictable", "Opening ends", "Onslaught"))


def test_a_route_tells_how_far_a_further_dash_could_go(fight):
    game = fight("A........B")
    game.point_at((1, 0))
    assert game.tags() == ["2 m · can dash 5 m more"]


def test_a_sprint_shows_where_it_leads_and_one_click_goes_there(fight):
    game = fight("A" + "." * 16 + "B")
    game.key("n")
    assert max(game.marks(Area)[0].squares) == (14, 0) and game.sees("Click a dotted square")
    game.click_on((12, 0))
    assert game.played() == ["sprint", "dash"] and picture(game.match.battle).index("A") == 12
    game.wait(600)
    game.click("undo")
    assert game.played() == []


def test_a_click_on_the_ground_does_not_play_an_action_that_opens_no_ground(fight):
    game = fight("A" + "." * 16 + "B")
    game.key("p")
    assert not game.sees("Click a dotted square")
    game.click_on((2, 0))
    assert game.played() == ["dash"]


def test_a_roll_that_is_no_attack_is_not_said_to_meet_a_defence(fight):
    game = fight("A...B", A={"terrain": "*"})
    game.key("i")
    assert "Dice / opposition" in game.texts("odds")


@pytest.mark.parametrize("row", [0, 8])
def test_the_caption_is_one_line_and_keeps_away_from_the_pointer(fight, row):
    game = fight(" ".join(["A.B.....*", *["........*"] * 8]))
    game.point_at((8, row))
    strip, square = game.widget("caption").rect, game.battle.board.camera.rect_of((8, row))
    assert strip.h < 30 and abs(strip.centery - square.centery) > 300


def test_a_fighter_named_in_goals_is_marked_once_on_its_own_square():
    goals = [Goal("escape", squares=((3, 0),), fighter="A"), Goal("protect", fighter="A")]
    marks = goal_marks(staged("A...B", goals=goals).state())
    assert [(pin.square, pin.icon) for pin in marks if isinstance(pin, Pin)] == [((0, 0), "crown")]


def test_aiming_by_key_brings_both_shooter_and_target_into_view(fight):
    game = fight("." * 30 + "A" + "." * 12 + "B" + "." * 30, A={"weapon": "bow"})
    camera = game.battle.board.camera
    game.key("a")
    assert all(camera.rect.contains(camera.rect_of((x, 0))) for x in (30, 43))


def test_the_reasons_of_the_log_keep_off_the_way_down_to_end_turn(fight):
    game = fight("AB", A={"stamina": 30}, B={"stamina": 30})
    for _turn in range(6):
        game.key("a", "enter", "e")
    game.key("a", "enter")
    for line in [id for id in game.ids() if id.startswith("log.")][-4:]:
        game.hover((0, 0))
        game.wait(500)
        assert game.tooltip(line)
        way_down = game.widget(line).rect.union(game.widget("end").rect)
        assert not game.window.tooltips.layer.by_key["tooltip"].rect.colliderect(way_down)


def test_a_miss_on_a_tie_says_so():
    beats = staged("AB").play_in_beats(PlainAttack(target="B", rolls={"attack": 5}))
    told = "Miss: only a tie with Defence 5"
    assert told in [line.text for line in narrate(beats)]


def test_pointing_at_an_enemy_works_out_only_the_odds_that_are_shown(fight, monkeypatch):
    game = fight("A...B", A={"initiative": 20})
    asked, forecast = [], Battle.forecast

    def counted(battle, *commands):
        asked.append([command.do for command in commands])
        return forecast(battle, *commands)

    monkeypatch.setattr(Battle, "forecast", counted)
    game.point_at("B")
    assert game.has("first.feint") and asked.count(["dash", "attack"]) == 2
    assert not any("feint" in commands for commands in asked)


def test_the_tooltip_of_a_chosen_action_leaves_the_button_that_plays_it_clear(fight):
    game = fight("A...B")
    assert game.tooltip("action.guard")
    game.click("action.guard")
    game.hover("action.wait")
    game.hover("action.guard")
    game.wait(1000)
    assert not game.window.tooltips.holds(game.widget("commit").rect.center)


def test_threats_promise_nothing_where_one_cannot_stand_and_follow_a_flight_in_hand(fight):
    game = fight(f"A{Terrain.CHASM.value}..B", A={"flies": True}, B={"weapon": "bow"})
    game.key("f3")
    for place in ("B", (1, 0)):
        game.point_at(place)
        assert not game.sees("No enemy can strike here")
    game.key("v")
    game.point_at((1, 0))
    assert game.sees("Within reach of B")


def test_a_targets_bookkeeping_is_left_to_its_sheet(fight):
    game = fight("AB")
    game.key("f", "enter", "a", "enter", "e")
    game.point_at("A")
    assert game.has("odds") and not game.sees("Predictable")
    game.key("f4")
    assert game.sees("Predictable") and game.sees("penalty by wounds: −0")


def test_an_outcome_too_slight_to_print_is_not_told_as_0_percent(fight):
    game = fight("AB...", A={"initiative": 30, "strength": 9}, B={"initiative": 22})
    game.key("s")
    assert 0 < game.battle.picker.plan().forecast.crash < 1e-12
    assert not any(text.startswith("0%") for text in (*game.texts(), *game.tags()))


def test_a_resumed_battle_shows_those_who_fell_earlier(fight):
    match = staged_match("AB.D")
    match.play(PlainAttack(target="B", kind="decisive", rolls={"attack": 9, "damage": 10}))
    assert fight(match).battle.board.playback.fallen == {"B": (1, 0)}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("scenario", "all_named"), [("bridge", True), ("ford", False)])
def test_the_track_names_everyone_if_there_is_room(fight, scenario, all_named, seed):
    found = find_scenario(scenario)
    game = fight(Match.of(found, {side: Seat() for side in found.sides}, seed))
    names = {each.identity.name for each in game.state.fighters}
    assert (names <= set(game.texts("track"))) == all_named
    assert game.misfits() == []

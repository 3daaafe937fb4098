import pytest

from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.play.match import saving
from game.play.match.autosave import autosave
from game.play.match.match import Seat
from tests.play.matches import staged_match


@pytest.mark.parametrize(("button", "blue"), [("computer", "normal"), ("friend", "human")])
def test_two_clicks_lead_to_the_bridge(drive_app, button, blue):
    game = drive_app()
    assert game.has("offer.take")
    game.click("skirmish")
    game.click(f"fight.{button}")
    match = game.screen.match
    assert (match.info.scenario, len(match.state.fighters)) == ("bridge", 6)
    assert match.seats == {"red": Seat("human"), "blue": Seat(blue)}


def test_two_keys_lead_to_the_bridge(drive_app):
    game = drive_app()
    game.key("enter", "enter")
    assert game.screen.match.info.scenario == "bridge"


@pytest.mark.parametrize(
    "entry", ["custom", "drills", "lab", "saves", "rules", "settings", "keys", "offer.take"]
)
def test_every_entry_of_the_menu_leads_somewhere(drive_app, entry):
    game = drive_app()
    game.tab_to(entry)
    game.key("enter")
    assert game.screen_name != "TitleScreen"


def test_quit_closes_the_window(drive_app):
    game = drive_app()
    game.click("quit")
    assert game.window.screens == []


def test_the_first_drill_is_offered_until_it_is_turned_down(drive_app):
    drive_app().click("offer.drop")
    assert not drive_app().has("offer.take")


def test_continue_goes_on_with_the_battle_of_an_earlier_launch(drive_app):
    game = drive_app()
    assert not game.has("continue")
    game.click("skirmish")
    game.click("fight.friend")
    state = game.screen.match.state
    later = drive_app()
    later.click("continue")
    assert later.screen.match.state == state


def test_only_continue_replays_anything_and_only_enough_for_the_log(drive_app, monkeypatch):
    match = staged_match("A....B ......", rules={"battle": {"rounds": 999}})
    for _ in range(2 * saving.RECENT_PLIES):
        match.play(End())
    match.play(Dash(to=(match.state.decider.position.square[0], 1)))
    autosave(match, pytest.fail)
    replayed, replay = [], saving._try_replay
    monkeypatch.setattr(saving, "_try_replay", lambda m, s: replayed.append(s) or replay(m, s))
    game = drive_app(animation="off")
    game.click("saves")
    game.key("escape")
    assert game.has("continue") and replayed == []
    game.click("continue")
    assert game.screen.match.state == match.state and game.sees("Round 160")
    game.key("backspace")
    assert len(replayed) == saving.RECENT_PLIES + 1
    assert saving.load_match(match.file).history == match.history[:-1]


def test_continue_says_so_if_the_save_has_gone_since_the_title_was_shown(drive_app):
    autosave(match := staged_match("A.B"), pytest.fail)
    game = drive_app()
    assert game.has("continue")
    match.file.unlink()
    game.click("continue")
    assert game.sees("This save cannot be opened")

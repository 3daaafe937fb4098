import pytest

from game.play.match.match import Seat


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

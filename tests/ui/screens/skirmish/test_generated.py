"""Random skirmishes, and the draft."""

import pytest

from game.battle.actions.concede import Concede
from game.files.scenario.reader import find_scenario
from game.play.generator.skirmish import generate
from tests.ui.app_driver import open_skirmishes


def concede(game, side):
    game.screen.controller.play([Concede(side=side)])
    game.wait_until(lambda: game.screen_name == "ResultScreen")


@pytest.mark.parametrize(("button", "blue"), [("random", "hard"), ("random.friend", "human")])
def test_one_click_starts_one_and_its_result_offers_another(drive_app, button, blue):
    game = drive_app(opponent="hard", animation="off")
    game.click(button)
    first = game.screen.match
    assert [seat.player for seat in first.seats.values()] == ["human", blue]
    concede(game, "red")
    game.click("next")
    assert game.screen.match is not first
    assert (game.screen.match.info.scenario, game.screen.match.seats["blue"].wins) == ("random", 1)


def test_a_seed_is_typed_looked_over_kept_and_fought(drive_app):
    game, wanted = open_skirmishes(drive_app()), generate(24).scenario()
    game.click("random")
    game.fill("seed", "24")
    assert game.sees(wanted.name)
    game.click("keep")
    assert find_scenario("random-24").setup == wanted.setup
    game.click("fight.computer")
    assert game.screen.match.state.grid == wanted.setup.grid


def test_two_friends_draft_by_keyboard_and_play_a_best_of_three(drive_app):
    game = open_skirmishes(drive_app(names=("Ada", "Bo"), animation="off"))
    game.click("draft")
    game.choose("handicap", 10)
    assert (game.texts("points.red"), game.texts("points.blue")) == (
        ["65 points left"],
        ["75 points left"],
    )
    game.tab_to(next(each for each in game.ids() if each.startswith("pick.")))
    assert game.sees("Ada picks")
    game.key("enter")
    assert game.sees("Bo picks")
    while game.screen_name == "PoolDraftScreen":
        game.key("enter")
    concede(game, "red")
    assert game.sees("Battle 2 of 3")
    game.click("next")
    concede(game, "red")
    assert game.sees("Bo wins the best of three")
    game.click("next")
    assert game.screen_name == "PoolDraftScreen"


def test_the_custom_skirmish_has_a_choice_of_goal(drive_app):
    game = drive_app()
    game.click("custom")
    game.choose("goal", "leaders")
    game.click("place")
    assert game.sees("Blue loses if its leader")
    game.click("back")
    game.choose("map", "quarry")
    game.click("place")
    assert game.sees("Hold the marked ground for 4 rounds")


@pytest.mark.parametrize(("language", "text_scale"), [("en", 2), ("it", 1), ("it", 2)])
def test_they_fit(drive_app, language, text_scale):
    game = open_skirmishes(drive_app(language=language, text_scale=text_scale))
    for button in ("random", "back", "draft"):
        game.click(button)
        assert game.misfits() == [], button

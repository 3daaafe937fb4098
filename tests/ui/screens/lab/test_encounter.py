import pytest

from game.battle.state.goals import Goal
from game.files.content.search_paths import SCENES
from game.files.scenario.reader import read_scenario
from game.model.players import Players
from game.play.lab.sources import blank_board, find_source
from game.play.match.seating import players_of
from tests.ui.app_driver import open_skirmishes


def lab_on(drive_app, source, **options):
    game = drive_app(**{"animation": "off", "language": "en"} | options)
    game.app.routes.open_lab(source=source)
    game.model = game.screen.model
    game.at = lambda x, y: game.model.board.camera.at((x, y))
    game.step()
    return game


def three_sides(drive_app, **options):
    game = lab_on(drive_app, blank_board("Yard", 8, 5), **options)
    for x, side in ((0, "red"), (7, "blue"), (3, "green")):
        game.choose("add.side", side)
        game.click(game.at(x, 0))
    game.key("f10")
    return game


def test_a_goal_is_marked_on_the_board_and_says_when_it_cannot_be_met(drive_app):
    game = three_sides(drive_app)
    game.choose("goal.add", "hold")
    game.key("escape")
    assert game.sees("cannot be met")
    game.click("goal.0.mark")
    game.drag(game.at(2, 3), game.at(4, 3))
    game.click(game.at(3, 3))
    game.choose("goal.0.side", "blue")
    assert game.model.state.goals.all == (Goal("hold", "blue", ((2, 3), (4, 3)), 2),)
    game.key("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z")
    game.click(game.at(2, 3))
    assert game.model.state.goals.all == ()


def test_an_encounter_is_saved_and_played_as_it_was_set_up(drive_app):
    game = three_sides(drive_app)
    green = game.model.state.fighters[2].id
    game.choose("ally.green", "red")
    game.choose("seat.blue", "easy")
    game.choose("fighter_seat.add", green)
    game.click("game_master")
    game.choose("goal.add", "protect")
    game.click("encounter.play")
    game.click("unsaved.save")
    game.click("save.ok")
    sides = {"red": "human", "blue": "easy", "green": "normal"}
    players, match = Players(sides, {green: "human"}, game_master=True), game.screen.match
    assert players_of(match) == players
    assert match.state.teams == {"red": "red", "blue": "blue", "green": "red"}
    assert not match.state.goals.sandbox and match.state_at(0).order.round == 0
    scene = read_scenario(SCENES.find("yard"))
    assert (scene.players, scene.join_battle) == (players, True)

    game.app.routes.show_title()
    open_skirmishes(game)
    game.click("card.scene/yard.toml")
    game.click("fight.as_set_up")
    assert players_of(game.screen.match) == players


def test_a_position_is_played_from_its_very_turn_with_new_dice(drive_app):
    game = lab_on(drive_app, find_source("shove"))
    state = game.model.state
    game.key("f10", "ctrl+f")
    start = game.screen.match.state
    assert (start.fighters, start.order) == (state.fighters, state.order)
    assert start.seed != state.seed and not start.goals.sandbox


def test_it_says_why_a_position_with_one_team_cannot_be_played(drive_app):
    game = three_sides(drive_app)
    game.choose("ally.green", "red")
    game.choose("ally.blue", "red")
    assert "not allied" in game.tooltip("encounter.play")


@pytest.mark.parametrize(("language", "text_scale"), [("it", 1), ("it", 2), ("en", 1.5)])
def test_the_tab_fits(drive_app, language, text_scale):
    game = three_sides(drive_app, language=language, text_scale=text_scale)
    for kind in ("escape", "protect", "survive", "prevail"):
        game.choose("goal.add", kind)
    game.choose("fighter_seat.add", game.model.state.fighters[0].id)
    game.click("game_master")
    assert game.misfits() == []

from tests.own_files import SCENARIO, open_field, written


def test_a_dropped_scenario_opens(drive_app, tmp_path):
    game = drive_app()
    game.drop(written(tmp_path / "cellar.toml", SCENARIO))
    assert game.screen.match.state.sides == ("north", "south")


def test_a_drop_never_costs_the_battle_in_progress(drive_app, tmp_path):
    game = drive_app()
    game.click("skirmish")
    game.click("fight.friend")
    battle = game.screen
    game.drop(written(tmp_path / "torn.tmx", "<map"))
    assert game.sees("torn.tmx")
    game.click("notice.ok")
    field = written(tmp_path / "field.tmx", open_field())
    game.drop(field)
    game.click("confirm.no")
    assert game.screen is battle
    game.drop(field)
    game.click("confirm.yes")
    assert game.screen_name == "CustomSkirmishScreen"
    game.key("escape")
    game.click("continue")
    assert game.screen.match.state == battle.match.state

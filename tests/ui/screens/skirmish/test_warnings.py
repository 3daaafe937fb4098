import pytest

from tests.own_files import SCENARIO, open_field, written
from tests.ui.app_driver import open_skirmishes

FAULTY = SCENARIO + 'figure = "bo.png"\ncost = 3'


@pytest.mark.parametrize("language", ["en", "it"])
def test_a_listed_file_has_a_button_with_all_its_warnings(drive_app, home, language):
    written(home / "scenarios" / "cellar.toml", FAULTY)
    written(home / "fighters" / "ada.json", "{}")
    written(home / "rulesets" / "mine.toml", 'name = ""')
    game = open_skirmishes(drive_app(language=language))
    assert game.has("warnings.fighters/ada.json")
    assert game.has("warnings.rulesets/mine.toml")
    assert not game.sees("bo.png")
    game.click("card.own/cellar.toml")
    game.tab_to("warnings.scenarios/cellar.toml")
    game.key("enter")
    assert game.sees("bo.png")
    assert game.sees('"cost"')
    assert game.misfits() == []


def test_the_warnings_show_when_the_fight_begins(drive_app, home):
    written(home / "scenarios" / "cellar.toml", FAULTY)
    game = open_skirmishes(drive_app())
    game.click("card.own/cellar.toml")
    game.click("fight.friend")
    assert game.sees('cellar.toml: fighter 2 (bo), key "figure"')


def test_a_dropped_file_warns_the_first_time_only(drive_app, tmp_path):
    path, game = written(tmp_path / "cellar.toml", FAULTY), drive_app()
    game.drop(path)
    assert game.sees("bo.png")
    game.wait(13_000, frame_ms=6500)
    game.drop(path)
    assert not game.sees("bo.png")


def test_many_warnings_are_counted(drive_app, tmp_path):
    game = drive_app()
    game.drop(written(tmp_path / "a.toml", 'setting = "x"' + FAULTY + '\nname = ""'))
    assert game.sees("2 more warnings")


def test_a_map_shows_its_warnings_in_the_custom_skirmish(drive_app, home):
    written(home / "maps" / "field.tmx", open_field(("red", 40, 0, "")))
    game = drive_app()
    game.app.routes.show_custom_skirmish()
    game.step()
    game.choose("map", "own/field.tmx")
    game.click("warnings.maps/field.tmx")
    assert game.sees("is off the map")

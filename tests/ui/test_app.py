from game.files.user.settings import open_settings
from game.play.match.match import Seat
from tests.own_files import written


def test_full_screen_by_its_key_is_remembered_too(drive_app):
    drive_app().key("f11")
    assert open_settings().value.full_screen


def test_damaged_settings_are_reported(drive_app, home):
    written(home / "settings.json", '{"language": "en", "volume": "loud"}')
    assert drive_app().sees("settings.json: the file is damaged")


def test_play_goes_on_in_a_folder_that_cannot_be_written(drive_app, home):
    written(home, "a file where the folder should be")
    game = drive_app()
    game.click("skirmish")
    game.choose("level", "easy")
    assert game.sees("cannot be written")
    game.click("fight.computer")
    match = game.screen.match
    assert match.seats["blue"] == Seat("easy")
    game.app.routes.show_title()
    game.click("continue")
    assert game.screen.match is match

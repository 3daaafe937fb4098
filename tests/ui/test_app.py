import pygame
import pytest

from game.files.user.settings import open_settings
from game.play.match.match import Seat
from tests.own_files import written
from tests.play.matches import played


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


def test_full_screen_in_a_battle_with_large_text(drive_app):
    game = drive_app(text_scale=1.5)
    game.app.routes.start_battle(played(plies=5))
    for full in (True, False):
        game.key("f11")
        assert (game.window.full_screen, game.screen_name) == (full, "BattleScreen")
        assert game.screen.layer.placed[0].rect.size == game.window.surface.get_size()


def test_the_windows_size_is_remembered_but_not_the_full_screens(drive_app):
    game = drive_app()
    game.app.close()
    assert open_settings().value.window is None
    game.resize((1000, 600))
    game.send(pygame.WINDOWSIZECHANGED)
    game.key("f11")
    game.resize((1024, 768))
    game.send(pygame.WINDOWSIZECHANGED)
    game.app.close()
    assert open_settings().value.window.size == (1000, 600)


@pytest.mark.parametrize(("size", "language"), [((1224, 688), "it"), ((960, 540), "en")])
def test_a_macs_longer_key_caps_fit(drive_app, mac, size, language):
    game = drive_app(size=size, language=language, animation="off")
    routes = game.app.routes
    for show in (routes.show_keys, routes.open_lab, lambda: routes.start_battle(played(plies=5))):
        show()
        assert game.misfits() == []

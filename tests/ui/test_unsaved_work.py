import errno
import os

import pytest

from game.battle.actions.concede import Concede
from game.battle.actions.end import End
from game.files.user.saves.folder import files_in
from game.files.user.saves.format import read_save
from game.files.user.settings import open_settings
from game.files.user.squads import open_squads
from game.ui.unsaved_work import RETRY_MS
from tests.play.matches import staged_match


class Disk:
    full = False


@pytest.fixture
def disk(monkeypatch):
    def sync(_descriptor):
        if disk.full:
            raise OSError(errno.ENOSPC, "No space left on device")

    disk = Disk()
    monkeypatch.setattr(os, "fsync", sync)
    return disk


@pytest.fixture
def behind(drive_app, disk):
    """A battle whose last command could not be saved."""
    game = drive_app(animation="off")
    game.app.routes.start_battle(match := staged_match("A..B"))
    disk.full = True
    game.screen.controller.play([End()])
    assert game.sees("is not being saved") and read_save(match.file).state != match.state
    return game, match


@pytest.mark.parametrize(
    "then",
    [
        lambda game: game.wait(RETRY_MS),
        lambda game: game.app.routes.show_title(),
        lambda game: game.close_window(),
        lambda game: game.app.close(),
    ],
    ids=["waiting", "leaving", "quitting", "being interrupted"],
)
def test_it_is_saved_without_another_command(behind, disk, then):
    game, match = behind
    disk.full = False
    then(game)
    assert read_save(match.file).state == match.state


def test_the_player_hears_of_the_recovery_and_of_the_next_failure(behind, disk):
    game, _ = behind
    game.wait(15_000)
    assert not game.sees("is not being saved")
    disk.full = False
    game.wait(RETRY_MS)
    assert game.sees("Saving works again")
    disk.full = True
    game.screen.controller.play([End()])
    assert game.sees("is not being saved")


def test_a_battle_that_ended_meanwhile_is_kept_while_another_is_played(behind, disk):
    game, match = behind
    match.play(Concede(side="red"))
    game.app.routes.show_title()
    game.wait(100)
    assert not game.has("continue")
    game.app.routes.start_battle(other := staged_match("A.B"))
    disk.full = False
    game.wait(RETRY_MS)
    assert (files_in("finished"), files_in("unfinished")) == ([match.file], [other.file])
    assert read_save(match.file).state == match.state


def test_the_list_continues_from_the_last_command_and_not_from_the_stale_file(behind):
    game, match = behind
    game.app.routes.show_title()
    game.click("saves")
    game.click("continue.0")
    assert game.screen.match is match


def test_quitting_asks_first_and_goes_ahead_once_it_has_saved(behind, disk):
    game, match = behind
    game.close_window()
    game.close_window()
    assert game.sees("the battle “Trial”") and game.sees("No space left")
    game.key("escape")
    assert game.screen_name == "BattleScreen"
    game.close_window()
    game.key("enter")
    assert game.sees("still cannot be saved")
    disk.full = False
    game.click("quit.retry")
    assert game.window.screens == [] and read_save(match.file).state == match.state


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_player_may_quit_anyway(behind, language):
    game, _ = behind
    game.app.change_settings(language=language, text_scale=2)
    game.close_window()
    assert game.misfits() == []
    game.click("quit.anyway")
    assert game.window.screens == []


def test_settings_and_squads_are_of_the_same_kind(drive_app, disk):
    game, disk.full = drive_app(), True
    game.app.change_settings(volume=0.25)
    game.app.change_store(game.app.squads, ruleset="tempered")
    game.click("quit")
    assert game.sees("your settings, your squads")
    game.click("quit.cancel")
    disk.full = False
    game.wait(RETRY_MS)
    assert (open_settings().value.volume, open_squads().value.ruleset) == (0.25, "tempered")
    assert game.sees("Saving works again")

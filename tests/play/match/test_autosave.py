import errno
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest

from game.battle.actions.concede import Concede
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.files.user.saves.folder import files_in, folder_of
from game.files.user.saves.format import read_save
from game.play.match.autosave import Autosave, autosave
from game.play.match.crash_report import report_crash
from game.play.match.saving import latest_unfinished, load_match, save_named
from game.text.say import explain, say
from tests.play.matches import staged_match


@pytest.fixture(autouse=True)
def no_earlier_battle(monkeypatch):
    monkeypatch.setattr(Autosave, "latest", None)


def autosaved(match):
    autosave(match, pytest.fail)
    return match


def test_every_command_and_every_undo_is_saved():
    match = autosaved(staged_match("A..B"))
    for change in (lambda: match.play(Dash(to=(1, 0))), match.undo, lambda: match.play(End())):
        change()
        assert load_match(latest_unfinished().path).history == match.history


def test_another_battle_never_overwrites_an_unfinished_one():
    first = autosaved(staged_match("A..B"))
    others = [first.restarted(), first.branched(1, first.seats), load_match(save_named(first, "x"))]
    for other in others:
        autosaved(autosaved(other)).play(End())
    assert len(files_in("unfinished")) == 4
    assert load_match(first.file).state == load_match(files_in("named")[0]).state == first.state


def test_a_continued_battle_keeps_its_file_until_it_ends():
    path = autosaved(staged_match("A..B")).file
    again = autosaved(load_match(latest_unfinished().path))
    again.play(End())
    assert files_in("unfinished") == [path]
    again.play(Concede(side="red"))
    assert (latest_unfinished(), files_in("unfinished")) == (None, [])
    assert read_save(folder_of("finished") / path.name).state.result.winner == "blue"
    autosaved(load_match(again.file))
    assert files_in("finished") == [again.file]


def test_two_windows_that_go_on_with_one_battle_each_keep_theirs():
    one = autosaved(staged_match("A..B"))
    other = autosaved(load_match(one.file))
    other.play(Dash(to=(1, 0)))
    one.play(End())
    assert [load_match(each.file).state for each in (one, other)] == [one.state, other.state]


def test_continue_passes_over_a_damaged_save_and_leaves_it():
    good = autosaved(staged_match("A..B"))
    (bad := folder_of("unfinished") / "newer.json").write_bytes(b"{")
    assert (latest_unfinished().path, bad.read_bytes()) == (good.file, b"{")


def test_a_full_disk_is_reported_once_and_saving_goes_on_when_there_is_room(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    match, errors = staged_match("A..B"), []
    autosave(match, errors.append)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        match.play(End())
        match.play(End())
    (error,) = errors
    assert "the battle goes on" in explain(error)
    assert "No space left" in explain(error)
    assert list(folder_of("unfinished").iterdir()) == [match.file]
    assert len(load_match(match.file).history) == 1
    match.play(End())
    assert load_match(match.file).state == match.state


def test_a_data_folder_that_cannot_be_written_stops_nothing(home):
    home.write_text("a file is in the way")
    match, errors = staged_match("A..B"), []
    autosave(match, errors.append)
    match.play(Concede(side="red"))
    assert (len(errors), latest_unfinished()) == (1, None)


def test_an_unexpected_error_says_where_the_battle_and_the_report_are():
    match = autosaved(staged_match("A..B"))
    _, battle, report = report_crash(KeyError("ghost"))
    assert str(match.file) in say(battle)
    assert "KeyError: 'ghost'" in report.facts["path"].read_text(encoding="utf-8")


def test_both_go_to_the_temporary_folder_if_they_must(home, tmp_path, monkeypatch):
    home.write_text("a file is in the way")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    match = staged_match("A..B")
    autosave(match, lambda _: None)
    _, battle, report = report_crash(KeyError("ghost"))
    assert load_match(battle.facts["path"]).state == match.state
    assert report.facts["path"].parent == tmp_path


SAVER = """
import sys
from game.battle.actions.end import End
from game.play.match.autosave import autosave
from game.play.match.saving import latest_unfinished, load_match

sys.stdin.readline()
match = load_match(latest_unfinished().path)
autosave(match, sys.exit)
while True:
    match.play(End())
    print(len(match.history), flush=True)
"""


def test_a_process_killed_while_saving_loses_at_most_its_last_command():
    """Nearly all its time goes on saving, since the board is large and ending a turn is quick."""
    drawing = " ".join(["A" + "." * 398 + "B", *["." * 400] * 400])
    path = autosaved(staged_match(drawing, rules={"battle": {"rounds": 999}})).file
    random, root = Random(1), Path(__file__).parents[3]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    savers = [subprocess.Popen([sys.executable, "-c", SAVER], cwd=root, **pipes) for _ in range(12)]
    try:
        for saver in savers:
            os.write(saver.stdin.fileno(), b"\n")
            first = saver.stdout.readline()
            time.sleep(random.uniform(0, 0.02))
            saver.kill()
            played = int((first + saver.stdout.read()).split()[-1])
            assert latest_unfinished().path == path
            assert len(load_match(path).history) in (played, played + 1)
    finally:
        for saver in savers:
            saver.kill()
            saver.communicate()

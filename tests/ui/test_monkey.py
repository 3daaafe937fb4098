import subprocess
import sys
from collections import Counter
from contextlib import suppress

import pytest

from game.ui.screens.battle.screen import BattleScreen
from tests.ui.confinement import Escaped, confined_to
from tests.ui.monkey import STARTS, Monkey


def test_the_monkey_plays_everywhere_and_meets_no_error(tmp_path):
    seen = Counter()
    for seed, start in enumerate(STARTS):
        seen += Monkey(seed, tmp_path / str(seed)).run(30 if start in ("battle", "lab") else 10)
    screens = ["Battle", "Lab", "Drill", "Replay", "CustomSkirmish", "Title", "Camp"]
    wanted = [f"{each}Screen" for each in screens] + ["in en", "in it"]
    wanted += ["commands in BattleScreen", "commands in LabScreen"]
    assert [each for each in wanted if not seen[each]] == []


def test_an_error_that_the_window_would_survive_fails_the_monkey(tmp_path, monkeypatch):
    monkeypatch.setattr(BattleScreen, "hotkeys", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError) as caught:
        Monkey(0, tmp_path).run(200)
    assert caught.value.__notes__[0].startswith("Seed 0")


def test_nothing_is_written_outside_the_folder_even_if_the_refusal_is_caught(tmp_path):
    (inside := tmp_path / "inside").mkdir()
    with pytest.raises(Escaped), confined_to(inside), suppress(Exception):
        (inside / "kept").write_text("")
        (inside / ".." / "stray").write_text("")
    assert sorted(each.name for each in tmp_path.rglob("*")) == ["inside", "kept"]


def test_no_program_is_started(tmp_path):
    with pytest.raises(Escaped), confined_to(tmp_path):
        subprocess.run([sys.executable, "-c", ""], check=False)

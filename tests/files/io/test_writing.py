from pathlib import Path

import pytest

from game.files.io.writing import write_atomically
from game.model.message import BadInput
from tests.own_files import written


def held_for(monkeypatch, tries):
    replace, refusals = Path.replace, iter(range(tries))

    def refusing(new, old):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(new, old)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr("time.sleep", lambda _: None)


def test_a_file_that_is_held_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    file = written(tmp_path / "save.json", "old")
    held_for(monkeypatch, 3)
    write_atomically(file, b"new")
    assert file.read_text() == "new"


def test_one_that_stays_held_is_left_as_it_was(tmp_path, monkeypatch):
    file = written(tmp_path / "save.json", "old")
    held_for(monkeypatch, 100)
    with pytest.raises(BadInput):
        write_atomically(file, b"new")
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "old")

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from game.cli import main
from game.play.match.saving import save_named
from game.ui.export.poster import Poster
from tests.play.matches import comeback, played, staged_match


def run(*arguments):
    return CliRunner().invoke(main.contrasto, ["export", *map(str, arguments)])


@pytest.fixture
def out(tmp_path):
    save_named(comeback(), "tonight")
    (folder := tmp_path / "out").mkdir()
    return folder


def text_of(out, *options, save="tonight"):
    assert run(save, out / "a.TXT", *options).exit_code == 0
    return (out / "a.TXT").read_text(encoding="utf-8")


def test_the_text_is_of_the_last_round_or_of_the_one_asked_for_or_of_its_last_turn(out):
    assert text_of(out).startswith("Trial, round 2\nB attacks A (decisive)")
    assert text_of(out, "--round", 1).startswith("Trial, round 1\nA moves 2 m and attacks B")
    assert text_of(out, "--round", 1, "--turn").startswith("Trial, round 1\nB attacks A:")


def test_the_dice_are_asked_for(out):
    save_named(played("duel", plies=12), "duel")
    assert len(text_of(out, "--dice", save="duel")) > len(text_of(out, save="duel"))


@pytest.mark.parametrize("format", ["GIF", "WEBP"])
def test_an_animation_loops(out, format):
    save_named(staged_match("AB"), "short")
    path = out / f"a.{format.lower()}"
    assert run("short", path).exit_code == 0
    with Image.open(path) as made:
        assert (made.format, made.size, made.info["loop"]) == (format, (960, 540), 0)
        assert made.n_frames > 1


def test_a_picture_needs_no_display_and_a_text_no_pygame(out):
    code = (
        "import sys; from game.cli.main import contrasto as c\n"
        "for out in sys.argv[1:]:\n"
        "    c(['export', 'tonight', out], standalone_mode=False); print('pygame' in sys.modules)"
    )
    bare = {
        key: value for key, value in os.environ.items() if "DISPLAY" not in key and "SDL" not in key
    }
    command = [sys.executable, "-c", code, out / "a.txt", out / "a.png"]
    assert subprocess.check_output(command, env=bare, text=True).splitlines()[1::2] == [
        "False",
        "True",
    ]
    with Image.open(out / "a.png") as picture:
        assert picture.size == (1600, 900)


@pytest.mark.parametrize(
    ("save", "name", "options", "words"),
    [
        ("tonight", "a.jpg", [], "a.jpg: its name must end in one of .txt, .png, .gif, .webp"),
        ("tonight", "a.gif", ["--round", 3], "has no round 3 to export. It has: 1, 2"),
        ("tonight", "a.txt", ["--round", 0], "has no round 0"),
        ("tonight", "torn.json/a.gif", [], "a.gif: "),
        ("torn.json", "a.gif", [], "torn.json: "),
        ("nowhere", "a.gif", [], "nowhere: "),
    ],
)
def test_bad_input_gets_one_message_and_no_file(out, monkeypatch, save, name, options, words):
    monkeypatch.chdir(out)
    (out / "torn.json").write_text("{")
    result = run(save, name, *options)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr
    assert [each.name for each in out.iterdir()] == ["torn.json"]


@pytest.mark.parametrize(
    ("name", "during"), [("a.webp", (Poster, "draw")), ("a.txt", (os, "fsync"))]
)
def test_ctrl_c_leaves_the_old_file_and_no_other(out, monkeypatch, name, during):
    def interrupt(*_):
        raise KeyboardInterrupt

    (out / name).write_text("old")
    monkeypatch.setattr(*during, interrupt)
    assert run("tonight", out / name).exit_code == 130
    assert [each.read_text() for each in out.iterdir()] == ["old"]


def test_a_save_is_found_by_its_title_and_the_latest_is_taken(out):
    latest = save_named(staged_match("AB"), "later")
    os.utime(latest, (2**32, 2**32))
    assert "Nothing has happened" in text_of(out, save="trial")


def test_a_picture_has_its_grid_unless_it_is_refused(out):
    def picture(*options):
        assert run("tonight", out / "a.png", *options).exit_code == 0
        return (out / "a.png").read_bytes()

    assert picture() == picture("--grid") != picture("--no-grid")

import json
import shutil

import pygame
import pytest
from click.testing import CliRunner

from game.cli.main import contrasto
from game.resources import MAPS
from game.text.catalog import set_language
from tests.files.maps.battlemaps.builders import picture
from tests.files.maps.tiled.builders import FIXTURES, expected, image, objects, tmx

SAMPLE = FIXTURES / "starts-and-items.tmx"


def run(*words):
    return CliRunner().invoke(contrasto, ["map", *map(str, words)], catch_exceptions=False)


def test_check_prints_one_json_object():
    done = run("check", SAMPLE, "--json")
    plain = {"levels": ["000000"] * 4, "edges": {"wall": [], "fence": [], "door": []}}
    assert done.exit_code == 0
    assert json.loads(done.stdout) == expected(SAMPLE) | plain | {"collision_marks": []}


def test_check_lists_the_steps_that_edges_cut_but_not_those_of_wall_squares(tmp_path):
    door = '<object type="door" x="16"><polyline points="0,0 0,32"/></object>'
    path = tmx(tmp_path, objects(door, '<object type="wall" x="16" width="16" height="16"/>'))
    assert json.loads(run("check", path, "--json").stdout)["edges"] == {
        "wall": [],
        "fence": [],
        "door": [[0, 0, 1, 1], [0, 1, 1, 1]],
    }
    assert "Edges: 0 thin walls, 0 fences, 1 door" in run("check", path).stdout


def test_check_says_which_collision_marks_it_used(tmp_path):
    path = tmx(
        tmp_path, '<objectgroup name="Obstacles"><object width="32" height="16"/></objectgroup>'
    )
    assert 'collision marks: the layer "Obstacles" (2 squares)' in run("check", path).stdout


def test_check_shows_a_person_the_grid_and_the_markers():
    lines = run("check", SAMPLE).stdout.splitlines()
    assert lines[:6] == ["starts-and-items: 6 × 4 squares", "", *expected(SAMPLE)["terrain"]]
    assert {"Start of red at [1, 1]: sparring", "Item barrel at [5, 0]"} <= set(lines)


def test_a_map_that_cannot_be_used_exits_with_2():
    path = FIXTURES / "error-grid-1.tmx"
    plain, as_json = run("check", path), run("check", path, "--json")
    assert plain.exit_code == as_json.exit_code == 2
    assert "isometric" in plain.stderr
    assert json.loads(as_json.stdout) == {"ok": False, "error": plain.stderr.strip()}


def test_errors_are_in_the_current_language():
    set_language("it")
    assert 'intendevi "water"?' in run("check", FIXTURES / "error-misspelt.tmx").stderr


def test_names_stay_text(tmp_path):
    path = tmx(tmp_path, objects('<object type="start" name="[red]{x}%s&#x9b;"/>'))
    assert "Start of [red]{x}%s\ufffd at [0, 0]" in run("check", path).stdout


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.tmx")), ids=lambda path: path.stem)
def test_a_shipped_map_goes_by_its_id(path):
    assert json.loads(run("check", path.stem.upper(), "--json").stdout)["warnings"] == []


def test_a_mistyped_id_is_given_the_nearest():
    assert 'did you mean "template"?' in run("check", "templat").stderr


@pytest.mark.parametrize(("options", "size"), [((), (96, 64)), (("--square", 5), (30, 20))])
def test_render_writes_a_png(tmp_path, options, size):
    out = tmp_path / "new" / "out.png"
    assert run("render", SAMPLE, out, *options).exit_code == 0
    assert pygame.image.load(out).get_size() == size


def test_render_never_overwrites_a_part_of_the_map(tmp_path):
    own = image(tmp_path / "own.png", ["red"])
    before = own.read_bytes()
    path = tmx(tmp_path, '<imagelayer><image source="own.png"/></imagelayer>')
    assert run("render", path, own).exit_code == 2
    assert own.read_bytes() == before


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    blocked = shutil.copy(SAMPLE, tmp_path / "file")
    for done in (run("render", SAMPLE, blocked / "out.png"), run("template", blocked)):
        assert done.exit_code == 2
        assert "cannot be written" in done.stderr


def test_the_template_opens_where_it_is_copied_and_is_never_overwritten(tmp_path):
    folder = tmp_path / "my maps"
    assert run("template", folder).exit_code == 0
    assert (folder / "contrasto.tiled-project").is_file()
    assert json.loads(run("check", folder / "template.tmx", "--json").stdout)["warnings"] == []
    (folder / "template.tmx").write_text("my work")
    assert "Kept" in run("template", folder).stdout
    assert (folder / "template.tmx").read_text() == "my work"


def test_a_bare_picture_is_checked_and_drawn_with_its_square(tmp_path):
    path, out = picture(tmp_path / "yard.jpg"), tmp_path / "out.png"
    assert run("check", path).exit_code == 2
    assert "7 × 5 squares" in run("check", path, "--square", 50, "--offset", "30,0").stdout
    assert run("render", path, out, "--square", 50).exit_code == 0
    assert pygame.image.load(out).get_size() == (400, 250)
    run("render", picture(tmp_path / "yard [8x5].jpg"), out, "--square", 10)
    assert pygame.image.load(out).get_size() == (80, 50)


@pytest.mark.parametrize(
    "options", [("--square", "nan"), ("--square", 0), ("--offset", "3"), ("--offset", "a,b")]
)
def test_a_bad_alignment_names_its_option(tmp_path, options):
    done = run("check", picture(tmp_path / "yard [8x5].jpg"), *options, "--json")
    assert (done.exit_code, options[0] in json.loads(done.stdout)["error"]) == (2, True)

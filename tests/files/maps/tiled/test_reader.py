import codecs
import json
import pickle
import shutil
import subprocess
import sys

import pytest

from game.files.maps import LooseItem, Start, read_map
from game.text.say import say
from tests.files.maps.tiled.builders import (
    ACROSS,
    FIELD,
    FIXTURES,
    SAMPLES,
    WALL,
    expected,
    layer,
    objects,
    refusal,
    tmj,
    tmx,
)

GROUND = layer([1, 1, 1], [1, 1, WALL])


def rows(path):
    return "/".join(read_map(path).grid.rows)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_each_sample_reads_as_its_expected_file_says(sample):
    want = expected(sample)
    if not want["ok"]:
        assert all(word in refusal(sample) for word in want["error_mentions"])
        return
    tiled = read_map(sample)
    assert list(tiled.grid.rows) == want["terrain"]
    assert tiled.starts == tuple(
        Start(s["side"], tuple(s["at"]), s["fighter"]) for s in want["starts"]
    )
    assert tiled.items == tuple(LooseItem(i["item"], tuple(i["at"])) for i in want["items"])
    warnings = " ".join(map(say, tiled.warnings))
    assert all(word in warnings for word in want.get("warnings_mention", ()))
    assert bool(warnings) == ("warnings_mention" in want)
    assert pickle.loads(pickle.dumps(tiled)) == tiled


def test_importing_the_reader_loads_no_pygame():
    code = "import sys, game.files.maps; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_name_and_setting_come_from_properties(tmp_path):
    plain = read_map(tmx(tmp_path, ""))
    assert (plain.name, plain.setting) == ("made", None)
    custom = '<property name=" Name" value="Il Ponte"/><property name="setting" value="Hall"/>'
    tiled = read_map(tmx(tmp_path, f"<properties>{custom}</properties>"))
    assert (tiled.name, tiled.setting) == ("Il Ponte", "hall")


def test_sources_are_the_map_its_tilesets_and_its_images(tmp_path):
    names = [path.name for path in read_map(tmx(tmp_path, FIELD + GROUND)).sources]
    assert names == ["made.tmx", "field.tsx", "field.png"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("make", ["xml", "json"])
def test_any_encoding_of_notepad_reads_the_same(tmp_path, encoding, make):
    if make == "xml":
        path = tmx(tmp_path, '<properties><property name="name" value="Città"/></properties>')
        text = '<?xml version="1.0" encoding="UTF-8"?>\r\n' + path.read_text(encoding="utf-8")
    else:
        path = tmj(tmp_path, layers=[], properties={"name": "Città"})
        text = json.dumps(json.loads(path.read_bytes()), ensure_ascii=False)
    path.write_bytes(codecs.encode(text, encoding))
    assert read_map(path).name == "Città"


def test_paths_are_found_as_windows_finds_them(tmp_path):
    for folder in ("tilesets", "images"):
        shutil.copytree(FIXTURES / folder, tmp_path / folder)
    path = tmx(tmp_path, r'<tileset firstgid="1" source="gone\..\TileSets\FIELD.tsx"/>' + GROUND)
    assert rows(path) == ".../..#"


def test_the_doctype_of_old_maps_is_accepted(tmp_path):
    path = tmx(tmp_path, FIELD + GROUND)
    path.write_bytes(b'<!DOCTYPE map SYSTEM "map.dtd">' + path.read_bytes())
    assert rows(path) == ".../..#"


def test_old_json_keeps_tiles_and_properties_in_tables(tmp_path):
    tileset = {
        "firstgid": 1,
        "tiles": {"0": {"type": "water"}},
        "tileproperties": {"1": {"terrain": "pit"}},
    }
    cells = {"type": "tilelayer", "width": 3, "height": 2, "data": [1, 2.0, 0, 0, 0, 0]}
    assert rows(tmj(tmp_path, tilesets=[tileset], layers=[cells])) == "~_./..."


def test_json_chunks_groups_and_shapes(tmp_path):
    chunk = {"x": -16, "y": 32, "width": 4, "height": 1, "data": [0, 1, 1, 1]}
    corners = [{"x": 0, "y": 0}, {"x": 16, "y": 0}, {"x": 8, "y": 16}]
    shapes = {"type": "objectgroup", "objects": [{"x": -224, "y": 512, "polygon": corners}]}
    layers = [
        {"type": "tilelayer", "name": "Mud", "chunks": [chunk]},
        {"type": "group", "class": "Fire", "layers": [shapes]},
    ]
    assert rows(tmj(tmp_path, infinite=True, tilesets=[{"firstgid": 1}], layers=layers)) == ":^:"


def test_an_infinite_map_with_no_tiles_keeps_its_size(tmp_path):
    empty = '<layer width="3" height="2"><data encoding="csv"/></layer>'
    assert rows(tmx(tmp_path, empty, infinite=1)) == ".../..."


def test_a_flipped_empty_cell_is_empty(tmp_path):
    cells = layer([ACROSS, WALL | ACROSS | 1 << 28, 0], attributes='class="water"')
    assert rows(tmx(tmp_path, FIELD + cells)) == ".#./..."


@pytest.mark.parametrize(
    ("shape", "covered"),
    [
        ('x="8" y="8" width="32" height="16">', "##./..."),
        ('x="40" y="8" width="16" height="32" rotation="90">', "##./..."),
        ('x="-999" y="16" width="9999" height="999">', ".../###"),
        ('x="8" y="8">', ".../..."),
        ('x="0" y="0" width="48" height="16"><capsule/>', "###/..."),
        ('x="6" y="6" width="36" height="20"><capsule/>', ".#./.#."),
        ('x="0" y="0" width="48" height="0"><ellipse/>', ".../..."),
        ('x="20" y="-6" width="8" height="44" rotation="0"><ellipse/>', ".#./.#."),
    ],
)
def test_a_shape_covers_the_squares_whose_centres_it_holds(tmp_path, shape, covered):
    assert rows(tmx(tmp_path, objects(f'<object type="wall" {shape}</object>'))) == covered


def test_a_marker_that_cannot_be_used_is_left_out_with_a_warning(tmp_path):
    markers = objects(
        '<object id="1" type="start" x="8" y="8"/>',
        '<object id="2" type="start" name="red" x="-8" y="8"/>',
        '<object id="3" type="item" name="sword" x="8" y="32"/>',
    )
    tiled = read_map(tmx(tmp_path, markers))
    assert tiled.starts == tiled.items == ()
    assert [say(warning) for warning in tiled.warnings] == [
        'layer "Things", object 1: the start at [0, 0] has no name and no "side" property,'
        " and is left out",
        'layer "Things", object 2: the start of "red" at [−1, 0] is off the map, and is left out',
        'layer "Things", object 3: the item "sword" at [0, 2] is off the map, and is left out',
    ]


def test_a_tile_past_the_end_of_its_tileset_is_a_warning(tmp_path):
    (warning,) = read_map(tmx(tmp_path, FIELD + layer([99]))).warnings
    assert warning.code == "tiled.warn.no_tile"


def test_a_fault_in_a_tileset_names_the_map_the_tileset_and_the_tile(tmp_path):
    custom = '<properties><property name="terrain" value="fyre"/></properties>'
    (tmp_path / "set.tsx").write_text(f'<tileset name="set"><tile id="4">{custom}</tile></tileset>')
    path = tmx(tmp_path, '<tileset firstgid="1" source="set.tsx"/>')
    assert refusal(path) == (
        f'{path}: in {(tmp_path / "set.tsx").resolve()}, tileset "set", tile 4:'
        ' the property terrain is "fyre", which is no terrain; did you mean "fire"?'
    )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (layer([1]), 'layer "Ground": tile 1 belongs to no tileset'),
        (FIELD + layer([1, "x"]), 'layer "Ground": cell 2 is "x"'),
        (FIELD + layer([1, 1], [1]), "3 cells, too few for 2 × 2"),
        (FIELD + layer([1], [1, 1, 1]), "more than 1 × 2 cells"),
        (objects('<object id="7" x="far"/>'), 'object 7: x is "far", which is not a number'),
        ("<layer", "line 1, column"),
    ],
)
def test_damage_is_named_with_its_place(tmp_path, body, cause):
    assert cause in refusal(tmx(tmp_path, body))


def test_other_files_are_not_taken_for_maps(tmp_path):
    assert "a Tiled tileset" in refusal(FIXTURES / "tilesets" / "field.tsx")
    assert "a Tiled tileset" in refusal(FIXTURES / "tilesets" / "field.tsj")
    assert "holds no map" in refusal(FIXTURES / "flips.expected.json")
    assert "a saved battle" in refusal(FIXTURES.parent / "saves" / "format-1.json")
    assert "a folder, not a file" in refusal(tmp_path)
    assert "no such file" in refusal(tmp_path / "gone.tmx")


def test_a_starts_side_is_spelt_as_a_scenario_would_spell_it(tmp_path):
    start = '<object class="start" name="Citta\u0300" x="8" y="8"><point/></object>'
    assert read_map(tmx(tmp_path, objects(start))).starts[0].side == "citt\u00e0"

"""Levels, edges and collision marks."""

import pytest

from game.files.maps import read_map
from game.files.scenario.reader import read_scenario
from game.model.edges import Edge
from game.text.say import say
from tests.files.maps.tiled.builders import ACROSS, DIAGONAL, image, layer, objects, tmj, tmx

MARGIN = '<objectgroup><object x="9" width="7" height="16"/></objectgroup>'
WHOLE = '<objectgroup><object width="16" height="16"/></objectgroup>'


def custom(**values):
    listed = "".join(f'<property name="{key}" value="{value}"/>' for key, value in values.items())
    return f"<properties>{listed}</properties>"


def tileset(folder, *tiles, side=16):
    """Tile 1 is plain, and those after it hold what is given."""
    image(folder / "tiles.png", ["red"] * 4, scale=side)
    described = "".join(f'<tile id="{n}">{each}</tile>' for n, each in enumerate(tiles, 1))
    size = f'tilewidth="{side}" tileheight="{side}"'
    return f'<tileset firstgid="1" {size}><image source="tiles.png"/>{described}</tileset>'


def named(name, *rows, inside=""):
    return layer(*rows).replace("Ground", name).replace("<data", f"{inside}<data")


def rows(path):
    return "/".join(read_map(path).grid.rows)


def line(attributes="", inside=""):
    return f'<object x="16" {attributes}>{inside}<polyline points="0,0 0,16"/></object>'


def test_a_level_comes_from_the_tile_then_its_layer_then_its_group_and_the_top_one_wins(tmp_path):
    tiles = tileset(tmp_path, custom(level=2))
    roof = f"<group>{custom(Level=5)}{layer([1, 2, 1], [0, 0, 0])}</group>"
    pit = objects(f'<object x="32" width="16" height="32">{custom(level=0)}</object>')
    assert read_map(tmx(tmp_path, tiles + roof + pit)).grid.levels == ("520", "000")


@pytest.mark.parametrize("value", ["10", "-1", "1.5", "high", "true"])
def test_any_other_level_is_ignored_with_a_warning(tmp_path, value):
    body = tileset(tmp_path, custom(level=value)) + named("a", [2, 0, 0], inside=custom(level=1))
    read = read_map(tmx(tmp_path, body, height=1))
    assert read.grid.levels == ("100",)
    assert [f'tile 1: the level "{value}"' in say(each) for each in read.warnings] == [True]


def test_a_start_sets_no_level(tmp_path):
    start = f'<object type="start" name="red" width="16" height="16">{custom(level=3)}</object>'
    read = read_map(tmx(tmp_path, objects(start)))
    assert (read.grid.levels, read.warnings) == ((), ())


@pytest.mark.parametrize(
    ("layer_name", "attributes", "kinds"),
    [
        ("Walls", "", ["wall"]),
        ("Porte", "", ["door"]),
        ("walls", 'class="Fence"', ["fence"]),
        ("walls", 'type="patrol"', ["wall"]),
        ("walls", 'type="water"', []),
        ("routes", "", []),
    ],
)
def test_a_polyline_is_the_edge_that_its_class_or_layer_names(
    tmp_path, layer_name, attributes, kinds
):
    path = tmx(tmp_path, objects(line(attributes)).replace("Things", layer_name))
    assert read_map(path).grid.edges == tuple(Edge(kind, ((1, 0), (1, 1))) for kind in kinds)


def test_a_door_may_be_open_and_follows_its_rotation_and_its_layers_offset(tmp_path):
    door = line('type="door" rotation="-90"', custom(open="true"))
    path = tmx(tmp_path, objects(door, attributes='offsety="16"'))
    assert read_map(path).grid.edges == (Edge("door", ((1, 1), (2, 1)), open=True),)


@pytest.mark.parametrize("name", ["walls_blocking", "Collision2", "TreeObstacles", "solid-stuff"])
def test_a_layers_name_marks_walls(tmp_path, name):
    assert rows(tmx(tmp_path, tileset(tmp_path) + named(name, [1, 0, 1]), height=1)) == "#.#"


@pytest.mark.parametrize(
    "name", ["rugs_nonblocking", "non-blocking", "wall shadows", "wallpaper", "walls_NonBlocking"]
)
def test_a_name_that_only_looks_like_a_mark_is_none(tmp_path, name):
    assert rows(tmx(tmp_path, tileset(tmp_path) + named(name, [1, 0, 1]), height=1)) == "..."


def test_a_void_tile_on_a_blocking_layer_is_no_wall_and_no_floor(tmp_path):
    tiles = tileset(tmp_path, "").replace('id="1"', 'id="1" type="void"')
    read = read_map(tmx(tmp_path, tiles + named("blocking", [1, 2, 0]), height=1))
    assert (read.grid.rows, read.void) == (("#..",), {(1, 0), (2, 0)})


def test_a_true_property_of_a_tile_or_a_layer_marks_open_squares_only(tmp_path):
    tiles = tileset(tmp_path, custom(collides="true"), custom(solid="false"))
    floor = layer([2, 3, 1], [2, 1, 1]) + named("water", [0, 0, 0], [1, 0, 0])
    props = named("props", [0, 0, 0], [0, 0, 1], inside=custom(ge_collide="true"))
    assert rows(tmx(tmp_path, tiles + floor + props)) == "#../~.#"


def test_collision_shapes_count_where_they_cover_a_centre_however_the_tile_is_flipped(tmp_path):
    corner = '<objectgroup><object x="16" width="16" height="16"/></objectgroup>'
    tiles = tileset(tmp_path, corner, side=32)
    for flips, wanted in ((0, ".#./..."), (ACROSS, "#../..."), (DIAGONAL, ".../#..")):
        assert rows(tmx(tmp_path, tiles + layer([0, 0, 0], [2 | flips, 0, 0]))) == wanted
    tiles = tileset(tmp_path, WHOLE, MARGIN)
    assert rows(tmx(tmp_path, tiles + layer([1, 2, 3]), height=1)) == ".#."


def test_a_tile_object_brings_its_collision_shapes(tmp_path):
    tree = '<object gid="2" x="16" y="32" width="32" height="16"/>'
    assert rows(tmx(tmp_path, tileset(tmp_path, WHOLE) + objects(tree))) == ".../.##"


def test_collision_shapes_are_read_from_json_and_damaged_ones_stop_nothing(tmp_path):
    shapes = [{"width": 16, "height": 16}, {"width": "wide"}]
    tiles = [{"id": 0, "objectgroup": {"objects": shapes}}, {"id": 1, "objectgroup": 7}]
    tilesets = [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": tiles}]
    cells = {"type": "tilelayer", "width": 3, "height": 2, "data": [1, 2, 0, 0, 0, 1]}
    assert rows(tmj(tmp_path, tilesets=tilesets, layers=[cells])) == "#../..#"


@pytest.mark.parametrize(
    "own", [custom(walls="Named"), objects(line('type="door"')), named("walls", [0, 0, 1])]
)
def test_a_map_with_walls_or_edges_of_its_own_or_that_says_so_uses_no_marks(tmp_path, own):
    path = tmx(tmp_path, tileset(tmp_path) + named("blocking", [1, 0, 0]) + own, height=1)
    assert rows(path).startswith("..")


def test_a_marked_wall_gives_way_under_a_start_a_fighter_an_item_and_a_goal(tmp_path):
    start = objects('<object type="start" name="red" x="8" y="8"/>')
    path = tmx(tmp_path, tileset(tmp_path) + named("blocking", [1, 1, 1], [1, 1, 1]) + start)
    assert rows(path) == ".##/###"
    (tmp_path / "fight.toml").write_text(
        """map = "made.tmx"
        fighter = [{side = "red", like = "archer"}, {side = "blue", like = "archer", at = [1, 0]}]
        item = [{item = "barrel", at = [0, 1]}]
        goal = [{kind = "escape", side = "red", squares = [[1, 1]]}]"""
    )
    assert read_scenario(tmp_path / "fight.toml").setup.grid.rows == ("..#", "..#")

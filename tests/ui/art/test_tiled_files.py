from xml.etree import ElementTree

import pygame
import pytest
from click.testing import CliRunner

from game.files.maps import read_map
from game.model.edges import Edge
from game.resources import MAPS
from game.ui.art import SETTINGS, TerrainPainter
from game.ui.art.terrain import tile_picture
from game.ui.art.tiles import TILES
from tools import make_map, make_tilesets
from tools.make_map import Item, Sketch, Start, write_map


def placed(file):
    """The layer, square and tile of everything on a map."""
    for layer in ElementTree.parse(file).iter("layer"):
        for y, row in enumerate(layer.findtext("data").split()):
            for x, gid in enumerate(row.rstrip(",").split(",")):
                if int(gid):
                    yield layer.get("name"), (x, y), TILES[int(gid) - 1]


@pytest.mark.parametrize("setting", SETTINGS)
def test_the_shipped_tilesets_are_up_to_date(setting, tmp_path):
    make_tilesets.write_xml(make_tilesets.tileset(setting), tmp_path / "new.tsx")
    shipped = MAPS / "tilesets" / f"{setting}.tsx"
    assert shipped.read_text("utf-8") == (tmp_path / "new.tsx").read_text("utf-8")


def test_a_made_map_looks_like_the_painted_grid(tmp_path):
    sketch = Sketch("Yard", "peaks", "##.~~_ #^.:~_ .==*..")
    write_map(sketch, tmp_path / "yard.tmx")
    from_map, from_grid = pygame.Surface((192, 96)), pygame.Surface((192, 96))
    for _, (x, y), tile in placed(tmp_path / "yard.tmx"):
        from_map.blit(tile_picture("peaks", tile, 32), (x * 32, y * 32))
    TerrainPainter(sketch.terrain, "peaks").draw(from_grid, (0, 0), 32)
    assert pygame.image.tobytes(from_map, "RGB") == pygame.image.tobytes(from_grid, "RGB")


@pytest.mark.parametrize(
    ("grid", "planks", "under"),
    [("._. .H. ._.", "bridge_across", "chasm"), ("... ~H~ ...", "bridge_down", "water")],
)
def test_a_bridge_crosses_what_lies_beside_it(grid, planks, under, tmp_path):
    write_map(Sketch("Gap", "meadow", grid), tmp_path / "gap.tmx")
    middle = [tile.family for _, square, tile in placed(tmp_path / "gap.tmx") if square == (1, 1)]
    assert middle == ["ground", under, planks]


def test_the_game_reads_a_made_map_as_it_was_sketched(tmp_path):
    starts, items = (Start("red", (0, 1), "knight"),), (Item("barrel", (3, 1)),)
    sketch = Sketch("Più <giù>", "hall", "#_~*=% ,HH,O^ :_~..#", starts, items)
    write_map(sketch, tmp_path / "all.tmx")
    read = read_map(tmp_path / "all.tmx")
    assert read.grid.rows == ("#_~*=.", ".....^", ":_~..#")
    assert [(start.side, start.at, start.fighter) for start in read.starts] == [
        ("red", (0, 1), "knight")
    ]
    assert [(item.item, item.at) for item in read.items] == [("barrel", (3, 1))]


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ('setting = "moon"\ngrid = "."', "one of meadow"),
        ('setting = "hall"\ngrid = ".. ."', "row 1 has 1 squares"),
        ('setting = "hall"\ngrid = ".?"', "unknown character ?"),
        ('setting = "hall"\ngrid = "#"\nstarts = [{side = "red", at = [0, 0]}]', "on a wall"),
    ],
)
def test_a_bad_sketch_is_refused_by_name(lines, complaint, tmp_path):
    sketch, out = tmp_path / "bad.toml", tmp_path / "bad.tmx"
    sketch.write_text(f'name = "Bad"\n{lines}', encoding="utf-8")
    result = CliRunner().invoke(make_map.main, [str(sketch), str(out)])
    assert complaint in result.output
    assert "bad.toml" in result.output
    assert not out.exists()


def test_the_tileset_of_levels_is_up_to_date(tmp_path):
    make_tilesets.write_xml(make_tilesets.level_tileset(), tmp_path / "new.tsx")
    shipped = MAPS / "tilesets" / "levels.tsx"
    assert shipped.read_text("utf-8") == (tmp_path / "new.tsx").read_text("utf-8")


def test_levels_and_edges_are_read_as_sketched_and_leave_the_picture_alone(tmp_path):
    edges = (Edge("fence", ((1, 0), (1, 1), (2.25, 1))), Edge("door", ((1, 1), (1, 2)), True))
    write_map(Sketch("Hill", "hall", "... ...", levels="019 000", edge=edges), tmp_path / "a.tmx")
    write_map(Sketch("Flat", "hall", "... ..."), tmp_path / "b.tmx")
    hill, flat = read_map(tmp_path / "a.tmx"), read_map(tmp_path / "b.tmx")
    assert (hill.grid.levels, hill.grid.edges, hill.warnings) == (("019", "000"), edges, ())
    assert hill.picture.layers == flat.picture.layers


def test_the_template_shows_levels_and_each_kind_of_edge():
    grid = read_map(MAPS / "template.tmx").grid
    assert {edge.kind for edge in grid.edges} == {"wall", "fence", "door"}
    assert set("".join(grid.levels)) == set("012")


def test_a_sketch_mixes_floors_and_town_tiles_without_changing_its_terrain(tmp_path):
    write_map(Sketch("Street", "hall", "RCSB:.", floors="...t,m"), tmp_path / "street.tmx")
    assert read_map(tmp_path / "street.tmx").grid.rows == (".#.=:.",)
    text = (tmp_path / "street.tmx").read_text("utf-8")
    assert all(f"{name}.tsx" in text for name in ("hall", "town", "tavern", "meadow"))
    with pytest.raises(ValueError, match="the floors must be"):
        Sketch("Street", "hall", "..", floors=".x")

import pytest

from game.files.maps import read_map
from game.model.edges import Edge
from game.text.say import say
from tests.files.maps.battlemaps.builders import foundry
from tests.files.maps.tiled.builders import refusal

LINE = ((2, 0), (2, 5))


def test_the_picture_is_found_beside_the_scene_by_its_bare_name(tmp_path):
    read = read_map(foundry(tmp_path / "a.json"))
    assert (read.name, read.grid.width, read.grid.height, read.warnings) == ("Yard", 8, 5, ())
    assert read.sources[1].samefile(tmp_path / "Old yard.webp")
    (warning,) = read_map(foundry(tmp_path / "a.json", background={"src": "a/b.png"})).warnings
    assert '"b.png" is missing' in say(warning)


@pytest.mark.parametrize(
    ("keys", "edges"),
    [
        ({}, [Edge("wall", LINE)]),
        ({"move": 0}, []),
        ({"sight": 0}, [Edge("fence", LINE)]),
        ({"sense": 0}, [Edge("fence", LINE)]),
        ({"sight": 10}, [Edge("wall", LINE)]),
        ({"door": 1, "move": 0, "ds": 1}, [Edge("door", LINE, open=True)]),
        ({"door": 2, "ds": 2}, [Edge("door", LINE)]),
    ],
)
def test_each_kind_of_wall(tmp_path, keys, edges):
    path = foundry(tmp_path / "a.json", walls=[{"c": [100, 0, 100, 250]} | keys])
    assert list(read_map(path).grid.edges) == edges


def test_the_margin_is_rounded_up_to_whole_squares(tmp_path):
    path = foundry(tmp_path / "a.json", padding=0.3, grid=50, walls=[{"c": [250, 100, 250, 350]}])
    assert read_map(path).grid.edges == (Edge("wall", LINE),)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"grid": {"type": 3, "size": 50}}, "hexagonal"),
        ({"grid": 50, "gridType": 0}, "gridless"),
        ({"grid": 0}, "too small"),
        ({"walls": ["an id"]}, "walls[0]"),
    ],
)
def test_an_error_names_its_cause(tmp_path, keys, said):
    assert said in refusal(foundry(tmp_path / "a.json", **keys)).replace(str(tmp_path), "")

import pytest

from game.files.maps import read_map
from game.model.edges import Edge
from game.text.say import say
from tests.files.maps.battlemaps.builders import points, universal_vtt
from tests.files.maps.tiled.builders import refusal


@pytest.mark.parametrize(
    ("name", "kind"),
    [("a.dd2vtt", "PNG"), ("a.UVTT", "WEBP"), ("a.df2vtt", "JPEG"), ("a.json", "PNG")],
)
def test_lines_are_walls_and_portals_are_doors(tmp_path, name, kind):
    read = read_map(universal_vtt(tmp_path / name, kind))
    assert (read.grid.rows, read.warnings) == (("......",) * 4, ())
    assert read.grid.edges == (Edge("wall", ((3, 0), (3, 2))), Edge("door", ((3, 2), (3, 3))))


def test_the_origin_is_subtracted_and_what_lies_off_the_map_is_dropped(tmp_path):
    path = universal_vtt(
        tmp_path / "a.uvtt",
        size=(5.9999, 4.0),
        origin=(10, 20),
        objects_line_of_sight=[points((11.5, 20), (11.5, 21)), points((12, 21))],
        portals=[{"bounds": points((12, 20), (12, 21))}],
    )
    grid = read_map(path).grid
    assert grid.rows[0] == ".#...."
    assert grid.edges == (Edge("wall", ((1.5, 0), (1.5, 1))), Edge("door", ((2, 0), (2, 1)), True))


@pytest.mark.parametrize("image", [None, "", "AAAA", "é", "A"])
def test_a_missing_or_unreadable_picture_is_only_a_warning(tmp_path, image):
    read = read_map(universal_vtt(tmp_path / "a.uvtt", image=image))
    assert ("own tiles" in say(read.warnings[0]), len(read.grid.edges)) == (True, 2)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"resolution": {}}, '"map_size" is missing'),
        ({"size": (0, 4)}, "not one square"),
        ({"size": (513, 4)}, "513 × 4"),
        ({"size": (float("nan"), 4)}, "resolution.map_size.x"),
        ({"portals": [{"bounds": "wide"}]}, "portals[0].bounds"),
        ({"line_of_sight": [points((1, 1), (1, 2)) * 25_001]}, "50"),
    ],
)
def test_an_error_names_the_place_and_the_cause(tmp_path, keys, said):
    assert said in refusal(universal_vtt(tmp_path / "a.uvtt", **keys)).replace(str(tmp_path), "")


def test_a_file_that_has_changed_is_read_again(tmp_path):
    assert read_map(universal_vtt(tmp_path / "a.uvtt")).grid.edges
    assert not read_map(universal_vtt(tmp_path / "a.uvtt", line_of_sight=[], portals=[])).grid.edges

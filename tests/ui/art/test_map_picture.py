from io import BytesIO

import pygame
import pytest
from pygame import Color, Rect, Surface

from game.files.maps import read_map
from game.model.message import BadInput
from game.ui.art.map_picture import MapPainter, render
from tests.files.maps.tiled.builders import (
    ACROSS,
    DIAGONAL,
    FIELD,
    FIXTURES,
    SAMPLES,
    encoded,
    image,
    layer,
    objects,
    tmx,
)

PICTURED = [sample for sample in SAMPLES if sample.with_suffix(".expected.png").exists()]
LETTERS = {"R": "red", "G": "green", "B": "blue", "W": "white", "K": "black"}
BLINK = '<frame tileid="0" duration="100"/><frame tileid="3" duration="300"/>'


def tileset(folder, attributes='tilewidth="16" tileheight="16"', inner=""):
    """Red and green above, blue and nothing below."""
    image(folder / "four.png", ["red", "green"], ["blue", (0, 0, 0, 0)], scale=16)
    return f'<tileset firstgid="1" {attributes}><image source="four.png"/>{inner}</tileset>'


def rendered(path):
    return pygame.image.load(BytesIO(render(read_map(path).picture)[0]))


def painted(painter, square_px, size, origin=(0, 0), now_ms=0):
    surface = Surface(size)
    surface.fill("white")
    painter.draw(surface, origin, square_px, now_ms)
    return surface


def letter(colour):
    near = (
        k
        for k, name in LETTERS.items()
        if all(abs(a - b) <= 8 for a, b in zip(Color(name), colour, strict=True))
    )
    return next(near, "?") if colour.a else "."


def squares(surface, side=16):
    """The colour at the centre of each square."""
    xs, ys = (range(side // 2, length, side) for length in surface.get_size())
    return "/".join("".join(letter(surface.get_at((x, y))) for x in xs) for y in ys)


@pytest.mark.parametrize("sample", PICTURED, ids=lambda path: path.stem)
def test_each_sample_looks_as_it_does_in_tiled(sample):
    want, got = pygame.image.load(sample.with_suffix(".expected.png")), rendered(sample)
    assert got.get_size() == want.get_size()
    a, b = (pygame.image.tobytes(surface, "RGBA") for surface in (want, got))
    assert not any(abs(a[i] - b[i]) > 8 and a[i | 3] for i in range(len(a)))


@pytest.mark.parametrize(
    ("inner", "cell", "looks"),
    [
        ("", 1, "RG./B.."),
        ("", 1 | ACROSS, "GR./.B."),
        ("", 1 | DIAGONAL, "RB./G.."),
        ('<tileoffset x="16" y="0"/>', 1, ".RG/.B."),
    ],
)
def test_a_large_tile_grows_up_and_to_the_right(tmp_path, inner, cell, looks):
    tiles = tileset(tmp_path, 'tilewidth="32" tileheight="32"', inner)
    assert squares(rendered(tmx(tmp_path, tiles + layer([0], [cell])))) == looks


@pytest.mark.parametrize(
    ("fill", "looks"),
    [("stretch", "RRGG/RRGG/RRGG/RRGG"), ("preserve-aspect-fit", "..../RRGG/RRGG/....")],
)
def test_a_tile_can_be_fitted_to_its_cell(tmp_path, fill, looks):
    fitted = f'tilewidth="32" tileheight="16" tilerendersize="grid" fillmode="{fill}"'
    path = tmx(tmp_path, tileset(tmp_path, fitted) + layer([1]), width=1, height=1)
    assert squares(rendered(path), 4) == looks


@pytest.mark.parametrize(("order", "looks"), [("right-down", "RRG"), ("left-down", "RGG")])
def test_the_render_order_decides_which_tile_is_on_top(tmp_path, order, looks):
    tiles = tileset(tmp_path, 'tilewidth="32" tileheight="16"')
    assert (
        squares(rendered(tmx(tmp_path, tiles + layer([1, 1]), height=1, renderorder=order)))
        == looks
    )


@pytest.mark.parametrize(("order", "looks"), [("topdown", "R"), ("index", "G")])
def test_objects_are_drawn_from_the_top_down_or_as_listed(tmp_path, order, looks):
    both = '<object gid="1" y="17"/><object gid="2" y="16"/><object gid="3" y="18" visible="0"/>'
    body = tileset(tmp_path) + objects(both, attributes=f'draworder="{order}"')
    assert squares(rendered(tmx(tmp_path, body, width=1, height=1))) == looks


def test_an_embedded_image_layer_repeats(tmp_path):
    data = encoded(image(tmp_path / "a.png", ["red", "blue"], scale=16).read_bytes())
    embedded = f'<image format="png"><data encoding="base64">{data}</data></image>'
    body = f'<imagelayer repeatx="1" offsetx="16" offsety="16">{embedded}</imagelayer>'
    assert squares(rendered(tmx(tmp_path, body))) == ".../BRB"


@pytest.mark.parametrize(("mode", "looks"), [("normal", "GR"), ("multiply", "KR"), ("add", "?R")])
def test_a_layer_blends_by_its_mode(tmp_path, mode, looks):
    body = tileset(tmp_path) + layer([1, 1]) + layer([2, 4], attributes=f'mode="{mode}"')
    assert squares(rendered(tmx(tmp_path, body, width=2, height=1))) == looks


def test_a_faded_layer_keeps_its_colour(tmp_path):
    path = tmx(tmp_path, tileset(tmp_path) + layer([1], attributes='opacity="0.5"'))
    assert rendered(path).get_at((8, 8)) == (255, 0, 0, 128)


def test_the_background_colour_is_on_the_board_but_not_in_the_file(tmp_path):
    path = tmx(tmp_path, tileset(tmp_path) + layer([1]), backgroundcolor="#0000ff")
    assert squares(rendered(path)) == "R../..."
    assert squares(painted(MapPainter(read_map(path).picture), 16, (64, 32))) == "RBBW/BBBW"


def test_a_picture_too_large_to_hold_is_refused(tmp_path):
    picture = read_map(tmx(tmp_path, "", tilewidth=4096, tileheight=4096, width=99)).picture
    with pytest.raises(BadInput, match=r"limit\.render"):
        render(picture)
    assert pygame.image.load(BytesIO(render(picture, 2)[0])).get_size() == (198, 4)


@pytest.mark.parametrize("side", [3, 16, 37, 300, 1500])
def test_the_board_shows_square_cells_without_seams_at_any_zoom(tmp_path, side):
    tiles = tileset(tmp_path, 'tilewidth="16" tileheight="8"')
    picture = read_map(tmx(tmp_path, tiles + layer([1, 2, 5], [2, 1, 1]), tileheight=8)).picture
    corner = painted(MapPainter(picture), side, (4, 4), origin=(2 - 2 * side, 2 - side))
    assert squares(corner, 1) == "GGBB/GGBB/RRRR/RRRR"


@pytest.mark.parametrize(
    ("side", "rotation"), [(20, 0), (20, 90), (20, 45), (900, 0), (900, 90), (900, 45)]
)
def test_the_board_turns_objects_as_the_file_does(tmp_path, side, rotation):
    tiles = tileset(tmp_path, 'tilewidth="32" tileheight="32" objectalignment="center"')
    thing = objects(f'<object gid="1" x="32" y="32" rotation="{rotation}"/>')
    path = tmx(tmp_path, tiles + thing, width=4, height=4)
    painter, exact = MapPainter(read_map(path).picture), rendered(path)
    for x, y in [(36, 20), (20, 36), (28, 22), (42, 36)]:
        seen = painted(painter, side, (1, 1), origin=(-x * side // 16, -y * side // 16))
        assert squares(seen, 1) == letter(exact.get_at((x, y))).replace(".", "W")


def test_an_animation_runs_between_the_layers_around_it(tmp_path):
    tiles = tileset(tmp_path, inner=f'<tile id="0"><animation>{BLINK}</animation></tile>')
    body = tiles + layer([3, 3, 0]) + layer([1, 1, 1]) + layer([0, 2, 0])
    painter = MapPainter(read_map(tmx(tmp_path, body, height=1)).picture)
    assert painter.animated
    for now, looks, change in [(0, "RGR", 100), (150, "BGW", 400), (410, "RGR", 500)]:
        assert squares(painted(painter, 20, (60, 20), now_ms=now), 20) == looks
        assert painter.next_change(now) == change
    assert Rect().unionall(painter.moving_areas()) == (0, 0, 60, 20)
    painted(painter, 20, (60, 20), origin=(500, 0))
    assert painter.next_change(0) is None


def test_squares_without_their_image_are_left_to_the_board(tmp_path):
    def missing(path):
        return MapPainter(read_map(path).picture).missing

    lost = (
        '<tileset firstgid="99" tilewidth="16" tileheight="16"><image source="no.png"/></tileset>'
    )
    things = objects('<object gid="99" x="32" y="32"/>')
    assert missing(tmx(tmp_path, FIELD + lost + layer([1, 99]) + things)) == {(1, 0), (2, 1)}
    backdrop = '<imagelayer><image source="no.png"/></imagelayer>'
    assert missing(tmx(tmp_path, FIELD + backdrop + layer([1, 1, 1], [1, 0, 1]))) == {(1, 1)}
    assert len(missing(tmx(tmp_path, ""))) == 6
    assert not missing(FIXTURES / "map-empty.tmx")


def test_an_image_that_is_damaged_past_its_header_counts_as_missing(tmp_path):
    path = tmx(tmp_path, tileset(tmp_path) + layer([1]))
    (tmp_path / "four.png").write_bytes((tmp_path / "four.png").read_bytes()[:44])
    picture = read_map(path).picture
    assert MapPainter(picture).missing == {(0, 0)}
    assert [warning.code for warning in render(picture)[1]] == ["tiled.warn.bad_image"]

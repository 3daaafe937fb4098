from io import BytesIO

import pygame
import pytest
from PIL import ExifTags, Image, ImageOps

from game.files.maps import Alignment, read_map
from game.ui.art.map_picture import MapPainter, render
from game.ui.art.map_picture.blank_squares import blank_squares
from game.ui.art.map_picture.mipmaps import mipmaps_of
from tests.files.maps.battlemaps.builders import QUARTERS, picture, quartered, ruled, universal_vtt


def rendered(path, alignment=None):
    return Image.open(BytesIO(render(read_map(path, alignment).picture)[0])).convert("RGB")


def corners(image):
    right, bottom = image.width - 2, image.height - 2
    places = ((1, 1), (right, 1), (1, bottom), (right, bottom))
    return tuple(tuple(255 * (part > 127) for part in image.getpixel(at)) for at in places)


def test_at_its_own_size_a_picture_is_drawn_pixel_for_pixel(tmp_path):
    original = ruled((1200, 600), 50)
    original.save(tmp_path / "a.png")
    assert rendered(tmp_path / "a.png", Alignment(50)).tobytes() == original.tobytes()
    shifted = rendered(tmp_path / "a.png", Alignment(50, (30, 40)))
    assert shifted.tobytes() == original.crop((30, 40, 1180, 590)).tobytes()


def test_an_embedded_picture_fills_its_map(tmp_path):
    image = rendered(universal_vtt(tmp_path / "a.uvtt", "WEBP"))
    assert (image.size, corners(image)) == ((96, 64), QUARTERS)


@pytest.mark.parametrize("turn", range(1, 9))
def test_a_photograph_is_drawn_upright(tmp_path, turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = turn
    path = picture(tmp_path / "a 50ppi.jpg", exif=exif)
    assert corners(rendered(path)) == corners(ImageOps.exif_transpose(Image.open(path)))


@pytest.mark.parametrize(
    ("suffix", "mode"),
    [("png", "RGB"), ("png", "P"), ("jpg", "RGB"), ("jpg", "CMYK"), ("webp", "RGB")],
)
def test_a_huge_picture_is_shrunk_as_it_is_read(tmp_path, suffix, mode):
    path = tmp_path / f"a 8x6.{suffix}"
    quartered((800, 600)).convert(mode).save(path)
    (frame,) = read_map(path).picture.layers[0].sprites[0].frames
    mipmaps = mipmaps_of(frame.image, most_pixels=400 * 300)
    surfaces = [mipmaps.at_least(size) for size in ((800, 600), (120, 90), (100, 75))]
    assert [each.get_size() for each in surfaces] == [(400, 300), (200, 150), (100, 75)]
    small = Image.frombytes("RGB", (100, 75), pygame.image.tobytes(surfaces[-1], "RGB"))
    assert corners(small) == QUARTERS


def test_the_chunks_of_an_enlarged_picture_join_with_no_seam(tmp_path):
    Image.linear_gradient("L").rotate(90).save(tmp_path / "a 8x8.png")
    board = pygame.Surface((8 * 150, 1))
    MapPainter(read_map(tmp_path / "a 8x8.png").picture).draw(board, (0, -300), 150)
    wanted = [x * 256 / 1200 - 0.5 for x in range(1200)]
    assert [board.get_at((x, 0)).r for x in range(1200)] == pytest.approx(wanted, abs=1)


def test_black_and_white_squares_are_blank(tmp_path):
    image = Image.new("RGB", (4, 1))
    image.putdata([(0, 0, 0), (30, 25, 20), (255, 255, 255), (200, 200, 200)])
    image.resize((64, 16), Image.Resampling.NEAREST).save(tmp_path / "a 4x1.png")
    assert blank_squares(read_map(tmp_path / "a 4x1.png").picture) == {(0, 0), (2, 0)}

import pytest
from PIL import Image, PngImagePlugin

from game.files.maps.image_size import measure
from tests.files.maps.tiled.builders import image


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp", "tga"])
def test_a_saved_image_is_measured(tmp_path, suffix):
    path = image(tmp_path / f"a.{suffix}", ["red"] * 3, scale=5)
    assert measure(path) == measure(path.read_bytes()) == (suffix, (15, 5))
    assert measure(path.read_bytes()[:9]) is None


@pytest.mark.parametrize(
    ("suffix", "options"),
    [
        ("gif", {}),
        ("webp", {}),
        ("webp", {"lossless": True}),
        ("webp", {"xmp": b"<x/>"}),
        ("tif", {}),
        ("qoi", {}),
        ("pnm", {}),
    ],
)
def test_the_contents_decide_the_format_whatever_the_suffix(tmp_path, suffix, options):
    path = tmp_path / f"a.{suffix}"
    Image.new("RGB", (96, 5)).save(path, **options)
    assert measure(path.rename(tmp_path / "a.png")) == (suffix, (96, 5))


@pytest.mark.parametrize(
    "svg",
    [
        b'<?xml version="1.0"?><svg width="1in" height="5px">',
        b'<svg width="100%" viewBox="0 0 96 5">',
    ],
)
def test_an_svg_is_measured(svg):
    assert measure(svg) == ("svg", (96, 5))


def test_damaged_metadata_is_overlooked(tmp_path):
    metadata = PngImagePlugin.PngInfo()
    metadata.add_text("Author", "Ada")
    Image.new("RGB", (96, 5)).save(tmp_path / "a.png", pnginfo=metadata)
    assert measure((tmp_path / "a.png").read_bytes().replace(b"Ada", b"Bob")) == ("png", (96, 5))

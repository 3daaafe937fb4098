import struct

import pytest

from game.files.maps.tiled.image_size import measure
from tests.files.tiled.making import image

RIFF = b"RIFF\0\0\0\0WEBP"


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp", "tga"])
def test_a_saved_image_is_measured(tmp_path, suffix):
    data = image(tmp_path / f"a.{suffix}", ["red"] * 3, scale=5).read_bytes()
    assert measure(data, suffix) == (suffix, (15, 5))
    assert measure(data[:9], suffix) is None


@pytest.mark.parametrize(
    ("kind", "header"),
    [
        ("gif", b"GIF89a" + struct.pack("<HH", 96, 5)),
        ("webp", RIFF + b"VP8X" + bytes(8) + b"\x5f\0\0\x04\0\0"),
        ("webp", RIFF + b"VP8L" + bytes(5) + struct.pack("<I", 95 | 4 << 14)),
        ("webp", RIFF + b"VP8 " + bytes(10) + struct.pack("<HH", 96, 5)),
        ("tif", b"II*\0" + struct.pack("<IH" + "HHII" * 2, 8, 2, 256, 3, 1, 96, 257, 4, 1, 5)),
        ("pnm", b"P6\n# made by hand\n96 5\n255\n"),
        ("svg", b'<?xml version="1.0"?><svg width="1in" height="5px">'),
        ("svg", b'<svg width="100%" viewBox="0 0 96 5">'),
    ],
)
def test_the_header_decides_the_format_whatever_the_suffix(kind, header):
    assert measure(header, "png") == (kind, (96, 5))

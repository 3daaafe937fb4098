import struct
import zlib
from random import Random

import pytest
from PIL import ExifTags, Image

from game.files.content.tokens import TOKEN_SIDE, read_token, token_from, token_pixels
from game.files.maps.image_size import measure
from game.model import limits
from game.model.message import BadInput
from game.text.say import explain
from tests.pictures import BLUE, RED, is_near, picture_file, two_tone


def shown(path):
    return Image.frombytes("RGBA", (TOKEN_SIDE, TOKEN_SIDE), token_pixels(read_token(path)))


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("a.png", "RGBA"),
        ("a.png", "P"),
        ("a.jpg", "CMYK"),
        ("a.gif", "P"),
        ("a.webp", "RGB"),
        ("a.bmp", "RGB"),
        ("a.tif", "CMYK"),
    ],
)
def test_every_usual_kind_of_picture_keeps_its_colours(tmp_path, name, mode):
    token = shown(picture_file(tmp_path / name, two_tone().convert(mode)))
    assert is_near(token.getpixel((96, 20)), RED) and is_near(token.getpixel((96, 170)), BLUE)


def test_sixteen_bit_greys_are_scaled_and_not_clipped(tmp_path):
    token = shown(picture_file(tmp_path / "a.png", Image.new("I;16", (9, 9), 0x8000)))
    assert is_near(token.getpixel((96, 96)), (128, 128, 128))


def test_a_photograph_is_turned_as_its_camera_says(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    lying = two_tone((900, 900)).rotate(90)
    token = shown(picture_file(tmp_path / "a.jpg", lying, exif=exif))
    assert is_near(token.getpixel((20, 20)), RED) and is_near(token.getpixel((20, 170)), BLUE)


def test_a_clear_margin_is_cut_off(tmp_path):
    picture = Image.new("RGBA", (300, 300))
    picture.paste(two_tone(), (200, 10))
    assert is_near(shown(picture_file(tmp_path / "a.png", picture)).getpixel((9, 9)), (*RED, 255))


def test_even_noise_fits_the_limit(tmp_path):
    noise = Image.frombytes("RGBA", (192, 192), Random(1).randbytes(192 * 192 * 4))
    token = read_token(picture_file(tmp_path / "a.png", noise))
    assert len(token) <= limits.TOKEN_TEXT and token_from(token, None) == token


def claiming(png, side):
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("name", "spoil", "words"),
    [
        ("a.png", lambda data: data[: len(data) // 2], "damaged or cut short"),
        ("a.jpg", lambda data: data[:-60], "damaged or cut short"),
        ("a.png", lambda data: b"", "not a PNG"),
        ("a.png", lambda data: b"dear diary", "not a PNG"),
        ("a.png", lambda data: claiming(data, 60_000), "60000 × 60000 pixels, and the limit is 25"),
    ],
)
def test_a_bad_picture_is_refused_by_name(tmp_path, name, spoil, words):
    path = picture_file(tmp_path / name)
    measure(path)  # which makes Pillow lenient
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(BadInput) as refusal:
        read_token(path)
    assert words in explain(refusal.value) and name in explain(refusal.value)


def test_damage_anywhere_gives_a_token_or_a_refusal(tmp_path):
    random, refused = Random(1), 0
    for number, suffix in enumerate(["png", "jpg", "gif", "webp", "bmp", "tif"] * 8):
        path = picture_file(tmp_path / f"{number}.{suffix}")
        data = bytearray(path.read_bytes())
        data[random.randrange(min(len(data), 120))] ^= 0xFF
        path.write_bytes(data)
        try:
            assert token_pixels(read_token(path))
        except BadInput:
            refused += 1
    assert refused

"""Picture files, for tokens."""

from PIL import Image

RED, BLUE = (220, 30, 30), (30, 30, 220)


def two_tone(size=(64, 64)):
    """Red above, blue below."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0], size[1] // 2))
    return picture


def picture_file(path, picture=None, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    (picture or two_tone()).save(path, **options)
    return path


def is_near(pixel, colour):
    return all(abs(a - b) < 40 for a, b in zip(pixel, colour, strict=False))

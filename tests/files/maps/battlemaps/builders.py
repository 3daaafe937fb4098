"""Small battlemaps, written on the spot."""

import base64
import json
from io import BytesIO

from PIL import Image, ImageDraw

QUARTERS = ((255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0))


def quartered(size):
    """Red and green above, blue and yellow below."""
    image = Image.new("RGB", (2, 2))
    image.putdata(QUARTERS)
    return image.resize(size, Image.Resampling.NEAREST)


def ruled(size, square, offset=(0, 0)):
    """Mottled ground under a faint grid."""
    image = Image.effect_mandelbrot(size, (-2, -1, 1, 1), 30).point(lambda v: 110 + v // 2)
    image = image.convert("RGB")
    pen = ImageDraw.Draw(image, "RGBA")
    for n in range(int(max(size) / square) + 2):
        x, y = (int(at + n * square) for at in offset)
        pen.line((x, 0, x, size[1]), (0, 0, 0, 40))
        pen.line((0, y, size[0], y), (0, 0, 0, 40))
    return image


def picture(path, size=(400, 250), **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    quartered(size).save(path, **options)
    return path


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def universal_vtt(path, kind="PNG", size=(6, 4), origin=(0, 0), **keys):
    data = BytesIO()
    quartered((96, 64)).save(data, kind)
    size, origin = points(size, origin)
    document = {
        "format": 0.3,
        "resolution": {"map_origin": origin, "map_size": size, "pixels_per_grid": 16},
        "line_of_sight": [points((3, 0), (3, 2))],
        "portals": [{"bounds": points((3, 2), (3, 3)), "closed": True}],
        "image": base64.b64encode(data.getvalue()).decode(),
    }
    return _written(path, document | keys)


def foundry(path, **keys):
    picture(path.with_name("Old yard.webp"))
    document = {
        "name": "Yard",
        "width": 400,
        "height": 250,
        "padding": 0,
        "grid": {"type": 1, "size": 50},
        "background": {"src": "worlds/mine/old%20yard.webp"},
        "walls": [{"c": [100, 0, 100, 250], "move": 20, "sight": 20, "door": 0, "ds": 0}],
    }
    return _written(path, document | keys)


def _written(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document), encoding="utf-8")
    return path

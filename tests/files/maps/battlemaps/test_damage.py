"""Whatever is done to a battlemap, it opens and draws, or gives our own error."""

import json
from random import Random

import msgspec
import pygame
import pytest

from game.files.maps import read_map
from game.model.grid import Grid
from game.model.message import BadInput
from game.text.say import explain, say
from game.ui.art.map_picture import MapPainter
from tests.files.maps.battlemaps.builders import foundry, picture, universal_vtt

MAKERS = {
    "a 8x5.png": picture,
    "a 8x5.jpg": picture,
    "a 8x5.webp": picture,
    "a.dd2vtt": universal_vtt,
    "a.json": foundry,
}
ODD_VALUES = (
    *(None, True, -1, 0, 0.5, 7, 1e-300, 999_999, 1e308, 10**400, float("nan"), float("inf")),
    *("", "7", "x" * 5000, "\ud800", "\0", "..", [], [[]], {}, {"x": 1}),
)


def with_bytes_changed(data, rng):
    at = rng.randrange(min(len(data), rng.choice((40, 400, 10**6))))
    new = rng.choice((b"", rng.randbytes(1), rng.randbytes(4), b"\xff" * 4, b"\0" * 4))
    return data[:at] + (new + data[at + max(len(new), 1) :] if rng.random() < 0.9 else b"")


def with_a_value_changed(data, rng):
    def places(owner):
        for key, value in owner.items() if isinstance(owner, dict) else enumerate(owner):
            yield owner, key
            yield from places(value) if isinstance(value, dict | list) else ()

    document = json.loads(data)
    owner, key = rng.choice(list(places(document)))
    owner[key] = rng.choice(ODD_VALUES)
    if rng.random() < 0.1:
        del owner[key]
    return json.dumps(document).encode()


@pytest.mark.parametrize("name", MAKERS)
def test_mutations(tmp_path, name):
    whole, rng, opened = MAKERS[name](tmp_path / name).read_bytes(), Random(name), []
    for number in range(150):
        mutate = with_a_value_changed if whole[0] == ord("{") and number % 3 else with_bytes_changed
        path = tmp_path / f"{number} {name}"
        path.write_bytes(mutate(whole, rng))
        try:
            read = read_map(path)
        except BadInput as error:
            assert path.name in explain(error)
            continue
        opened.append([say(warning) for warning in read.warnings])
        assert msgspec.json.decode(msgspec.json.encode(read.grid), type=Grid) == read.grid
        for square_px in (8, 200):
            MapPainter(read.picture).draw(pygame.Surface((40, 40)), (0, 0), square_px)
    assert 0 < len(opened) < 150

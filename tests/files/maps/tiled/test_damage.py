"""However a map is damaged, it opens and can be drawn, or is refused in our own words."""

import json
import re
import shutil
from contextlib import contextmanager
from functools import cache

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.files.maps import read_map
from game.model.message import BadInput
from game.text.say import explain, has_message
from game.ui.art.map_picture import MapPainter
from tests.files.maps.tiled.builders import FIXTURES, SAMPLES, expected

ODD_NUMBERS = ["0", "-1", "0.5", "1e-300", "999999999", "-999999999", "4294967295", "9" * 5000]
ODD_TEXTS = [*ODD_NUMBERS, "", " ", "nan", "x", ".", "../", "\\", "1,2", "{0}", "città", "start"]
ODD_VALUES = [*ODD_TEXTS, None, True, 1e308, [], [[]], [1], [{}], {}, {"0": 1}, "\0", "\ud800"]
VALID = [sample.name for sample in SAMPLES if expected(sample)["ok"]]


@pytest.fixture(scope="module")
def maps(tmp_path_factory):
    return shutil.copytree(FIXTURES, tmp_path_factory.mktemp("damage") / "maps")


@contextmanager
def restored(path):
    original = path.read_bytes()
    try:
        yield original
    finally:
        path.write_bytes(original)


def opens_or_is_refused(path):
    try:
        tiled = read_map(path)
    except BadInput as error:
        return has_message(error.cause.code) and explain(error).startswith(str(path))
    painter = MapPainter(tiled.picture)
    painter.draw(pygame.Surface((64, 64)), (-3, -3), 21)
    return all(square in tiled.grid for square in painter.missing)


@cache
def files_of(path):
    return [file for file in read_map(path).sources if file.exists()]


def pick(maps, rng, suffixes=None):
    """A map, and one of the files that it is made from."""
    while True:
        path = maps / rng.choice(VALID)
        if files := [f for f in files_of(path) if f.suffix in (suffixes or [f.suffix])]:
            return path, rng.choice(files)


@settings(max_examples=150)
@given(st.randoms(use_true_random=True))
def test_damaged_bytes(maps, rng):
    path, target = pick(maps, rng)
    with restored(target) as data:
        at = rng.randrange(len(data))
        rest = data[at + rng.choice([0, 1, 4, 40, len(data)]) :]
        target.write_bytes(data[:at] + rng.randbytes(rng.choice([0, 1, 4])) + rest)
        assert opens_or_is_refused(path)


@settings(max_examples=250)
@given(st.randoms(use_true_random=True))
def test_odd_xml_attributes(maps, rng):
    path, target = pick(maps, rng, [".tmx", ".tsx", ".tx"])
    with restored(target) as data:
        found = rng.choice(list(re.finditer(rb'(?<==")[^"]*', data)))
        odd = rng.choice(ODD_TEXTS).encode()
        target.write_bytes(data[: found.start()] + odd + data[found.end() :])
        assert opens_or_is_refused(path)


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@settings(max_examples=150)
@given(st.randoms(use_true_random=True))
def test_odd_json_values(maps, rng):
    path, target = pick(maps, rng, [".tmj", ".tsj", ".tj", ".json"])
    with restored(target) as data:
        document = json.loads(data)
        owner, key = rng.choice(list(slots(document)))
        owner[key] = rng.choice(ODD_VALUES)
        target.write_text(json.dumps(document), encoding="ascii")
        assert opens_or_is_refused(path)

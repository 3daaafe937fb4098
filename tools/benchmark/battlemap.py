"""A battlemap of 6,000 × 6,000 pixels, in each format of picture, in the real screens."""

import base64
import json
import resource
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import pygame
from PIL import Image

from game.ui.app import App
from game.ui.board import BOARD
from tools.benchmark.timing import Row
from tools.benchmark.window import frame_times, open_app, run_for

_SIDE, _SQUARES, _ROOM = 6000, 40, 8
_FILES = {"JPEG": "hall [40x40].jpg", "PNG": "hall [40x40].png", "WEBP": "hall.dd2vtt"}


def battlemaps() -> Iterator[Row]:
    """The making and the opening each have a process, so that a peak of memory is the game's."""
    for kind, name in _FILES.items():
        with (
            TemporaryDirectory() as folder,
            ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as apart,
        ):
            apart.submit(make_battlemap, path := Path(folder, name), kind).result()
            yield from apart.submit(_measure, path).result()


def make_battlemap(path: Path, kind: str) -> None:
    """Blotches under a finer grain, which pack about as well as a painted map does."""
    rng = Random(1)
    coarse, fine = (
        Image.frombytes("RGB", (side, side), rng.randbytes(3 * side**2)).resize((_SIDE, _SIDE))
        for side in (60, 750)
    )
    packed = BytesIO()
    Image.blend(coarse, fine, 0.25).save(packed, kind, quality=85, method=0)
    if kind != "WEBP":
        path.write_bytes(packed.getvalue())
        return
    walls, doors = [], []
    for at in range(_ROOM, _SQUARES, _ROOM):
        for start in range(0, _SQUARES, _ROOM):
            for along, across in ("xy", "yx"):
                ends = [{along: start + step, across: at} for step in (0, 2, _ROOM)]
                doors.append({"bounds": ends[:2], "closed": True})
                walls.append(ends[1:])
    document = {
        "resolution": {"map_size": {"x": _SQUARES, "y": _SQUARES}},
        "line_of_sight": walls,
        "portals": doors,
        "image": base64.b64encode(packed.getvalue()).decode(),
    }
    path.write_text(json.dumps(document))


def _measure(path: Path) -> list[Row]:
    with open_app() as app:
        app.routes.show_title()
        app.window.step([])
        began = perf_counter(), process_time()
        app.routes.open_file(path)
        app.window.step([])
        for _ in ("place", "fight"):
            _press(app, pygame.K_RETURN)
        opened = perf_counter() - began[0], process_time() - began[1]
        run_for(app, 8)  # the computer may have the first turns
        took, spent = frame_times(app)
        zooms = [_zoom(app, way) for way in (-1, 1) for _ in range(9)]
    frames = (quantiles(each, n=100)[-1] for each in (took, spent))
    what = f"{path.suffix} of {path.stat().st_size / 2**20:.0f} MB"
    return [
        (f"{what}: opening", "{:.1f} s ({:.1f} s of processor)".format(*opened), "3 s"),
        ("a frame, 99th percentile", "{:.1f} ms ({:.1f} ms of processor)".format(*frames), "12 ms"),
        ("the slowest zoom, in processor time", f"{max(zooms):.0f} ms", ""),
        ("peak memory", f"{peak_megabytes():.0f} MB", "400 MB"),
    ]


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1024.0 / (1024 if sys.platform == "darwin" else 1)


def _press(app: App, key: int) -> None:
    before = app.window.top
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        app.window.step([pygame.Event(kind, key=key, mod=0, unicode="", scancode=0)])
    assert app.window.top is not before


def _zoom(app: App, way: int) -> float:
    """The milliseconds of the frame that shows it."""
    middle = app.window.top.layer.by_key[BOARD].rect.center
    app.window.step([pygame.Event(pygame.MOUSEMOTION, pos=middle, rel=(1, 1), buttons=(0,) * 3)])
    began = process_time()
    app.window.step([pygame.Event(pygame.MOUSEWHEEL, x=0, y=way, precise_x=0, precise_y=way)])
    return 1000 * (process_time() - began)

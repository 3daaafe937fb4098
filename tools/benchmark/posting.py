"""The animation of a round: its size, and the time and memory that it takes to make."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, thread_time
from typing import get_args

import tomli_w

from game.ai.players import choose
from game.files.scenario.reader import find_scenario
from game.play.match.match import Match, Seat
from game.play.post.excerpts import rounds_of
from game.play.post.text import heading
from game.ui.export.animation import AnimationExport, AnimationFormat
from game.ui.export.poster import Poster
from game.ui.export.recording import TICK_MS
from tools.benchmark.battlemap import make_battlemap, peak_megabytes
from tools.benchmark.timing import Row

_ROUND = 2


def animations() -> Iterator[Row]:
    """Each has a process, so that a peak of memory is its own."""
    with (
        TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as apart,
    ):
        duels = apart.submit(_six_duels, Path(folder)).result()
        for scenario in ("bridge", "ford", str(duels)):
            for format in get_args(AnimationFormat):
                yield apart.submit(_measure, scenario, format).result()


def _six_duels(folder: Path) -> Path:
    """Far apart on a grainy battlemap, so that the camera moves at nearly every turn."""
    make_battlemap(picture := folder / "hall [40x40].jpg", "JPEG")
    fighters = [
        {"like": "sparring", "side": side, "at": [x + step, y]}
        for x in (4, 19, 34)
        for y in (6, 33)
        for step, side in enumerate(("red", "blue"))
    ]
    scenario = {"format": 1, "name": "Six duels", "map": picture.name, "fighter": fighters}
    (path := folder / "duels.toml").write_text(tomli_w.dumps(scenario))
    return path


def _measure(reference: str, format: AnimationFormat) -> Row:
    scenario = find_scenario(reference)
    match = Match.of(scenario, {side: Seat() for side in scenario.sides}, seed=1)
    while match.state.order.round <= _ROUND and not match.state.result:
        match.play(choose("normal", match.state, 1))
    excerpt = rounds_of(match.history, match.state, match.info)[_ROUND]
    began = perf_counter(), process_time()
    export = AnimationExport(Poster(excerpt, heading(excerpt)), format)
    steps = [thread_time() for _ in export.steps]
    seconds, spent = perf_counter() - began[0], process_time() - began[1]
    longest = max(later - earlier for earlier, later in pairwise(steps))
    (width, height), rate = export.quality.size, 1000 / TICK_MS / export.quality.ticks
    return (
        f"{scenario.name}, round {_ROUND}, as {format}",
        f"{len(export.data) / 1e6:.1f} MB, {width} × {height} at {rate:.0f} frames a second;"
        f" try {export.attempts}, after {seconds:.0f} s ({spent:.0f} s of processor), longest step"
        f" {1000 * longest:.0f} ms; peak memory {peak_megabytes():.0f} MB",
        "8 MB",
    )

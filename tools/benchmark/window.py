"""Frames, idling and memory, in the real screens."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from math import cos, sin
from statistics import median, quantiles
from threading import Thread
from time import perf_counter, process_time, sleep, thread_time

import psutil
import pygame

from game.ai.players import choose
from game.files.scenario.reader import find_scenario
from game.files.scenario.scenario import Scenario
from game.play.match.match import Match, Seat
from game.play.sim.playout import Matchup, simulate
from game.ui.app import App
from game.ui.board import BOARD
from game.ui.kit.window import FRAME_MS, Window
from game.ui.routes import create_app
from tools.benchmark.timing import Row, timed
from tools.tournament.tables import horde

_FRAMES = 1000
_IDLE_SECONDS = 10


@contextmanager
def open_app() -> Iterator[App]:
    app = create_app(Window((1920, 1080)))
    try:
        yield app
    finally:
        app.close()


def _mid_battle(scenario: Scenario, until_round: int) -> Match:
    """A hotseat battle that the computer has played up to the start of a round."""
    match = Match.of(scenario, {side: Seat() for side in scenario.sides}, seed=1)
    while match.state.order.round < until_round and not match.state.result:
        match.play(choose("plain", match.state, 0))
    return match


def _show(app: App, match: Match) -> None:
    """Open a battle, and let its opening animation and first pictures pass."""
    app.routes.start_battle(match)
    run_for(app, 3)


def run_for(app: App, seconds: float) -> None:
    began = perf_counter()
    while perf_counter() - began < seconds:
        app.window.step([])
        sleep(0.01)


def frame_times(app: App) -> tuple[list[float], list[float]]:
    """The milliseconds of each frame while the pointer roams the board, with threats shown.

    By the clock, and then in processor time, which leaves out the waits for a busy machine.
    """
    window = app.window
    window.step([pygame.Event(pygame.KEYDOWN, key=pygame.K_F3, mod=0, unicode="", scancode=0)])
    run_for(app, 5)  # the threats come from the worker
    gc.freeze()  # as `Window.run` does
    board = window.top.layer.by_key[BOARD].rect
    frames, spent = [], []
    for index in range(_FRAMES):
        x = board.centerx + 0.45 * board.width * sin(index / 37)
        y = board.centery + 0.45 * board.height * cos(index / 23)
        events = [
            pygame.Event(pygame.MOUSEMOTION, pos=(int(x), int(y)), rel=(1, 1), buttons=(0,) * 3)
        ]
        window.repaint()
        began = thread_time()
        frames.append(timed(lambda: window.step(events)))  # noqa: B023  (called at once)
        spent.append(1000 * (thread_time() - began))
    return frames, spent


def frames() -> Iterator[Row]:
    with open_app() as app:
        _show(app, _mid_battle(find_scenario("ford"), 3))
        took, spent = frame_times(app)
        yield (
            "a frame at 1920 × 1080, 6 against 6, overlays on, pointer moving, 99th percentile",
            f"{quantiles(took, n=100)[-1]:.1f} ms (median {median(took):.1f})",
            "12 ms",
        )
        measured = f"{quantiles(spent, n=100)[-1]:.1f} ms (median {median(spent):.1f})"
        yield "the same in processor time", measured, ""
        _show(app, _mid_battle(Scenario(id="horde", name="Horde", setup=horde(1)), 2))
        took, _spent = frame_times(app)
        rate = min(1000 / FRAME_MS, 1000 * len(took) / sum(took))
        measured = f"{rate:.0f} frames a second (mean {sum(took) / len(took):.1f} ms)"
        yield "the same with 60 fighters on 100 × 100", measured, "30"


def idling() -> Iterator[Row]:
    """The clocks are read from another thread, so that the window's own loop is what runs."""
    clocks: list[tuple[float, float]] = []

    def read_clocks() -> None:
        for seconds in (0, _IDLE_SECONDS, _IDLE_SECONDS):
            sleep(seconds)
            clocks.append((perf_counter(), process_time()))
        pygame.event.post(pygame.Event(pygame.QUIT))

    with open_app() as app:
        _show(app, _mid_battle(find_scenario("burning_hall"), 2))
        Thread(target=read_clocks).start()
        app.window.run()
    spans = "its first ten seconds, while the fires die down", "the next ten"
    for span, (start, end) in zip(spans, pairwise(clocks), strict=True):
        share = (end[1] - start[1]) / (end[0] - start[0])
        yield f"an idle window: {span}", f"{share:.1%} of a core", "2%"


def _megabytes(with_workers: bool = False) -> float:
    process = psutil.Process()
    processes = [process, *(process.children() if with_workers else ())]
    return sum(each.memory_info().rss for each in processes) / 2**20


def memory_in_play() -> Iterator[Row]:
    bridge = find_scenario("bridge")
    match = Match.of(bridge, {side: Seat("plain") for side in bridge.sides}, seed=1)
    used = []
    with open_app() as app:
        app.change_settings(animation="off")
        for _ in range(50):
            app.routes.start_battle(match)
            battle = app.window.top
            while app.window.top is battle:
                app.window.step([])
            used.append((_megabytes(), _megabytes(with_workers=True)))
            match = match.rematch()
    (early, _), (late, whole) = used[9], used[-1]
    measured = f"{early:.0f} MB, then {late:.0f} MB ({whole:.0f} MB with the computer's worker)"
    yield "memory after 10 and after 50 rematches", measured, "250 MB, flat"


def memory_in_batches() -> Iterator[Row]:
    matchup = Matchup(
        start=find_scenario("bridge").setup, players={"red": "plain", "blue": "plain"}
    )
    used = []
    for number in range(1, 1001):
        simulate(matchup, number)
        used.append(_megabytes())
    measured = f"{used[199]:.0f} MB, then {used[-1]:.0f} MB"
    yield "memory after 200 and after 1,000 simulated battles", measured, "flat"

"""How long a player waits for the computer, in the real screens and by the window's clock."""

import gc
from collections.abc import Iterator
from itertools import groupby
from statistics import median, quantiles
from time import sleep, thread_time
from typing import NamedTuple

from game.ai.players import choose, plan
from game.battle.actions.end import End
from game.files.content.rulesets import find_ruleset
from game.files.scenario.reader import find_scenario
from game.play.match.match import Match, Seat
from game.play.match.seating import solo_seats, with_ruleset
from game.ui.app import App
from game.ui.kit.window import FRAME_MS
from game.ui.screens.battle.screen import BattleScreen
from tools.benchmark.timing import Row
from tools.benchmark.window import open_app

_SKIRMISHES = ("duel", "bridge", "pit", "aerie", "ford")
_ROUNDS = 5


class _Frame(NamedTuple):
    turn: tuple[int, str]
    """The round, and the computer's fighter whose turn the board shows."""
    ms: int
    idle: bool
    """Whether nothing was being animated."""


def _enemy_frames(app: App, skirmish: str) -> Iterator[_Frame]:
    """The human's moves are `plain`'s, made the moment that they can be."""
    scenario, window = find_scenario(skirmish), app.window
    own_side = next(iter(scenario.sides))
    match = Match.of(scenario, solo_seats(scenario, own_side, "normal"), seed=1)
    app.routes.start_battle(match)
    screen = window.top
    assert isinstance(screen, BattleScreen)
    window.step([])
    while window.top is screen and screen.board.state.order.round <= _ROUNDS:
        if screen.picker.accepts_input:
            screen.controller.play(plan("plain", match.state, 0))
        shown, began, idle = screen.board.state, window.now, not screen.board.playback.busy
        sleep(FRAME_MS / 2000)
        window.step([])
        active = shown.order.active
        if active and shown[active].identity.side != own_side and not shown.result:
            yield _Frame((shown.order.round, active), window.now - began, idle)


def enemy_turns() -> Iterator[Row]:
    with open_app() as app:
        turns = [
            list(frames)
            for skirmish in _SKIRMISHES
            for _turn, frames in groupby(_enemy_frames(app, skirmish), lambda frame: frame.turn)
        ]
    seconds = [sum(frame.ms for frame in turn) / 1000 for turn in turns]
    idle = sum(frame.ms for turn in turns for frame in turn if frame.idle) / 1000
    yield (
        "an enemy's turn against `normal`, close-ups included, median",
        f"{median(seconds):.2f} s (nine in ten under {quantiles(seconds, n=10)[-1]:.1f} s)",
        "1.5 s",
    )
    yield "the share of it with nothing to watch", f"{idle / sum(seconds):.1%}", ""


def _slowest_frames(app: App, skirmish: str) -> Iterator[float]:
    """In processor time, for each End turn: the slowest frame until the next fighter can act."""
    scenario, window = with_ruleset(find_ruleset("heroic"), find_scenario(skirmish)), app.window
    match = Match.of(scenario, {side: Seat() for side in scenario.sides}, seed=1)
    app.routes.start_battle(match)
    screen = window.top
    assert isinstance(screen, BattleScreen)
    gc.freeze()  # as `Window.run` does
    while match.state.order.round <= 3 and not match.state.result:
        command, frames = choose("plain", match.state, 0), list[float]()
        screen.controller.play([command])
        while not frames or not (screen.picker.accepts_input or match.state.result):
            sleep(FRAME_MS / 2000)
            began = thread_time()
            window.step([])
            frames.append(1000 * (thread_time() - began))
        if isinstance(command, End):
            yield max(frames)


def turn_starts() -> Iterator[Row]:
    with open_app() as app:
        app.change_settings(auto_end="never")
        slowest = [ms for skirmish in ("bridge", "ford") for ms in _slowest_frames(app, skirmish)]
    yield (
        "the slowest frame as a turn starts, heroic rules, median",
        f"{median(slowest):.0f} ms (nine in ten under {quantiles(slowest, n=10)[-1]:.0f} ms)",
        "",
    )

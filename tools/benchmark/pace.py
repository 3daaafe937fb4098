"""How long a player waits for the computer, in the real screens and by the window's clock."""

from collections.abc import Iterator
from itertools import groupby
from statistics import median, quantiles
from time import sleep
from typing import NamedTuple

from game.ai.players import plan
from game.files.scenario.reader import find_scenario
from game.play.match.match import Match
from game.play.match.seating import solo_seats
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

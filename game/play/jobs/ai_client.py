"""The window's way to ask the computer player for moves, hints and threats without blocking."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, Literal

from game.ai.advice.hints import Hint, hints
from game.ai.advice.threat_map import SquareThreat, threat_map
from game.ai.evaluation.chances.model import Chances
from game.ai.evaluation.chances.win_chance import win_chances
from game.ai.players import PlannedCommands, plan, rng_seed_for
from game.battle.battle import Battle
from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState
from game.model.grid import Square
from game.play.jobs.pool import WorkerPool

POLL_MS = 25
"""How often a screen polls while it awaits an answer."""

_Kind = Literal["plan", "hints", "threats", "chances"]
_PlanRequest = tuple[str, BattleState]


class AiClient:
    """Ask, then poll each frame. A new request replaces the last one of its kind.

    Polling raises that request's error, which from a worker is `WorkerFailed`; the others go on.
    """

    def __init__(self, executor: Executor | None = None) -> None:
        self._executor = executor or WorkerPool(1, _do_nothing, keep_spare=True)
        self._futures: dict[_Kind, Future[Any]] = {}
        self._request: _PlanRequest | None = None
        self._rest_of_plan: tuple[_PlanRequest, PlannedCommands] | None = None
        """What is left of the last plan, and the request that it answers."""

    def ask(self, player: str, state: BattleState) -> None:
        self._request = player, state
        if self._rest_of_plan and self._rest_of_plan[0] == self._request:
            self._cancel("plan")
            self._futures["plan"] = Future()
            self._futures["plan"].set_result(self._rest_of_plan[1])
        else:
            self._submit("plan", plan, player, state.without_dice(), rng_seed_for(state))

    def poll(self) -> Command | None:
        """The command that was asked for, once, when it is ready."""
        planned: PlannedCommands | None = self._take_result("plan")
        if planned is None or self._request is None:
            return None
        self._rest_of_plan = None
        if planned[1:]:
            player, state = self._request
            battle = Battle(state)
            battle.play(planned[0])
            # A fire or a goal on the way may cut a plan short.
            if (after := battle.state()).order.active == state.order.active:
                self._rest_of_plan = (player, after), planned[1:]
        return planned[0]

    def ask_hints(self, state: BattleState) -> None:
        self._submit("hints", hints, state.without_dice())

    def poll_hints(self) -> tuple[Hint, ...] | None:
        result: tuple[Hint, ...] | None = self._take_result("hints")
        return result

    def ask_threats(self, state: BattleState, side: str) -> None:
        self._submit("threats", threat_map, state.without_dice(), side)

    def poll_threats(self) -> dict[Square, SquareThreat] | None:
        result: dict[Square, SquareThreat] | None = self._take_result("threats")
        return result

    def ask_chances(self, state: BattleState) -> None:
        self._submit("chances", win_chances, state.without_dice())

    def poll_chances(self) -> Chances | None:
        result: Chances | None = self._take_result("chances")
        return result

    def warm_up(self) -> None:
        """Start the worker now, so that the first request does not wait for it."""
        self._executor.submit(_do_nothing)

    def cancel(self) -> None:
        """Drop every request; their answers will never be given, and nothing waits for them."""
        for kind in list(self._futures):
            self._cancel(kind)

    def close(self) -> None:
        self.cancel()
        self._executor.shutdown(wait=False, cancel_futures=True)

    def _cancel(self, kind: _Kind) -> None:
        if future := self._futures.pop(kind, None):
            future.cancel()

    def _submit(self, kind: _Kind, function: Callable[..., object], *arguments: object) -> None:
        self._cancel(kind)
        self._futures[kind] = self._executor.submit(function, *arguments)

    def _take_result(self, kind: _Kind) -> Any:
        future = self._futures.get(kind)
        return self._futures.pop(kind).result() if future and future.done() else None


def _do_nothing() -> None:
    """Unpickling this makes a worker import this module, and so the computer player."""

"""The computer's thinking, kept off the window's process so that it goes on drawing."""

from collections.abc import Callable
from typing import Any

from game.ai.advice.hints import Hint, hints
from game.ai.advice.threat_map import SquareThreat, threat_map
from game.ai.players import PlannedCommands, plan, rng_seed_for
from game.battle.battle import Battle
from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState
from game.model.grid import Square
from game.play.jobs.workers import Worker, WorkerFailed

POLL_MS = 25
"""How often a screen that awaits an answer looks for it."""

Job = tuple[Callable[..., object], tuple[object, ...]]


class AiClient:
    """Ask, then poll each frame. A new question of a kind replaces the last one of that kind.

    Polling raises `WorkerFailed` if that question's thinking went wrong; the others go on.
    """

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._waiting: dict[str, Job] = {}
        self._working_on: str | None = None
        self._answers: dict[str, Any] = {}
        self._asked: tuple[str, BattleState] | None = None
        self._sequel: tuple[tuple[str, BattleState], PlannedCommands] | None = None
        """The rest of the last plan, and the question that it answers."""

    def ask(self, player: str, state: BattleState) -> None:
        self._forget("plan")
        self._asked = player, state
        if self._sequel and self._sequel[0] == self._asked:
            self._answers["plan"] = self._sequel[1]
        else:
            self._submit("plan", (plan, (player, state.without_dice(), rng_seed_for(state))))

    def poll(self) -> Command | None:
        """The command that was asked for, once, when it is ready."""
        planned: PlannedCommands | None = self._collect("plan")
        if planned is None or self._asked is None:
            return None
        self._sequel = None
        if planned[1:]:
            player, state = self._asked
            battle = Battle(state)
            battle.play(planned[0])
            # A fire or a goal on the way may cut a plan short.
            if (after := battle.state()).order.active == state.order.active:
                self._sequel = (player, after), planned[1:]
        return planned[0]

    def ask_hints(self, state: BattleState) -> None:
        self._submit("hints", (hints, (state.without_dice(),)))

    def poll_hints(self) -> tuple[Hint, ...] | None:
        found: tuple[Hint, ...] | None = self._collect("hints")
        return found

    def ask_threats(self, state: BattleState, side: str) -> None:
        self._submit("threats", (threat_map, (state.without_dice(), side)))

    def poll_threats(self) -> dict[Square, SquareThreat] | None:
        found: dict[Square, SquareThreat] | None = self._collect("threats")
        return found

    def warm_up(self) -> None:
        """Start the worker now, so that the first question does not wait for it."""
        self._worker = self._worker or Worker()

    def cancel(self) -> None:
        """Drop every question; their answers will never be given."""
        for kind in ("plan", "hints", "threats"):
            self._forget(kind)

    def close(self) -> None:
        self.cancel()
        self._stop_worker()

    def _stop_worker(self) -> None:
        if self._worker:
            self._worker.stop()
            self._worker = None

    def _forget(self, kind: str) -> None:
        self._waiting.pop(kind, None)
        self._answers.pop(kind, None)
        if self._working_on == kind:
            self._working_on = None

    def _submit(self, kind: str, job: Job) -> None:
        self._forget(kind)
        self._waiting[kind] = job
        self._advance()

    def _collect(self, kind: str) -> Any:
        self._advance()
        answer = self._answers.pop(kind, None)
        if isinstance(answer, WorkerFailed):
            raise answer
        return answer

    def _advance(self) -> None:
        """One job is out at a time, so that sending never blocks on a full pipe."""
        if self._worker and Worker.with_answers([self._worker], 0):
            kind, self._working_on = self._working_on, None
            try:
                answer = self._worker.receive()
            except WorkerFailed as failure:
                answer = failure
                self._stop_worker()
            if kind:
                self._answers[kind] = answer
        if self._waiting and not (self._worker and self._worker.owed):
            self._worker = self._worker or Worker()
            self._working_on = next(iter(self._waiting))
            function, arguments = self._waiting.pop(self._working_on)
            self._worker.send(function, *arguments)


class InProcessAiClient(AiClient):
    """Thinks as soon as it is asked, with no worker: for tests."""

    def warm_up(self) -> None:
        pass

    def _submit(self, kind: str, job: Job) -> None:
        function, arguments = job
        self._answers[kind] = function(*arguments)

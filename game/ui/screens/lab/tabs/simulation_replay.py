"""The wait while one battle of a batch is played again, to be watched."""

from time import monotonic

from game.play.jobs.pool import WorkerPool
from game.play.match.match import Match
from game.play.sim.playout import Matchup, commands_of
from game.text.say import _, in_context
from game.ui.app import App
from game.ui.kit import Button, ProgressBar, Screen, Text, Widget, dialog

_POLL_MS, _SLICE_SECONDS = 30, 0.02


class ReplayLoader(Screen):
    """A worker finds the commands. They are played into a history here, a few in each frame."""

    overlay = True
    first_focus = "watch.cancel"

    def __init__(self, app: App, matchup: Matchup, number: int) -> None:
        self._app, self._matchup, self._number = app, matchup, number
        self._pool = WorkerPool(1)
        self._job = self._pool.submit(commands_of, matchup, number)
        self._match: Match | None = None
        self._share = 0.0

    def leave(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def view(self) -> Widget:
        seed = str(self._matchup.seed_of(self._number))
        return dialog(
            _("Playing battle {n} again…", n=self._number),
            Text(_("It has the same dice as when it was counted (seed {seed}).", seed=seed)),
            ProgressBar(self._share),
            buttons=[
                Button("watch.cancel", in_context("dialog", "Cancel"), self.close, hotkey="escape")
            ],
        )

    def update(self, now_ms: int) -> int | None:
        if not (self._job.done() and self.on_top):
            return now_ms + _POLL_MS
        start, commands = self._job.result()
        match = self._match = self._match or Match(start, self._matchup.seats, self._matchup.info)
        until = monotonic() + _SLICE_SECONDS
        while len(match.history) < len(commands) and monotonic() < until:
            match.play(commands[len(match.history)])
        if len(match.history) == len(commands):
            self.close()
            self._app.routes.show_replay(match)
        else:
            self._share = len(match.history) / len(commands)
            self.refresh()
        return now_ms

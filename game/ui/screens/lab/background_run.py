"""A batch of battles that is played while the window stays live."""

from collections.abc import Sequence

from game.play.jobs.workers import WorkerFailed
from game.play.sim.batch import Batch, cores
from game.play.sim.playout import Matchup
from game.text.say import _, percent
from game.ui.kit import ProgressBar, Row, Screen, Text, Widget, theme

_MAX_JOBS = 16
_POLL_MS, _REFRESH_MS = 25, 250
"""Short battles would leave the workers idle if they were fed only as often as they are shown."""


class BackgroundRun:
    def __init__(self) -> None:
        self.batch: Batch | None = None
        self._poll_at = self._refresh_at = 0
        self._has_news = False

    def start(self, matchups: Sequence[Matchup], count: int) -> Batch:
        self.stop()
        self.batch = Batch(matchups, count, min(cores(), _MAX_JOBS))
        return self.batch

    def stop(self) -> None:
        if self.batch:
            self.batch.cancel()

    def update(self, screen: Screen, now_ms: int) -> int | None:
        if self.batch is None or self.batch.done:
            return None
        if now_ms >= self._poll_at:
            self._poll_at = now_ms + _POLL_MS
            try:
                self._has_news |= bool(self.batch.poll())
            except WorkerFailed as failure:
                # Raised from here, it would close the lab and lose the position.
                if not screen.window.on_error:
                    raise
                screen.window.on_error(failure)
        if self.batch.done or (self._has_news and now_ms >= self._refresh_at):
            self._has_news, self._refresh_at = False, now_ms + _REFRESH_MS
            screen.refresh()
        return self._poll_at

    def progress(self) -> str | None:
        batch = self.batch
        return percent(batch.played / batch.count) if batch and not batch.done else None


def progress_row(id: str, batch: Batch) -> Widget:
    played = _("{played} of {count}", played=batch.played, count=batch.count)
    bar = ProgressBar(batch.played / batch.count, grow=1)
    return Row(bar, Text(played, style=theme.SMALL, id=id))

"""The pause between a battle's last blow and its result."""

from game.play.match.match import Match
from game.ui.board.animation.playback import Playback
from game.ui.kit import Callback, Screen, sound
from game.ui.screens.battle.result import is_defeat

_RESULT_DELAY_MS = 900
"""How long the last blow stays in view before the result."""


class ResultDelay:
    def __init__(self, match: Match, playback: Playback, finish: Callback) -> None:
        self._match, self._playback, self._finish = match, playback, finish
        self.reset()

    def reset(self) -> None:
        """A game master can undo the end."""
        self._finish_at: int | None = None
        self.finished = False

    def update(self, screen: Screen, now_ms: int) -> int | None:
        if self.finished or self._playback.busy or not screen.on_top:
            return None
        if self._finish_at is None:
            self._finish_at = now_ms + (
                0 if self._playback.animation == "off" else _RESULT_DELAY_MS
            )
            self._play_sound()
            screen.refresh()
        if now_ms < self._finish_at:
            return self._finish_at
        self.finished = True
        self._finish()
        screen.window.guard_double_click()
        return None

    def _play_sound(self) -> None:
        if result := self._match.state.result:
            sound.play("victory" if result.winner and not is_defeat(self._match) else "defeat")

"""The ground with its lasting marks, kept as a picture until one of them changes."""

from collections.abc import Sequence

from pygame import Surface

from game.ui.board.backdrop import Backdrop
from game.ui.board.marks import Mark
from game.ui.board.pen import Pen

_IDLE_AFTER_MS = 4000
"""Water and fire come to rest in a window that is left alone, so that it can sleep."""
_LONGEST_DELAY_MS = 330
_FEW_MARKS = 4
"""Under more they stand still, as every ripple would have all the marks drawn again."""


class Underlay:
    def __init__(self, backdrop: Backdrop) -> None:
        self._backdrop = backdrop
        self._picture: Surface | None = None
        self._shows: object = None
        self._time = 0
        self._due: int | None = None
        self._stirred_at = 0

    def update(self, now_ms: int, stirred: bool) -> tuple[bool, int | None]:
        """Whether the ground has moved on, and when it next will.

        A frame that is `stirred` has other work to do, so the ground waits for the next.
        """
        if stirred:
            self._stirred_at = now_ms
        due = self._due
        if due is None or now_ms > self._stirred_at + _IDLE_AFTER_MS:
            return False, None
        if now_ms < due or (stirred and now_ms < due + _LONGEST_DELAY_MS):
            return False, max(now_ms, due)
        self._time = now_ms
        return True, now_ms

    def draw(self, pen: Pen, marks: Sequence[Mark]) -> None:
        surface, camera, area = pen.surface, pen.camera, pen.surface.get_clip()
        shows = camera.origin, camera.size, area, self._backdrop.grid, self._time, marks
        if self._picture and shows == self._shows:
            surface.blit(self._picture, area)
            return
        self._backdrop.draw(surface, camera, self._time)
        for mark in marks:
            mark.draw(pen)
        if not self._picture or self._picture.size != area.size:
            self._picture = Surface(area.size, 0, surface)
        self._picture.blit(surface, (0, 0), area)
        self._shows = shows
        self._due = self._backdrop.next_change(self._time) if len(marks) <= _FEW_MARKS else None

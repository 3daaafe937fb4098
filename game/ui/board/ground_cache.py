"""The ground and its static marks, cached as one image until either changes."""

from collections.abc import Sequence

from pygame import Surface

from game.ui.board.drawing.backdrop import Backdrop
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.marks.marks import Mark

_IDLE_AFTER_MS = 4000
"""Water and fire stop moving in an idle window, so that it can sleep."""
_MAX_DELAY_MS = 330
_MAX_MARKS_ANIMATED = 5
"""With more marks the ground is not animated: each of its frames would redraw them all."""


class GroundCache:
    def __init__(self, backdrop: Backdrop) -> None:
        self._backdrop = backdrop
        self._image: Surface | None = None
        self._key: object = None
        self._time = 0
        self._due: int | None = None
        self._busy_at = 0

    def update(self, now_ms: int, busy: bool) -> tuple[bool, int | None]:
        """Whether the ground's animation has advanced, and when it next will.

        A `busy` frame has other work to do, so the ground waits for the next.
        """
        if busy:
            self._busy_at = now_ms
        due = self._due
        if due is None or now_ms > self._busy_at + _IDLE_AFTER_MS:
            return False, None
        if now_ms < due or (busy and now_ms < due + _MAX_DELAY_MS):
            return False, max(now_ms, due)
        self._time, self._due = now_ms, self._backdrop.next_change(now_ms)
        return True, self._due

    def draw(self, painter: BoardPainter, marks: Sequence[Mark]) -> None:
        surface, camera, area = painter.surface, painter.camera, painter.surface.get_clip()
        key = camera.origin, camera.size, area, self._backdrop.grid, self._time, marks
        if self._image and key == self._key:
            surface.blit(self._image, area)
            return
        self._backdrop.draw(surface, camera, self._time)
        for mark in marks:
            mark.draw(painter)
        if not self._image or self._image.size != area.size:
            self._image = Surface(area.size, 0, surface)
        self._image.blit(surface, (0, 0), area)
        self._key = key
        self._due = (
            self._backdrop.next_change(self._time) if len(marks) <= _MAX_MARKS_ANIMATED else None
        )

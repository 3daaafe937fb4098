"""The texts that float over fighters, each of which goes where its fighter goes."""

from collections.abc import Mapping
from typing import NamedTuple

from pygame import Rect, Surface

from game.battle.state.snapshot import BattleState
from game.text.say import number
from game.ui.board.animation.animation import FloatingText
from game.ui.board.drawing.camera import Spot
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.pose import Pose, chest
from game.ui.board.drawing.shapes import faded, outlined_text, tag

_FLOAT_MS = 1100
_MAX_LINES = 2
"""More would hide a figure."""


class _Afloat(NamedTuple):
    text: FloatingText
    spot: Spot
    started_at: int


class FloatingTexts:
    def __init__(self) -> None:
        self._afloat: list[_Afloat] = []

    def __bool__(self) -> bool:
        return bool(self._afloat)

    def add(self, text: FloatingText, state: BattleState, now_ms: int) -> None:
        if not state[text.fighter].position:
            return
        own = [each for each in self._afloat if each.text.fighter == text.fighter]
        if like := next((each for each in own if each.text.amount * text.amount > 0), None):
            amount = like.text.amount + text.amount
            text = text._replace(text=number(amount, "+"), amount=amount)
        if like or len(own) == _MAX_LINES:
            self._afloat.remove(like or own[0])
        self._afloat.append(_Afloat(text, chest(state[text.fighter]), now_ms))

    def expire(self, now_ms: int) -> None:
        self._afloat = [each for each in self._afloat if now_ms < each.started_at + _FLOAT_MS]

    def draw(
        self,
        painter: BoardPainter,
        state: BattleState,
        poses: Mapping[str, Pose],
        now_ms: int,
        still: bool,
    ) -> None:
        """Over its fighter's head; or at its feet, where it might be taken for a neighbour's."""
        placed = {each.id: each for each in state.fighters if each.position} if self else {}
        view, pixels = painter.camera.rect, max(painter.size * 0.19, 13 * painter.scale)
        taken: list[Rect] = []
        for text, last_seen, started_at in reversed(self._afloat):
            fighter, progress = placed.get(text.fighter), (now_ms - started_at) / _FLOAT_MS
            x, y = (poses.get(fighter.id, Pose()).spot or chest(fighter)) if fighter else last_seen
            image, rise = _image_of(text, pixels), 0 if still else 0.1 * (1 - (1 - progress) ** 3)
            overhead = painter.camera.at((x, y - 0.85))
            free = view.collidepoint(overhead) and not any(
                each.collidepoint(overhead) for each in painter.figures
            )
            bottom = y - 0.34 if free else y + 0.5
            rect = image.get_rect(midbottom=painter.camera.at((x, bottom - rise)))
            while (other := rect.collidelist(taken)) >= 0:
                rect.bottom = taken[other].top
            taken.append(rect)
            if view.colliderect(rect):
                painter.surface.blit(faded(image, (1 - progress) * 4), rect.clamp(view))


def _image_of(text: FloatingText, pixels: float) -> Surface:
    if text.amount:
        image = outlined_text(text.text, text.color, round(pixels * 1.9))
        return image.subsurface(image.get_bounding_rect())
    return tag(text.text, text.icon, text.color, round(pixels))

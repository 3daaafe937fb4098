"""A drawn piece of the board, whose animated squares are repainted alone."""

from collections import defaultdict
from collections.abc import Hashable, MutableMapping

from pygame import Rect, Surface

from game.ui.art.map_picture.scaled_map import PlacedSprite, paint
from game.ui.art.map_picture.sheets import transparent_surface

_SMALLEST_ANIMATED = 8
"""Squares of fewer pixels stand still."""

SpriteStack = tuple[PlacedSprite, ...]
"""All that is drawn in one square."""


class Chunk:
    def __init__(self, size: tuple[int, int], sprites: list[PlacedSprite], square_px: int) -> None:
        self.surface = paint(transparent_surface(size), sprites, 0)
        self._square = (square_px, square_px)
        self._squares = _moving_squares(size, sprites, square_px)
        self._moving = {
            sprite: 0 for stack in self._squares for sprite, *_ in stack if sprite.animated
        }

    def get_size(self) -> tuple[int, int]:
        return self.surface.get_size()

    def next_change(self, now_ms: int) -> int | None:
        return min((sprite.next_change(now_ms) for sprite in self._moving), default=None)

    def moving_areas(self) -> list[Rect]:
        return [Rect(place, self._square) for places in self._squares.values() for place in places]

    def advance(self, now_ms: int, patches: MutableMapping[Hashable, Surface]) -> None:
        """Squares that look alike, anywhere on the map, share their patch of each frame."""
        before = self._moving
        self._moving = {sprite: sprite.frame_at(now_ms) for sprite in before}
        if self._moving == before:
            return
        for stack, places in self._squares.items():
            frames = tuple([self._moving.get(sprite) for sprite, _, _ in stack])
            if frames != tuple([before.get(sprite) for sprite, _, _ in stack]):
                if (patch := patches.get((stack, frames))) is None:
                    patch = patches[stack, frames] = self._patch(stack, now_ms)
                self.surface.fblits([(patch, place) for place in places])

    def _patch(self, stack: SpriteStack, now_ms: int) -> Surface:
        patch = paint(transparent_surface(self._square), stack, now_ms)
        patch.set_alpha(None)  # it replaces what is there, transparency and all
        return patch


def _moving_squares(
    size: tuple[int, int], sprites: list[PlacedSprite], side: int
) -> dict[SpriteStack, list[tuple[int, int]]]:
    if side < _SMALLEST_ANIMATED or not any(sprite.animated for sprite, _, _ in sprites):
        return {}
    rects = [Rect((x, y), sprite.rect.size) for sprite, x, y in sprites]
    moving = [rect for rect, (sprite, _, _) in zip(rects, sprites, strict=True) if sprite.animated]
    squares = defaultdict(list)
    for top in range(0, size[1], side):
        for left in range(0, size[0], side):
            square = Rect(left, top, side, side)
            if square.collidelist(moving) >= 0:
                under = (sprites[index] for index in square.collidelistall(rects))
                stack = tuple((sprite, x - left, y - top) for sprite, x, y in under)
                squares[stack].append((left, top))
    return dict(squares)

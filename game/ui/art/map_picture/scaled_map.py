"""A map at one zoom, and culling: which sprites fall in a rectangle, in the order of drawing."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby

from pygame import Rect, Surface

from game.files.maps.values import MapLayer, MapPicture
from game.ui.art.map_picture.scaled_sprite import RenderContext, ScaledSprite

PlacedSprite = tuple[ScaledSprite, int, int]
"""A sprite, and where its top left falls from that of the view."""

_SMALLEST_REPEATED = 64
_MAX_COPIES = 256


class ScaledMap:
    def __init__(self, picture: MapPicture, context: RenderContext) -> None:
        self._layers = [
            _TileLayer(picture, layer, context)
            if layer.cells
            else (_RepeatedLayer if any(layer.repeat) else _SpriteLayer)(layer, context)
            for layer in picture.layers
        ]

    def within(self, view: Rect) -> list[PlacedSprite]:
        return [placed for layer in self._layers for placed in layer.within(view)]


def paint(target: Surface, sprites: Iterable[PlacedSprite], now_ms: int) -> Surface:
    for sprite, run in groupby(sprites, lambda placed: placed[0]):
        sprite.draw(target, [(x, y) for _, x, y in run], sprite.frame_at(now_ms))
    return target


class _TileLayer:
    def __init__(self, picture: MapPicture, layer: MapLayer, context: RenderContext) -> None:
        self._picture = picture
        self._cells = layer.cells
        self._step = [round(s * z) for s, z in zip(picture.tile_size, context.zoom, strict=True)]
        sprites = (
            (index, ScaledSprite(context, picture.tiles[index], layer))
            for index in layer.tiles_used
            if context.sheets.can_draw(picture.tiles[index])
        )
        self._sprites = {index: sprite for index, sprite in sprites if sprite.rect}
        rects = [sprite.rect for sprite in self._sprites.values()] or [Rect()]
        self._reach = rects[0].unionall(rects)
        self._overlapping = self._reach.width > self._step[0] or self._reach.height > self._step[1]

    def within(self, view: Rect) -> list[PlacedSprite]:
        (across, down), reach, picture = self._step, self._reach, self._picture
        xs = _span(view.left - reach.right, view.right - reach.left, across, picture.squares[0])
        ys = _span(view.top - reach.bottom, view.bottom - reach.top, down, picture.squares[1])
        columns = [(x, x * across - view.left) for x in (xs[::-1] if picture.leftwards else xs)]
        placed = []
        for y in ys[::-1] if picture.upwards else ys:
            row, top = self._cells[y], y * down - view.top
            placed += [
                (sprite, left + sprite.rect.x, top + sprite.rect.y)
                for x, left in columns
                if (sprite := self._sprites.get(row[x]))
            ]
        if not self._overlapping:
            placed.sort(key=lambda each: id(each[0]))  # like tiles are drawn in one call
        return placed


def _span(after: int, before: int, step: int, count: int) -> range:
    """The cells whose edge lies strictly between two lines."""
    return range(max(after // step + 1, 0), min(-(-before // step), count))


class _SpriteLayer:
    def __init__(self, layer: MapLayer, context: RenderContext) -> None:
        drawable = filter(context.sheets.can_draw, layer.sprites)
        self._sprites = [ScaledSprite(context, sprite, layer) for sprite in drawable]
        self._rects = [sprite.rect for sprite in self._sprites]

    def within(self, view: Rect) -> Iterator[PlacedSprite]:
        for sprite in (self._sprites[index] for index in view.collidelistall(self._rects)):
            yield sprite, sprite.rect.x - view.x, sprite.rect.y - view.y


class _RepeatedLayer:
    """An image layer that repeats."""

    def __init__(self, layer: MapLayer, context: RenderContext) -> None:
        (sprite,) = layer.sprites
        self._repeat = layer.repeat
        sides = [side * zoom for side, zoom in zip(sprite.size, context.zoom, strict=True)]
        across, down = (
            min(math.ceil(_SMALLEST_REPEATED / side), math.ceil(_MAX_COPIES / own)) if on else 1
            for side, own, on in zip(sides, sprite.size, layer.repeat, strict=True)
        )
        scaled = ScaledSprite(context, sprite, layer, (across, down))
        self._sprite = scaled if context.sheets.can_draw(sprite) and scaled.rect else None

    def within(self, view: Rect) -> list[PlacedSprite]:
        if not (sprite := self._sprite):
            return []
        rect = sprite.rect.move(-view.x, -view.y)
        xs = range(rect.x % -rect.w, view.w, rect.w) if self._repeat[0] else [rect.x]
        ys = range(rect.y % -rect.h, view.h, rect.h) if self._repeat[1] else [rect.y]
        return [(sprite, x, y) for y in ys for x in xs]

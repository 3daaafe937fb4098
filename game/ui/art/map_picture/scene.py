"""A picture at one zoom: which stamps fall in a rectangle of it, in the order of drawing."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby

from pygame import Rect, Surface

from game.files.maps.tiled.values import Layer, Picture
from game.ui.art.map_picture.stamp import Stamp, Studio

Placed = tuple[Stamp, int, int]
"""A stamp, and where its top left falls from that of the view."""

_SMALLEST_REPEATED = 64
_MOST_COPIES = 256


class Scene:
    def __init__(self, picture: Picture, studio: Studio) -> None:
        self._layers = [
            _Tiles(picture, layer, studio)
            if layer.cells
            else (_Repeated if any(layer.repeat) else _Sprites)(layer, studio)
            for layer in picture.layers
        ]

    def within(self, view: Rect) -> list[Placed]:
        return [placed for layer in self._layers for placed in layer.within(view)]


def paint(target: Surface, stamps: Iterable[Placed], now_ms: int) -> Surface:
    for stamp, run in groupby(stamps, lambda placed: placed[0]):
        stamp.draw(target, [(x, y) for _, x, y in run], stamp.frame_at(now_ms))
    return target


class _Tiles:
    def __init__(self, picture: Picture, layer: Layer, studio: Studio) -> None:
        self._picture = picture
        self._cells = layer.cells
        self._step = [round(s * z) for s, z in zip(picture.tile_size, studio.zoom, strict=True)]
        stamps = (
            (index, Stamp(studio, picture.tiles[index], layer))
            for index in layer.tiles_used
            if studio.sheets.can_draw(picture.tiles[index])
        )
        self._stamps = {index: stamp for index, stamp in stamps if stamp.rect}
        rects = [stamp.rect for stamp in self._stamps.values()] or [Rect()]
        self._reach = rects[0].unionall(rects)
        self._overlapping = self._reach.width > self._step[0] or self._reach.height > self._step[1]

    def within(self, view: Rect) -> list[Placed]:
        (across, down), reach, picture = self._step, self._reach, self._picture
        xs = _span(view.left - reach.right, view.right - reach.left, across, picture.squares[0])
        ys = _span(view.top - reach.bottom, view.bottom - reach.top, down, picture.squares[1])
        columns = [(x, x * across - view.left) for x in (xs[::-1] if picture.leftwards else xs)]
        placed = []
        for y in ys[::-1] if picture.upwards else ys:
            row, top = self._cells[y], y * down - view.top
            placed += [
                (stamp, left + stamp.rect.x, top + stamp.rect.y)
                for x, left in columns
                if (stamp := self._stamps.get(row[x]))
            ]
        if not self._overlapping:
            placed.sort(key=lambda each: id(each[0]))  # like tiles are drawn in one call
        return placed


def _span(after: int, before: int, step: int, count: int) -> range:
    """The cells whose edge lies strictly between two lines."""
    return range(max(after // step + 1, 0), min(-(-before // step), count))


class _Sprites:
    def __init__(self, layer: Layer, studio: Studio) -> None:
        drawable = filter(studio.sheets.can_draw, layer.sprites)
        self._stamps = [Stamp(studio, sprite, layer) for sprite in drawable]
        self._rects = [stamp.rect for stamp in self._stamps]

    def within(self, view: Rect) -> Iterator[Placed]:
        for stamp in (self._stamps[index] for index in view.collidelistall(self._rects)):
            yield stamp, stamp.rect.x - view.x, stamp.rect.y - view.y


class _Repeated:
    """An image layer that repeats."""

    def __init__(self, layer: Layer, studio: Studio) -> None:
        (sprite,) = layer.sprites
        self._repeat = layer.repeat
        sides = [side * zoom for side, zoom in zip(sprite.size, studio.zoom, strict=True)]
        across, down = (
            min(math.ceil(_SMALLEST_REPEATED / side), math.ceil(_MOST_COPIES / own)) if on else 1
            for side, own, on in zip(sides, sprite.size, layer.repeat, strict=True)
        )
        stamp = Stamp(studio, sprite, layer, (across, down))
        self._stamp = stamp if studio.sheets.can_draw(sprite) and stamp.rect else None

    def within(self, view: Rect) -> list[Placed]:
        if not (stamp := self._stamp):
            return []
        rect = stamp.rect.move(-view.x, -view.y)
        xs = range(rect.x % -rect.w, view.w, rect.w) if self._repeat[0] else [rect.x]
        ys = range(rect.y % -rect.h, view.h, rect.h) if self._repeat[1] else [rect.y]
        return [(stamp, x, y) for y in ys for x in xs]

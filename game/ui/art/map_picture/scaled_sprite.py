"""One sprite in one layer's tint at one zoom, ready to be drawn many times."""

from bisect import bisect_right
from collections.abc import Hashable, MutableMapping
from itertools import accumulate

from msgspec import Struct
from pygame import (
    BLEND_PREMULTIPLIED,
    BLEND_RGB_MIN,
    BLEND_RGB_MULT,
    BLEND_RGBA_ADD,
    BLEND_RGBA_MAX,
    Rect,
    Surface,
)

from game.files.maps.values import MapLayer, MapPoint, Sprite
from game.ui.art.map_picture.resample import (
    Transform,
    nearest_sampled,
    on_white,
    resampled,
    resampled_part,
    tinted,
)
from game.ui.art.map_picture.sheets import SpriteSheets, transparent_surface

_MAX_CACHED_SIDE = 1024
"""The side of the largest sprite that is stretched whole. Larger ones are drawn in parts."""
_FARTHEST = 2**29  # a Rect holds 32 bits

_BLENDS = {
    "add": BLEND_RGBA_ADD,
    "lighten": BLEND_RGBA_MAX,
    "multiply": BLEND_RGB_MULT,
    "darken": BLEND_RGB_MIN,
}
_DARKENING = (BLEND_RGB_MULT, BLEND_RGB_MIN)


class RenderContext(Struct, frozen=True):
    """What the sprites of one zoom share."""

    sheets: SpriteSheets
    surfaces: MutableMapping[Hashable, Surface]
    zoom: MapPoint
    crisp: bool
    exact: bool = False
    """Pixel for pixel as Tiled, with no smoothing."""
    smooth: bool = False
    """Whether even a large image is enlarged with no trace of its pixels."""


class ScaledSprite:
    def __init__(
        self,
        context: RenderContext,
        sprite: Sprite,
        layer: MapLayer,
        copies: tuple[int, int] = (1, 1),
    ) -> None:
        """`copies` puts that many side by side, across and down, as one image."""
        self._context = context
        self._sprite = sprite
        offset, self._tint = layer.offset, layer.tint
        self._blend = _BLENDS.get(layer.mode, BLEND_PREMULTIPLIED)
        self._copies = copies
        (x, y), (width, height) = sprite.centre, sprite.size
        size = width * copies[0], height * copies[1]
        centre = x + offset[0] + (size[0] - width) / 2, y + offset[1] + (size[1] - height) / 2
        self._transform = Transform(centre, size, sprite.rotation, context.zoom)
        left, top, right, bottom = (
            min(max(e, -_FARTHEST), _FARTHEST) for e in self._transform.bounds()
        )
        self.rect = Rect(left, top, right - left, bottom - top)
        self._frame_ends = list(accumulate(frame.duration_ms for frame in sprite.frames))
        self.animated = sprite.animated
        # Sprites that differ only in their place share their cached surfaces.
        place = centre if context.exact else self.rect.size
        self._cache_key = _CacheKey(
            (sprite.frames, sprite.flips, sprite.rotation, size, place, layer.tint, self._blend)
        )

    def frame_at(self, now_ms: int) -> int:
        return bisect_right(self._frame_ends, now_ms % self._frame_ends[-1]) if self.animated else 0

    def next_change(self, now_ms: int) -> int:
        return now_ms - now_ms % self._frame_ends[-1] + self._frame_ends[self.frame_at(now_ms)]

    def draw(self, target: Surface, places: list[tuple[int, int]], frame: int) -> None:
        """Each place is where the top left of `rect` falls."""
        if max(self.rect.size) <= _MAX_CACHED_SIDE:
            surfaces, key = self._context.surfaces, (self._cache_key, frame)
            if (whole := surfaces.get(key)) is None:
                whole = surfaces[key] = self._render(frame, self.rect)
            target.fblits([(whole, place) for place in places], self._blend)
            return
        for x, y in places:
            if seen := Rect((x, y), self.rect.size).clip(target.get_rect()):
                part = self._render(frame, seen.move(self.rect.x - x, self.rect.y - y))
                target.blit(part, seen, special_flags=self._blend)

    def _render(self, frame: int, view: Rect) -> Surface:
        context, transform = self._context, self._transform
        source = self._source(frame)
        if not transform.rotation and source.get_size() == self.rect.size:
            drawing = source.subsurface(view.move(-self.rect.x, -self.rect.y)).copy()
        elif context.exact:
            drawing = nearest_sampled(source, transform, view, self._sprite.flips)
        elif view == self.rect:
            drawing = resampled(source, transform, view.size, context.crisp)
        else:
            drawing = resampled_part(source, transform, view, context.smooth)
        drawing = tinted(drawing, self._tint)
        return on_white(drawing) if self._blend in _DARKENING else drawing

    def _source(self, frame: int) -> Surface:
        sprite, (across, down) = self._sprite, self._context.zoom
        size = sprite.size[0] * across, sprite.size[1] * down
        one = self._context.sheets.cut_out(sprite.frames[frame], sprite.flips, size)
        if self._copies == (1, 1):
            return one
        surfaces = self._context.surfaces
        if (many := surfaces.get(self._cache_key)) is None:
            many = surfaces[self._cache_key] = _side_by_side(one, *self._copies)
        return many


class _CacheKey(Struct, frozen=True, cache_hash=True):
    """A key that is hashed once."""

    parts: tuple[object, ...]


def _side_by_side(one: Surface, across: int, down: int) -> Surface:
    width, height = one.get_size()
    many = transparent_surface((width * across, height * down))
    places = ((x * width, y * height) for x in range(across) for y in range(down))
    many.fblits(((one, place) for place in places), BLEND_PREMULTIPLIED)
    return many

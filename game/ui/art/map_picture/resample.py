"""Stretching, turning and tinting surfaces whose alpha is premultiplied."""

import math
from array import array

import pygame
from msgspec import Struct
from PIL import Image
from pygame import FRect, Rect, Surface

from game.files.maps.values import NO_FLIPS, WHITE, Colour, Flips, MapPoint
from game.ui.art.map_picture.sheets import transparent_surface

_LARGEST_SMOOTH_ZOOM = 16
_NUDGE = 1e-6  # settles a sample that falls exactly between two pixels


class Transform(Struct, frozen=True):
    """Where an image goes: stretched to `size`, turned about its centre, and then zoomed."""

    centre: MapPoint
    size: MapPoint
    rotation: float
    zoom: MapPoint

    @property
    def turn(self) -> MapPoint:
        """The cosine and sine."""
        angle = math.radians(self.rotation)
        return round(math.cos(angle), 12), round(math.sin(angle), 12)

    def bounds(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom on the screen: the pixels whose centres may be covered."""
        (width, height), (cos, sin) = self.size, map(abs, self.turn)
        across, down = (width * cos + height * sin) / 2, (width * sin + height * cos) / 2
        (x, y), (zx, zy) = self.centre, self.zoom
        edges = ((x - across) * zx, (y - down) * zy, (x + across) * zx, (y + down) * zy)
        left, top, right, bottom = (math.floor(edge + 0.5 + _NUDGE) for edge in edges)
        return left, top, right, bottom


def tinted(surface: Surface, tint: Colour) -> Surface:
    """As in Tiled, a colour multiplies the image as it would look on white."""
    *colour, alpha = tint
    if tuple(colour) != WHITE[:3]:
        shape = _blended(_filled(surface, (255, 255, 255, 0)), surface, pygame.BLEND_RGBA_MAX)
        surface = _blended(
            _blended(_filled(surface, (*colour, 255)), on_white(surface)), shape.premul_alpha()
        )
    return surface if alpha == 255 else _blended(_filled(surface, (alpha,) * 4), surface)


def on_white(surface: Surface) -> Surface:
    return _blended(_filled(surface, WHITE), surface, pygame.BLEND_PREMULTIPLIED)


def _filled(like: Surface, colour: tuple[int, ...]) -> Surface:
    result = transparent_surface(like.get_size())
    result.fill(colour)
    return result


def _blended(target: Surface, other: Surface, blend: int = pygame.BLEND_RGBA_MULT) -> Surface:
    target.blit(other, (0, 0), special_flags=blend)
    return target


def stretched(source: Surface, size: tuple[int, int], crisp: bool) -> Surface:
    """If `crisp`, enlarged pixels stay square, and only their edges blend."""
    width, height = source.get_size()
    if crisp and (size[0] > width or size[1] > height):
        whole = width * math.ceil(size[0] / width), height * math.ceil(size[1] / height)
        source = pygame.transform.scale(source, whole)
        width, height = whole
    if (width, height) == size:
        return source
    result = pygame.transform.smoothscale(source, size)
    if size[0] < width or size[1] < height:
        # Shrinking loses about 1% of every channel, and what was opaque would not be.
        _blended(result, tinted(result, (255, 255, 255, 3)), pygame.BLEND_RGBA_ADD)
    return result


def resampled(source: Surface, transform: Transform, size: tuple[int, int], crisp: bool) -> Surface:
    """All of the image, smoothly. `size` is that of the transform's bounds."""
    if transform.rotation % 90 == 0:
        return stretched(pygame.transform.rotate(source, -transform.rotation), size, crisp)
    # Turned at twice the size and then shrunk, for smooth edges.
    width, height = (max(round(2 * side * min(transform.zoom)), 1) for side in transform.size)
    turned = pygame.transform.rotate(stretched(source, (width, height), crisp), -transform.rotation)
    return stretched(turned, size, crisp=False)


def resampled_part(source: Surface, transform: Transform, view: Rect, smooth: bool) -> Surface:
    """The part in `view` of an image that is too large to stretch whole."""
    left, top, right, bottom = transform.bounds()
    across, down = (right - left) / source.get_width(), (bottom - top) / source.get_height()
    if smooth and not transform.rotation:
        x, y = (view.left - left) / across, (view.top - top) / down
        return smooth_part(source, FRect(x, y, view.w / across, view.h / down), view.size)
    if transform.rotation or max(across, down) > _LARGEST_SMOOTH_ZOOM:
        return nearest_sampled(source, transform, view)
    x0, y0 = math.floor((view.left - left) / across), math.floor((view.top - top) / down)
    x1, y1 = math.ceil((view.right - left) / across), math.ceil((view.bottom - top) / down)
    area = Rect(x0, y0, x1 - x0, y1 - y0).clip(source.get_rect())
    x0, x1 = (left + round(x * across) for x in (area.left, area.right))
    y0, y1 = (top + round(y * down) for y in (area.top, area.bottom))
    part = stretched(source.subsurface(area), (max(x1 - x0, 1), max(y1 - y0, 1)), crisp=True)
    result = transparent_surface(view.size)
    result.blit(part, (x0 - view.left, y0 - view.top), special_flags=pygame.BLEND_PREMULTIPLIED)
    return result


def smooth_part(source: Surface, area: FRect, size: tuple[int, int]) -> Surface:
    """An area need not be whole pixels, so neighbouring parts join with no seam."""
    margin = 2 * math.ceil(area.w / size[0]) + 2
    read = Rect(area).inflate(2 * margin, 2 * margin).clip(source.get_rect())
    part = Image.frombytes("RGBa", read.size, pygame.image.tobytes(source.subsurface(read), "RGBA"))
    box = area.move(-read.x, -read.y)
    within = max(box.left, 0), max(box.top, 0), min(box.right, read.w), min(box.bottom, read.h)
    pixels = part.resize(size, Image.Resampling.BILINEAR, within).tobytes()
    result, piece = transparent_surface(size), pygame.image.frombuffer(pixels, size, "RGBA")
    piece.set_alpha(None)
    result.blit(piece, (0, 0))
    return result


def nearest_sampled(
    source: Surface, transform: Transform, view: Rect, flips: Flips = NO_FLIPS
) -> Surface:
    """The part in `view`, each pixel taken from the one under its centre, as Tiled does it."""
    (cos, sin), (zx, zy) = transform.turn, transform.zoom
    width, height = source.get_size()
    across, down = width / transform.size[0], height / transform.size[1]
    xs = [(x + 0.5) / zx - transform.centre[0] for x in range(view.left, view.right)]
    ys = [(y + 0.5) / zy - transform.centre[1] for y in range(view.top, view.bottom)]
    columns = [(x * cos * across + width / 2, -x * sin * down + height / 2) for x in xs]
    # A tie goes to the earlier pixel of the image as it was before it was flipped.
    nudge_u, nudge_v = (_NUDGE if flip else -_NUDGE for flip in (flips.across, flips.down))
    rows = [(y * sin * across + nudge_u, y * cos * down + nudge_v) for y in ys]
    sheet = source.get_abs_parent()
    stride = sheet.get_pitch() // 4
    first = source.get_abs_offset()[1] * stride + source.get_abs_offset()[0]
    pixels = array("I")
    with memoryview(sheet.get_buffer()) as raw, raw.cast("I") as known:  # type: ignore[arg-type]
        for row_u, row_v in rows:
            pixels.extend(
                [
                    known[first + int(v) * stride + int(u)]
                    if 0 <= (u := column_u + row_u) < width
                    and 0 <= (v := column_v + row_v) < height
                    else 0
                    for column_u, column_v in columns
                ]
            )
    result = transparent_surface(view.size)
    result.get_buffer().write(pixels.tobytes())
    return result

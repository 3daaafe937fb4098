"""Shapes as SVG text, and their pictures."""

import io
import math
from collections.abc import Iterable
from random import Random

import pygame
from pygame import Color, Surface

from game.model.edges import Point
from game.ui.art.tiles import NE, NW, SE, SW, TILE_PX, E, N, S, W

SHADOW = "#141026"
_BEYOND = 90


def mix(first: str, second: str, share: float) -> str:
    return Color(first).lerp(second, share).hex[:7]


def lit(colour: str, amount: float) -> str:
    """Warm in the light (above 0), cool in the shade (below)."""
    return mix(colour, "#fff6d8" if amount > 0 else SHADOW, abs(amount))


def _joined(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)


def polygon(points: Iterable[Point], colour: str, opacity: float = 1) -> str:
    return f'<polygon points="{_joined(points)}" fill="{colour}" opacity="{opacity}"/>'


def stroke(path: str, colour: str, width: float, opacity: float = 1) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"'
        f' opacity="{opacity}" stroke-linecap="round" stroke-linejoin="round"/>'
    )


def line(points: Iterable[Point], colour: str, width: float, opacity: float = 1) -> str:
    return stroke(f"M{_joined(points)}", colour, width, opacity)


def shape(path: str, colour: str, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="{colour}" opacity="{opacity}"/>'


def oval(x: float, y: float, across: float, down: float, colour: str, opacity: float = 1) -> str:
    paint = f'fill="{colour}" opacity="{opacity}"'
    return f'<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}" {paint}/>'


def box(
    x: float, y: float, w: float, h: float, colour: str, opacity: float = 1, radius: float = 0
) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{radius}" fill="{colour}"'
        f' opacity="{opacity}"/>'
    )


def glow(x: float, y: float, across: float, down: float, colour: str, opacity: float) -> str:
    """An oval that fades outwards."""
    name = f"{colour[1:]}-{opacity}"
    stops = "".join(
        f'<stop offset="{offset}" stop-color="{colour}" stop-opacity="{min(1, opacity * share)}"/>'
        for offset, share in ((0, 1), (0.4, 0.72), (0.75, 0.24), (1, 0))
    )
    return (
        f'<radialGradient id="{name}" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="50">{stops}'
        f'</radialGradient><circle r="50" fill="url(#{name})"'
        f' transform="translate({x} {y}) scale({across / 50} {down / 50})"/>'
    )


def transformed(drawing: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x} {y}) scale({scale}) rotate({turn})">{drawing}</g>'


def blob(
    rng: Random, x: float, y: float, across: float, down: float, corners: int = 7
) -> list[Point]:
    start = rng.uniform(0, math.tau)
    reaches = ((start + math.tau * n / corners, rng.uniform(0.8, 1.1)) for n in range(corners))
    return [(x + math.cos(a) * across * r, y + math.sin(a) * down * r) for a, r in reaches]


def block(x: float, y: float, w: float, h: float, colour: str, relief: float = 0.18) -> str:
    """A dressed stone or a plank, with a lit edge and a shaded one."""
    return (
        box(x, y, w, h, lit(colour, -relief), radius=3)
        + box(x, y, w - 1.5, h - 2, lit(colour, relief), radius=3)
        + box(x + 1.5, y + 1.8, w - 3, h - 3.8, colour, radius=2.5)
    )


def rock(rng: Random, x: float, y: float, size: float, colour: str) -> str:
    outline = blob(rng, 0, 0, size, size * 0.8, 6)
    top = polygon(outline, lit(colour, 0.08))
    return (
        transformed(polygon(outline, SHADOW, 0.35), x + size * 0.25, y + size * 0.3, 1.05)
        + transformed(polygon(outline, lit(colour, -0.35)), x, y)
        + transformed(top, x - size * 0.1, y - size * 0.22, 0.8)
        + transformed(polygon(outline, lit(colour, 0.35)), x - size * 0.25, y - size * 0.4, 0.42)
    )


def outline(mask: int, inset: float, rounding: float, wobble: float, variant: int) -> list[Point]:
    """The edge of an area within one tile. Where the area goes on, it runs past the tile."""
    points: list[Point] = []
    turns = ((W, NW, N, E), (N, NE, E, S), (E, SE, S, W), (S, SW, W, N))
    for quarter, (before, corner, side, after) in enumerate(turns):
        part = _corner(mask & before, mask & corner, mask & side, inset, rounding)
        if not mask & side:
            start = 0 if mask & before else inset + rounding
            end = 100 if mask & after else 100 - inset - rounding
            rng = Random(quarter * 7 + variant)
            slow, quick, phase = rng.uniform(-0.5, 1.1), rng.uniform(0.4, 0.8), rng.uniform(0, 6)
            for step in range(1, 12):
                along = step / 12
                sway = (slow + quick * math.sin(along * 11 + phase)) * math.sin(along * math.pi)
                part.append((start + (end - start) * along, inset + wobble * sway))
        for _ in range(quarter):
            part = [(100 - y, x) for x, y in part]
        points += part
    return points


def _corner(left: int, diagonal: int, top: int, inset: float, rounding: float) -> list[Point]:
    """The top left corner, clockwise."""
    arc = [(math.cos(step * math.pi / 12), math.sin(step * math.pi / 12)) for step in range(7)]
    if left and top and diagonal:
        return [(-_BEYOND, -_BEYOND)]
    if left and top:
        notch = [(inset * sine, inset * cosine) for cosine, sine in arc]
        return [(-_BEYOND, inset), *notch, (inset, -_BEYOND)]
    if left:
        return [(-_BEYOND, inset), (0, inset)]
    if top:
        return [(inset, 0), (inset, -_BEYOND)]
    centre = inset + rounding
    return [(centre - rounding * cosine, centre - rounding * sine) for cosine, sine in arc]


def rasterised(drawing: str, squares: int = 1) -> Surface:
    # A margin, cut off afterwards, keeps the rasteriser's soft rim out of the seams.
    side, margin = TILE_PX * squares, 4
    scale = TILE_PX / 100
    document = (
        f'<svg width="{side + 2 * margin}" height="{side + 2 * margin}">'
        f"{transformed(drawing, margin, margin, scale)}</svg>"
    )
    loaded = pygame.image.load(io.BytesIO(document.encode()), "tile.svg")
    return loaded.subsurface(margin, margin, side, side).convert(Surface((1, 1), pygame.SRCALPHA))


def clipped(drawing: str, *outlines: Iterable[Point]) -> Surface:
    """The part of a drawing that lies inside all the outlines."""
    result = rasterised(drawing)
    for points in outlines:
        mask = rasterised(polygon(points, "#ffffff"))
        mask.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
        result.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    return result


def stacked(bottom: Surface, *others: Surface) -> Surface:
    for other in others:
        bottom.blit(other)
    return bottom


def shifted(points: list[Point], across: float, down: float) -> list[Point]:
    return [(x + across, y + down) for x, y in points]


def fill(colour: str) -> str:
    return box(-9, -9, 118, 118, colour)

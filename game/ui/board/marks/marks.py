"""What can be drawn on the board besides the fighters. Each mark is a value that draws itself."""

import math
from itertools import pairwise
from typing import ClassVar

from msgspec import Struct
from pygame import Vector2

from game.model.edges import Point
from game.model.grid import Square
from game.model.position import Height
from game.ui import art
from game.ui.board.drawing.badges import chip
from game.ui.board.drawing.camera import Spot
from game.ui.board.drawing.painter import BoardPainter, opaque_bounds
from game.ui.board.drawing.shapes import INK, disc, lit_square, outlined_text
from game.ui.board.drawing.sprites import draw_ghost
from game.ui.board.drawing.tween import arc_rise, between
from game.ui.board.marks.mark_shapes import (
    OUTWARD,
    Pattern,
    corner_brackets,
    outline_of,
    rim_glow,
    rim_of,
    tinted_square,
)
from game.ui.kit import theme
from game.ui.kit.graphics.theme import Color

GROUND_LAYER, LINE_LAYER, AIR_LAYER, LABEL_LAYER = range(4)
"""Fighters are drawn between the line layer and the air layer."""


class Mark(Struct, frozen=True):
    layer: ClassVar[int] = LINE_LAYER

    def draw(self, painter: BoardPainter) -> None:
        raise NotImplementedError


class Area(Mark, frozen=True):
    """Tinted squares. `strength` is the tint's opacity."""

    layer = GROUND_LAYER
    squares: frozenset[Square]
    color: Color
    strength: float = 0.25
    pattern: Pattern = "plain"
    outlined: bool = True
    holes: frozenset[Square] = frozenset()
    """Squares that are not tinted, but have no outline against them either."""
    legend: str = ""
    """What its pattern means, for the caption."""

    def draw(self, painter: BoardPainter) -> None:
        (left, top), size = painter.camera.origin, painter.size
        if self.strength or self.pattern != "plain":
            tint = tinted_square(self.color, self.strength, self.pattern, size)
            ink = opaque_bounds(tint)
            part, left, top = tint.subsurface(ink), left + ink.x, top + ink.y
            painter.surface.fblits(
                [(part, (left + x * size, top + y * size)) for x, y in self.squares]
            )
        if self.outlined:
            self._draw_outline(painter)

    def _draw_outline(self, painter: BoardPainter) -> None:
        thick, clip = max(2, painter.of_square(0.035)), painter.surface.get_clip()
        edges = outline_of(self.squares, self.holes, painter.grid, painter.size)
        seen = (
            clip.move(-Vector2(painter.camera.origin)).inflate(thick, thick).collidelistall(edges)
        )
        for color, width in ((theme.mix(self.color, INK, 0.7), thick + 2), (self.color, thick)):
            for index in seen:
                edge = edges[index].move(painter.camera.origin).inflate(width - 1, width - 1)
                painter.surface.fill(color, edge.clip(clip))


class Reach(Area, frozen=True):
    """An area shown by an edge that glows inwards, and a dot on each square.

    `strength` is the glow's. One that is not `outlined` has nothing but that.
    """

    def draw(self, painter: BoardPainter) -> None:
        (left, top), size = painter.camera.origin, painter.size
        glows = {way: rim_glow(self.color, self.strength, size, way) for way in OUTWARD}
        for (x, y), way in rim_of(self.squares, self.holes, painter.grid):
            glow, (dx, dy) = glows[way]
            painter.surface.blit(glow, (left + x * size + dx, top + y * size + dy))
        if self.outlined:
            self._draw_outline(painter)
            dot = disc(self.color, max(1, size // 32))
            left, top = left + (size - dot.width + 1) // 2, top + (size - dot.height + 1) // 2
            painter.surface.fblits(
                [(dot, (left + x * size, top + y * size)) for x, y in self.squares]
            )


class Zone(Area, frozen=True):
    """An area that must stay clear over the other tints, such as a goal."""

    layer = LINE_LAYER


class Lane(Area, frozen=True):
    """The squares that an action sends somebody through. Labels keep off them."""

    def draw(self, painter: BoardPainter) -> None:
        super().draw(painter)
        for square in self.squares:
            painter.keep_labels_off(square)


class Trail(Mark, frozen=True):
    """An arrow along the ground, with a dot at each turn."""

    stops: tuple[Spot, ...]
    color: Color = theme.FOCUS
    width: float = 0.075

    def draw(self, painter: BoardPainter) -> None:
        points = [painter.camera.at(stop) for stop in self.stops]
        painter.line(points, self.color, max(2, painter.of_square(self.width)), arrow=True)
        painter.dots(points[1:-1], self.color, painter.of_square(self.width * 1.3))


class Footprints(Trail, frozen=True):
    """A move that has been made. It is dashed, so as not to be taken for a route or an edge."""

    width: float = 0.04

    def draw(self, painter: BoardPainter) -> None:
        width = max(2, painter.of_square(self.width))
        for start, end in pairwise(self.stops):
            count = max(1, round(2 * math.dist(start, end)))
            for step in range(count):
                ends = (between(start, end, (step + part) / count) for part in (0, 0.45))
                points = [painter.camera.at(spot) for spot in ends]
                painter.line(points, self.color, width, arrow=step == count - 1)


class Arc(Mark, frozen=True):
    """A dotted flight through the air."""

    layer = AIR_LAYER
    start: Spot
    end: Spot
    color: Color = theme.FOCUS
    lobbed: bool = True

    def draw(self, painter: BoardPainter) -> None:
        count = max(3, round(math.dist(self.start, self.end) * 3.5))
        rise = arc_rise(self.start, self.end) if self.lobbed else 0
        spots = (between(self.start, self.end, i / count, rise) for i in range(1, count))
        painter.dots(
            [painter.camera.at(spot) for spot in spots], self.color, max(2, painter.of_square(0.05))
        )


class JumpArc(Mark, frozen=True):
    """A jump, as an arrow that bows upwards, or aside if it runs up or down the board."""

    start: Spot
    end: Spot
    color: Color = theme.FOCUS

    def spot_at(self, share: float) -> Spot:
        start, end = Vector2(self.start), Vector2(self.end)
        aside = (end - start).normalize().rotate(90 if end.x < start.x else -90)
        bow = 3 * arc_rise(self.start, self.end) * share * (1 - share)
        x, y = start.lerp(end, share) + aside * bow
        return x, y

    def draw(self, painter: BoardPainter) -> None:
        tip = 1 - 0.25 / math.dist(self.start, self.end)
        shares = [*(tip * index / 10 for index in range(11)), 1]
        points = [painter.camera.at(self.spot_at(share)) for share in shares]
        painter.line(points, self.color, max(2, painter.of_square(0.06)), arrow=True)
        painter.dots(points[:1], self.color, painter.of_square(0.09))


class EdgeLine(Mark, frozen=True):
    """Picks out a wall, a fence or a door."""

    layer = AIR_LAYER
    line: tuple[Point, ...]
    color: Color = theme.GOLD

    def draw(self, painter: BoardPainter) -> None:
        points = [painter.camera.at((x - 0.5, y - 0.5)) for x, y in self.line]
        painter.line(points, self.color, max(3, painter.of_square(0.08)))
        painter.dots(points, self.color, painter.of_square(0.07))


class Handle(Mark, frozen=True):
    """An icon on something that can be clicked."""

    layer = LABEL_LAYER
    spot: Spot
    icon: str
    color: Color

    def draw(self, painter: BoardPainter) -> None:
        painter.draw_sprite(chip(self.icon, "", self.color, painter.of_square(0.3)), self.spot)


class Reticle(Mark, frozen=True):
    """Brackets at the corners of a square."""

    square: Square
    color: Color = theme.FOCUS

    def draw(self, painter: BoardPainter) -> None:
        painter.draw_sprite(corner_brackets(self.color, painter.size), self.square)


class Spotlight(Reticle, frozen=True):
    """Picks a fighter out of a crowd, by lighting its square."""

    color: Color = theme.FOCUS

    def draw(self, painter: BoardPainter) -> None:
        painter.draw_sprite(lit_square(painter.size, self.color), self.square)


class Ghost(Mark, frozen=True):
    """Where a fighter, or an item by its figure, would be."""

    layer = AIR_LAYER
    spot: Spot
    what: art.Look | str
    height: Height = "ground"

    def draw(self, painter: BoardPainter) -> None:
        if isinstance(self.what, str):
            painter.draw_sprite(art.item(self.what, painter.of_square(0.8)), self.spot, 0.8)
        else:
            draw_ghost(painter, self.what, self.spot, self.height)
        painter.keep_labels_off(self.spot)


class Tag(Mark, frozen=True):
    """Text beside a square."""

    layer = LABEL_LAYER
    spot: Spot
    text: str
    color: Color = theme.TEXT
    icon: str | None = None
    note: str = ""
    """The reason for it, in small print."""

    def draw(self, painter: BoardPainter) -> None:
        painter.label(self.text, self.spot, self.color, self.icon, self.note)


class Pin(Mark, frozen=True):
    """An icon in the upper left corner of a square, for the fighter who stands there."""

    layer = AIR_LAYER
    square: Square
    icon: str
    color: Color

    def draw(self, painter: BoardPainter) -> None:
        image = chip(self.icon, "", self.color, painter.badge_size * 5 // 6)
        painter.surface.blit(image, painter.camera.rect_of(self.square))


class SquareNumber(Mark, frozen=True):
    """A small number in the corner of a square."""

    layer = GROUND_LAYER
    square: Square
    text: str
    color: Color = theme.TEXT

    def draw(self, painter: BoardPainter) -> None:
        rect = painter.camera.rect_of(self.square)
        if painter.size >= 24 and rect.colliderect(painter.camera.rect):
            image = outlined_text(
                self.text, self.color, max(11, painter.of_square(0.28), painter.badge_size * 3 // 4)
            )
            painter.surface.blit(image, image.get_rect(bottomright=rect.move(-2, 0).bottomright))

"""Signs along the edge of the view for the fighters, mounts and goals that lie beyond it."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.battle.state.snapshot import BattleState
from game.model.grid import Square
from game.ui import art
from game.ui.board.drawing.appearance import GOAL_ICONS, goal_colour, look_of, side_colour, sign_of
from game.ui.board.drawing.badges import chip, sign_badge
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.shapes import INK, rounded_box
from game.ui.kit import theme
from game.ui.kit.graphics.theme import Color

_UNITS = 30
_MAX_FIGHTERS = 12
_SLIDES = (0, 1, -1, 2, -2, 3, -3, 4, -4)
"""The places tried along the edge, in widths of a beacon."""


class Beacon(NamedTuple):
    square: Square
    image: Surface
    rect: Rect


def beacons_of(state: BattleState, painter: BoardPainter) -> list[Beacon]:
    """Each is on the line from the middle of the view, or beside that if a figure is in the way."""
    camera, pixels = painter.camera, round(_UNITS * min(painter.scale, painter.camera.rect.h / 400))
    span = pixels * 8 // 5
    middle, track = Vector2(camera.rect.center), camera.rect.inflate(-span, -span)
    beacons: list[Beacon] = []
    taken = list(painter.figures)
    for square, face, color in _out_of_view(state, painter, pixels) if min(track.size) > 0 else ():
        away = camera.at(square) - middle
        across, down = abs(away.x) / track.w, abs(away.y) / track.h
        along = Vector2(0, 1) if across > down else Vector2(1, 0)
        ideal = middle + away / (2 * max(across, down))
        inwards = Vector2(along.y, along.x).elementwise() * away
        inwards.scale_to_length(-pixels - 6)
        places = (
            Rect(0, 0, span, span).move_to(
                center=ideal + along * slide * (pixels + 6) + inwards * row
            )
            for row in range(3)
            for slide in _SLIDES
        )
        bodies = (
            place.clamp(camera.rect).inflate(pixels - span, pixels - span) for place in places
        )
        if rect := next((body for body in bodies if body.collidelist(taken) < 0), None):
            degrees = round(Vector2(1, 0).angle_to(Vector2(camera.at(square)) - rect.center) / 15)
            beacons.append(Beacon(square, _pointing(face, color, degrees * 15), rect))
            taken.append(rect)
    return beacons


def _out_of_view(
    state: BattleState, painter: BoardPainter, pixels: int
) -> Iterator[tuple[Square, Surface, Color]]:
    camera = painter.camera
    view = camera.rect

    def unseen(square: Square) -> bool:
        return not view.collidepoint(camera.at(square))

    def distance(square: Square) -> float:
        return math.dist(camera.at(square), view.center)

    for goal in state.goals.all:
        if goal.squares and all(map(unseen, goal.squares)):
            color = goal_colour(state, goal)
            face = chip(GOAL_ICONS[goal.kind], "", color, pixels)
            yield min(goal.squares, key=distance), face, color
    placed = ((each.position.square, each) for each in state.fighters if each.position)
    beyond = [(square, each) for square, each in placed if unseen(square)]
    beyond.sort(key=lambda pair: (pair[1] is not state.decider, distance(pair[0])))
    for square, fighter in beyond[:_MAX_FIGHTERS]:
        color = (
            theme.GOLD if fighter is state.decider else side_colour(state, fighter.identity.side)
        )
        yield square, _face(look_of(state, fighter), sign_of(state, fighter), color, pixels), color
    for lying in state.ground.items:
        if lying.item.id in state.armoury.mounts and unseen(lying.at):
            yield lying.at, chip("horse-variant", "", theme.FOCUS, pixels), theme.FOCUS


@lru_cache(maxsize=64)
def _face(look: art.Look, sign: str, color: Color, pixels: int) -> Surface:
    image, rim = rounded_box((pixels, pixels), color, INK, pixels // 5), max(2, pixels // 12)
    image.blit(art.portrait(look, pixels - 2 * rim), (rim, rim))
    badge = sign_badge(look.side, sign, pixels * (5 if sign else 3) // 9)
    image.blit(badge, badge.get_rect(bottomright=(pixels, pixels)))
    return image


@lru_cache(maxsize=64)
def _pointing(face: Surface, color: Color, degrees: int) -> Surface:
    image = Surface((2 * face.width, 2 * face.width), pygame.SRCALPHA)
    middle, way = Vector2(image.get_rect().center), Vector2(face.width, 0).rotate(degrees)
    edge = 0.5 * face.width / max(abs(way.x), abs(way.y))
    tips = [middle + way * (edge + 0.27), *(middle + way.rotate(t) * 0.5 for t in (55, -55))]
    pygame.draw.polygon(image, color, tips)
    pygame.draw.aalines(image, INK, True, tips)
    image.blit(face, face.get_rect(center=middle))
    return image

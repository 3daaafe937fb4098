"""Dice as they were rolled: in a tray over the board, and in the log."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.battle.state.snapshot import BattleState
from game.model.sections import DiceRules
from game.rules.dice import Roll, worth
from game.text.names import roll_name
from game.text.say import _, abridged, translate_name
from game.ui import art
from game.ui.board.drawing.appearance import side_colour
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.shapes import INK
from game.ui.kit import draw_box, draw_label, render_text, theme
from game.ui.kit.graphics.fonts import text_width

_FACES = {0: ((70, 72, 84), (176, 176, 186)), 1: ((236, 226, 200), INK), 2: (theme.GOLD, INK)}
_TRAY_ROWS, _TRAY_DICE = 2, 12
_NAME_UNITS = 122


@lru_cache(maxsize=96)
def die_face(face: int, successes: int, pixels: int) -> Surface:
    """A success is light and a failure dark, with a dot under it for each success."""
    body, ink = _FACES[successes]
    image = Surface((pixels, pixels * 5 // 4), pygame.SRCALPHA)
    image.blit(art.die(pixels, body))
    digits = render_text(str(face), "bold", round(pixels * 0.52), ink)
    image.blit(digits, digits.get_rect(center=(pixels // 2, pixels * 48 // 100)))
    for dot in range(successes):
        x = pixels / 2 + (dot - (successes - 1) / 2) * pixels / 4
        pygame.draw.aacircle(image, body, (x, pixels * 1.12), max(1, pixels / 14))
    return image


def tumbling(
    roll: Roll, rules: DiceRules, pixels: int, settled: float
) -> tuple[list[Surface], int]:
    """The faces when that share of the dice have stopped, and their successes so far."""
    faces, images, successes = sorted(roll.faces, reverse=True), [], 0
    for place, face in enumerate(faces):
        if settled >= (place * 0.618 + 0.3) % 1:
            value = worth(face, rules, roll.pool.doubles)
            images.append(die_face(face, value, pixels))
            successes += value
        else:
            images.append(die_face((place * 3 + round(settled * 17)) % 10 + 1, 0, pixels))
    return images, roll.successes if settled >= 1 else successes


def roll_total(roll: Roll) -> str:
    if roll.bar and roll.bar.needed:
        return _("{got} (needs {needed})", got=roll.successes, needed=roll.bar.needed)
    return str(roll.successes)


def clearest_place(size: tuple[int, int], room: Rect, figures: Sequence[Rect]) -> Rect:
    """The first that covers the fewest figures: the top or the bottom, a corner, or between."""
    spare_x, spare_y = room.w - size[0], room.h - size[1]
    places = (
        Rect((room.x + spare_x * across, room.y + spare_y * down), size)
        for downs in ((0, 1), (0.25, 0.75))
        for across in (0.5, 0, 1)
        for down in downs
    )
    return min(places, key=lambda place: len(place.collidelistall(figures)))


def _fits_in_tray(name: str) -> bool:
    return text_width(name, theme.LABEL.face, theme.LABEL.size) <= _NAME_UNITS


def draw_tray(
    painter: BoardPainter, state: BattleState, rolls: Sequence[Roll], settled: float
) -> None:
    """`settled` is the share of the last roll's dice that have stopped. It avoids the figures."""
    rolls, view, scale = (
        rolls[-_TRAY_ROWS:],
        painter.camera.rect,
        min(painter.scale, painter.camera.rect.w / 620),
    )
    pad, row, heading, total = (round(units * scale) for units in (8, 34, _NAME_UNITS + 8, 100))
    most = max(_TRAY_DICE, *(len(roll.faces) for roll in rolls))
    pixels = round(23 * scale)
    step = min(pixels, (view.w - heading - total - 6 * pad) / max(1, most))
    tray = Rect(0, 0, heading + total + round(most * step) + 3 * pad, len(rolls) * row + pad)
    room = view.inflate(-2 * pad, -2 * pad)
    full = clearest_place((tray.w, _TRAY_ROWS * row + pad), room, painter.figures)
    tray.bottomleft = full.bottomleft
    tray.top = tray.top if full.bottom == room.bottom else full.top
    draw_box(painter.surface, tray, theme.WELL, theme.LINE, pad)
    for index, roll in enumerate(rolls):
        top, left = tray.top + pad + index * row, tray.left + pad
        roller = state[roll.pool.by].identity
        colour = side_colour(state, roller.side)
        name = abridged(translate_name(roller.name), _fits_in_tray)
        draw_label(
            painter.surface, name, theme.LABEL, scale, colour, topleft=(left, top - pad // 2)
        )
        title = roll_name(roll.pool.name)
        draw_label(painter.surface, title, theme.SMALL, scale, topleft=(left, top + pad * 5 // 4))
        share = settled if index == len(rolls) - 1 else 1
        faces, _so_far = tumbling(roll, state.rules[DiceRules], pixels, share)
        for place, image in enumerate(faces):
            painter.surface.blit(image, (left + heading + round(place * step), top))
        if share == 1:
            end = tray.right - pad, top + pixels // 2
            draw_label(painter.surface, roll_total(roll), theme.STRONG, scale, midright=end)

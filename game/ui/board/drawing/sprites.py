"""Draws the fighters, the fallen, and the items that lie on the ground."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game.battle.state.snapshot import BattleState, FighterState
from game.model.gear import Mount
from game.model.grid import Square
from game.model.position import Height
from game.ui import art
from game.ui.board.drawing.appearance import (
    faces_left,
    health_left,
    is_noteworthy,
    look_of,
    sign_of,
    status_icon,
)
from game.ui.board.drawing.badges import (
    SKY,
    Chip,
    chip,
    initiative_badge,
    lay_out_badges,
    sign_badge,
)
from game.ui.board.drawing.camera import Spot
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.pose import FLOOR, LIFT, Pose, fitted
from game.ui.board.drawing.shapes import lit_square
from game.ui.kit import theme

_HEIGHT_ICONS = {"low": "chevron-up", "high": "chevron-double-up"}
_MOUNT_CHIP: Chip = ("horse-variant", "", theme.FOCUS)
_MIN_SIZE_FOR_BADGES = 20
_MAX_CHIPS = 3
_AT_REST = Pose()


class _FighterSprite(NamedTuple):
    fighter: FighterState
    look: art.Look
    spot: Spot
    height: Height
    health: tuple[int, int]
    sign: str
    chips: tuple[Chip, ...]


class SpriteLayer:
    """The sprites of one state, prepared once and drawn on any number of frames.

    A fighter at rest is drawn wholly inside its own square, with its badges.
    """

    def __init__(self, state: BattleState) -> None:
        self.state, self._decider = state, None if state.result else state.decider
        self._sprites: dict[str, _FighterSprite] = {}
        for fighter, position in [
            (each, each.position) for each in state.fighters if each.position
        ]:
            self._sprites[fighter.id] = _FighterSprite(
                fighter,
                look_of(state, fighter, faces_left(state, fighter)),
                position.square,
                position.height,
                health_left(state, fighter),
                sign_of(state, fighter),
                chips_of(state, fighter),
            )

    def draw_fallen(self, painter: BoardPainter, fallen: Mapping[str, Square]) -> None:
        for fighter in self.state.fighters:
            if fighter.id in fallen and not fighter.position:
                look = replace(look_of(self.state, fighter), weapon=None, mount=None, prone=True)
                size, feet = fitted(look, "ground", painter.size)
                spot = _centre(painter, fallen[fighter.id], size, feet)
                painter.draw_sprite_trimmed(_lifeless(look, size), spot)

    def draw(self, painter: BoardPainter, poses: Mapping[str, Pose]) -> None:
        view = painter.camera.rect.inflate(painter.size, painter.size)
        posed = {
            name: _posed(sprite, poses[name]) if name in poses else sprite
            for name, sprite in self._sprites.items()
        }
        visible = [
            (sprite, poses.get(name, _AT_REST))
            for name, sprite in posed.items()
            if view.collidepoint(painter.camera.at(sprite.spot))
        ]
        visible.sort(key=lambda pair: (pair[1] is not _AT_REST, pair[0].spot[1]))
        for sprite, pose in visible:
            self._draw_base(painter, sprite, pose)
        self._draw_ground_items(painter, view)
        for sprite in posed.values():
            _draw_link(painter, sprite, posed)
        for sprite, pose in visible:
            _draw_figure(painter, sprite, pose)
        # Before the first round nobody has Initiative, and a 0 would read as a Crash.
        if painter.size >= _MIN_SIZE_FOR_BADGES and self.state.order.round:
            for sprite, pose in visible:
                if not pose.falling:
                    _draw_badges(painter, sprite)

    def _draw_ground_items(self, painter: BoardPainter, view: Rect) -> None:
        taken = {sprite.spot for sprite in self._sprites.values()}
        lying = [(each.at, self.state.armoury[each.item.id]) for each in self.state.ground.items]
        for (x, y), gear in sorted(lying, key=lambda pair: not isinstance(pair[1], Mount)):
            if not view.collidepoint(painter.camera.at((x, y))):
                continue
            name, shared = art.gear_figure(gear), (x, y) in taken
            if isinstance(gear, Mount):
                _draw_riderless(painter, name, (x, y), shared)
            elif shared:
                painter.draw_sprite(art.item(name, painter.of_square(0.5)), (x + 0.24, y + 0.12))
            else:
                painter.draw_sprite(art.item(name, painter.of_square(0.72)), (x, y))
            taken.add((x, y))

    def _draw_base(self, painter: BoardPainter, sprite: _FighterSprite, pose: Pose) -> None:
        if self._decider is sprite.fighter and not pose.spot:
            painter.draw_sprite(lit_square(painter.size, theme.GOLD, arrow=True), sprite.spot)
        if not pose.falling:
            size = painter.of_square(0.76 - LIFT[sprite.height])
            spot = _centre(painter, sprite.spot, size, (0, FLOOR - 0.035))
            painter.draw_sprite_trimmed(art.base(sprite.look.side, size), spot, pose.opacity)


def chips_of(state: BattleState, fighter: FighterState) -> tuple[Chip, ...]:
    """Its statuses, and the riderless mount that it may be hiding."""
    chips = list(_status_chips(state, fighter))
    here = fighter.position and fighter.position.square
    if any(each.at == here and each.item.id in state.armoury.mounts for each in state.ground.items):
        chips.insert(0, _MOUNT_CHIP)
    if len(chips) > _MAX_CHIPS:
        chips[_MAX_CHIPS - 1 :] = [("dots-horizontal", "", theme.WARNING)]
    return tuple(chips)


def _status_chips(state: BattleState, fighter: FighterState) -> Iterator[Chip]:
    for status in fighter.statuses.all:
        if status.bond == "holder" and fighter.control:
            yield status_icon(status.kind, state), str(fighter.control.turns), theme.WARNING
        elif is_noteworthy(state, status):
            count = str(status.stacks) if status.stacks > 1 else ""
            yield status_icon(status.kind, state), count, theme.WARNING


def _posed(sprite: _FighterSprite, pose: Pose) -> _FighterSprite:
    facing_left = sprite.look.facing_left if pose.facing_left is None else pose.facing_left
    look = replace(sprite.look, facing_left=facing_left, swing=pose.swing)
    return sprite._replace(spot=pose.spot or sprite.spot, look=look)


def _centre(painter: BoardPainter, spot: Spot, size: int, feet: Spot) -> Spot:
    """Where to centre a picture made for `size`, for its feet to be at `feet` from a spot."""
    return spot[0] + feet[0], spot[1] + feet[1] - art.FEET / 100 * size / painter.size


def draw_ghost(painter: BoardPainter, look: art.Look, spot: Spot, height: Height) -> None:
    size, feet = fitted(look, height, painter.size)
    painter.draw_sprite_trimmed(_pale(look, size), _centre(painter, spot, size, feet))


@lru_cache(maxsize=12)
def _pale(look: art.Look, size: int) -> Surface:
    image = art.figure(look, size).copy()
    image.fill((55, 55, 60), special_flags=pygame.BLEND_RGB_ADD)
    image.fill((255, 255, 255, 170), special_flags=pygame.BLEND_RGBA_MULT)
    return image


@lru_cache(maxsize=64)
def _lifeless(look: art.Look, size: int) -> Surface:
    image = pygame.transform.grayscale(art.figure(look, size))
    image.fill((190, 186, 200, 190), special_flags=pygame.BLEND_RGBA_MULT)
    return image


def _draw_figure(painter: BoardPainter, sprite: _FighterSprite, pose: Pose) -> None:
    size, (x, y) = fitted(sprite.look, sprite.height, painter.size)
    feet = x + pose.lean[0], y + pose.lean[1] - pose.rise
    image = art.figure(sprite.look, size)
    if pose.flash:
        image = image.copy()
        image.fill([round(220 * pose.flash)] * 3, special_flags=pygame.BLEND_RGB_ADD)
    if pose.tilt or pose.shrink != 1:
        image = pygame.transform.rotozoom(image, pose.tilt, pose.shrink)
    hidden = any(each.is_ended_by("exposed") for each in sprite.fighter.statuses.all)
    opacity = pose.opacity * (0.55 if hidden else 1)
    if sprite.height != "ground" and not pose.falling:
        air = art.prop("cloud" if sprite.height == "high" else "updraught", painter.size)
        under = sprite.spot[0] + pose.lean[0], sprite.spot[1] + feet[1]
        painter.draw_sprite_trimmed(air, under, opacity)
    painter.draw_sprite_trimmed(image, _centre(painter, sprite.spot, size, feet), opacity)
    painter.keep_labels_off(sprite.spot)


def _draw_riderless(painter: BoardPainter, name: str, square: Square, shared: bool) -> None:
    """On a ring of its own, or small and to one side of whoever stands over it."""
    size = painter.of_square(0.46 if shared else 0.8)
    feet = (0.22, FLOOR - 0.02) if shared else (0, FLOOR)
    if not shared:
        painter.draw_sprite_trimmed(
            art.prop("paddock", painter.size), (square[0], square[1] + FLOOR)
        )
    painter.draw_sprite_trimmed(art.mount(name, size), _centre(painter, square, size, feet))
    painter.keep_labels_off(square)
    if not shared and painter.size >= _MIN_SIZE_FOR_BADGES:
        image = chip(*_MOUNT_CHIP, painter.badge_size * 5 // 6)
        painter.surface.blit(image, painter.camera.rect_of(square))


def _draw_link(
    painter: BoardPainter, sprite: _FighterSprite, sprites: Mapping[str, _FighterSprite]
) -> None:
    """An arrow from a holder to its victim. It passes behind both."""
    for status in sprite.fighter.statuses.all:
        if status.bond == "holder" and (other := sprites.get(status.other or "")):
            start, end = (Vector2(painter.camera.at(each.spot)) for each in (sprite, other))
            ends = [start, start.lerp(end, 0.8)]
            painter.line(ends, theme.WARNING, max(2, painter.of_square(0.09)), arrow=True)


def _draw_badges(painter: BoardPainter, sprite: _FighterSprite) -> None:
    fighter, pixels = sprite.fighter, painter.badge_size
    square = Rect(0, 0, painter.size, painter.size).move_to(center=painter.camera.at(sprite.spot))
    coin = initiative_badge(fighter.initiative.score, pixels, fighter.turn.stage == "ended")
    sign = sign_badge(sprite.look.side, sprite.sign, pixels) if sprite.sign else None
    chips = sprite.chips
    if sprite.height in _HEIGHT_ICONS:
        chips = ((_HEIGHT_ICONS[sprite.height], "", SKY), *chips)
    painter.surface.blits(lay_out_badges(square, pixels, coin, sprite.health, chips, sign))

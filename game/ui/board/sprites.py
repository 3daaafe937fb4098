"""Draws the fighters, and the items that lie on the ground."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from game.battle.state.snapshot import BattleState, FighterState
from game.battle.state.statuses import STATUS_KINDS
from game.ui import art
from game.ui.board.appearance import is_noteworthy, look_of, status_icon
from game.ui.board.badges import Chip, chip, decider_arrow, initiative_badge, lay_out_badges
from game.ui.board.camera import Spot
from game.ui.board.painter import BoardPainter
from game.ui.board.pose import LIFT, Pose
from game.ui.board.shapes import decider_ring
from game.ui.kit import theme

_HEIGHT_ICONS = {"low": "chevron-up", "high": "chevron-double-up"}
_MIN_SIZE_FOR_BADGES = 20
_MAX_CHIPS = 3


class _FighterSprite(NamedTuple):
    fighter: FighterState
    look: art.Look
    spot: Spot
    lift: float
    boxes: int
    chips: tuple[Chip, ...]


class SpriteLayer:
    """The sprites of one state, prepared once and drawn on any number of frames."""

    def __init__(self, state: BattleState) -> None:
        self.state, self._decider = state, state.decider
        placed = [(each, each.position) for each in state.fighters if each.position]
        squares = [(each.identity.team, position.square) for each, position in placed]
        self._sprites: dict[str, _FighterSprite] = {}
        for fighter, position in placed:
            here, team = position.square, fighter.identity.team
            enemies = ((math.dist(here, at), at[0]) for other, at in squares if other != team)
            facing_left = min(enemies, default=(0, here[0]))[1] < here[0]
            self._sprites[fighter.id] = _FighterSprite(
                fighter,
                look_of(state, fighter, facing_left),
                here,
                LIFT[position.height],
                len(state.health_track(fighter)),
                chips_of(state, fighter),
            )

    def draw(self, painter: BoardPainter, poses: Mapping[str, Pose]) -> None:
        view = painter.camera.rect.inflate(3 * painter.size, 3 * painter.size)
        posed = {
            name: _posed(sprite, poses[name]) if name in poses else sprite
            for name, sprite in self._sprites.items()
        }
        visible = [
            sprite for sprite in posed.values() if view.collidepoint(painter.camera.at(sprite.spot))
        ]
        visible.sort(key=lambda sprite: sprite.spot[1])
        self._draw_ground_items(painter, view)
        for sprite in visible:
            self._draw_base(painter, sprite, poses.get(sprite.fighter.id, Pose()))
        for sprite in visible:
            _draw_figure(painter, sprite, poses.get(sprite.fighter.id, Pose()))
        for sprite in posed.values():
            _draw_link(painter, sprite, posed)
        # Before the first round nobody has Initiative, and a 0 would read as a Crash.
        badged = painter.size >= _MIN_SIZE_FOR_BADGES and self.state.order.round
        for sprite in visible if badged else ():
            if poses.get(sprite.fighter.id, Pose()).opacity == 1:
                _draw_badges(painter, sprite)
            if sprite.fighter is self._decider and sprite.fighter.id not in poses:
                above = sprite.spot[0], sprite.spot[1] - 0.86 - sprite.lift
                painter.draw_sprite(decider_arrow(painter.badge_size), above)

    def _draw_ground_items(self, painter: BoardPainter, view: Rect) -> None:
        taken = {sprite.spot for sprite in self._sprites.values()}
        for lying in self.state.ground.items:
            (x, y), name = lying.at, lying.item.id
            if not view.collidepoint(painter.camera.at(lying.at)):
                continue
            aside = 0.3 if lying.at in taken else 0
            if name in self.state.armoury.mounts:
                painter.draw_sprite_trimmed(
                    art.mount(name, painter.size), (x - aside, y - aside / 2)
                )
            else:
                painter.draw_sprite(
                    art.item(name, painter.of_square(0.8 - aside / 2)), (x + aside, y + aside / 2)
                )
            taken.add(lying.at)

    def _draw_base(self, painter: BoardPainter, sprite: _FighterSprite, pose: Pose) -> None:
        x, y = painter.camera.at((sprite.spot[0], sprite.spot[1] + 0.27))
        if self._decider is sprite.fighter:
            painter.draw_sprite(decider_ring(painter.size), (sprite.spot[0], sprite.spot[1] + 0.25))
        if pose.shrink == 1:
            painter.draw_sprite_trimmed(
                art.base(sprite.look.side, painter.size), sprite.spot, pose.opacity
            )
        if sprite.lift:
            painter.draw_sprite_trimmed(art.shadow(painter.size), sprite.spot, pose.opacity)
            rungs = range(
                painter.of_square(0.08), painter.of_square(sprite.lift), painter.of_square(0.14)
            )
            painter.dots([(x, y - rung) for rung in rungs], theme.FOCUS, painter.of_square(0.025))


def chips_of(state: BattleState, fighter: FighterState) -> tuple[Chip, ...]:
    """A grip has none: it is drawn as a link."""
    chips = [
        (status_icon(each.kind), str(each.stacks) if each.stacks > 1 else "", theme.WARNING)
        for each in fighter.statuses.all
        if is_noteworthy(state, each) and STATUS_KINDS[each.kind].bond not in ("holder", "victim")
    ]
    if len(chips) > _MAX_CHIPS:
        chips[_MAX_CHIPS - 1 :] = [("plus", str(len(chips) - _MAX_CHIPS + 1), theme.WARNING)]
    if fighter.position and fighter.position.height in _HEIGHT_ICONS:
        chips.insert(0, (_HEIGHT_ICONS[fighter.position.height], "", theme.LINK))
    return tuple(chips)


def _posed(sprite: _FighterSprite, pose: Pose) -> _FighterSprite:
    look = sprite.look
    if pose.facing_left is not None:
        look = replace(look, facing_left=pose.facing_left)
    lift = sprite.lift if pose.lift is None else pose.lift
    return sprite._replace(spot=pose.spot or sprite.spot, lift=lift, look=look)


def _draw_figure(painter: BoardPainter, sprite: _FighterSprite, pose: Pose) -> None:
    image: Surface = art.figure(sprite.look, painter.size)
    if pose.flash:
        image = image.copy()
        image.fill([round(220 * pose.flash)] * 3, special_flags=pygame.BLEND_RGB_ADD)
    if pose.tilt or pose.shrink != 1:
        image = pygame.transform.rotozoom(image, pose.tilt, pose.shrink)
    hidden = any(
        "be_seen" in STATUS_KINDS[each.kind].forbids for each in sprite.fighter.statuses.all
    )
    spot = sprite.spot[0] + pose.lean[0], sprite.spot[1] + pose.lean[1] - sprite.lift
    painter.draw_sprite_trimmed(image, spot, pose.opacity * (0.55 if hidden else 1))
    painter.keep_labels_off(spot)


def _draw_link(
    painter: BoardPainter, sprite: _FighterSprite, sprites: Mapping[str, _FighterSprite]
) -> None:
    """An arrow from a holder to its victim, with the turns of control if it is a grapple."""
    fighter = sprite.fighter
    for status in fighter.statuses.all:
        if STATUS_KINDS[status.kind].bond == "holder" and (
            other := sprites.get(status.other or "")
        ):
            start, end = (pygame.Vector2(painter.camera.at(each.spot)) for each in (sprite, other))
            ends = [start.lerp(end, 0.1), start.lerp(end, 0.95)]
            painter.line(ends, theme.WARNING, max(2, painter.of_square(0.08)), arrow=True)
            turns = str(fighter.control.turns) if fighter.control else ""
            image = chip(status_icon(status.kind), turns, theme.FOCUS, painter.badge_size)
            painter.surface.blit(image, image.get_rect(center=start.lerp(end, 0.42)))


def _draw_badges(painter: BoardPainter, sprite: _FighterSprite) -> None:
    fighter, pixels = sprite.fighter, painter.badge_size
    square = Rect(0, 0, painter.size, painter.size).move_to(center=painter.camera.at(sprite.spot))
    coin = initiative_badge(fighter.initiative.score, pixels, fighter.turn.stage == "ended")
    health = fighter.health.wounds, sprite.boxes
    painter.surface.blits(lay_out_badges(square, pixels, coin, health, sprite.chips))

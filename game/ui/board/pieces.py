"""The fighters and loose things on the board."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from game.battle.state.snapshot import BattleState, FighterState
from game.battle.state.statuses import STATUS_KINDS
from game.model.position import Height
from game.ui import art
from game.ui.board.badges import Chip, beacon, chip, initiative_badge, pinned
from game.ui.board.camera import Spot
from game.ui.board.looks import is_noteworthy, look_of, status_icon
from game.ui.board.pen import Pen, halo
from game.ui.kit import theme

LIFT: dict[Height, float] = {"ground": 0, "low": 0.32, "high": 0.8}
"""How far a figure is raised, in squares."""
_HEIGHT_ICONS = {"low": "chevron-up", "high": "chevron-double-up"}
_SMALLEST_BADGED = 20
_MOST_CHIPS = 3


class Pose(NamedTuple):
    """How an animation shows a fighter, where it differs from the state."""

    spot: Spot | None = None
    lean: Spot = (0, 0)
    lift: float | None = None
    flash: float = 0
    opacity: float = 1
    tilt: float = 0
    shrink: float = 1
    facing_left: bool | None = None


class _Piece(NamedTuple):
    fighter: FighterState
    look: art.Look
    spot: Spot
    lift: float
    boxes: int
    chips: tuple[Chip, ...]


def chest(fighter: FighterState) -> Spot:
    """Where blows land on a fighter who is on the board."""
    assert fighter.position
    x, y = fighter.position.square
    return x, y - 0.15 - LIFT[fighter.position.height]


class Pieces:
    """One state, ready to be drawn on any number of frames."""

    def __init__(self, state: BattleState) -> None:
        self.state, self._decider = state, state.decider
        placed = [(each, each.position) for each in state.fighters if each.position]
        squares = [(each.identity.team, position.square) for each, position in placed]
        self._pieces: dict[str, _Piece] = {}
        for fighter, position in placed:
            here, team = position.square, fighter.identity.team
            foes = ((math.dist(here, at), at[0]) for other, at in squares if other != team)
            facing_left = min(foes, default=(0, here[0]))[1] < here[0]
            self._pieces[fighter.id] = _Piece(
                fighter,
                look_of(state, fighter, facing_left),
                here,
                LIFT[position.height],
                len(state.health_track(fighter)),
                chips_of(state, fighter),
            )

    def draw(self, pen: Pen, poses: Mapping[str, Pose]) -> None:
        view = pen.camera.rect.inflate(3 * pen.size, 3 * pen.size)
        posed = {
            name: _posed(piece, poses[name]) if name in poses else piece
            for name, piece in self._pieces.items()
        }
        seen = [piece for piece in posed.values() if view.collidepoint(pen.camera.at(piece.spot))]
        seen.sort(key=lambda piece: piece.spot[1])
        self._draw_loose(pen, view)
        for piece in seen:
            self._draw_base(pen, piece, poses.get(piece.fighter.id, Pose()))
        for piece in seen:
            _draw_figure(pen, piece, poses.get(piece.fighter.id, Pose()))
        for piece in posed.values():
            _draw_link(pen, piece, posed)
        # Before the first round nobody has Initiative, and a 0 would read as a Crash.
        badged = pen.size >= _SMALLEST_BADGED and self.state.order.round
        for piece in seen if badged else ():
            if poses.get(piece.fighter.id, Pose()).opacity == 1:
                _draw_badges(pen, piece)
            if piece.fighter is self._decider and piece.fighter.id not in poses:
                above = piece.spot[0], piece.spot[1] - 0.86 - piece.lift
                pen.stamp(beacon(pen.badge), above)

    def _draw_loose(self, pen: Pen, view: Rect) -> None:
        taken = {piece.spot for piece in self._pieces.values()}
        for lying in self.state.ground.items:
            (x, y), name = lying.at, lying.item.id
            if not view.collidepoint(pen.camera.at(lying.at)):
                continue
            aside = 0.3 if lying.at in taken else 0
            if name in self.state.armoury.mounts:
                pen.stamp_shared(art.mount(name, pen.size), (x - aside, y - aside / 2))
            else:
                pen.stamp(art.item(name, pen.part(0.8 - aside / 2)), (x + aside, y + aside / 2))
            taken.add(lying.at)

    def _draw_base(self, pen: Pen, piece: _Piece, pose: Pose) -> None:
        x, y = pen.camera.at((piece.spot[0], piece.spot[1] + 0.27))
        if self._decider is piece.fighter:
            pen.stamp(halo(pen.size), (piece.spot[0], piece.spot[1] + 0.25))
        if pose.shrink == 1:
            pen.stamp_shared(art.base(piece.look.side, pen.size), piece.spot, pose.opacity)
        if piece.lift:
            pen.stamp_shared(art.shadow(pen.size), piece.spot, pose.opacity)
            rungs = range(pen.part(0.08), pen.part(piece.lift), pen.part(0.14))
            pen.dots([(x, y - rung) for rung in rungs], theme.FOCUS, pen.part(0.025))


def chips_of(state: BattleState, fighter: FighterState) -> tuple[Chip, ...]:
    """A grip has none: it is drawn as a link."""
    chips = [
        (status_icon(each.kind), str(each.stacks) if each.stacks > 1 else "", theme.WARNING)
        for each in fighter.statuses.all
        if is_noteworthy(state, each) and STATUS_KINDS[each.kind].bond not in ("holder", "victim")
    ]
    if len(chips) > _MOST_CHIPS:
        chips[_MOST_CHIPS - 1 :] = [("plus", str(len(chips) - _MOST_CHIPS + 1), theme.WARNING)]
    if fighter.position and fighter.position.height in _HEIGHT_ICONS:
        chips.insert(0, (_HEIGHT_ICONS[fighter.position.height], "", theme.LINK))
    return tuple(chips)


def _posed(piece: _Piece, pose: Pose) -> _Piece:
    look = piece.look
    if pose.facing_left is not None:
        look = replace(look, facing_left=pose.facing_left)
    lift = piece.lift if pose.lift is None else pose.lift
    return piece._replace(spot=pose.spot or piece.spot, lift=lift, look=look)


def _draw_figure(pen: Pen, piece: _Piece, pose: Pose) -> None:
    image: Surface = art.figure(piece.look, pen.size)
    if pose.flash:
        image = image.copy()
        image.fill([round(220 * pose.flash)] * 3, special_flags=pygame.BLEND_RGB_ADD)
    if pose.tilt or pose.shrink != 1:
        image = pygame.transform.rotozoom(image, pose.tilt, pose.shrink)
    hidden = any(
        "be_seen" in STATUS_KINDS[each.kind].forbids for each in piece.fighter.statuses.all
    )
    spot = piece.spot[0] + pose.lean[0], piece.spot[1] + pose.lean[1] - piece.lift
    pen.stamp_shared(image, spot, pose.opacity * (0.55 if hidden else 1))
    pen.keep_clear(spot)


def _draw_link(pen: Pen, piece: _Piece, pieces: Mapping[str, _Piece]) -> None:
    """An arrow from a holder to its victim, with the turns of control if it is a grapple."""
    fighter = piece.fighter
    for status in fighter.statuses.all:
        if STATUS_KINDS[status.kind].bond == "holder" and (other := pieces.get(status.other or "")):
            start, end = (pygame.Vector2(pen.camera.at(each.spot)) for each in (piece, other))
            ends = [start.lerp(end, 0.1), start.lerp(end, 0.95)]
            pen.line(ends, theme.WARNING, max(2, pen.part(0.08)), arrow=True)
            turns = str(fighter.control.turns) if fighter.control else ""
            image = chip(status_icon(status.kind), turns, theme.FOCUS, pen.badge)
            pen.surface.blit(image, image.get_rect(center=start.lerp(end, 0.42)))


def _draw_badges(pen: Pen, piece: _Piece) -> None:
    fighter, pixels = piece.fighter, pen.badge
    square = Rect(0, 0, pen.size, pen.size).move_to(center=pen.camera.at(piece.spot))
    coin = initiative_badge(fighter.initiative.score, pixels, fighter.turn.stage == "ended")
    health = fighter.health.wounds, piece.boxes
    pen.surface.blits(pinned(square, pixels, coin, health, piece.chips))

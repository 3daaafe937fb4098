"""How a jump, a fall and a door look and sound."""

import math
from collections.abc import Sequence

from pygame import Vector2

from game.battle.ecs import events as e
from game.battle.state.snapshot import BattleState
from game.model.grid import Grid
from game.text.say import _
from game.ui.art.relief.strokes import StrokeIndex
from game.ui.board.animation.animation import Animation, FloatingText
from game.ui.board.animation.effects import VisualEffect, ripple
from game.ui.board.animation.technique_animations import leapt
from game.ui.board.drawing.camera import Spot
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.pose import Pose
from game.ui.board.drawing.tween import between
from game.ui.kit import theme

_WOOD, _DUST = (176, 122, 66), (214, 200, 170)
_SPLINTERS = 9


def jumped(event: e.Moved) -> list[Animation]:
    flight, landing = leapt(event)
    return [flight._replace(sound="jump"), landing]


def fell(event: e.Fell, before: BattleState) -> list[Animation]:
    """Seen from above, it tumbles away from the eye. The sound's thud comes as the drop ends."""
    position = before[event.fighter].position
    if position is None:
        return []

    def tumble(progress: float) -> dict[str, Pose]:
        hang = math.sin(progress**1.5 * math.pi)
        return {event.fighter: Pose(rise=0.3 * hang, tilt=360 * progress**2, shrink=1 - 0.3 * hang)}

    words = _("Falls {metres} m", metres=event.metres)
    text = FloatingText(event.fighter, words, theme.BAD, "arrow-down-bold")
    dust = ripple(position.square, _DUST, 0.9)
    return [
        Animation(380, "fall", tumble, texts=(text,), focus=(position.square,)),
        Animation(160, lingering=dust, shake=0.05 + 0.02 * event.levels),
    ]


def door_swung(event: e.DoorSwung, before: BattleState) -> list[Animation]:
    middle, sound = between(*event.step, 0.5), f"door_{event.how}"
    if event.how == "burst":
        return [Animation(90, sound, lingering=_splinters(middle, event.step[1]), shake=0.1)]
    closing = event.how == "closed"
    swing = _swinging(before.grid, event.doors, closing)
    return [Animation(260, sound, effect=swing, focus=(middle,), delays_state=closing)]


def _swinging(grid: Grid, doors: Sequence[int], closing: bool) -> VisualEffect:
    """Each leaf turns between the door's line and where the backdrop draws it open."""
    leaves = []
    for edge in (grid.edges[door] for door in doors):
        blocks = StrokeIndex((edge,), grid.width, grid.height).blocks(max(grid.width, grid.height))
        strokes = {stroke for block in blocks.values() for _door, stroke in block.of_doors}
        inwards = {edge.line[0]: edge.line[1], edge.line[-1]: edge.line[-2]}
        for part, start, tip in strokes:
            if part == "leaf" and start in inwards:
                hinge = Vector2(start)
                turn = (tip - hinge).angle_to(inwards[start] - hinge)
                leaves.append((hinge - (0.5, 0.5), tip - hinge, (turn + 180) % 360 - 180))

    def draw(painter: BoardPainter, progress: float) -> None:
        shut = progress**2 if closing else (1 - progress) ** 2
        for hinge, leaf, turn in leaves:
            ends = hinge, hinge + leaf.rotate(turn * shut)
            points = [painter.camera.at((end.x, end.y)) for end in ends]
            painter.line(points, _WOOD, painter.of_square(0.08))

    return draw


def _splinters(start: Spot, towards: Spot) -> VisualEffect:
    ahead = (Vector2(towards) - start).normalize()

    def draw(painter: BoardPainter, progress: float) -> None:
        for index in range(_SPLINTERS):
            way = ahead.rotate(140 * index / _SPLINTERS - 62) * (0.7 + index * 0.382 % 0.7)
            at = Vector2(start) + way * (1 - (1 - progress) ** 2)
            half = way.rotate(index * 50 + 500 * progress) * 0.12 * (1 - progress)
            points = [painter.camera.at((end.x, end.y)) for end in (at - half, at + half)]
            painter.line(points, _WOOD, painter.of_square(0.05))

    return draw

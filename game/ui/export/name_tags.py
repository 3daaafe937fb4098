"""Each fighter's name beside it on the board."""

from collections.abc import Callable

from pygame import Rect, Surface, Vector2

from game.battle.state.snapshot import BattleState, FighterState
from game.text.say import abridged, translate_name
from game.ui.board import Mark, side_colour
from game.ui.board.animation.playback import Playback
from game.ui.board.drawing.labels import place_label
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.shapes import tag
from game.ui.board.marks.marks import AIR_LAYER

_LONGEST = 20
_TEXT_UNITS = 13


class _Painted(Mark, frozen=True):
    layer = AIR_LAYER
    paint: Callable[[BoardPainter], None]

    def draw(self, painter: BoardPainter) -> None:
        self.paint(painter)


class NameTags:
    """A tag is under its fighter, or else keeps its place for as long as that is free.

    Unlike a label, it goes along with a fighter who moves, and does not hop as others pass.
    """

    def __init__(self, playback: Playback) -> None:
        self.mark: Mark = _Painted(self._draw)
        self._playback = playback
        self._offsets: dict[str, Vector2] = {}
        """From the middle of each fighter's square to that of its tag, in pixels."""
        self._placed_for: object = None

    def _draw(self, painter: BoardPainter) -> None:
        state, poses, camera = self._playback.state, self._playback.poses(), painter.camera
        seen = [
            (each, square, _image(state, each, painter.scale))
            for each in state.fighters
            if each.position
            and camera.rect.collidepoint((square := camera.rect_of(each.position.square)).center)
        ]
        self._place(seen, camera.rect)
        for fighter, square, image in seen:
            pose = poses.get(fighter.id)
            if pose and pose.falling:
                continue
            at = square.move_to(center=camera.at(pose.spot)) if pose and pose.spot else square
            rect = image.get_rect(center=at.center + self._offsets[fighter.id]).clamp(camera.rect)
            if not rect.colliderect(at.inflate(at.w // 2, at.h // 2)):
                end = Rect(rect.center, (1, 1)).clamp(at).center
                painter.line([rect.center, end], side_colour(state, fighter.identity.side), 2)
            painter.surface.blit(image, rect)
            painter.figures.append(rect)

    def _place(self, seen: list[tuple[FighterState, Rect, Surface]], view: Rect) -> None:
        key = [(fighter.id, square, image.size) for fighter, square, image in seen]
        if key == self._placed_for:
            return
        self._placed_for, taken = key, [square for _fighter, square, _image in seen]
        for fighter, square, image in seen:
            below = image.get_rect(midtop=square.midbottom)
            kept = image.get_rect(center=square.center + self._offsets.get(fighter.id, Vector2()))
            near = square.inflate(square.w // 2, square.h // 2)
            free = (
                rect
                for rect in (below, kept)
                if view.contains(rect) and near.colliderect(rect) and rect.collidelist(taken) < 0
            )
            rect = next(free, None) or place_label(image.size, square, view, taken, ())
            self._offsets[fighter.id] = Vector2(rect.center) - square.center
            taken.append(rect)


def _image(state: BattleState, fighter: FighterState, scale: float) -> Surface:
    name = translate_name(fighter.identity.name).strip() or "?"
    shown = abridged(name, lambda cut: len(cut) <= _LONGEST)
    return tag(shown, None, side_colour(state, fighter.identity.side), round(_TEXT_UNITS * scale))

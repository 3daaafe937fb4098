"""Where fighters go out, on the board: a disc on each square, as large as its share."""

from collections.abc import Iterator
from functools import lru_cache
from math import sqrt

from pygame import Surface

from game.battle.ecs.events import Cause
from game.battle.state.snapshot import BattleState
from game.model.grid import Grid, Square
from game.play.sim.findings import cause_name
from game.play.sim.places import DeadlySquare, casualties_at, deadly_squares
from game.play.sim.tally import Tally
from game.text.say import _, percent
from game.ui.board import Mark, Tag
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.shapes import INK, disc
from game.ui.board.marks.marks import AIR_LAYER
from game.ui.kit import Child, Span, Text, draw_icon, theme
from game.ui.panels.fighter_widgets import name_span
from game.ui.screens.lab.tabs.hazard_marks import HAZARD_COLOURS, HAZARD_ICONS

CAUSE_LOOKS: dict[Cause, tuple[str, theme.Color]] = {
    "blow": ("sword", theme.TEXT),
    "technique": ("auto-fix", (112, 208, 200)),
    "impact": ("wall", theme.GOOD),
    "conceded": ("flag", theme.MUTED),
    **{hazard: (icon, HAZARD_COLOURS[hazard]) for hazard, icon in HAZARD_ICONS.items()},
}
"""An icon and a colour. The ground's causes look as they do in the heat map."""
_TAGGED, _LEAST_TAGGED, _NAMED_IN_CAPTION = 3, 0.05, 4
_SIZES, _MIN_ICON_PIXELS = 8, 10
_MOST_DISCS = 30
"""The other squares get a dot: after enough battles, somebody has gone out on every one."""


def cause_span(cause: Cause, share: float) -> Span:
    icon, colour = CAUSE_LOOKS[cause]
    return Span(f"{cause_name(cause)} {percent(share)}", colour, icon=icon)


class CasualtyDiscs(Mark, frozen=True):
    """The deadliest comes first. On a fighter's square the disc moves into the corner."""

    layer = AIR_LAYER
    places: tuple[DeadlySquare, ...]

    def draw(self, painter: BoardPainter) -> None:
        camera, figures = painter.camera, painter.figures[:]
        for rank, place in reversed(list(enumerate(self.places))):
            rect = camera.rect_of(place.square)
            if not rect.colliderect(camera.rect):
                continue
            size = round(_SIZES * sqrt(place.share / self.places[0].share)) / _SIZES
            size *= rank < _MOST_DISCS
            taken = rect.scale_by(0.2).collidelist(figures) >= 0
            radius = max(2, painter.of_square(0.04 + size * (0.16 if taken else 0.32)))
            image = _disc_of(place.cause, radius)
            spot = (
                image.get_rect(topleft=rect.topleft)
                if taken
                else image.get_rect(center=rect.center)
            )
            painter.surface.blit(image, spot)
            if size > 0.5:
                painter.figures.append(spot)


@lru_cache(maxsize=128)
def _disc_of(cause: Cause, radius: int) -> Surface:
    icon, colour = CAUSE_LOOKS[cause]
    face, pixels = disc(colour, radius), radius * 3 // 2
    if pixels < _MIN_ICON_PIXELS:
        return face
    image = disc(INK, radius + 1).copy()
    image.blit(face, face.get_rect(center=image.get_rect().center))
    draw_icon(image, icon, pixels, INK, image.get_rect().center)
    return image


class CasualtyMap:
    """It shows the fighter that is pointed at in the chart, else the selected one, else all."""

    def __init__(self, start: BattleState, tally: Tally) -> None:
        self._start, self._tally = start, tally
        self.selected: str | None = None
        self._pointed: str | None = None
        self._key: object = None
        self._marks: list[Mark] = []

    @property
    def fighter(self) -> str | None:
        return self._pointed or self.selected

    def point(self, fighter: str, is_pointed: bool) -> None:
        self._pointed = fighter if is_pointed else None

    def select(self, fighter: str) -> None:
        """Or let go of the one that is selected."""
        self.selected, self._pointed = None if fighter == self.selected else fighter, None

    def marks(self, grid: Grid) -> list[Mark]:
        """The board may have been made smaller since."""
        key = self._tally.battles, self.fighter, grid.width, grid.height
        if key != self._key:
            self._key, self._marks = key, list(self._make_marks(grid))
        return self._marks

    def _make_marks(self, grid: Grid) -> Iterator[Mark]:
        places = [each for each in deadly_squares(self._tally, self.fighter) if each.square in grid]
        yield CasualtyDiscs(tuple(places))
        for place in places[:_TAGGED]:
            if place.share >= _LEAST_TAGGED or place is places[0]:
                icon, colour = CAUSE_LOOKS[place.cause]
                yield Tag(place.square, percent(place.share), colour, icon)

    def caption(self, square: Square) -> Child:
        tally = self._tally
        here = [each for each in casualties_at(tally, square) if self.fighter in (None, each[0][0])]
        if not here:
            return None
        parts: list[str | Span] = [_("Out of the fight at ({at}):", at=square)]
        if len(here) > 1 and not self.fighter:
            anyone = _("somebody {share:%}", share=tally.squares[square] / tally.battles)
            parts += " ", Span(anyone, bold=True)
        for (fighter, cause), times in here[:_NAMED_IN_CAPTION]:
            share = times / tally.battles
            parts += "  ", name_span(self._start, fighter), " ", cause_span(cause, share)
        return Text(*parts, "  …" * (len(here) > _NAMED_IN_CAPTION), style=theme.SMALL)

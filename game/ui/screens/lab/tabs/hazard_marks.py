"""How the heat map tells hazards apart: each has a colour, an icon and its words."""

from game.model.grid import Square
from game.play.lab.hazards import HazardKind, HazardOdds
from game.text.say import _
from game.ui.board import Mark
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.shapes import tag
from game.ui.board.marks.marks import GROUND_LAYER
from game.ui.kit import Span, Text, Widget, theme

HAZARD_COLOURS: dict[HazardKind, theme.Color] = {
    "chasm": (240, 72, 160),
    "fall": (160, 128, 255),
    "fire": (250, 160, 44),
}
HAZARD_ICONS: dict[HazardKind, str] = {"chasm": "skull", "fall": "arrow-down-bold", "fire": "fire"}
_MIN_SQUARE_PIXELS = 24


class HazardIcons(Mark, frozen=True):
    layer = GROUND_LAYER
    squares: frozenset[Square]
    hazard: HazardKind
    place: int
    """How many other icons come before it in each square."""

    def draw(self, painter: BoardPainter) -> None:
        if painter.size >= _MIN_SQUARE_PIXELS:
            colour, pixels = HAZARD_COLOURS[self.hazard], max(10, painter.of_square(0.24))
            image = tag("", HAZARD_ICONS[self.hazard], colour, pixels)
            # Two fit along the top, and a third goes under the first.
            down, across = divmod(self.place, 2)
            shift = 2 + across * (painter.size - image.width - 4), 2 + down * image.height
            rects = [painter.camera.rect_of(each) for each in self.squares]
            painter.surface.fblits([(image, rect.move(shift).topleft) for rect in rects])


def hazard_key(hazard: HazardKind) -> Widget:
    name = {"chasm": _("Into the chasm"), "fall": _("Off a cliff"), "fire": _("Through fire")}
    return Text(
        Span(name[hazard], HAZARD_COLOURS[hazard], icon=HAZARD_ICONS[hazard]), style=theme.SMALL
    )


def hazards_text(odds: HazardOdds) -> str:
    phrases = {
        "chasm": _("{chance:%} into the chasm", chance=odds.chasm),
        "fall": _("{chance:%} off a cliff", chance=odds.fall),
        "fire": _("{chance:%} through fire", chance=odds.fire),
    }
    parts = [phrases[hazard] for hazard in odds.chances]
    if odds.wounds:
        parts.append(_("{mean:.1f} wounds on average", mean=odds.wounds))
    if round(odds.out - odds.chasm, 9):
        parts.append(_("{chance:%} out", chance=odds.out))
    return ", ".join(parts) or _("no chasm, fall or fire")

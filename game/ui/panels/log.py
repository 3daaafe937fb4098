"""The log: what happened, with the dice as they fell and the reasons for each result."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from game.battle.state.snapshot import BattleState
from game.play.match.match import Ply
from game.text.catalog import language
from game.text.log import LogLine, ShownRoll
from game.text.narration import narrate
from game.text.say import _
from game.ui.board.drawing.appearance import side_colour
from game.ui.board.drawing.dice import die_face
from game.ui.kit import Button, Column, Divider, Retained, Row, Text, Widget, theme
from game.ui.kit.widget import PixelPos, PixelSize, UiContext
from game.ui.panels.explain import ShowRule, reasons_tooltip

_LINES_SHOWN = 120
_DIE_SIZE = 17
_BELOW_ANY_WINDOW = 10_000


class _PlyRows(NamedTuple):
    ply: Ply
    rows: list[tuple[LogLine, Widget, Widget]]
    """Each line, with its row in full and its row in brief."""


class LogPanel:
    """Keep one for the life of a screen: it narrates each ply once, and caches the rows."""

    def __init__(self, show_rule: ShowRule) -> None:
        self._show_rule = show_rule
        self._cache: dict[tuple[int, int, str], _PlyRows] = {}

    def rows(
        self, history: Sequence[Ply], beats_pending: int = 0, since: int = 0, brief: bool = False
    ) -> list[Widget]:
        """For a `Scroll`: the latest plies from `since` on, less the beats not yet shown."""
        rows: list[Widget] = []
        cached, self._cache, lines = self._cache, {}, 0
        for index in reversed(range(len(history))):
            if lines >= _LINES_SHOWN and (not brief or index < since):
                break
            ply = history[index]
            key = index, id(ply), language()
            narrated = self._cache[key] = cached.get(key) or self._narrate(index, ply)
            shown, beats_pending = (
                len(ply.beats) - beats_pending,
                max(0, beats_pending - len(ply.beats)),
            )
            lines += len(narrated.rows) if shown > 0 else 0
            for line, in_full, in_brief in reversed(narrated.rows) if index >= since else ():
                if line.beat < shown and not (brief and line.weight == "turn"):
                    rows.append(in_brief if brief else in_full)
        return rows[::-1]

    def _narrate(self, index: int, ply: Ply) -> _PlyRows:
        rows: list[tuple[LogLine, Widget, Widget]] = []
        for place, line in enumerate(x for x in narrate(ply.beats) if x.weight != "minor"):
            id = f"log.{index}.{place}"
            row = partial(log_row, id, line, ply.before, self._show_rule, origins=False)
            rows.append((line, Retained(row), Retained(partial(row, with_dice=False))))
        return _PlyRows(ply, rows)


def log_row(
    id: str,
    line: LogLine,
    state: BattleState,
    show_rule: ShowRule,
    with_dice: bool = True,
    origins: bool = True,
) -> Widget:
    sides = {each.id: each.identity.side for each in state.fighters}
    colour = side_colour(state, sides[line.fighter]) if line.fighter in sides else theme.TEXT
    if line.weight == "round":
        return Row(Text(line.text, style=theme.LABEL, color=theme.GOLD), Divider(grow=1, height=1))
    text = {
        "turn": partial(Text, style=theme.LABEL, color=colour),
        "action": partial(Text, style=theme.SMALL),
        "result": partial(Text, style=theme.SMALL, color=theme.mix(theme.TEXT, theme.MUTED, 0.5)),
        "major": partial(Text, style=theme.Style("bold", 14, theme.GOLD)),
        "minor": partial(Text, style=theme.CAPTION),
    }[line.weight](line.text)
    dice = [row for roll in line.rolls if with_dice for row in _dice(roll, len(line.rolls) > 1)]
    body, indent = Column(text, *dice, gap=1), {"turn": 0, "action": 4}.get(line.weight, 12)
    if not line.why:
        return Column(body, padding=(indent, 1))
    tip = partial(reasons_tooltip, line.why, show_rule, origins)
    return _LineWithReasons(id, body, variant="quiet", padding=(indent, 1), tooltip=tip)


class _LineWithReasons(Button):
    """A line whose tooltip of reasons also opens on a click."""

    def press(self, ui: UiContext) -> None:
        ui.window.show_tooltip(self)

    def tooltip_anchor(self, pointer: PixelPos) -> Rect:
        """Never open below: after an attack the pointer passes here, on its way to End turn."""
        return super().tooltip_anchor(pointer).move_to(height=_BELOW_ANY_WINDOW)


def _dice(roll: ShownRoll, labelled: bool) -> Iterator[Widget]:
    if labelled:
        yield Text(roll.label, style=theme.CAPTION)
    if roll.dice:
        yield _DiceRow(roll)
    if roll.forced:
        yield Text(_("These dice were fixed"), style=theme.CAPTION)
    elif roll.at_table:
        yield Text(_("Rolled at the table"), style=theme.CAPTION)


class _DiceRow(Widget):
    def __init__(self, roll: ShownRoll) -> None:
        self.dice = roll.dice

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        side = ui.px(_DIE_SIZE)
        across = max(1, min(len(self.dice), limit // side))
        return across * side, -(-len(self.dice) // across) * (side * 5 // 4)

    def min_content_width(self, ui: UiContext) -> int:
        return ui.px(_DIE_SIZE)

    def draw(self, ui: UiContext, surface: Surface) -> None:
        side, (left, top) = ui.px(_DIE_SIZE), self.rect.topleft
        for index, die in enumerate(self.dice):
            row, column = divmod(index, max(1, self.rect.w // side))
            at = left + column * side, top + row * (side * 5 // 4)
            surface.blit(die_face(die.face, die.worth, side), at)

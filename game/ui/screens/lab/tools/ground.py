"""The tools for the ground: the brush, items and the ruler."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.battle import edits
from game.board.lines import lines, plain_length, steps_between
from game.board.sight import in_sight
from game.board.steps import can_stop_on
from game.model.gear import UNARMED
from game.model.grid import Square
from game.model.position import Position
from game.model.sections import BoardRules
from game.model.terrain import TERRAIN_KINDS, Terrain
from game.text import names
from game.text.say import _
from game.ui import art
from game.ui.board import Area, Frame, Mark, Tag, Trail
from game.ui.kit import Button, Child, Dropdown, Picture, Widget, theme
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import gear_options
from game.ui.screens.lab.tools.fighters import Tool


class Paint(Tool):
    icon = "brush"

    def __init__(self, bench: LabModel) -> None:
        super().__init__(bench)
        self.terrain = Terrain.WALL
        self._stroke: list[Square] = []

    def name(self) -> str:
        return _("Paint")

    def hint(self) -> str:
        return _("{terrain}: click or drag.", terrain=names.terrain_name(self.terrain))

    def palette(self) -> Iterable[Child]:
        return map(self._swatch, Terrain)

    def _swatch(self, terrain: Terrain) -> Widget:
        setting, rules = self.bench.board.backdrop.setting, self.bench.state.rules
        return Button(
            f"paint.{terrain.word}",
            Picture(lambda size: art.terrain_swatch(terrain, setting, size[1]), (26, 26)),
            partial(setattr, self, "terrain", terrain),
            selected=terrain is self.terrain,
            padding=3,
            tooltip=f"{names.terrain_name(terrain)}: {names.terrain_effect(terrain, rules)}",
        )

    def marks(self) -> Iterator[Mark]:
        yield Area(frozenset(self._stroke), theme.GOLD, 0.45)

    def click(self, square: Square) -> None:
        if self.bench.state.grid.at(square) is not self.terrain:
            self.bench.edit(edits.Paint(terrain=self.terrain, squares=(square,)))

    def grab(self, square: Square) -> bool:
        self._stroke = [square]
        return True

    def point(self, square: Square | None) -> None:
        if self._stroke and square and square != self._stroke[-1]:
            self._stroke += lines(self._stroke[-1], square)[0]

    def drop(self, square: Square | None) -> None:
        """A stroke passes over a fighter that could not stand on it."""
        state, stroke, self._stroke = self.bench.state, dict.fromkeys(self._stroke), []
        places = (each.position for each in state.fighters if each.position)
        kind = TERRAIN_KINDS[self.terrain]
        spared = {at.square for at in places if not can_stop_on(kind, at.height)}
        changed = [s for s in stroke if s not in spared and state.grid.at(s) is not self.terrain]
        if changed:
            self.bench.edit(edits.Paint(terrain=self.terrain, squares=tuple(changed)))


class Items(Tool):
    icon = "barrel"
    item = "barrel"
    _CLEAR = ""

    def name(self) -> str:
        return _("Items")

    def hint(self) -> str:
        if self.item == self._CLEAR:
            return _("Click a square to clear it.")
        return _("Click a square to drop it there; right-click to clear one.")

    def palette(self) -> Iterable[Child]:
        state = self.bench.state
        things = gear_options(state, (each for each in state.armoury.ids() if each != UNARMED))
        options = {self._CLEAR: _("Take things away"), **things}
        yield Dropdown("items.item", options, self.item, partial(setattr, self, "item"), width=190)

    def click(self, square: Square) -> None:
        if self.item == self._CLEAR:
            self.right_click(square)
        else:
            self.bench.edit(edits.Drop(item=self.item, at=square))

    def right_click(self, square: Square) -> None:
        self.bench.edit(edits.Clear(at=square))


class Ruler(Tool):
    icon = "ruler"
    start: Square | None = None
    end: Square | None = None

    def name(self) -> str:
        return _("Ruler")

    def hint(self) -> str:
        return self._reading() or _("Click two squares, or drag from one to another.")

    def cancel(self) -> bool:
        start, self.start, self.end = self.start, None, None
        return start is not None

    def click(self, square: Square) -> None:
        self.start, self.end = (
            (self.start, square) if self.start and not self.end else (square, None)
        )

    def grab(self, square: Square) -> bool:
        self.start, self.end = square, None
        return True

    def drop(self, square: Square | None) -> None:
        self.end = square

    def marks(self) -> Iterator[Mark]:
        start, end = self.start, self.end or self.bench.board.pointed
        if start:
            yield Frame(start, theme.GOLD)
        if start and end and start != end:
            yield Area(frozenset(lines(start, end)[0]), theme.GOLD, 0.18, outlined=False)
            yield Trail((start, end), theme.GOLD)
            yield Tag(end, _("{metres} m", metres=self._metres(start, end)), theme.GOLD, self.icon)

    def _metres(self, start: Square, end: Square) -> int:
        return plain_length(start, end, self.bench.state.rules[BoardRules])

    def _reading(self) -> str:
        start, end = self.start, self.end or self.bench.board.pointed
        if not start or not end or start == end:
            return ""
        clear = in_sight(self.bench.state.grid, Position(start), Position(end))
        return _(
            "{metres} m, {steps:square|squares}, {sight}",
            metres=self._metres(start, end),
            steps=steps_between(start, end),
            sight=_("in sight") if clear else _("out of sight"),
        )

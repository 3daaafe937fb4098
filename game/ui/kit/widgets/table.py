"""Cells in aligned columns."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Unpack

from pygame import Rect

from game.ui.kit.graphics import theme
from game.ui.kit.graphics.text_layout import UNLIMITED
from game.ui.kit.graphics.theme import Style
from game.ui.kit.widget import (
    Align,
    Callback,
    NamedBox,
    PixelSize,
    TooltipContent,
    UiContext,
    Widget,
    align_offset,
)
from game.ui.kit.widgets.button import Button
from game.ui.kit.widgets.flex import distribute
from game.ui.kit.widgets.layout import Column, Divider, Panel
from game.ui.kit.widgets.text import Text

TableCell = str | Widget | None
_STRIPE = theme.mix(theme.PANEL, theme.RAISED, 0.45)


class TableColumn(NamedTuple):
    title: str = ""
    align: Align = "start"
    grow: float = 0


class TableRow(NamedTuple):
    """With an id, it is a button. With too few cells, its last one spans the rest."""

    cells: Sequence[TableCell]
    id: str | None = None
    on_press: Callback | None = None
    selected: bool = False
    on_hover: Callable[[bool], object] | None = None
    tooltip: TooltipContent = None


class Table(Widget):
    """Rows are `TableRow`s or plain lists of cells. There is a header if any column has a title."""

    def __init__(
        self,
        columns: Sequence[TableColumn],
        rows: Iterable[TableRow | Sequence[TableCell]],
        *,
        style: Style = theme.BODY,
        gap: float = 12,
        padding: tuple[float, float] = (6, 3),
        striped: bool = False,
        **box: Unpack[NamedBox],
    ) -> None:
        super().__init__(**box)
        self.columns, self.gap, self.padding, self.striped = columns, gap, padding, striped
        self.rows = [row if isinstance(row, TableRow) else TableRow(row) for row in rows]
        self.cells = [self._widgets(row.cells, style) for row in self.rows]
        titles = [column.title for column in columns]
        self.header = self._widgets(titles, theme.LABEL) if any(titles) else []
        self._full_rows = [row for row in (self.header, *self.cells) if len(row) == len(columns)]
        self._bodies: dict[int, Column] = {}

    def _widgets(self, cells: Sequence[TableCell], style: Style) -> list[Widget]:
        return [
            Text(cell, style=style, align=column.align)
            if isinstance(cell, str)
            else cell or Widget()
            for cell, column in zip(cells, self.columns, strict=False)
        ]

    def _column_cells(self, index: int) -> list[Widget]:
        """The cells that decide a column's width."""
        shorter = [row[index] for row in self.cells if index + 1 < len(row) < len(self.columns)]
        return [row[index] for row in self._full_rows] + shorter

    def _min_column_width(self, ui: UiContext, index: int) -> int:
        return max((cell.effective_min_width(ui) for cell in self._column_cells(index)), default=0)

    def _spacing(self, ui: UiContext) -> int:
        return ui.px(self.gap) * (len(self.columns) - 1) + 2 * ui.px(self.padding[0])

    def _preferred_widths(self, ui: UiContext, room: int) -> list[int]:
        return [
            max((cell.size(ui, room)[0] for cell in self._column_cells(index)), default=0)
            for index in range(len(self.columns))
        ]

    def _body(self, ui: UiContext, width: int) -> Column:
        if width not in self._bodies:
            room = max(0, width - self._spacing(ui))
            weights = [column.grow for column in self.columns]
            widths = distribute(
                room,
                self._preferred_widths(ui, room),
                weights,
                lambda i: self._min_column_width(ui, i),
                lambda _: UNLIMITED,
            )
            self._bodies[width] = Column(*self._lines(widths), gap=0)
        return self._bodies[width]

    def _lines(self, widths: list[int]) -> Iterable[Widget]:
        padding = self.padding
        if self.header:
            yield Column(_Cells(self.header, self.columns, widths, self.gap), padding=padding)
            yield Divider()
        for index, (row, cells) in enumerate(zip(self.rows, self.cells, strict=True)):
            line = _Cells(cells, self.columns, widths, self.gap)
            if row.id:
                yield Button(
                    row.id,
                    line,
                    row.on_press,
                    variant="quiet",
                    selected=row.selected,
                    on_hover=row.on_hover,
                    padding=padding,
                    tooltip=row.tooltip,
                )
            elif self.striped and index % 2:
                yield Panel(line, fill=_STRIPE, border=None, padding=padding, tooltip=row.tooltip)
            else:
                yield Column(line, padding=padding, tooltip=row.tooltip)

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        taken = self._spacing(ui)
        widths = list(
            zip(self._preferred_widths(ui, max(0, limit - taken)), self.columns, strict=True)
        )
        # Those that grow split the room by weight, so ask for enough to satisfy the neediest.
        unit = max((width / column.grow for width, column in widths if column.grow), default=0)
        wanted = taken + sum(math.ceil(unit * column.grow) or width for width, column in widths)
        spanning = len(self._full_rows) < len(self.cells) + bool(self.header)
        return limit if spanning else min(limit, wanted), self._body(ui, limit).size(ui, limit)[1]

    def min_content_width(self, ui: UiContext) -> int:
        return sum(
            self._min_column_width(ui, index) for index in range(len(self.columns))
        ) + self._spacing(ui)

    def arrange(self, ui: UiContext) -> None:
        ui.place(self._body(ui, self.rect.w), self.rect, self)


class _Cells(Widget):
    def __init__(
        self, cells: list[Widget], columns: Sequence[TableColumn], widths: list[int], gap: float
    ) -> None:
        self.cells, self.columns, self.column_widths, self.gap = cells, columns, widths, gap

    def _spans(self, ui: UiContext, width: int) -> Iterable[tuple[Widget, Align, int, int]]:
        x, gap, columns = 0, ui.px(self.gap), self.columns
        for cell, column, across in zip(self.cells, columns, self.column_widths, strict=False):
            spanning = cell is self.cells[-1] and len(self.cells) < len(columns)
            yield cell, column.align, x, max(0, width - x) if spanning else across
            x += across + gap

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        heights = (cell.size(ui, across)[1] for cell, _, _, across in self._spans(ui, limit))
        return limit, max(heights, default=0)

    def arrange(self, ui: UiContext) -> None:
        left, top, wide, tall = self.rect
        for cell, align, x, across in self._spans(ui, wide):
            width, height = cell.size(ui, across)
            width = across if align == "stretch" or cell.grow else min(width, across)
            corner = left + x + align_offset(align, across - width), top + (tall - height) // 2
            ui.place(cell, Rect(corner, (width, height)), self)

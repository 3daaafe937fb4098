"""Rows, columns and panels."""

import math
from typing import Unpack

from pygame import Rect, Surface

from game.ui.kit.graphics import theme
from game.ui.kit.graphics.paint import draw_box
from game.ui.kit.graphics.theme import Color
from game.ui.kit.widget import (
    Align,
    Child,
    NamedBox,
    Padding,
    PixelSize,
    UiContext,
    Widget,
    align_offset,
    without_blanks,
)
from game.ui.kit.widgets.flex import distribute
from game.ui.kit.widgets.stack import Stack


class LinearLayout(Widget):
    """Children in a line: `justify` places them along it and `align` across it."""

    def __init__(
        self,
        *children: Child,
        gap: float = theme.M,
        padding: Padding = 0,
        align: Align | None = None,
        justify: Align = "start",
        **box: Unpack[NamedBox],
    ) -> None:
        if box:
            super().__init__(**box)
        self.children = without_blanks(children)
        self.gap, self.padding, self.align, self.justify = gap, padding, align, justify

    def spacing(self, ui: UiContext) -> tuple[int, int, int]:
        """In pixels: the gap, the padding at each side, and that above and below."""
        gap = round(self.gap * ui.scale)
        return (gap, *ui.padding(self.padding)) if self.padding else (gap, 0, 0)


class Row(LinearLayout):
    """Side by side, centred in height; panels, scrolls and canvases take the whole height."""

    def _widths(self, ui: UiContext, room: int) -> list[int]:
        children = self.children
        wanted = [child.size(ui, room)[0] for child in children]
        weights = [child.grow for child in children]
        if sum(wanted) <= room and not any(weights):
            return wanted
        return distribute(
            room,
            wanted,
            weights,
            lambda index: children[index].effective_min_width(ui),
            lambda index: children[index].width_range(ui)[1],
        )

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        gap, x, y = self.spacing(ui)
        taken = 2 * x + gap * max(0, len(self.children) - 1)
        room = max(0, limit - taken)
        width = height = 0
        for child in self.children:
            across, down = child.size(ui, room)
            width += across
            if down > height:
                height = down
        growing = [child for child in self.children if child.grow]
        if len(growing) > 1:
            # They split the room by weight, so ask for enough to satisfy the neediest.
            wanted = [(child.size(ui, room)[0], child.grow) for child in growing]
            unit = max(across / weight for across, weight in wanted)
            width += sum(math.ceil(unit * weight) - across for across, weight in wanted)
        if width > room:
            widths = self._widths(ui, room)
            width = min(width, room) if sum(widths) <= room else sum(widths)
            height = max(c.size(ui, w)[1] for c, w in zip(self.children, widths, strict=True))
        return width + taken, height + 2 * y

    def min_content_width(self, ui: UiContext) -> int:
        gap, x, _ = self.spacing(ui)
        return (
            max(0, sum(child.effective_min_width(ui) + gap for child in self.children) - gap)
            + 2 * x
        )

    def min_content_height(self, ui: UiContext, width: int) -> int:
        gap, x, y = self.spacing(ui)
        widths = self._widths(ui, max(0, width - 2 * x - gap * (len(self.children) - 1)))
        heights = (
            c.effective_min_height(ui, w) for c, w in zip(self.children, widths, strict=True)
        )
        return max(heights, default=0) + 2 * y

    def fills_height(self) -> bool:
        return any(child.fills_height() for child in self.children)

    def arrange(self, ui: UiContext) -> None:
        gap, x, y = self.spacing(ui)
        left, top, room, tall = self.rect
        room, tall = max(0, room - 2 * x - gap * (len(self.children) - 1)), tall - 2 * y
        widths = self._widths(ui, room)
        left += x + align_offset(self.justify, max(0, room - sum(widths)))
        align = self.align
        for child, width in zip(self.children, widths, strict=True):
            height = child.size(ui, width)[1]
            if height > tall or (height < tall and (align == "stretch" or _stretches(child))):
                height = min(tall, child.height_range(ui)[1])
            down = top + y + (align_offset(align, tall - height) if align else (tall - height) // 2)
            ui.place(child, Rect(left, down, width, height), self)
            left += width + gap


class Column(LinearLayout):
    """One under another, each as wide as the column unless `align` says otherwise."""

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        gap, x, y = self.spacing(ui)
        room = max(0, limit - 2 * x)
        width = height = 0
        for child in self.children:
            across, down = child.size(ui, room)
            width = max(width, across)
            height += down + gap
        return width + 2 * x, max(0, height - gap) + 2 * y

    def min_content_width(self, ui: UiContext) -> int:
        widest = max((child.effective_min_width(ui) for child in self.children), default=0)
        return widest + 2 * self.spacing(ui)[1]

    def min_content_height(self, ui: UiContext, width: int) -> int:
        gap, x, y = self.spacing(ui)
        heights = (
            child.effective_min_height(ui, max(0, width - 2 * x)) + gap for child in self.children
        )
        return max(0, sum(heights) - gap) + 2 * y

    def fills_height(self) -> bool:
        return any(child.grow or child.fills_height() for child in self.children)

    def arrange(self, ui: UiContext) -> None:
        gap, x, y = self.spacing(ui)
        children = self.children
        left, top, wide, room = self.rect
        wide, room = max(0, wide - 2 * x), room - 2 * y - gap * (len(children) - 1)
        heights = [child.size(ui, wide)[1] for child in children]
        weights = [child.grow for child in children]
        if sum(heights) > room or any(weights):
            heights = distribute(
                room,
                heights,
                weights,
                lambda index: children[index].effective_min_height(ui, wide),
                lambda index: children[index].height_range(ui)[1],
            )
        top += y + align_offset(self.justify, max(0, room - sum(heights)))
        stretch = self.align in (None, "stretch")
        first, last = ui.visible_span()
        for child, height in zip(children, heights, strict=True):
            if top + height >= first and top <= last:
                width = min(wide, child.width_range(ui)[1] if stretch else child.size(ui, wide)[0])
                across = left + x + align_offset(self.align, wide - width)
                ui.place(child, Rect(across, top, width, height), self)
            top += height + gap


class Flow(LinearLayout):
    """A row that wraps. Children that `grow` widen to fill their line."""

    def _column(self, ui: UiContext, limit: int) -> Column:
        gap, x, _ = self.spacing(ui)
        room = max(0, limit - 2 * x)
        lines: list[list[Widget]] = []
        left = 0
        for child in self.children:
            width = child.size(ui, room)[0]
            if not lines or width > left:
                lines.append([])
                left = room
            lines[-1].append(child)
            left -= width + gap
        rows = (Row(*line, gap=self.gap, align=self.align, justify=self.justify) for line in lines)
        return Column(*rows, gap=self.gap, padding=self.padding)

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        return self._column(ui, limit).size(ui, limit)

    def min_content_width(self, ui: UiContext) -> int:
        return Column(*self.children, padding=self.padding).min_content_width(ui)

    def arrange(self, ui: UiContext) -> None:
        ui.place(self._column(ui, self.rect.w), self.rect, self)


class CardGrid(Flow):
    """A grid of equal cells, as many to a line as fit at `cell_width` units or more."""

    def __init__(
        self, *children: Child, cell_width: float, gap: float = theme.M, **box: Unpack[NamedBox]
    ) -> None:
        super().__init__(*children, gap=gap, **box)
        self.cell_width = cell_width

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        return limit, super().measure(ui, limit)[1]

    def _column(self, ui: UiContext, limit: int) -> Column:
        gap = ui.px(self.gap)
        count = max(1, (limit + gap) // (ui.px(self.cell_width) + gap))
        width = ((limit + gap) // count - gap) / ui.scale
        cells = [Stack(child, width=width) for child in self.children]
        lines = (cells[start : start + count] for start in range(0, len(cells), count))
        return Column(*(Row(*line, gap=self.gap, align="stretch") for line in lines), gap=self.gap)


class Panel(Column):
    """A column on a rounded background."""

    blocks_pointer = True

    def __init__(
        self,
        *children: Child,
        fill: Color | None = theme.PANEL,
        border: Color | None = theme.LINE,
        radius: float = theme.RADIUS,
        gap: float = theme.M,
        padding: Padding = 12,
        align: Align | None = None,
        justify: Align = "start",
        **box: Unpack[NamedBox],
    ) -> None:
        super().__init__(*children, gap=gap, padding=padding, align=align, justify=justify, **box)
        self.fill, self.border, self.radius = fill, border, radius

    def fills_height(self) -> bool:
        # Small panels are badges, which sit in the middle of their row.
        return len(self.children) > 1 or bool(self.grow) or super().fills_height()

    def draw(self, ui: UiContext, surface: Surface) -> None:
        if self.fill or self.border:
            draw_box(surface, self.rect, self.fill, self.border, ui.px(self.radius), ui.hairline)


class Spacer(Widget):
    """Takes up the spare space, or just `size` units."""

    def __init__(self, size: float | None = None) -> None:
        self.grow = 1 if size is None else 0
        self._units = size or 0

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        return ui.px(self._units), ui.px(self._units)


class Divider(Widget):
    """A thin line across a column or down a row."""

    def __init__(self, color: Color = theme.LINE, **box: Unpack[NamedBox]) -> None:
        super().__init__(**box)
        self.color = color

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        return ui.hairline, ui.hairline

    def draw(self, ui: UiContext, surface: Surface) -> None:
        surface.fill(self.color, self.rect.clip(self.clip))


def _stretches(child: Widget) -> bool:
    return isinstance(child, Divider) or child.fills_height()

"""Text, plain or in spans, and icons."""

from collections.abc import Iterator
from typing import NamedTuple, Unpack

from pygame import Rect, Surface

from game.ui.kit.graphics import theme
from game.ui.kit.graphics.fonts import glyph, line_height, render_text
from game.ui.kit.graphics.paint import draw_icon
from game.ui.kit.graphics.text_layout import (
    UNLIMITED,
    TextBlock,
    TextFragment,
    TextRun,
    line_width,
    widest_word,
    wrap_text,
)
from game.ui.kit.graphics.theme import Color, Style
from game.ui.kit.widget import (
    LEFT,
    Align,
    Callback,
    NamedBox,
    PixelSize,
    PointerEvent,
    TooltipContent,
    UiContext,
    Widget,
    align_offset,
)

_MAX_LENGTH = 5000
_WIDEST_WHOLE_WORD = 11
"""In font sizes: a longer word is broken sooner than let it push its neighbours out."""


class Span(NamedTuple):
    """A stretch of a `Text` with its own look. A link's id is `link:` and its text."""

    text: str = ""
    color: Color | None = None
    bold: bool = False
    italic: bool = False
    icon: str | None = None
    link: Callback | None = None
    tooltip: TooltipContent = None


class Text(Widget):
    """Wraps to its box. With `lines`, it ends in an ellipsis and the tooltip has the rest."""

    _unwrapped: TextBlock | None = None
    _pixels = 0

    def __init__(
        self,
        *parts: str | Span,
        style: Style = theme.BODY,
        color: Color | None = None,
        align: Align = "start",
        lines: int | None = None,
        **box: Unpack[NamedBox],
    ) -> None:
        if box:
            super().__init__(**box)
        self.parts, self.style, self.align, self.lines = parts, style, align, lines
        self.color = color or style.color
        self._spans: list[Span] = []
        if len(parts) == 1 and isinstance(parts[0], str):
            self._runs: tuple[TextRun, ...] = ((parts[0][:_MAX_LENGTH], style.face),)
        else:
            self._runs = tuple(self._split()) or (("", style.face),)

    @property
    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text for part in self.parts)

    def _split(self) -> Iterator[TextRun]:
        for part in self.parts:
            span = Span(part) if isinstance(part, str) else part
            if span.icon:
                self._spans.append(span)
                yield glyph(span.icon), "icon"
            self._spans.append(span)
            text = ("\N{NO-BREAK SPACE}" if span.icon and span.text else "") + span.text[
                :_MAX_LENGTH
            ]
            yield text, "bold" if span.bold else "italic" if span.italic else self.style.face

    def block(self, ui: UiContext, limit: int) -> TextBlock:
        if self._unwrapped is None:
            self._pixels = round(self.style.size * ui.scale)
            self._unwrapped = wrap_text(self._runs, self._pixels, UNLIMITED, self.lines)
        if self._unwrapped.width <= limit:
            return self._unwrapped
        return wrap_text(self._runs, self._pixels, limit, self.lines)

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        block = self.block(ui, limit)
        return limit if block.truncated else block.width, block.height

    def min_content_width(self, ui: UiContext) -> int:
        pixels = ui.px(self.style.size)
        if self.lines:
            return min(self.block(ui, UNLIMITED).width, 3 * pixels)
        return min(widest_word(self._runs, pixels), _WIDEST_WHOLE_WORD * pixels)

    def arrange(self, ui: UiContext) -> None:
        if self.lines and not self.tooltip and self.block(ui, self.rect.w).truncated:
            self.tooltip = self.text
        if self._spans and any(span.link or span.tooltip for span in self._spans):
            before = None
            for fragment, x, y in self._fragments(ui):
                span = self._spans[fragment.run]
                if span.link or span.tooltip:
                    rect = Rect(x, y, fragment.width, line_height(ui.px(self.style.size)))
                    ui.place(Link(span, first=span is not before), rect, self)
                before = span

    def draw(self, ui: UiContext, surface: Surface) -> None:
        color = self.color
        for fragment, x, y in self._fragments(ui):
            if self._spans:
                span = self._spans[fragment.run]
                color = span.color or (theme.LINK if span.link else self.color)
            text, face, backwards = fragment.text, fragment.face, fragment.right_to_left
            surface.blit(render_text(text, face, self._pixels, color, backwards), (x, y))

    def _fragments(self, ui: UiContext) -> Iterator[tuple[TextFragment, int, int]]:
        left, y, width, height = self.rect
        block = self.block(ui, width)
        step = block.height // len(block.lines)
        y += max(0, height - block.height) // 2
        for line in block.lines:
            x = (
                left
                if self.align == "start"
                else left + align_offset(self.align, width - line_width(line))
            )
            for fragment in line:
                yield fragment, x + fragment.x, y
            y += step


class Link(Widget):
    """An interactive span: underlined if it leads somewhere, dotted if it only has a tooltip."""

    def __init__(self, span: Span, first: bool) -> None:
        self.id, self.tooltip, self.follow = f"link:{span.text}", span.tooltip, span.link
        self.color = span.color or (theme.LINK if span.link else theme.MUTED)
        self.blocks_pointer = span.link is not None
        self.focusable = first

    def draw(self, ui: UiContext, surface: Surface) -> None:
        thick = ui.hairline * (2 if ui.hover == self.key else 1)
        line = Rect(self.rect.x, self.rect.bottom - 2 * ui.hairline, self.rect.w, thick)
        if self.follow:
            surface.fill(self.color, line.clip(self.clip))
            return
        for x in range(line.left, line.right, 3 * ui.hairline):
            surface.fill(self.color, Rect(x, line.y, ui.hairline, ui.hairline).clip(self.clip))

    def handle_pointer(self, ui: UiContext, event: PointerEvent) -> bool:
        if event.kind == "click" and event.button == LEFT:
            self.press(ui)
        return False

    def press(self, ui: UiContext) -> None:
        ui.call(self.follow)


class Icon(Widget):
    """A Material Design icon, by name."""

    def __init__(
        self, name: str, size: float = 20, color: Color = theme.TEXT, **box: Unpack[NamedBox]
    ) -> None:
        if box:
            super().__init__(**box)
        self.name, self.units, self.color = name, size, color

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        side = ui.px(self.units)
        return side, side

    def draw(self, ui: UiContext, surface: Surface) -> None:
        draw_icon(surface, self.name, ui.px(self.units), self.color, self.rect.center)

"""Fields to type text and numbers in."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, Unpack

from pygame import Rect, Surface

from game.text.say import _, number
from game.ui.kit.graphics import theme
from game.ui.kit.graphics.caret import caret_x, character_edges
from game.ui.kit.graphics.fonts import text_width
from game.ui.kit.graphics.paint import draw_box, draw_label
from game.ui.kit.widget import Box, Composite, PixelSize, PointerEvent, UiContext, Widget
from game.ui.kit.widgets.button import Button
from game.ui.kit.widgets.edit_buffer import EditBuffer
from game.ui.kit.widgets.layout import Column, Row
from game.ui.kit.widgets.text import Span, Text


class TextField(Composite):
    """One line. `check` returns the reason to refuse a text, or None.

    `on_change` is called for each edit that passes the check, and `on_submit` for Enter.
    """

    def __init__(
        self,
        id: str,
        value: str,
        on_change: Callable[[str], object],
        *,
        placeholder: str = "",
        check: Callable[[str], str | None] | None = None,
        on_submit: Callable[[str], object] | None = None,
        max_length: int = 200,
        **box: Unpack[Box],
    ) -> None:
        super().__init__(**box)
        self.name, self.value, self.placeholder, self.max_length = (
            id,
            value,
            placeholder,
            max_length,
        )
        self.on_change, self.on_submit, self.check = on_change, on_submit, check

    def build(self, ui: UiContext) -> Widget:
        buffer = ui.state(self.name, EditBuffer)
        buffer.sync(self.value)
        error = None
        if buffer.error:
            warning = Span(buffer.error, icon="alert_circle_outline")
            error = Text(warning, style=theme.SMALL, color=theme.BAD)
        return Column(self.controls(ui, buffer), error, gap=theme.XS)

    def controls(self, ui: UiContext, buffer: EditBuffer) -> Widget:
        return InputBox(self, buffer, 200)

    def text_changed(self, ui: UiContext, buffer: EditBuffer) -> None:
        buffer.error = self.check(buffer.text) if self.check else None
        ui.call(None if buffer.error else self.on_change, buffer.text)

    def special_key(self, ui: UiContext, buffer: EditBuffer, key: str) -> bool:
        if key != "enter" or not self.on_submit:
            return False
        buffer.error = self.check(buffer.text) if self.check else None
        ui.call(None if buffer.error else self.on_submit, buffer.text)
        return True

    def focus_lost(self, ui: UiContext, buffer: EditBuffer) -> None:
        """The focus has gone elsewhere."""


class NumberField(TextField):
    """Typed, or stepped with its buttons (`id.less`, `id.more`) or the left and right keys.

    What is typed counts on Enter or on leaving the field, or at once if it is `eager`. It is
    whole unless `step` is a float.
    """

    def __init__(
        self,
        id: str,
        value: float,
        low: float,
        high: float,
        on_change: Callable[[Any], object],
        *,
        step: float = 1,
        eager: bool = False,
        on_enter: Callable[[], object] | None = None,
        **box: Unpack[Box],
    ) -> None:
        super().__init__(id, number(value, ".12g"), on_change, max_length=16, **box)
        self.amount, self.low, self.high, self.step = value, low, high, step
        self.eager, self.on_enter = eager, on_enter

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        # A refusal wraps under the buttons, so that they stay where the pointer is.
        buttons = self.controls(ui, ui.state(self.name, EditBuffer)).size(ui, limit)
        return buttons[0], super().measure(ui, buttons[0])[1]

    def controls(self, ui: UiContext, buffer: EditBuffer) -> Widget:
        digits = max(len(self.value), *(len(f"{end:.0f}") for end in (self.low, self.high)))
        less, more = (
            Button(
                f"{self.name}.{name}",
                "",
                partial(self._step, ui, buffer, by),
                icon=icon,
                disabled=end,
            )
            for name, icon, by, end in (
                ("less", "minus", -1, self._range() if self.amount <= self.low else None),
                ("more", "plus", 1, self._range() if self.amount >= self.high else None),
            )
        )
        less.focusable = more.focusable = False
        entry = InputBox(self, buffer, 20 + 8 * min(max(3, digits), 12), centred=True)
        return Row(less, entry, more, gap=theme.XS)

    def text_changed(self, ui: UiContext, buffer: EditBuffer) -> None:
        buffer.error, amount = None, self._amount_in(buffer)
        # Anything but its plain spelling would be rewritten under the cursor.
        plain = self.low <= amount <= self.high and number(amount, ".12g") == buffer.text
        ui.call(self.on_change if self.eager and plain and amount != self.amount else None, amount)

    def special_key(self, ui: UiContext, buffer: EditBuffer, key: str) -> bool:
        untouched = buffer.text == self.value and buffer.selection == (0, len(buffer.text))
        if key in ("left", "right") and untouched:
            self._step(ui, buffer, -1 if key == "left" else 1)
        elif key == "enter":
            self.focus_lost(ui, buffer)
            ui.call(None if buffer.error else self.on_enter)
        elif key == "escape" and buffer.text != self.value:
            self._accept(ui, buffer, self.amount)
        else:
            return False
        return True

    def focus_lost(self, ui: UiContext, buffer: EditBuffer) -> None:
        if buffer.text == self.value:
            return
        amount, whole = self._amount_in(buffer), isinstance(self.step, int)
        if self.low <= amount <= self.high:
            self._accept(ui, buffer, amount)
            return
        buffer.error = _("Type a whole number") if whole and math.isnan(amount) else self._range()
        buffer.select_all()
        ui.window.refresh()

    def _amount_in(self, buffer: EditBuffer) -> float:
        typed = buffer.text.replace("−", "-").replace(",", ".")
        try:
            return int(typed) if isinstance(self.step, int) else float(typed)
        except ValueError:
            return math.nan

    def _range(self) -> str:
        low, high = number(self.low, ".12g"), number(self.high, ".12g")
        return _("Must be from {low} to {high}", low=low, high=high)

    def _step(self, ui: UiContext, buffer: EditBuffer, direction: int) -> None:
        stepped = round(self.amount + direction * self.step, 9)
        self._accept(ui, buffer, min(max(stepped, self.low), self.high))

    def _accept(self, ui: UiContext, buffer: EditBuffer, amount: float) -> None:
        # The old value comes back unless the screen takes the new one.
        buffer.reset(self.value)
        ui.call(self.on_change if amount != self.amount else None, amount)


class InputBox(Widget):
    """The box of a field."""

    blocks_pointer = True
    focusable = True
    typing = True

    def __init__(
        self, field: TextField, buffer: EditBuffer, units: float, centred: bool = False
    ) -> None:
        self.id, self.field, self.buffer = field.name, field, buffer
        self.units, self.centred = units, centred

    def measure(self, ui: UiContext, limit: int) -> PixelSize:
        return min(limit, ui.px(self.units)), ui.px(theme.CONTROL_HEIGHT)

    def min_content_width(self, ui: UiContext) -> int:
        return ui.px(min(self.units, 80))

    def draw(self, ui: UiContext, surface: Surface) -> None:
        buffer, focused = self.buffer, ui.focus == self.key
        rim = theme.BAD if buffer.error else theme.GOLD if focused else theme.LINE
        draw_box(surface, self.rect, theme.WELL, rim, ui.px(theme.RADIUS), ui.hairline)
        inside = self._inside(ui)
        cursor = self._caret_x(ui, buffer.cursor if focused else 0)
        hidden = max(0, self._text_width(ui) - inside.w)
        buffer.scroll_x = min(max(buffer.scroll_x, cursor - inside.w), cursor, hidden)
        x = self._origin(ui)
        surface.set_clip(inside.inflate(ui.px(4), 0).clip(self.clip))
        if focused:
            edges = character_edges(buffer.text, theme.BODY.face, ui.px(theme.BODY.size))
            for left, right in map(sorted, edges[slice(*buffer.selection)]):
                selected = Rect(x + left, inside.y, right - left, inside.h).clip(surface.get_clip())
                surface.fill(theme.mix(theme.WELL, theme.GOLD, 0.35), selected)
            draw_box(surface, Rect(x + cursor, inside.y, ui.hairline, inside.h), theme.FOCUS)
        text, ink = buffer.text or self.field.placeholder, None if buffer.text else theme.DISABLED
        draw_label(surface, text, theme.BODY, ui.scale, ink, midleft=(x, inside.centery))
        surface.set_clip(self.clip)

    def handle_pointer(self, ui: UiContext, event: PointerEvent) -> bool:
        if event.kind not in ("press", "drag"):
            return False
        if event.kind == "press" and (event.double or self.centred):
            self.buffer.select_all()
        else:
            x = event.position[0] - self._origin(ui)
            places = range(len(self.buffer.text) + 1)
            nearest = min(places, key=lambda index: abs(self._caret_x(ui, index) - x))
            self.buffer.move(nearest, selecting=event.kind == "drag" or event.shift)
        ui.window.repaint()
        return True

    def handle_key(self, ui: UiContext, key: str) -> bool:
        if self.field.special_key(ui, self.buffer, key):
            return True
        before = self.buffer.text
        handled = self.buffer.edit(key, self.field.max_length)
        if self.buffer.text != before:
            self.field.text_changed(ui, self.buffer)
        return handled

    def handle_text(self, ui: UiContext, text: str) -> None:
        self.buffer.insert(text, self.field.max_length)
        self.field.text_changed(ui, self.buffer)

    def focus_changed(self, ui: UiContext, focused: bool) -> None:
        if focused:
            self.buffer.select_all()
        else:
            self.field.focus_lost(ui, self.buffer)

    def _inside(self, ui: UiContext) -> Rect:
        return self.rect.inflate(-ui.px(16), -ui.px(10))

    def _text_width(self, ui: UiContext) -> int:
        return text_width(self.buffer.text, theme.BODY.face, ui.px(theme.BODY.size))

    def _caret_x(self, ui: UiContext, index: int) -> int:
        return caret_x(self.buffer.text, theme.BODY.face, ui.px(theme.BODY.size), index)

    def _origin(self, ui: UiContext) -> int:
        inside = self._inside(ui)
        spare = max(0, inside.w - self._text_width(ui)) if self.centred else 0
        return inside.x + spare // 2 - self.buffer.scroll_x

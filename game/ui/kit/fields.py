"""Fields to type text and numbers in."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, Unpack

from pygame import Rect, Surface

from game.text.say import _, number
from game.ui.kit import theme
from game.ui.kit.button import Button
from game.ui.kit.edit_buffer import EditBuffer
from game.ui.kit.fonts import text_width
from game.ui.kit.layout import Column, Row
from game.ui.kit.paint import draw_box, draw_label
from game.ui.kit.text import Span, Text
from game.ui.kit.widget import Box, Composite, Pointer, Size, UiContext, Widget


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
        longest: int = 200,
        **box: Unpack[Box],
    ) -> None:
        super().__init__(**box)
        self.name, self.value, self.placeholder, self.longest = id, value, placeholder, longest
        self.on_change, self.on_submit, self.check = on_change, on_submit, check

    def build(self, ui: UiContext) -> Widget:
        draft = ui.state(self.name, EditBuffer)
        draft.sync(self.value)
        error = None
        if draft.error:
            warning = Span(draft.error, icon="alert_circle_outline")
            error = Text(warning, style=theme.SMALL, color=theme.BAD)
        return Column(self.controls(ui, draft), error, gap=theme.XS)

    def controls(self, ui: UiContext, draft: EditBuffer) -> Widget:
        return Entry(self, draft, 200)

    def text_changed(self, ui: UiContext, draft: EditBuffer) -> None:
        draft.error = self.check(draft.text) if self.check else None
        ui.call(None if draft.error else self.on_change, draft.text)

    def special_key(self, ui: UiContext, draft: EditBuffer, key: str) -> bool:
        if key != "enter" or not self.on_submit:
            return False
        draft.error = self.check(draft.text) if self.check else None
        ui.call(None if draft.error else self.on_submit, draft.text)
        return True

    def focus_lost(self, ui: UiContext, draft: EditBuffer) -> None:
        """The focus has gone elsewhere."""


class Number(TextField):
    """Typed, or stepped with its buttons (`id.less`, `id.more`) or the left and right keys.

    What is typed counts on Enter or on leaving the field. It is whole unless `step` is a float.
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
        **box: Unpack[Box],
    ) -> None:
        super().__init__(id, number(value, ".12g"), on_change, longest=16, **box)
        self.amount, self.low, self.high, self.step = value, low, high, step

    def measure(self, ui: UiContext, limit: int) -> Size:
        # A refusal wraps under the buttons, so that they stay where the pointer is.
        buttons = self.controls(ui, ui.state(self.name, EditBuffer)).size(ui, limit)
        return buttons[0], super().measure(ui, buttons[0])[1]

    def controls(self, ui: UiContext, draft: EditBuffer) -> Widget:
        digits = max(len(self.value), *(len(f"{end:.0f}") for end in (self.low, self.high)))
        less, more = (
            Button(
                f"{self.name}.{name}",
                "",
                partial(self._step, ui, draft, by),
                icon=icon,
                disabled=end,
            )
            for name, icon, by, end in (
                ("less", "minus", -1, self._range() if self.amount <= self.low else None),
                ("more", "plus", 1, self._range() if self.amount >= self.high else None),
            )
        )
        less.focusable = more.focusable = False
        entry = Entry(self, draft, 20 + 8 * min(max(3, digits), 12), centred=True)
        return Row(less, entry, more, gap=theme.XS)

    def text_changed(self, ui: UiContext, draft: EditBuffer) -> None:
        draft.error = None
        ui.window.refresh()

    def special_key(self, ui: UiContext, draft: EditBuffer, key: str) -> bool:
        untouched = draft.text == self.value and draft.selection == (0, len(draft.text))
        if key in ("left", "right") and untouched:
            self._step(ui, draft, -1 if key == "left" else 1)
        elif key == "enter":
            self.focus_lost(ui, draft)
        elif key == "escape" and draft.text != self.value:
            self._accept(ui, draft, self.amount)
        else:
            return False
        return True

    def focus_lost(self, ui: UiContext, draft: EditBuffer) -> None:
        if draft.text == self.value:
            return
        typed = draft.text.replace("−", "-").replace(",", ".")
        whole = isinstance(self.step, int)
        try:
            amount = int(typed) if whole else float(typed)
        except ValueError:
            amount = math.nan
        if self.low <= amount <= self.high:
            self._accept(ui, draft, amount)
            return
        draft.error = _("Type a whole number") if whole and math.isnan(amount) else self._range()
        draft.select_all()
        ui.window.refresh()

    def _range(self) -> str:
        low, high = number(self.low, ".12g"), number(self.high, ".12g")
        return _("Must be from {low} to {high}", low=low, high=high)

    def _step(self, ui: UiContext, draft: EditBuffer, direction: int) -> None:
        stepped = round(self.amount + direction * self.step, 9)
        self._accept(ui, draft, min(max(stepped, self.low), self.high))

    def _accept(self, ui: UiContext, draft: EditBuffer, amount: float) -> None:
        # The old value comes back unless the screen takes the new one.
        draft.reset(self.value)
        ui.call(self.on_change if amount != self.amount else None, amount)


class Entry(Widget):
    """The box of a field."""

    blocks_pointer = True
    focusable = True
    typing = True

    def __init__(
        self, field: TextField, draft: EditBuffer, units: float, centred: bool = False
    ) -> None:
        self.id, self.field, self.draft = field.name, field, draft
        self.units, self.centred = units, centred

    def measure(self, ui: UiContext, limit: int) -> Size:
        return min(limit, ui.px(self.units)), ui.px(theme.CONTROL_HEIGHT)

    def squeezed_width(self, ui: UiContext) -> int:
        return ui.px(min(self.units, 80))

    def draw(self, ui: UiContext, surface: Surface) -> None:
        draft, focused = self.draft, ui.focus == self.key
        rim = theme.BAD if draft.error else theme.GOLD if focused else theme.LINE
        draw_box(surface, self.rect, theme.WELL, rim, ui.px(theme.RADIUS), ui.hairline)
        inside = self._inside(ui)
        cursor = self._text_width(ui, draft.cursor) if focused else 0
        hidden = max(0, self._text_width(ui, len(draft.text)) - inside.w)
        draft.scroll_x = min(max(draft.scroll_x, cursor - inside.w), cursor, hidden)
        x = self._origin(ui)
        surface.set_clip(inside.inflate(ui.px(4), 0).clip(self.clip))
        if focused:
            start, end = (x + self._text_width(ui, index) for index in draft.selection)
            selected = Rect(start, inside.y, end - start, inside.h).clip(surface.get_clip())
            surface.fill(theme.mix(theme.WELL, theme.GOLD, 0.35), selected)
            draw_box(surface, Rect(x + cursor, inside.y, ui.hairline, inside.h), theme.FOCUS)
        text, ink = draft.text or self.field.placeholder, None if draft.text else theme.DISABLED
        draw_label(surface, text, theme.BODY, ui.scale, ink, midleft=(x, inside.centery))
        surface.set_clip(self.clip)

    def handle_pointer(self, ui: UiContext, event: Pointer) -> bool:
        if event.kind not in ("press", "drag"):
            return False
        if event.kind == "press" and (event.double or self.centred):
            self.draft.select_all()
        else:
            x = event.position[0] - self._origin(ui)
            places = range(len(self.draft.text) + 1)
            nearest = min(places, key=lambda index: abs(self._text_width(ui, index) - x))
            self.draft.move(nearest, selecting=event.kind == "drag" or event.shift)
        ui.window.repaint()
        return True

    def handle_key(self, ui: UiContext, key: str) -> bool:
        if self.field.special_key(ui, self.draft, key):
            return True
        before = self.draft.text
        handled = self.draft.edit(key, self.field.longest)
        if self.draft.text != before:
            self.field.text_changed(ui, self.draft)
        return handled

    def handle_text(self, ui: UiContext, text: str) -> None:
        self.draft.insert(text, self.field.longest)
        self.field.text_changed(ui, self.draft)

    def focus_changed(self, ui: UiContext, focused: bool) -> None:
        if focused:
            self.draft.select_all()
        else:
            self.field.focus_lost(ui, self.draft)

    def _inside(self, ui: UiContext) -> Rect:
        return self.rect.inflate(-ui.px(16), -ui.px(10))

    def _text_width(self, ui: UiContext, index: int) -> int:
        return text_width(self.draft.text[:index], theme.BODY.face, ui.px(theme.BODY.size))

    def _origin(self, ui: UiContext) -> int:
        inside = self._inside(ui)
        spare = max(0, inside.w - self._text_width(ui, len(self.draft.text))) if self.centred else 0
        return inside.x + spare // 2 - self.draft.scroll_x

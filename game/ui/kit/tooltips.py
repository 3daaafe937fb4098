"""The one tooltip: when it is shown, where, and when it is hidden."""

from typing import Protocol

from pygame import Rect

from game.text.say import _
from game.ui.kit.graphics import theme
from game.ui.kit.input_state import InputState
from game.ui.kit.layer import Layer
from game.ui.kit.screen import Screen
from game.ui.kit.widget import PixelPos, UiContext, Widget, WidgetHost
from game.ui.kit.widgets.button import KeyCap, tip_widget
from game.ui.kit.widgets.canvas import Canvas
from game.ui.kit.widgets.layout import Panel, Row
from game.ui.kit.widgets.scroll import Scroll
from game.ui.kit.widgets.text import Link, Text

DELAY_MS = 350
GRACE_MS = 300
"""The time that the pointer has to cross from a widget into its tooltip."""
_REFUSAL_MS = 2500
_FILL = theme.mix(theme.WELL, theme.PANEL, 0.3)


class TooltipHost(WidgetHost, Protocol):
    @property
    def top(self) -> Screen: ...


class Tooltips:
    """A tooltip opens clear of the controls if it can, and yields to any that it covers."""

    def __init__(self, window: TooltipHost, state: InputState) -> None:
        self.window, self._input = window, state
        self.reset()

    def reset(self) -> None:
        """Forget what was pointed at, as when the screen changes."""
        self.layer: Layer | None = None
        self._owner: Widget | None = None
        self._owner_identity: object = None
        self._due = 0
        self._stays_until = 0
        self._linked = False

    def update(self, pointed: Widget | None) -> int | None:
        """Track what is pointed at. Returns when to be called again, or None."""
        now = self._input.now
        owner = (
            next((each for each in pointed.self_and_ancestors() if each.tooltip), None)
            if pointed
            else None
        )
        if _identity(owner) == self._owner_identity:
            if self.layer and owner is not self._owner:
                self.layer.stale = True
            self._owner = owner
            self._stays_until = 0
        elif self.layer and self._enterable() and not self._input.using_keys:
            if self.holds(self._input.pointer):
                self._stays_until = 0
                return None
            on_a_covered_control = self.layer.hit_test(self._input.pointer)
            self._stays_until = 0 if on_a_covered_control else self._stays_until or now + GRACE_MS
        if _identity(owner) != self._owner_identity:
            if now < self._stays_until:
                return self._stays_until
            self.hide()
            self._owner, self._owner_identity, self._due = owner, _identity(owner), now + DELAY_MS
        if self._owner and not self.layer and self._due >= 0:
            if now < self._due:
                return self._due
            self.layer = Layer(self.window, self._view)
        if self.layer and self.layer.stale:
            self._build(self.layer)
        return None

    def show_now(self, owner: Widget) -> None:
        """Show why a widget refuses, even if it was pressed by its hotkey."""
        self._owner, self._owner_identity = owner, _identity(owner)
        self._stays_until = self._input.now + _REFUSAL_MS
        self.layer = Layer(self.window, self._view)
        self._build(self.layer)

    def hide(self) -> None:
        """Hide it until something else is pointed at."""
        if self.layer:
            self.window.repaint()
        self.layer, self._due, self._stays_until = None, -1, 0

    def holds(self, point: PixelPos) -> bool:
        """Whether the pointer there belongs to the tooltip."""
        inside = self.layer and self._enterable() and self.layer.hit_test(point)
        return bool(inside) and not any(rect.collidepoint(point) for rect in self._controls())

    def _controls(self) -> list[Rect]:
        """Where a click presses something. The board and the scrolls are mere ground."""
        return [
            each.rect.clip(each.clip)
            for each in self.window.top.layer.placed
            if each.focusable and each.blocks_pointer and not isinstance(each, Canvas | Scroll)
        ]

    def follow_link(self) -> bool:
        """Follow the first link of the tooltip that is showing or about to."""
        if self._owner and not self.layer:
            self.show_now(self._owner)
        layer, links = self.layer, self._links()
        if layer and links:
            self.hide()
            links[0].press(layer)
        return bool(links)

    def _build(self, layer: Layer) -> None:
        self._linked = False
        layer.rebuild()
        layer.lay_out(complete=True)
        if self._links():
            self._linked = True
            layer.rebuild()
            layer.lay_out(complete=True)

    def _links(self) -> list[Link]:
        placed = self.layer.placed if self.layer else []
        return [each for each in placed if isinstance(each, Link) and each.follow]

    def _enterable(self) -> bool:
        # Others let the pointer through, so that they never stand between it and a button.
        return self._linked or bool(self.layer and self.layer.by_key["tooltip"].blocks_pointer)

    def _view(self) -> Widget:
        assert self._owner
        hint = Row(KeyCap("f1"), Text(_("Read more"), style=theme.CAPTION), gap=6)
        panel = Panel(
            Scroll("tooltip", tip_widget(self._owner.tooltip), hint if self._linked else None),
            fill=_FILL,
            border=theme.mix(theme.LINE, theme.GOLD, 0.4),
            padding=(10, theme.M),
            max_width=380,
        )
        return _Clear(panel, self._owner.tooltip_anchor(self._input.pointer), self._controls())


class _Clear(Widget):
    """A child on that side of an anchor where it covers least of the anchor and of `controls`."""

    def __init__(self, child: Widget, anchor: Rect, controls: list[Rect]) -> None:
        self.child, self.anchor, self.controls = child, anchor, controls

    def arrange(self, ui: UiContext) -> None:
        gap, anchor = ui.px(theme.S), self.anchor
        room = self.rect.inflate(-2 * gap, -2 * gap)
        width, height = self.child.size(ui, room.w)
        rect = Rect(anchor.topleft, (min(width, room.w), min(height, room.h)))
        sides = (
            rect.move_to(top=anchor.bottom + gap),
            rect.move_to(bottom=anchor.top - gap),
            rect.move_to(left=anchor.right + gap),
            rect.move_to(right=anchor.left - gap),
        )
        ui.place(self.child, min((side.clamp(room) for side in sides), key=self._covered), self)

    def _covered(self, rect: Rect) -> tuple[bool, int]:
        overlaps = map(rect.clip, self.controls)
        return rect.colliderect(self.anchor), sum(each.w * each.h for each in overlaps)


def _identity(widget: Widget | None) -> object:
    """What stays the same when a view is rebuilt."""
    if isinstance(widget, Canvas) and widget.tooltip_at:
        return widget.key, tuple(widget.tooltip_at())
    return widget and (widget.key or tuple(widget.rect))

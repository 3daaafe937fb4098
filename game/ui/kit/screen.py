"""A screen: a small state, and a view of it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from game.ui.kit.layer import Layer
from game.ui.kit.toasts import ToastKind
from game.ui.kit.widget import Callback, Widget
from game.ui.kit.widgets.fields import InputBox


class Viewport(NamedTuple):
    """The window's size in units: 1280 × 720 or more at 100% text, and never under 640 × 360."""

    width: float
    height: float

    @property
    def compact(self) -> bool:
        return self.width < 1000 or self.height < 560


class ScreenHost(Protocol):
    """What a screen may ask of the `Window`, which documents each member."""

    screens: list[Screen]
    hotkeys: dict[str, Callback]
    on_drop: Callable[[Path], object] | None
    on_error: Callable[[Exception], object] | None

    @property
    def top(self) -> Screen: ...
    @property
    def viewport(self) -> Viewport: ...
    @property
    def scale(self) -> float: ...
    @property
    def density(self) -> float: ...
    @property
    def now(self) -> int: ...
    def push(self, screen: Screen) -> None: ...
    def pop(self) -> None: ...
    def remove(self, screen: Screen) -> None: ...
    def replace(self, screen: Screen) -> None: ...
    def reset(self, *screens: Screen) -> None: ...
    def quit(self) -> None: ...
    def request_quit(self) -> None: ...
    def toast(self, text: str, kind: ToastKind = "info") -> None: ...
    def refresh(self) -> None: ...
    def repaint(self) -> None: ...
    def after_layout(self, action: Callback) -> None: ...
    def guard_double_click(self) -> None: ...


class Screen:
    """Override `view`, and whichever hooks are needed. `window` is set before `enter`."""

    overlay = False
    """The screen below stays in sight, and goes on being updated and drawn."""
    dims = True
    first_focus: str | None = None
    """The id of the widget that has the focus when no other does."""

    window: ScreenHost
    layer: Layer
    focuses_itself = True
    """Without a `first_focus`, its first control gets the focus while keys are in use."""

    def view(self) -> Widget:
        raise NotImplementedError

    def hotkeys(self) -> Mapping[str, Callback]:
        """Keys that have no button."""
        return {}

    def update(self, now_ms: int) -> int | None:
        """Let time pass. Return when to be called again (`now_ms`: next frame), or None."""
        return None

    def back(self) -> None:
        """Esc."""
        if self.window.screens[0] is not self:
            self.close()

    def enter(self) -> None:
        """It has been put on the stack."""

    def resume(self) -> None:
        """It is on top again."""

    def leave(self) -> None:
        """It has been taken off the stack, or the window is closing."""

    def may_quit(self) -> bool:
        """Return False to keep the window open: ask, then call `window.quit()`."""
        return True

    def confirm_leaving(self, leave: Callback) -> None:
        """A screen above is about to close this one. Call `leave`, after asking if need be."""
        leave()

    def clicked_outside(self) -> None:
        """A click has landed on none of its panels or controls."""

    @property
    def viewport(self) -> Viewport:
        return self.window.viewport

    @property
    def on_top(self) -> bool:
        return self.window.screens[-1:] == [self]

    def close(self) -> None:
        self.window.remove(self)

    def refresh(self) -> None:
        """Call `view` again. The kit does so by itself after any callback."""
        self.window.refresh()

    def repaint(self) -> None:
        """Draw the same tree again, for a canvas that is animating."""
        self.window.repaint()

    def focus(self, *ids: str) -> None:
        """Give the focus to the first of these that the next view has, and scroll to it."""

        def move() -> None:
            self.layer.lay_out(complete=True)
            id = next((each for each in ids if each in self.layer.by_key), ids[-1])
            self.layer.reveal(id)
            self.layer.move_focus(id)

        self.window.after_layout(move)

    def reveal(self, id: str) -> None:
        """Scroll to a widget of the next view."""
        self.window.after_layout(lambda: self.layer.reveal(id))

    def finish_typing(self) -> bool:
        """Have what is half typed count. False, with the focus there, if a field refuses it."""
        if focused := self.layer.focused():
            focused.focus_changed(self.layer, False)
        self.layer.lay_out(complete=True)
        fields = (each for each in self.layer.placed if isinstance(each, InputBox))
        if refused := next((each.key for each in fields if each.buffer.error), None):
            self.focus(refused)
        return refused is None

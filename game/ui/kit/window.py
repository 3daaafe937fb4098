"""The window: a stack of screens, and a loop that draws only when something has changed."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from game.files.user.settings import WindowShape
from game.ui.kit.display import Display
from game.ui.kit.graphics import theme
from game.ui.kit.input_state import InputState
from game.ui.kit.keyboard import Keyboard
from game.ui.kit.layer import Layer
from game.ui.kit.mouse import Mouse
from game.ui.kit.popup import Popup
from game.ui.kit.screen import Screen, Viewport
from game.ui.kit.toasts import ToastKind, Toasts
from game.ui.kit.tooltips import Tooltips
from game.ui.kit.widget import Callback, PixelSize, PopupView, Widget

FRAME_MS = 16
_LONGEST_SLEEP_MS = 500
_DOZE_AFTER_MS, _DOZE_MS = 2000, 50
"""A window that is left alone looks for input less often."""
_FRAMES_AFTER_RESIZE = 4
"""Some drivers show the first frames at a new size through the old buffer."""
_DIM = (100, 100, 108)
_WAKE = pygame.event.custom_type()


def _milliseconds() -> int:
    return time.monotonic_ns() // 1_000_000


class Window:
    """`Window().run(first_screen)`. Raises `BadInput` if there is no display."""

    def __init__(
        self,
        size: PixelSize | None = None,
        *,
        last: WindowShape | None = None,
        title: str = "Contrasto",
        text_scale: float = 1,
        clock: Callable[[], int] = _milliseconds,
    ) -> None:
        self.display = Display(title, size, last)
        self.native = self.display.native
        self.screens: list[Screen] = []
        self.hotkeys: dict[str, Callback] = {
            "f11": lambda: self.set_full_screen(not self.full_screen)
        }
        """Keys that work on every screen."""
        self.on_drop: Callable[[Path], object] | None = None
        self.on_error: Callable[[Exception], object] | None = None
        """Gets whatever a screen raises. One that cannot be shown is off the stack by then."""
        self.on_update: Callable[[int], int | None] | None = None
        """As a screen's `update`, for work that goes on whichever screen is shown."""
        self.on_leave: Callback | None = None
        """Called when a screen that is no overlay has been taken off the stack."""
        self.may_quit: Callable[[], bool] = lambda: True
        """As a screen's, and asked after them all."""
        self.text_scale = text_scale
        self.size, self.density = self.surface.get_size(), self.display.density
        self._clock, self._input = clock, InputState(now=clock())
        self._last_event_at = self.now
        self.tooltips, self.toasts = Tooltips(self, self._input), Toasts(self)
        self.mouse = Mouse(self, self._input, self.tooltips)
        self.keyboard = Keyboard(self, self._input, self.tooltips)
        self._needs_paint, self._extra_frames = True, 0
        self._laid_out_for = self.size, self.scale
        self._after_layout: list[Callback] = []
        self._hovered: tuple[Layer, Widget] | None = None

    @property
    def surface(self) -> pygame.Surface:
        return self.native.get_surface()

    @property
    def full_screen(self) -> bool:
        return self.display.full_screen

    @property
    def now(self) -> int:
        """When this turn of the loop began, in milliseconds."""
        return self._input.now

    @property
    def using_keys(self) -> bool:
        return self._input.using_keys

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def scale(self) -> float:
        """Pixels to a unit. A larger window gives some more space, and then larger text."""
        across, down = self.size
        fit = min(across / 1280, down / 720) / self.density
        sixteenths = int(max(min(1, fit), fit / 1.2) * self.density * 16 + 1e-6)
        return max(4, sixteenths) / 16 * self.text_scale

    @property
    def viewport(self) -> Viewport:
        return Viewport(self.size[0] / self.scale, self.size[1] / self.scale)

    def visible(self) -> list[Screen]:
        opaque = [index for index, screen in enumerate(self.screens) if not screen.overlay]
        return self.screens[max(opaque, default=0) :]

    def set_text_scale(self, text_scale: float) -> None:
        """From 1 to 2."""
        self.text_scale = min(max(1, text_scale), 2)
        self.refresh()

    def set_full_screen(self, full_screen: bool) -> None:
        self.display.set_full_screen(full_screen)
        self.refresh()

    def push(self, screen: Screen) -> None:
        screen.window, screen.layer = self, Layer(self, screen.view)
        self.screens.append(screen)
        self._stack_changed()
        screen.enter()

    def pop(self) -> None:
        self.remove(self.top)

    def remove(self, screen: Screen) -> None:
        if screen in self.screens:
            uncovers = screen is self.top
            self._detach(screen)
            if uncovers and self.screens:
                self.top.resume()

    def replace(self, screen: Screen) -> None:
        """Put it in place of the top screen."""
        self._detach(self.top)
        self.push(screen)

    def reset(self, *screens: Screen) -> None:
        """Make these the whole stack."""
        while self.screens:
            self._detach(self.top)
        for screen in screens:
            self.push(screen)

    def quit(self) -> None:
        """Close without asking."""
        self.reset()

    def request_quit(self) -> None:
        """Close, unless a screen vetoes it."""
        if all(screen.may_quit() for screen in self.screens[::-1]) and self.may_quit():
            self.quit()

    def toast(self, text: str, kind: ToastKind = "info") -> None:
        self.toasts.add(text, kind, self.now)

    def show_tooltip(self, owner: Widget) -> None:
        self.tooltips.show_now(owner)

    def open_popup(self, view: PopupView, focus: str) -> None:
        self.push(Popup(view, focus))

    def refresh(self, only_pointer_moved: bool = False) -> None:
        """Rebuild every view before the next frame."""
        for screen in self.screens:
            screen.layer.stale = True
            screen.layer.only_pointer_moved &= only_pointer_moved
        self._needs_paint = True

    def repaint(self) -> None:
        """Draw again, without rebuilding."""
        self._needs_paint = True

    def after_layout(self, action: Callback) -> None:
        """Run it once the next views have been laid out."""
        self._after_layout.append(action)
        self.refresh()

    def guard_double_click(self) -> None:
        """What is under the pointer now means something else: ignore a second click on it."""
        self.mouse.forget_target()

    def wake(self) -> None:
        """Have `update` called soon. Safe from any thread."""
        if pygame.display.get_init():
            pygame.event.post(pygame.Event(_WAKE))

    def run(self, *screens: Screen) -> None:
        """Push these, and go on until the stack is empty."""
        # What the imports made lives for ever; sweeping it again would cost a frame each time.
        gc.freeze()
        try:
            for screen in screens:
                self.push(screen)
            wake = self.step(pygame.event.get())
            while self.screens:
                wake = self.step(self._wait_for_events(wake))
        finally:
            self.close()

    def _wait_for_events(self, wake: int | None) -> list[pygame.Event]:
        """Sleep out this frame, and then until there are events or it is time to `wake`."""
        latest = self.now + _LONGEST_SLEEP_MS
        until = latest if wake is None else min(wake, latest)
        pygame.time.wait(max(0, self.now + FRAME_MS - self._clock()))
        nap = _DOZE_MS if self.now - self._last_event_at > _DOZE_AFTER_MS else FRAME_MS
        # `pygame.event.wait` does not block: it looks every millisecond, at 2% of a core.
        while not (events := pygame.event.get()) and (left := until - self._clock()) > 0:
            pygame.time.wait(min(left, nap))
        if events:
            self._last_event_at = self._clock()
        return events

    def close(self) -> None:
        self.quit()
        self.native.destroy()

    def step(self, events: list[pygame.Event]) -> int | None:
        """One turn of the loop. Returns when the next is due, if no event comes first."""
        self._input.now = self._clock()
        for event, following in zip(events, [*events[1:], None], strict=False):
            superseded = following and event.type == following.type == pygame.MOUSEMOTION
            if not superseded and self._rebuild_stale():
                with self._catching_errors():
                    self._handle(event)
        deadlines = []
        self._follow_size()
        if self.on_update:
            with self._catching_errors():
                deadlines.append(self.on_update(self.now))
        for screen in self.visible():
            with self._catching_errors(screen):
                deadlines.append(screen.update(self.now) if screen in self.screens else None)
        if not self._rebuild_stale():
            return None
        with self._catching_errors():
            deadlines.append(self._update_hover())
        any_screen = self._rebuild_stale()
        deadlines.append(self.toasts.update(self.now))
        if any_screen and self._needs_paint and not self._follow_size():
            self._paint()
        if self._needs_paint or any(screen.layer.stale for screen in self.visible()):
            return self.now
        return min((wake for wake in deadlines if wake is not None), default=None)

    def _handle(self, event: pygame.Event) -> None:
        self.display.follow(event)
        if event.type == pygame.QUIT:
            self.request_quit()
        elif event.type == pygame.DROPFILE:
            self.top.layer.call(self.on_drop, Path(event.file))
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self.repaint()
        else:
            self.mouse.handle(event)
            if self.screens:
                self.keyboard.handle(event)

    def _detach(self, screen: Screen) -> None:
        self.screens.remove(screen)
        self._stack_changed()
        screen.leave()
        if self.on_leave and not screen.overlay:
            self.on_leave()

    def _stack_changed(self) -> None:
        self.tooltips.reset()
        self.refresh()

    def _follow_size(self) -> bool:
        """Whether the size or the scale has changed, as it can in the middle of a turn of the loop.

        Nothing that was laid out before may then be drawn.
        """
        if (size := self.surface.get_size()) != self.size:
            self.size, self._extra_frames = size, _FRAMES_AFTER_RESIZE
            self.density = self.display.density
        if (self.size, self.scale) == self._laid_out_for:
            return False
        self._laid_out_for = self.size, self.scale
        self.toasts.layer.stale = True
        self.tooltips.reset()
        self.refresh()
        return True

    def _rebuild_stale(self) -> bool:
        """Rebuild the stale views. False if no screen is left."""
        self._follow_size()
        rebuilt: list[Screen] = []
        # A view that fails is removed, which may uncover another.
        while stale := [s for s in self.visible() if s.layer.stale and s not in rebuilt]:
            rebuilt.append(screen := stale[0])
            with self._catching_errors(screen):
                screen.layer.rebuild()
                by_keys = self.using_keys and screen.focuses_itself
                screen.layer.ensure_focus(screen.first_focus, by_keys)
        while self._after_layout:
            with self._catching_errors():
                self._after_layout.pop(0)()
        return bool(self.screens)

    def _update_hover(self) -> int | None:
        """Tell widgets and the tooltip what the pointer, or else the focus, is on."""
        layer, under = self.top.layer, self.mouse.hover()
        pointed = layer.focused() if self.using_keys else under
        if not self.using_keys and self.tooltips.holds(self.mouse.position):
            return self.tooltips.update(None)
        self_and_ancestors = pointed.self_and_ancestors() if pointed else ()
        listener = next((widget for widget in self_and_ancestors if widget.on_hover), None)
        before, self._hovered = self._hovered, (layer, listener) if listener else None
        if not (before and listener and (before[0], before[1].key) == (layer, listener.key)):
            if before:
                layer.call(before[1].on_hover, False)
            if listener:
                layer.call(listener.on_hover, True)
        return self.tooltips.update(None if self.mouse.dragging else pointed)

    def _paint(self) -> None:
        self._needs_paint = self._extra_frames > 0
        self._extra_frames = max(0, self._extra_frames - 1)
        surface = self.surface
        surface.fill(theme.BACKGROUND)
        for screen in self.visible():
            if screen.overlay and screen.dims:
                surface.fill(_DIM, special_flags=pygame.BLEND_RGB_MULT)
            screen.layer.shows_focus = self.using_keys and screen.on_top
            with self._catching_errors(screen):
                screen.layer.draw(surface)
        with self._catching_errors():
            for layer in (self.toasts.layer, self.tooltips.layer):
                if layer:
                    layer.draw(surface)
        self.native.flip()

    @contextmanager
    def _catching_errors(self, culprit: Screen | None = None) -> Iterator[None]:
        """Hand an error to `on_error`, removing a screen that would raise it on every frame."""
        try:
            yield
        except Exception as error:
            if not self.on_error:
                raise
            self.surface.set_clip(None)
            self.tooltips.hide()
            if culprit:
                self.remove(culprit)
            self.on_error(error)
            self.refresh()

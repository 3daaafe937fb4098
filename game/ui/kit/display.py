"""The system's window: opening it at a size that suits the desktop, and following its shape."""

import os
from contextlib import suppress

import pygame

from game.files.user.settings import WindowShape
from game.model.message import BadInput, message

_HEADLESS_DRIVERS = ("dummy", "offscreen", "evdev")
_MIN_SIZE = (960, 540)
_SHARE_OF_DESKTOP = 0.85
"""The rest leaves room for the title bar and the task bar, even at 768 pixels high."""
_HINTS = {
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # A click that brings the window to the front counts.
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
}


class Display:
    """With no `size` it opens as the `last` one was, if that was on this desktop."""

    def __init__(self, title: str, size: tuple[int, int] | None, last: WindowShape | None) -> None:
        if not getattr(pygame, "IS_CE", False):
            raise BadInput(message("window.old_pygame"))
        try:
            _start_video()
            desktop = pygame.display.get_desktop_sizes()[0]
            self.shape = WindowShape(desktop, size) if size else opening_shape(desktop, last)
            """As it was when it was last a window, and not the full screen."""
            self.native = _open(title, self.shape)
        except pygame.error as error:
            raise BadInput(message("window.no_display")) from error
        self.full_screen = False
        pygame.font.init()
        pygame.key.set_repeat(350, 40)
        pygame.key.start_text_input()

    @property
    def density(self) -> float:
        """Pixels to a point, in which the mouse and the window are measured: 2 on a Retina."""
        return self.native.get_surface().get_width() / self.native.size[0]

    def set_full_screen(self, full_screen: bool) -> None:
        self.full_screen = full_screen
        if full_screen:
            self.native.set_fullscreen(desktop=True)
        else:
            self.native.set_windowed()

    def follow(self, event: pygame.Event) -> None:
        if self.full_screen:
            return
        if event.type == pygame.WINDOWSIZECHANGED:
            self.shape = self.shape._replace(size=self.native.size)
        elif event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED):
            self.shape = self.shape._replace(maximized=event.type == pygame.WINDOWMAXIMIZED)


def opening_shape(desktop: tuple[int, int], last: WindowShape | None) -> WindowShape:
    width = round(_SHARE_OF_DESKTOP * min(desktop[0], desktop[1] * 16 / 9))
    usual = WindowShape(desktop, (width, width * 9 // 16))
    if last is None or last.desktop != desktop:
        return usual
    fits = all(low <= n <= high for low, n, high in zip(_MIN_SIZE, last.size, desktop, strict=True))
    return last if fits and not last.maximized else usual._replace(maximized=last.maximized)


def show_alert(text: str) -> None:
    """For when there is neither a window nor a terminal."""
    with suppress(pygame.error):
        pygame.display.message_box("Contrasto", text, message_type="error")


def _start_video() -> None:
    for hint, value in _HINTS.items():
        os.environ.setdefault(hint, value)
    pygame.display.init()
    driver = pygame.display.get_driver()
    if driver in _HEADLESS_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", ""):
        pygame.display.quit()
        raise BadInput(message("window.no_display"))
    if driver == "x11":
        # Shared memory shows a frame in 0.5 ms; SDL's choice of OpenGL takes 12 with no GPU.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _open(title: str, shape: WindowShape) -> "pygame.Window":
    width, height = shape.size
    window = pygame.Window(
        title, shape.size, resizable=True, allow_high_dpi=True, maximized=shape.maximized
    )
    window.minimum_size = min(width, _MIN_SIZE[0]), min(height, _MIN_SIZE[1])
    window.get_surface()
    return window

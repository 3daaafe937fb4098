"""Opening the system's window, or saying plainly why it cannot be done."""

import os

import pygame

from game.model.message import BadInput, message

_HEADLESS_DRIVERS = ("dummy", "offscreen", "evdev")
_MIN_SIZE = (960, 540)


def open_display(title: str, size: tuple[int, int]) -> "pygame.Window":
    if not getattr(pygame, "IS_CE", False):
        raise BadInput(message("window.old_pygame"))
    # A click that brings the window to the front should count, and the screen may still sleep.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        if driver in _HEADLESS_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", ""):
            pygame.display.quit()
            raise BadInput(message("window.no_display"))
        if driver == "x11":
            # Shared memory shows a frame in 0.5 ms; SDL's choice of OpenGL takes 12 with no GPU.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        window = pygame.Window(title, size, resizable=True)
        window.minimum_size = min(size[0], _MIN_SIZE[0]), min(size[1], _MIN_SIZE[1])
        window.get_surface()
    except pygame.error as error:
        raise BadInput(message("window.no_display")) from error
    pygame.font.init()
    pygame.key.set_repeat(350, 40)
    pygame.key.start_text_input()
    return window

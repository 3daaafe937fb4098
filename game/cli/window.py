"""Opening the window, for `play`, `lab` and `contrasto` by itself."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ui.app import App


def run_window(then: Callable[[App], object] | None = None) -> None:
    """Open the window at the title, go on from there with `then`, and return when it closes."""
    from game.ui.app import App  # loads pygame
    from game.ui.kit.window import Window

    app = App(Window())
    try:
        app.main_menu()
        if then:
            then(app)
        app.window.run()
    finally:
        app.close()

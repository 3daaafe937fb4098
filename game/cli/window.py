"""Opening the window, for `play`, `lab` and `contrasto` by itself."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ui.routes import Routes


def run_window(route: Callable[[Routes], object] | None = None) -> None:
    """Open the window at the title, follow `route` from there, and return when it closes."""
    # These load pygame, which would slow the start-up of every other command.
    from game.ui.kit.window import Window
    from game.ui.routes import create_app

    app = create_app(Window())
    try:
        app.routes.show_title()
        if route:
            route(app.routes)
        app.window.run()
    finally:
        app.close()

"""Opening the window, for `play`, `lab` and `contrasto` by itself."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from game.cli.warnings import WarningPrinter
from game.files.io.warnings import report_warnings
from game.files.user.settings import open_settings

if TYPE_CHECKING:
    from game.ui.routes import Routes


def run_window(route: Callable[[Routes], object] | None = None) -> None:
    """Open the window at the title, follow `route` from there, and return when it closes."""
    # These load pygame, which would slow the start-up of every other command.
    from game.ui.kit.window import Window
    from game.ui.routes import create_app

    printer = click.get_current_context().ensure_object(WarningPrinter)
    app = create_app(Window(last=open_settings().value.window), on_warnings=printer)
    try:
        app.routes.show_title()
        if route:
            route(app.routes)
        # The command read its file before there was a window to tell.
        report_warnings(list(printer.printed.values()))
        app.window.run()
    finally:
        app.close()

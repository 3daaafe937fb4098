"""Reporting an unexpected error, in the window and in the terminal."""

import sys
import traceback

from game.model.message import BadInput
from game.text.say import _, explain, say
from game.ui.kit import MessageDialog
from game.ui.kit.screen import ScreenHost


class CrashReporter:
    """A window's `on_error`. An error that comes again from the same place is reported once."""

    def __init__(self, window: ScreenHost) -> None:
        self._window = window
        self._seen: set[object] = set()

    def __call__(self, error: Exception) -> None:
        if isinstance(error, BadInput):
            self._window.toast(explain(error), "bad")
            return
        frames = traceback.extract_tb(error.__traceback__)
        origin = type(error), *((frame.filename, frame.lineno) for frame in frames[-1:])
        if origin in self._seen:
            self._window.toast(_("The same error happened again."), "bad")
            return
        self._seen.add(origin)
        from game.play.match.crash_report import report_crash  # lazy, for start-up

        report = "\n".join(map(say, report_crash(error)))
        print(report, file=sys.stderr)
        self._window.push(MessageDialog(_("Something went wrong"), report))

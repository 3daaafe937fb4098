import pytest

from game.play.match.autosave import autosave
from game.ui.crash_reporter import CrashReporter
from game.ui.kit import Button, Screen
from tests.play.matches import staged_match


class Faulty(Screen):
    def view(self):
        return Button("fault", "Fault", lambda: 1 / 0)


def test_an_unexpected_error_is_reported_once_in_the_window_and_the_terminal(
    drive_app, home, capsys
):
    match = staged_match("A..B")
    autosave(match, pytest.fail)
    game = drive_app(text_scale=2)
    game.window.on_error = CrashReporter(game.window)
    game.show(Faulty())
    game.click("fault")
    (report,) = (home / "reports").iterdir()
    printed = capsys.readouterr().err
    for path in (report, match.file):
        assert game.sees(str(path))
        assert str(path) in printed
    assert game.misfits() == []
    game.click("notice.ok")
    game.click("fault")
    assert game.sees("The same error happened again.")
    assert list((home / "reports").iterdir()) == [report]

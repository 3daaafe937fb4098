"""Run by an installed copy: it opens, finds all that it ships, and plays a battle in Italian."""

import sys
import time
from pathlib import Path

import game
from game.cli.window import run_window
from game.files.scenario.reader import find_scenario
from game.files.user import library
from game.play.match.match import Match, Seat
from game.text.say import _


def play(app):
    app.window.on_error = None
    for entry in (*library.scenarios(), *library.rulesets(), *library.maps()):
        assert entry.error is None, entry
    app.change_settings(language="it", animation="off")
    assert _("Settings") == "Impostazioni"
    for show in (app.show_skirmishes, app.show_rule, app.show_drills, app.open_lab):
        show()
        app.window.step([])
    match = Match.of(find_scenario("duel"), {"red": Seat("normal"), "blue": Seat("plain")}, 1)
    app.start_battle(match)
    deadline = time.monotonic() + 300
    while not match.state.result:
        assert time.monotonic() < deadline, "the battle does not end"
        app.window.step([])
    app.window.quit()
    print(f"The installed copy played a battle of {len(match.history)} commands.")


if __name__ == "__main__":
    assert Path(game.__file__).is_relative_to(sys.prefix), "this is not the installed copy"
    run_window(play)

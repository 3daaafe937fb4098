"""Run by an installed copy: it opens, finds all that it ships, and plays a battle in Italian."""

import sys
import time
from contextlib import closing
from pathlib import Path

import game
from game.files.scenario.reader import find_scenario
from game.files.user import library
from game.play.match.match import Match, Seat
from game.text.say import _
from game.ui.kit.window import Window
from game.ui.routes import create_app


def play(app):
    routes = app.routes
    routes.show_title()
    app.window.on_error = None
    for entry in (*library.scenarios(), *library.rulesets(), *library.maps()):
        assert entry.error is None, entry
    app.change_settings(language="it", animation="off")
    assert _("Settings") == "Impostazioni"
    for show in (routes.show_skirmishes, routes.show_rule, routes.show_drills, routes.open_lab):
        show()
        app.window.step([])
    match = Match.of(find_scenario("duel"), {"red": Seat("normal"), "blue": Seat("plain")}, 1)
    routes.start_battle(match)
    deadline = time.monotonic() + 300
    while not match.state.result:
        assert time.monotonic() < deadline, "the battle does not end"
        app.window.step([])
    print(f"The installed copy played a battle of {len(match.history)} commands.")


if __name__ == "__main__":
    assert Path(game.__file__).is_relative_to(sys.prefix), "this is not the installed copy"
    with closing(create_app(Window((1280, 720)))) as opened:
        play(opened)

"""A battle in the real screens, for tests.

game = fight("AB..#", B={"weapon": "bow"})
game.click_on("B")
"""

from game.battle.battle import Battle
from game.play.jobs.ai_client import AiClient
from game.play.jobs.inline import InlineExecutor
from game.play.match.match import Match, MatchInfo, Seat
from game.ui.board import Tag
from tests.staging import setup_of
from tests.ui.app_driver import AppDriver

CHAMPION = {"dexterity": 9, "melee": 12, "brawl": 12, "strength": 4, "subterfuge": 12}
"""Hardly ever misses."""


def staged_match(drawing, seed=1, seats=None, **changes):
    """As `staged`, with a human on each side unless `seats` says otherwise."""
    state = Battle.begin(setup_of(drawing, **changes), seed).state()
    return Match(state, {side: Seat() for side in state.sides} | (seats or {}), MatchInfo("Staged"))


class BattleDriver(AppDriver):
    def __init__(self, match, **options):
        options.setdefault("animation", "off")
        options.setdefault("auto_end", "never")
        super().__init__(ai_client=AiClient(InlineExecutor()), **options)
        self.match = match
        self.app.routes.start_battle(match)
        self.battle = self.screen
        self.step()

    @property
    def state(self):
        return self.match.state

    def pixel(self, place):
        """Of a square, or of a fighter by its id. It is first brought into view."""
        square = self.state[place].position.square if isinstance(place, str) else place
        self.step()
        self.battle.board.camera.show([square], at_once=True)
        return self.battle.board.camera.at(square)

    def point_at(self, place):
        self.hover(self.pixel(place))

    def click_on(self, place, **options):
        self.click(self.pixel(place), **options)

    def marks(self, kind):
        return [mark for mark in self.battle.picker.marks() if isinstance(mark, kind)]

    def statuses(self, fighter):
        return self.match.battle.sheet(fighter).status

    def tags(self):
        return [tag.text for tag in self.marks(Tag)]

    def played(self):
        return [ply.command.do for ply in self.match.history]

    def settle(self):
        """Until a human decides or the battle is over."""
        self.wait_until(lambda: self.battle.picker.accepts_input or self.screen is not self.battle)

    def bar(self):
        """The ids of the actions on show, in their order."""
        return [id.removeprefix("action.") for id in self.ids() if id.startswith("action.")]

    def end_turn(self):
        self.click("end")
        if self.has("confirm.yes"):
            self.click("confirm.yes")

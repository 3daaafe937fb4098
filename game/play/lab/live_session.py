"""A battle that is being played, as its game master edits it."""

from game.battle.edits import SetSandbox
from game.play.lab.scenario_export import PlayOptions
from game.play.lab.session import Session
from game.play.lab.sources import Source
from game.play.match.match import Match
from game.play.match.seating import players_of, seat_players


class LiveSession(Session):
    """Whatever is done in it is done to the match, and so is in its autosave."""

    def __init__(self, match: Match) -> None:
        super().__init__(Source(match.state, match.info))
        self.match = match

    @property
    def options(self) -> PlayOptions:
        return PlayOptions(self.state.goals.sandbox, players=players_of(self.match))

    def set_options(self, options: PlayOptions) -> None:
        if options.sandbox != self.state.goals.sandbox:
            self.play(SetSandbox(on=options.sandbox))
        seat_players(self.match, options.players)

    @property
    def unsaved(self) -> bool:
        return False

    def changed_on_disk(self) -> bool:
        return False

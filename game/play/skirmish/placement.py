"""Where the fighters of a custom skirmish stand, and the scenario that they then make."""

from msgspec import Struct
from msgspec.structs import replace

from game.board.steps import can_stop_on
from game.files.content.repertoires import repertoire_for
from game.files.scenario.fighters import EntrantBuilder
from game.files.scenario.scenario import Scenario
from game.files.schema.keywords import recognised
from game.model.grid import Square
from game.model.message import Message, message
from game.model.position import GROUND
from game.play.match.seating import CUSTOM
from game.play.skirmish.deployment import deploy
from game.play.skirmish.draft import Draft
from game.play.skirmish.ground import drawn_squares


class _Recruit(Struct, frozen=True):
    side: str
    like: str


class Placement:
    """Fighters begin on the map's starts, or else where `deploy` puts them."""

    def __init__(self, draft: Draft, blank: frozenset[Square] = frozenset()) -> None:
        """`blank` are the squares where a battlemap's picture shows nothing."""
        self._draft = draft
        custom_sides = dict(zip(draft.sides, draft.custom_sides, strict=True))
        # A team goes by the name of its first side.
        leaders = {custom_side.team: side for side, custom_side in reversed(custom_sides.items())}
        self._teams = {
            side: leaders[custom_side.team] for side, custom_side in custom_sides.items()
        }
        self._recruits = [
            _Recruit(side, like) for side in custom_sides for like in custom_sides[side].squad
        ]
        teams = {index: self._teams[each.side] for index, each in enumerate(self._recruits)}
        void = blank | draft.board.map.void if draft.board.map else blank
        drawn = drawn_squares(draft.board, blank)
        deployed = deploy(draft.board.setup.grid, teams, self._squares_from_starts(), void, drawn)
        self._default_squares = [deployed[index] for index in teams]
        self.reset()

    @property
    def changed(self) -> bool:
        return self._squares != self._default_squares

    def reset(self) -> None:
        self._squares = list(self._default_squares)
        self.scenario = self._build_scenario()

    def fighter_at(self, square: Square) -> str | None:
        entrants = self.scenario.setup.entrants
        return entrants[self._squares.index(square)].id if square in self._squares else None

    def refusal(self, square: Square) -> Message | None:
        stands = can_stop_on(self.scenario.setup.grid.kind_at(square), GROUND)
        return None if stands else message("custom.no_footing")

    def move(self, fighter: str, square: Square) -> None:
        """To a square that is not refused. Whoever stands there changes places with it."""
        index = [each.id for each in self.scenario.setup.entrants].index(fighter)
        if square in self._squares:
            self._squares[self._squares.index(square)] = self._squares[index]
        self._squares[index] = square
        self.scenario = self._build_scenario()

    def _squares_from_starts(self) -> dict[int, Square]:
        """Starts that name a fighter go to its kind first."""
        board = self._draft.board
        starts = [
            each for each in board.starts if can_stop_on(board.setup.grid.kind_at(each.at), GROUND)
        ]
        fixed: dict[int, Square] = {}
        for by_name in (True, False):
            for index, recruit in enumerate(self._recruits):
                free = (
                    start.at
                    for start in starts
                    if start.side == recruit.side
                    and start.at not in fixed.values()
                    and (not by_name or recognised(start.fighter or "", [recruit.like]))
                )
                if index not in fixed and (square := next(free, None)):
                    fixed[index] = square
        return fixed

    def _build_scenario(self) -> Scenario:
        board = self._draft.board
        entries = [
            {"side": each.side, "like": each.like, "at": list(square)}
            for each, square in zip(self._recruits, self._squares, strict=True)
        ]
        setup, known = board.setup, self._draft.setup_for_roster().repertoire
        builder = EntrantBuilder(setup.grid, setup.rules, self._draft.content, self._teams, known)
        entrants = builder.entrants(entries, ())
        fighters = (each.profile.traits for each in entrants)
        repertoire = repertoire_for(fighters, setup.rules, setup.repertoire)
        setup = replace(setup, entrants=entrants, repertoire=repertoire)
        return replace(board, id=CUSTOM, setup=setup)

"""The scenario that a custom skirmish's draft makes."""

from msgspec import Struct
from msgspec.structs import replace

from game.board.steps import can_stop_on
from game.files.content.repertoires import repertoire_for
from game.files.scenario.fighters import EntrantBuilder
from game.files.scenario.scenario import Scenario
from game.files.schema.keywords import recognised
from game.model.grid import Square
from game.model.position import GROUND
from game.play.match.match import CUSTOM
from game.play.skirmish.deployment import deploy
from game.play.skirmish.draft import Draft
from game.play.skirmish.goals import goals_for
from game.play.skirmish.ground import drawn_squares


class _Recruit(Struct, frozen=True):
    side: str
    like: str


def scenario_of_draft(draft: Draft, blank: frozenset[Square] = frozenset()) -> Scenario:
    """Fighters begin on the map's starts, or else where `deploy` puts them.

    `blank` are the squares where a battlemap's picture shows nothing.
    """
    board, custom_sides = draft.board, dict(zip(draft.sides, draft.custom_sides, strict=True))
    # A team goes by the name of its first side.
    leaders = {custom_side.team: side for side, custom_side in reversed(custom_sides.items())}
    team_of = {side: leaders[custom_side.team] for side, custom_side in custom_sides.items()}
    recruits = [_Recruit(side, like) for side in custom_sides for like in custom_sides[side].squad]
    teams = {index: team_of[each.side] for index, each in enumerate(recruits)}
    void = blank | board.map.void if board.map else blank
    setup, on_starts = board.setup, _squares_from_starts(board, recruits)
    squares = deploy(setup.grid, teams, on_starts, void, drawn_squares(board, blank))
    entries = [
        {"side": each.side, "like": each.like, "at": list(squares[index])}
        for index, each in enumerate(recruits)
    ]
    known = draft.setup_for_roster().repertoire
    builder = EntrantBuilder(setup.grid, setup.rules, draft.content, team_of, known)
    entrants = builder.entrants(entries, ())
    fighters = (each.profile.traits for each in entrants)
    setup = replace(
        setup,
        entrants=entrants,
        goals=replace(setup.goals, all=goals_for(draft.goal, board, entrants)),
        repertoire=repertoire_for(fighters, setup.rules, setup.repertoire),
    )
    return replace(board, id=CUSTOM, setup=setup)


def _squares_from_starts(board: Scenario, recruits: list[_Recruit]) -> dict[int, Square]:
    """Starts that name a fighter go to its kind first."""
    starts = [
        each for each in board.starts if can_stop_on(board.setup.grid.kind_at(each.at), GROUND)
    ]
    fixed: dict[int, Square] = {}
    for by_name in (True, False):
        for index, recruit in enumerate(recruits):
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

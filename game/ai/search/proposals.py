"""What the search over whole turns tries, as the move generators and their points propose it."""

from collections.abc import Hashable, Sequence

from msgspec import Struct

from game.ai.bans import Bans
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.candidates import Candidate, best_first
from game.ai.search.destinations import Destinations
from game.ai.search.safety import without_suicides
from game.ai.search.turn_planner import TurnPlanner, answers
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.commands.command import Command

_MOST = 16
_FOLLOW_UPS = 2


class Proposal(Struct, frozen=True):
    """Only the last of its commands may roll dice. After them comes the best of `then`, if any."""

    commands: tuple[Command, ...]
    points: float = 0.0
    then: tuple["Proposal", ...] = ()


ENDING = Proposal((End(),))


def proposals(evaluator: Evaluator, banned: Bans, prepare: bool = True) -> list[Proposal]:
    """The best of each kind first, so that a small budget still compares different ideas."""
    world = evaluator.world
    if world.pending:
        return [Proposal(c.commands, c.value) for c in best_first(answers(evaluator, banned))]
    planner = TurnPlanner(evaluator, banned)
    candidates = _varied(without_suicides(world, evaluator.me, planner.candidates()))[:_MOST]
    found: dict[tuple[Command, ...], Proposal] = {}
    for rank, candidate in enumerate(candidates):
        prepared = planner.prepared([candidate]) if prepare else None
        if prepared:
            known = found.get(prepared.commands, Proposal(prepared.commands, prepared.value))
            then = (*known.then, Proposal(candidate.commands[-1:], candidate.value))[:_FOLLOW_UPS]
            found[known.commands] = Proposal(known.commands, known.points, then)
        if not (prepared and rank):
            then = (ENDING,) if isinstance(candidate.commands[-1], Dash) else ()
            found.setdefault(
                candidate.commands, Proposal(candidate.commands, candidate.value, then)
            )
    return list(found.values())


def steps_back(evaluator: Evaluator, banned: Bans) -> list[Proposal]:
    """Ending the turn here, or after a last move."""
    destinations = Destinations(evaluator, banned)
    paths = destinations.end_squares[: evaluator.difficulty.end_squares]
    moves = (Proposal((*Dash.along(each), End()), destinations.arrival(each)) for each in paths)
    return [ENDING, *moves]


def gist(commands: Sequence[Command]) -> Hashable:
    """What a turn does and to whom, wherever it goes."""
    return tuple(
        (each.action_id, each.target_id, getattr(each, "kind", None), getattr(each, "answer", None))
        for each in commands
        if not isinstance(each, Dash | End)
    )


_A_REPEAT = 1.5
"""In points: how far back a candidate goes for each better one with the same gist."""


def _varied(candidates: list[Candidate]) -> list[Candidate]:
    gists = [gist(each.commands) for each in candidates]
    worth = [c.value - _A_REPEAT * gists[:i].count(gists[i]) for i, c in enumerate(candidates)]
    return [candidates[i] for i in sorted(range(len(candidates)), key=lambda i: -worth[i])]

"""The win chance, as a search and a review ask for it."""

from collections.abc import Iterator
from statistics import mean
from time import process_time

from game.ai.evaluation.chances.win_chance import ChanceEvaluator, win_chances
from game.ai.players import plan, rng_seed_for
from game.battle.actions.dash import Dash
from game.battle.battle import Battle
from game.battle.commands.attack import Attack
from game.battle.lookahead.outcomes import chance_outcomes
from game.battle.state.snapshot import BattleState
from game.files.scenario.reader import find_scenario
from game.play.analysis.chances import chances_by_turn, turn_starts
from game.play.analysis.review.review import Review
from game.play.analysis.turning_point import turning_point
from game.play.match.match import Match
from tools.benchmark.core import forget_everything
from tools.benchmark.timing import Row, timed

_COMMANDS = 20
"""Of each kind, in each position."""


def _played(scenario: str) -> Match:
    match = Match.of(find_scenario(scenario), {}, 1)
    while not match.state.result:
        match.play_together(plan("normal", match.state, rng_seed_for(match.state)))
    return match


def _in_a_search(state: BattleState, kind: type) -> Iterator[float]:
    """The milliseconds of each position that some commands of one kind lead to."""
    battle = Battle(state)
    commands = [each for each in battle.legal() if isinstance(each, kind)]
    with battle.opened() as world:
        evaluator = ChanceEvaluator(world)
        evaluator.chances()
        for command in commands[:: 1 + len(commands) // _COMMANDS]:
            for outcome in chance_outcomes(world, (command,)):
                began = process_time()
                evaluator.chances(outcome)
                yield 1000 * (process_time() - began)


def chances() -> Iterator[Row]:
    for scenario, size in (("bridge", "3 against 3"), ("ford", "6 against 6")):
        yield from _rows(_played(scenario), f"win chance, {size}")


def _rows(match: Match, title: str) -> Iterator[Row]:
    states = [match.state_at(step) for step in turn_starts(match)]
    early = states[: len(states) // 2 : 2]
    for what, kind in (("after a dash", Dash), ("after an attack", Attack)):
        took = mean(each for state in early for each in _in_a_search(state, kind))
        yield f"{title}: {what} in a search", f"{took:.2f} ms", ""
    forget_everything()
    took = timed(lambda: [win_chances(state) for state in early], process_time) / len(early)
    yield f"{title}: of a position on its own", f"{took:.1f} ms", ""
    forget_everything()
    took = timed(lambda: chances_by_turn(match), process_time)
    yield f"{title}: at each of {len(states)} turns", f"{took:.0f} ms", ""
    forget_everything()
    took = timed(lambda: turning_point(match), process_time)
    yield f"{title}: the turning point", f"{took:.0f} ms", ""


def reviews() -> Iterator[Row]:
    """In one process, by its processor time. The window shares it among up to four."""
    for scenario, target in (("bridge", "15 s"), ("ford", "")):
        review = Review(_played(scenario))
        forget_everything()
        seconds = timed(review.finish, process_time) / 1000
        yield f"the review of {len(review.turns)} turns on `{scenario}`", f"{seconds:.1f} s", target

"""A saved battle as the positions that a model is fitted on, or scored on."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from game.ai.evaluation.chances.features import FeatureReader, Features
from game.ai.evaluation.chances.model import Chances
from game.ai.evaluation.chances.win_chance import settled_chances
from game.battle.battle import Battle
from game.battle.state.snapshot import BattleState
from game.play.analysis.chances import turn_starts
from game.play.match.match import Match
from game.play.match.saving import load_match
from tools.chances.reference import TeamTotals, team_totals


class Sample(NamedTuple):
    starts_turn: bool
    features: Features
    totals: TeamTotals


class SampledBattle(NamedTuple):
    """`result` has 1 for the winner, or a draw's equal shares."""

    place: str
    start: BattleState
    result: Chances
    samples: list[Sample]


def replayed(path: Path) -> Match:
    match = load_match(path)
    if match.has_gaps:
        raise SystemExit(f"{path} was played under other rules. Delete it, to have it played anew.")
    return match


def sampled(path: Path, mid_turn: float) -> SampledBattle:
    """At the start of each turn, and at that share of the positions within one."""
    match, rng = replayed(path), Random(path.stem)
    starts, samples = set(turn_starts(match)), []
    battle = Battle(match.state_at(0))
    with battle.opened() as world:
        reader = FeatureReader(world)
        for step, ply in enumerate(match.history, 1):
            battle.play(ply.command)
            wanted = step in starts or rng.random() < mid_turn
            if wanted and not (world.pending or world.result):
                samples.append(Sample(step in starts, reader.read({}), team_totals(world)))
        result = settled_chances(world)
    assert result
    return SampledBattle(match.info.title, match.state_at(0), result, samples)

"""A saved battle as the positions that a model is fitted on, or scored on."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from game.ai.evaluation.chances.features import FeatureReader, Features
from game.ai.evaluation.chances.model import Chances
from game.ai.evaluation.chances.win_chance import settled_chances
from game.battle.battle import Battle
from game.battle.commands.command import Command
from game.battle.ecs.world import World
from game.battle.lookahead.outcomes import chance_outcomes
from game.battle.state.snapshot import BattleState
from game.play.analysis.chances import turn_starts
from game.play.match.match import Match
from game.play.match.saving import load_match
from tools.chances.reference import TeamTotals, team_totals

Luck = list[tuple[float, Features | Chances]]
"""Positions, or the results of finished ones, whose chances add up to the luck of some rolls."""


class Sample(NamedTuple):
    """`luck` is that of the rolls from here to the next sample."""

    starts_turn: bool
    features: Features
    totals: TeamTotals
    luck: Luck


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
    starts, samples = set(turn_starts(match)), list[Sample]()
    battle = Battle(match.state_at(0))
    with battle.opened() as world:
        reader = FeatureReader(world)
        for step, ply in enumerate(match.history, 1):
            outcomes = _outcomes(world, reader, ply.command) if mid_turn and ply.rolled else []
            battle.play(ply.command)
            if outcomes and samples and not world.pending:
                rolled = settled_chances(world) or reader.read({})
                samples[-1].luck.extend([(1.0, rolled), *outcomes])
            wanted = step in starts or rng.random() < mid_turn
            if wanted and not (world.pending or world.result):
                samples.append(Sample(step in starts, reader.read({}), team_totals(world), []))
        result = settled_chances(world)
    assert result
    return SampledBattle(match.info.title, match.state_at(0), result, samples)


def _outcomes(world: World, reader: FeatureReader, command: Command) -> Luck:
    """Each with its chance taken away. There are none for Join Battle, which has too many."""
    if not world.order.round:
        return []
    return [
        (-each.chance, settled_chances(world) or reader.read(each.drift))
        for each in chance_outcomes(world, [command])
    ]

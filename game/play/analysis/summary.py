"""A battle's statistics: totals for each fighter, luck, and Initiative over time."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from msgspec import Struct

from game.battle.actions.use import Use
from game.battle.battle import Beat
from game.battle.ecs.events import (
    Crashed,
    Declared,
    DoorSwung,
    Fell,
    InitiativeShifted,
    Moved,
    PassiveFired,
    Struck,
    TookEffect,
    TurnStarted,
    WentOut,
    Wounded,
)
from game.battle.state.snapshot import BattleState
from game.play.analysis.luck import Luck, luck_by_side
from game.play.analysis.turning_point import TurningPoint, changes_strength, turning_point
from game.play.match.match import Match, Ply

_TAKEN = ("withered", "technique", "collision")

Curve = list[tuple[float, float]]
"""Initiative over time, in which round 3 runs from 3 to 4."""


class FighterTotals(Struct):
    """What a blow leads to, such as a fall into a chasm, is credited to the attacker."""

    attacks: int = 0
    hits: int = 0
    withered: int = 0
    crashes: int = 0
    wounds: int = 0
    put_out: int = 0
    peak_initiative: int = 0
    metres: int = 0
    hurled_off: int = 0
    """The enemies that it sent over a cliff."""
    metres_fallen: int = 0
    jumps: int = 0
    doors_used: int = 0
    doors_burst: int = 0
    techniques: dict[str, int] = {}
    """How often it used each, or a passive of its fired."""
    out_in_round: int | None = None
    gave_up: bool = False

    @property
    def merit(self) -> float:
        return 10 * self.put_out + 4 * self.crashes + 2 * self.wounds + self.withered / 2


class Summary(Struct, frozen=True, dict=True):
    """It is `partial` if some of the battle could not be replayed."""

    totals: dict[str, FighterTotals]
    luck: dict[str, Luck]
    fighter_lines: dict[str, Curve]
    side_lines: dict[str, Curve]
    partial: bool
    match: Match

    @cached_property
    def turning_point(self) -> TurningPoint | None:
        """Found only when asked for, as it weighs the chances around every blow."""
        return turning_point(self.match)

    @property
    def turning_time(self) -> float | None:
        point = self.turning_point
        return _times(self.match.history)[point.index] if point else None


def summarise(match: Match) -> Summary:
    history = match.history
    totals = totals_of(history)
    times = _times(history)
    samples = [(time, match.state_at(index + 1)) for index, time in times.items()]
    if match.state_at(0).order.round:
        samples.insert(0, (match.state_at(0).order.round, match.state_at(0)))
    fighter_lines, side_lines = _lines(samples)
    for fighter, line in fighter_lines.items():
        totals[fighter].peak_initiative = int(max(initiative for _, initiative in line))
    return Summary(
        {fighter.id: totals[fighter.id] for fighter in match.state.fighters},
        luck_by_side(match.state.sides, (beat for ply in history for beat in ply.beats)),
        fighter_lines,
        side_lines,
        match.has_gaps,
        match,
    )


def totals_of(plies: Iterable[Ply]) -> dict[str, FighterTotals]:
    """By fighter, with empty ones for anybody who did nothing."""
    totals = defaultdict[str, FighterTotals](FighterTotals)
    for ply in plies:
        _add_ply(ply, totals)
    return totals


def best_fighter(totals: Mapping[str, FighterTotals]) -> str | None:
    """Whoever did the enemy most harm, if anyone did any."""
    harmful = (fighter for fighter, each in totals.items() if each.merit > 0)
    return max(harmful, key=lambda fighter: totals[fighter].merit, default=None)


def _add_ply(ply: Ply, totals: dict[str, FighterTotals]) -> None:
    credited: dict[str, FighterTotals] = defaultdict(FighterTotals)
    """Who has just struck each fighter; what nobody did is credited to nobody."""
    before = ply.before

    def credit(by: str, target: str) -> None:
        """Harm to an ally is no merit."""
        if before[by].identity.team != before[target].identity.team:
            credited[target] = totals[by]

    for beat in ply.beats:
        match beat.event:
            case Struck(exchange, outcome):
                for blow in exchange.blows:
                    totals[blow.by].attacks += 1
                    if blow.by == outcome.winner:
                        totals[blow.by].hits += 1
                        credit(blow.by, blow.target)
            case Declared(by, Use(technique=technique)):
                _count_use(totals[by], technique)
            case PassiveFired(fighter, technique, target):
                _count_use(totals[fighter], technique)
                credit(fighter, target)
            case TookEffect(by, action, str(target)) if action in ply.before.repertoire.techniques:
                credit(by, target)
            case TurnStarted():
                credited.clear()
            case InitiativeShifted(shift) if shift.reason in _TAKEN and shift.amount < 0:
                credited[shift.fighter].withered -= shift.amount
            case Crashed(fighter):
                credited[fighter].crashes += 1
            case Wounded(fighter):
                credited[fighter].wounds += _wounds_taken(before, beat, fighter)
            case WentOut(fighter, cause):
                totals[fighter].gave_up = cause == "conceded"
                credited[fighter].put_out += 1
                totals[fighter].out_in_round = beat.state.order.round
            case Moved(fighter, how="dash" | "jump" as how, metres=metres):
                totals[fighter].metres += metres
                totals[fighter].jumps += how == "jump"
            case Fell(fighter, metres=metres):
                credited[fighter].hurled_off += 1
                totals[fighter].metres_fallen += metres
            case DoorSwung(fighter, how="burst"):
                totals[fighter].doors_burst += 1
            case DoorSwung(fighter):
                totals[fighter].doors_used += 1
        before = beat.state


def _count_use(totals: FighterTotals, technique: str) -> None:
    totals.techniques[technique] = totals.techniques.get(technique, 0) + 1


def _wounds_taken(before: BattleState, beat: Beat, fighter: str) -> int:
    """Without those past the one that put it out."""
    return beat.state[fighter].health.wounds - before[fighter].health.wounds


def _times(history: Sequence[Ply]) -> dict[int, float]:
    """The plies that can change a line, spread evenly over their rounds."""
    relevant = [
        index
        for index, ply in enumerate(history)
        if index in (0, len(history) - 1) or not ply.beats or changes_strength(ply)
    ]
    times = {}
    for number, grouped in groupby(relevant, lambda index: history[index].before.order.round):
        indices = list(grouped)
        for place, index in enumerate(indices, 1):
            times[index] = number + place / (len(indices) + 1) if number else 1.0
    return times


def _lines(
    samples: Sequence[tuple[float, BattleState]],
) -> tuple[dict[str, Curve], dict[str, Curve]]:
    """A fighter's line ends when it goes out; a side's is the sum of those who stand."""
    fighters, sides = defaultdict[str, Curve](list), defaultdict[str, Curve](list)
    for time, state in samples:
        by_side = dict.fromkeys(state.sides, 0)
        for fighter in state.fighters:
            if fighter.position:
                fighters[fighter.id].append((time, fighter.initiative.score))
                by_side[fighter.identity.side] += fighter.initiative.score
        for side, total in by_side.items():
            sides[side].append((time, total))
    return dict(fighters), dict(sides)

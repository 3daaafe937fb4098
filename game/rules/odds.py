"""An exchange's exact outcomes, gathered into the few cases that differ in kind."""

from collections.abc import Hashable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from game.model.sections import DiceRules
from game.model.terms import Sum, Term, summed
from game.rules.blows import Blow, Exchange, Outcome, resolve
from game.rules.chance import Chance
from game.rules.dice import Bar, ExactDice
from game.rules.initiative import is_crashed, shifts

LaterShifts = tuple[tuple[str, int], ...]
"""Each is a fighter, and by how much its Initiative may have changed at some point afterwards."""


class Case(Struct, frozen=True):
    """Outcomes after which the same things happen, and only the amounts differ.

    `typical` is the one nearest their mean, and `drift` is how far the mean Initiative of each
    fighter lies from what `typical` gives it.
    """

    chance: float
    typical: Outcome
    damage: Chance[int]
    drift: dict[str, float]


@lru_cache(maxsize=4096)
def cases(exchange: Exchange, dice: DiceRules, later: LaterShifts = ()) -> tuple[Case, ...]:
    """Outcomes also differ in kind if one of the `later` shifts would crash in only one of them."""
    gathered: dict[Hashable, dict[Outcome, float]] = {}
    scores: dict[Outcome, dict[str, int]] = {}
    for outcome, chance in _outcomes(_reduced(exchange), dice).items():
        scores[outcome] = _initiative_after(exchange, outcome)
        after = scores[outcome]
        crashes = [is_crashed(after[fighter] + shift) for fighter, shift in later]
        gathered.setdefault((_kind(exchange, outcome, after), *crashes), {})[outcome] = chance
    return tuple(_case(odds, scores) for odds in gathered.values() if any(odds.values()))


@lru_cache(maxsize=2048)
def _outcomes(exchange: Exchange, dice: DiceRules) -> Chance[Outcome]:
    return resolve(exchange, ExactDice(dice))


def _reduced(exchange: Exchange) -> Exchange:
    """With only the numbers that the dice depend on, so that more exchanges are alike."""

    def reduced(blow: Blow) -> Blow:
        return replace(
            blow,
            attack=blow.attack and _bare(blow.attack),
            bar=Bar(_bare(blow.bar.against), blow.bar.needed),
            damage=_bare(blow.damage),
            soak=_bare(blow.soak),
            endurance=0,
            initiative=0,
            target_initiative=0,
            can_break=False,
        )

    counter = exchange.counter and reduced(exchange.counter)
    return replace(exchange, blow=reduced(exchange.blow), counter=counter)


def _bare(itemised: Sum) -> Sum:
    return summed(Term(itemised.value, ""))


def _initiative_after(exchange: Exchange, outcome: Outcome) -> dict[str, int]:
    blow = exchange.blow
    scores = {blow.by: blow.initiative, blow.target: blow.target_initiative}
    for shift in shifts(exchange, outcome):
        scores[shift.fighter] += shift.amount
    return scores


def _kind(exchange: Exchange, outcome: Outcome, scores: dict[str, int]) -> Hashable:
    blow = exchange.blow_by(outcome.winner)
    if blow is None:
        return None
    if blow.harm == "decisive":
        extent = min(outcome.damage, blow.endurance)
    else:
        extent = blow.harm == "item" and outcome.damage >= blow.endurance
    grip = None if outcome.control is None else outcome.control > 0
    return blow.by, extent, grip, *map(is_crashed, scores.values())


def _case(odds: dict[Outcome, float], scores: dict[Outcome, dict[str, int]]) -> Case:
    chance = sum(odds.values())
    outcomes = Chance({outcome: p / chance for outcome, p in odds.items()})
    mean_size = outcomes.mean(_size)
    typical = min(odds, key=lambda outcome: abs(_size(outcome) - mean_size))
    drift = {
        fighter: sum([p * scores[outcome][fighter] for outcome, p in outcomes.items()]) - score
        for fighter, score in scores[typical].items()
    }
    return Case(chance, typical, outcomes.map(lambda outcome: outcome.damage), drift)


def _size(outcome: Outcome) -> int:
    return outcome.damage + (outcome.control or 0)

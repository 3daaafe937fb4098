"""What a batch's records add up to, and whether two batches differ by more than noise."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import exp, lgamma, log, sqrt
from statistics import NormalDist, fmean, median

from msgspec import Struct

from game.ai.bans import CLASH, SPLIT
from game.battle.state.components import Result
from game.model.grid import Square
from game.model.message import Message, message
from game.model.techniques import Repertoire
from game.play.sim.fates import Fate, commonest_first
from game.play.sim.playout import BattleRecord
from game.text.names import action_name
from game.text.say import _

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
SELDOM_PER_BATTLE = 0.1
"""An action used less often than this in a battle can have made little difference."""


class Rate(Struct, frozen=True):
    """A proportion, with Wilson's 95% interval."""

    count: int
    of: int

    @property
    def share(self) -> float:
        return self.count / self.of if self.of else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        if not self.of:
            return 0.0, 1.0
        share, slack = self.share, _Z**2 / self.of
        middle = (share + slack / 2) / (1 + slack)
        half = sqrt(slack * share * (1 - share) + slack**2 / 4) / (1 + slack)
        return middle - half if self.count else 0.0, middle + half if share < 1 else 1.0


class Tally:
    """Running totals, so that reading them costs no more after 20,000 battles than after 20."""

    def __init__(self, records: Iterable[BattleRecord] = ()) -> None:
        self.battles = 0
        self.rounds = Counter[int]()
        """How many battles lasted each number of rounds."""
        self.endings: dict[Result, Counter[int]] = defaultdict(Counter)
        """The same, for each way to end."""
        self.fates: dict[str, Fate] = defaultdict(Fate)
        """By fighter."""
        self.squares = Counter[Square]()
        """In how many battles somebody went out on each."""
        self._winners = Counter[str | None]()
        self._actions: dict[str, Counter[str]] = defaultdict(Counter)
        self._timeouts = self._hits = self._rolls = 0
        for record in records:
            self.add(record)

    def add(self, record: BattleRecord) -> None:
        self.battles += 1
        self.rounds[record.rounds] += 1
        self.endings[Result(record.winner, record.reason)][record.rounds] += 1
        self.squares.update({each.at for each in record.casualties})
        self._winners[record.winner] += 1
        self._timeouts += record.timed_out
        self._hits += record.withering_hits
        self._rolls += record.withering_rolls
        for side, counts in record.actions.items():
            self._actions[side].update(counts)
        for fighter, wounds in record.wounds.items():
            self.fates[fighter].wounds[wounds] += 1
        for casualty in record.casualties:
            self.fates[casualty.fighter].add(casualty)

    def out(self, fighter: str) -> Rate:
        return Rate(sum(way.times for way in self.fates[fighter].ways_out.values()), self.battles)

    def wins(self, team: str | None) -> Rate:
        return Rate(self._winners[team], self.battles)

    @property
    def draws(self) -> Rate:
        return Rate(self._winners[None], self.battles)

    @property
    def timeouts(self) -> Rate:
        return Rate(self._timeouts, self.battles)

    @property
    def hits(self) -> Rate:
        """The hit rate of withering attack rolls against a Defence."""
        return Rate(self._hits, self._rolls)

    @property
    def mean_rounds(self) -> float:
        return fmean(self.rounds.elements()) if self.battles else 0.0

    @property
    def median_rounds(self) -> float:
        return median(self.rounds.elements()) if self.battles else 0

    def actions(self, side: str) -> dict[str, int]:
        """The most used first."""
        return dict(commonest_first(self._actions[side]))

    def uses(self, side: str, action: str) -> float:
        """The mean number of uses in a battle."""
        return self._actions[side][action] / max(self.battles, 1)

    def seldom_uses(self, side: str, action: str) -> bool:
        return self.uses(side, action) < SELDOM_PER_BATTLE


class Comparison(Struct, frozen=True):
    """One team's wins in two matchups on the same seeds.

    Only the seeds on which it won in one matchup and not in the other tell the two apart.
    """

    a: Rate
    b: Rate
    only_a: int
    only_b: int

    @classmethod
    def of(cls, a: Sequence[BattleRecord], b: Sequence[BattleRecord], team: str) -> "Comparison":
        return cls.of_wins((x.winner == team, y.winner == team) for x, y in zip(a, b, strict=True))

    @classmethod
    def of_wins(cls, won: Iterable[tuple[bool, bool]]) -> "Comparison":
        """For each seed, whether it won in A and whether in B."""
        pairs = Counter(won)
        both, only_a, only_b = pairs[True, True], pairs[True, False], pairs[False, True]
        seeds = pairs.total()
        return cls(Rate(both + only_a, seeds), Rate(both + only_b, seeds), only_a, only_b)

    @property
    def difference(self) -> float:
        """B's share of wins, less A's."""
        return self.b.share - self.a.share

    @property
    def interval(self) -> tuple[float, float]:
        """The interval of the difference, by Agresti and Min's method for pairs."""
        pairs, lost, gained = self.a.of + 2, self.only_a + 0.5, self.only_b + 0.5
        middle = (gained - lost) / pairs
        half = _Z * sqrt(lost + gained - (gained - lost) ** 2 / pairs) / pairs
        return max(middle - half, -1.0), min(middle + half, 1.0)

    @property
    def p_value(self) -> float:
        """The chance of so lopsided a split if the matchups were alike: an exact sign test."""
        n = self.only_a + self.only_b
        tail = sum(
            exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * log(2))
            for k in range(min(self.only_a, self.only_b) + 1)
        )
        return min(1.0, 2 * tail)

    @property
    def beyond_noise(self) -> bool:
        return self.p_value < 1 - CONFIDENCE

    @property
    def verdict(self) -> Message:
        low, high = (round(100 * each) for each in self.interval)
        facts = {"points": round(100 * abs(self.difference)), "low": low, "high": high}
        if not self.only_a + self.only_b:
            return message("verdict.same", battles=self.a.of)
        if not self.beyond_noise:
            return message("verdict.noise", **facts)
        return message("verdict.b" if self.difference > 0 else "verdict.a", **facts)


def counted_action_name(action: str, known: Repertoire) -> str:
    """The display name of anything that a batch counts or can ban."""
    return {SPLIT: _("Split movement"), CLASH: _("Clash")}.get(action) or action_name(action, known)

"""What it costs a side to go without an action: the same battles, with it and without."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from itertools import cycle, islice

from msgspec import Struct
from msgspec.structs import replace

from game.ai.bans import NO_BANS, Bans
from game.battle.setup import Setup
from game.files.content.rulesets import find_ruleset
from game.files.scenario.reader import find_scenario
from game.play.match.seating import with_ruleset
from game.play.sim.playout import BattleRecord, Matchup, simulate
from game.play.sim.tally import Comparison


class Trial(Struct, frozen=True):
    """One battle, in which `side` goes without what is `banned`."""

    skirmish: str
    rules: str
    number: int
    side: str = ""
    banned: Bans = NO_BANS

    @property
    def control(self) -> "Trial":
        return replace(self, side="", banned=NO_BANS)


def setup_of(skirmish: str, rules: str) -> Setup:
    return with_ruleset(find_ruleset(rules), find_scenario(skirmish)).setup


def active_signatures(setup: Setup) -> dict[str, Bans]:
    """By side."""
    known, found = setup.repertoire.techniques, dict[str, Bans]()
    for each in setup.entrants:
        own = {key for key in each.profile.traits.signature if not known[key].is_passive}
        found[each.side] = found.get(each.side, NO_BANS) | own
    return found


def trials(rules: str, bans: Mapping[tuple[str, str], Bans], battles: int) -> list[Trial]:
    """Round and round the sides that have something to lose. `bans` are by skirmish and side."""
    seats = cycle((*seat, banned) for seat, banned in bans.items() if banned)
    numbers, found = Counter[str](), []
    for skirmish, side, banned in islice(seats, battles):
        numbers[skirmish] += 1  # Pairs that shared a battle would not be independent.
        found.append(Trial(skirmish, rules, numbers[skirmish], side, banned))
    return found


class TrialCache:
    """Plays no battle twice, as the rows have most of their controls in common."""

    def __init__(self, executor: Executor, seed: int) -> None:
        self._executor, self._seed = executor, seed
        self._records: dict[Trial, BattleRecord] = {}

    def records(self, wanted: Sequence[Trial]) -> list[BattleRecord]:
        missing = [each for each in dict.fromkeys(wanted) if each not in self._records]
        played = self._executor.map(_play, missing, [self._seed] * len(missing))
        self._records.update(zip(missing, played, strict=True))
        return [self._records[each] for each in wanted]

    def cost(self, wanted: Sequence[Trial]) -> Comparison:
        """A is with, and B without."""
        both = self.records([each.control for each in wanted]), self.records(wanted)
        won = [
            (a.winner == each.side, b.winner == each.side)
            for each, a, b in zip(wanted, *both, strict=True)
        ]
        return Comparison.of_wins(won)


def _play(trial: Trial, seed: int) -> BattleRecord:
    bans = {trial.side: trial.banned} if trial.banned else {}
    start = setup_of(trial.skirmish, trial.rules)
    return simulate(Matchup(start=start, bans=bans, seed=seed), trial.number)

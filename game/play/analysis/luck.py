"""What each side rolled, against what the same pools give on average."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt

from msgspec import Struct, field

from game.battle.battle import Beat
from game.battle.ecs.events import Rolled
from game.model.sections import DiceRules
from game.rules.dice import Roll, successes_of


class Luck(Struct):
    """Dice that were `forced` are no luck, and count for nothing else; real ones at a table are.

    `attacks` are the attack rolls made against a Defence, and so not those of a clash.
    """

    rolled: int = 0
    expected: float = 0
    variance: float = 0
    attacks: int = 0
    hits: int = 0
    expected_hits: float = 0
    forced: int = 0
    faces: Counter[int] = field(default_factory=Counter)

    @property
    def dice(self) -> int:
        return self.faces.total()

    @property
    def spread(self) -> float:
        """One standard deviation of the successes."""
        return sqrt(self.variance)

    @property
    def grade(self) -> int:
        """From −2 to 2: the whole standard deviations by which the dice beat their average."""
        deviations = int((self.rolled - self.expected) / self.spread) if self.variance else 0
        return max(-2, min(2, deviations))

    def add(self, roll: Roll, rules: DiceRules) -> None:
        if roll.forced and not roll.at_table:
            self.forced += 1
            return
        odds = successes_of(roll.pool.dice.total, rules, roll.pool.doubles)
        mean = odds.mean(float)
        self.faces.update(roll.faces)
        self.rolled += roll.successes
        self.expected += mean
        self.variance += odds.mean(lambda successes: (successes - mean) ** 2)
        if roll.pool.name == "attack" and (bar := roll.bar):
            self.attacks += 1
            self.hits += roll.successes >= bar.needed
            self.expected_hits += odds.of(lambda successes: successes >= bar.needed)


def luck_by_side(sides: Iterable[str], beats: Iterable[Beat]) -> dict[str, Luck]:
    luck = {side: Luck() for side in sides}
    for beat in beats:
        if isinstance(beat.event, Rolled):
            roll, state = beat.event.roll, beat.state
            side = state[roll.pool.by].identity.side
            luck.setdefault(side, Luck()).add(roll, state.rules[DiceRules])
    return luck

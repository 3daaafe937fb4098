"""Pools of d10, rolled for real or for every outcome at once."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import compress
from random import Random
from typing import Annotated, Literal, Protocol, get_args

from msgspec import Meta, Struct

from game.model import limits
from game.model.message import BadInput, message
from game.model.sections import DiceRules
from game.model.terms import Sum
from game.rules.chance import Chance, certain

FACES = range(1, 11)

RollName = Literal[
    "attack",
    "clash",
    "damage",
    "gambit",
    "control",
    "feint",
    "escape",
    "hide",
    "technique",
    "resist",
]
ROLL_NAMES: tuple[RollName, ...] = get_args(RollName)

Faces = tuple[Annotated[int, Meta(ge=1, le=10)], ...]
Successes = Annotated[int, Meta(ge=0, le=2 * limits.POOL)]
Forced = Successes | Faces | Literal["hit", "miss"]

_REROLLS = 100


class Pool(Struct, frozen=True):
    """A roll about to be made. `doubles` says whether a 10 counts twice."""

    name: str
    by: str
    dice: Sum
    doubles: bool = True


class Bar(Struct, frozen=True):
    """What a roll is made against, and the successes that it takes to pass."""

    against: Sum
    needed: int


DEFENCELESS = Bar(Sum(), needed=0)
"""Even no success passes it."""


class Roll(Struct, frozen=True):
    """A roll as it fell. It has no faces if its successes were dictated."""

    pool: Pool
    successes: int
    faces: tuple[int, ...]
    bar: Bar | None
    forced: bool
    at_table: bool = False
    """Whether it was forced to what real dice showed."""


class Dice(Protocol):
    def roll(self, pool: Pool, bar: Bar | None = None) -> Chance[int]:
        """The successes."""

    def oppose(self, first: Pool, second: Pool) -> Chance[int]:
        """The successes of the first, less those of the second."""

    def draw_lots(self, names: Sequence[str]) -> tuple[str, ...]: ...


def worth(face: int, rules: DiceRules, doubles: bool) -> int:
    """The successes that one die gives."""
    if face < rules.success:
        return 0
    return 2 if doubles and face >= rules.double else 1


@cache
def _worths(rules: DiceRules, doubles: bool) -> dict[int, int]:
    return {face: worth(face, rules, doubles) for face in FACES}


class ExactDice:
    """Gives every outcome of a roll, with its probability."""

    def __init__(self, rules: DiceRules) -> None:
        self._rules = rules

    def roll(self, pool: Pool, bar: Bar | None = None) -> Chance[int]:
        return successes_of(pool.dice.total, self._rules, pool.doubles)

    def oppose(self, first: Pool, second: Pool) -> Chance[int]:
        return _margins(first.dice.total, second.dice.total, self._rules)

    def draw_lots(self, names: Sequence[str]) -> tuple[str, ...]:
        """Lots not yet drawn are unknown, so a forecast keeps the order it has."""
        return tuple(names)


@lru_cache(maxsize=1024)
def successes_of(dice: int, rules: DiceRules, doubles: bool) -> Chance[int]:
    """The exact spread of a pool's successes, less the totals that cannot come up."""
    (none, one, two), spreads = _known_spreads(rules, doubles)
    while len(spreads) <= dice:
        padded = [0.0, 0.0, *spreads[-1], 0.0, 0.0]
        shifted = zip(padded[2:], padded[1:], padded, strict=False)
        spreads.append([none * a + one * b + two * c for a, b, c in shifted])
    spread = spreads[dice]
    return Chance(dict(enumerate(spread) if all(spread) else compress(enumerate(spread), spread)))


@lru_cache(maxsize=1024)
def _margins(first: int, second: int, rules: DiceRules) -> Chance[int]:
    """Opposed rolls are action rolls, on which a 10 always counts twice."""
    theirs, odds = successes_of(second, rules, True).items(), dict[int, float]()
    for mine, p in successes_of(first, rules, True).items():
        for their, q in theirs:
            odds[mine - their] = odds.get(mine - their, 0.0) + p * q
    return Chance({margin: p for margin, p in odds.items() if p})


@cache
def _known_spreads(rules: DiceRules, doubles: bool) -> tuple[list[float], list[list[float]]]:
    """One die's chances of 0, 1 and 2 successes, and those of each pool worked out so far."""
    worths = list(_worths(rules, doubles).values())
    return [worths.count(each) / len(FACES) for each in range(3)], [[1.0]]


class RolledDice:
    """Gives one outcome: the forced one if there is one, else the next of the seed's."""

    def __init__(
        self,
        rules: DiceRules,
        seed: int,
        thrown: int,
        forced: Mapping[str, Forced],
        at_table: bool = False,
    ) -> None:
        self._rules = rules
        self._seed = seed
        self._forced, self._at_table = forced, at_table
        self._rolls: list[Roll] = []
        self._made: dict[str, int] = {}
        self.thrown = thrown

    def roll(self, pool: Pool, bar: Bar | None = None) -> Chance[int]:
        roll = self._make(pool, bar, bar.needed if bar else None)
        self._rolls.append(roll)
        return certain(roll.successes)

    def oppose(self, first: Pool, second: Pool) -> Chance[int]:
        # The second goes first, so that a forced hit or miss knows what it has to beat.
        theirs = self._make(second, None, None)
        mine = self._make(first, None, theirs.successes + 1)
        self._rolls += (mine, theirs)
        return certain(mine.successes - theirs.successes)

    def draw_lots(self, names: Sequence[str]) -> tuple[str, ...]:
        source = self._next_source()
        return tuple(sorted(sorted(names), key=lambda _: source.random()))

    def take_rolls(self) -> list[Roll]:
        """The rolls made since this was last asked."""
        rolls, self._rolls = self._rolls, []
        return rolls

    def _make(self, pool: Pool, bar: Bar | None, needed: int | None) -> Roll:
        forced = self._forced_for(pool) if self._forced else None
        size = pool.dice.total
        if isinstance(forced, int):
            return Roll(pool, forced, (), bar, forced=True, at_table=self._at_table)
        if isinstance(forced, tuple):
            if len(forced) != size:
                cause = message("dice.faces", roll=pool.name, given=len(forced), pool=size)
                raise BadInput(cause, place=message("place.fighter", id=pool.by))
            return Roll(
                pool, self._count(forced, pool), forced, bar, forced=True, at_table=self._at_table
            )
        source = self._next_source()
        for _ in range(_REROLLS):
            # Only `random()` is promised to repeat itself in every version of Python.
            faces = tuple([int(source.random() * len(FACES)) + 1 for _ in range(size)])
            successes = self._count(faces, pool)
            if forced is None or needed is None:
                return Roll(pool, successes, faces, bar, forced=False)
            if (successes >= needed) == (forced == "hit"):
                return Roll(pool, successes, faces, bar, forced=True)
        assert needed is not None
        return Roll(pool, needed if forced == "hit" else max(needed - 1, 0), (), bar, forced=True)

    def _forced_for(self, pool: Pool) -> Forced | None:
        """`damage2` is the second roll of that name alone, while `damage` holds for each."""
        nth = self._made[pool.name] = self._made.get(pool.name, 0) + 1
        keys = (f"{pool.by}.{pool.name}", f"{pool.name}{nth}", pool.name)
        return next((self._forced[key] for key in keys if key in self._forced), None)

    def _count(self, faces: tuple[int, ...], pool: Pool) -> int:
        worths = _worths(self._rules, pool.doubles)
        return sum([worths[face] for face in faces])

    def _next_source(self) -> Random:
        self.thrown += 1
        return Random(f"{self._seed}/{self.thrown}")

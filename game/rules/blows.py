"""An attack as a plan, and the one resolution that both rolls it and forecasts it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.model.sections import ClashRules, CrashRules, DecisiveRules, WitheringRules
from game.model.terms import Sum, Term, summed
from game.rules.chance import Chance, certain
from game.rules.dice import Bar, Dice, Pool

AttackKind = Literal["withering", "decisive"]
ATTACK_KINDS: tuple[AttackKind, ...] = ("withering", "decisive")

Share = Literal["full", "half", "none"]
"""How much of an attack's damage a maneuver deals."""

Harm = Literal["withering", "decisive", "item", "gambit", "none"]
"""What a hit leads to: lost Initiative, wounds, lost Durability, a gambit roll, or nothing."""


class Gambit(Struct, frozen=True):
    """The two rolls that follow the hit of a grapple."""

    pool: Sum
    difficulty: int
    cost: int
    control: Sum
    resist: Sum


class Blow(Struct, frozen=True, kw_only=True):
    """One fighter's attack, with the facts of every way that it can go."""

    by: str
    target: str
    harm: Harm
    attack: Sum | None
    """None if it hits without a roll."""
    bar: Bar
    damage: Sum
    """Raw damage before extra successes, or the pool of a decisive attack."""
    soak: Sum
    minimum: int
    hardness: int
    halved: bool
    endurance: int
    """The wounds that put the target out, or the damage that breaks its item."""
    initiative: int
    target_initiative: int
    can_break: bool
    gambit: Gambit | None = None
    friendly: bool = False
    """Whether its target is an ally, from whom nothing is gained."""

    def with_dice(self, term: Term) -> "Blow":
        if self.attack is None or not term.value:
            return self
        return replace(self, attack=self.attack.plus(term))


class Exchange(Struct, frozen=True):
    """A blow, the counter that makes it a clash if there is one, and the rules they fall under."""

    blow: Blow
    counter: Blow | None
    withering: WitheringRules
    decisive: DecisiveRules
    crash: CrashRules
    clash: ClashRules

    @property
    def blows(self) -> tuple[Blow, ...]:
        return (self.blow,) if self.counter is None else (self.blow, self.counter)

    def blow_by(self, fighter: str | None) -> Blow | None:
        if fighter == self.blow.by:
            return self.blow
        return self.counter if fighter == self.blow.target else None


class Outcome(Struct, frozen=True):
    """`winner` is whose blow landed. `control` is None unless a gambit passed, 0 if nobody won."""

    winner: str | None = None
    damage: int = 0
    control: int | None = None


MISS = Outcome()


def resolve(exchange: Exchange, dice: Dice) -> Chance[Outcome]:
    blow, counter = exchange.blow, exchange.counter
    if blow.attack is None:
        return _land(blow, certain(0), None, dice)
    attack = Pool("attack", blow.by, blow.attack)
    if counter is None or counter.attack is None:
        return _against_defence(blow, attack, dice)

    def decide(lead: int, margins: Chance[int]) -> Chance[Outcome]:
        if lead == 0:
            return certain(MISS)
        return _land(blow if lead > 0 else counter, margins.map(abs), exchange.clash, dice)

    margins = dice.oppose(attack, Pool("clash", counter.by, counter.attack))
    return margins.in_cases(lambda margin: (margin > 0) - (margin < 0), decide)


def _against_defence(blow: Blow, attack: Pool, dice: Dice) -> Chance[Outcome]:
    defence, needed = blow.bar.against.total, blow.bar.needed

    def decide(hits: bool, successes: Chance[int]) -> Chance[Outcome]:
        if not hits:
            return certain(MISS)
        return _land(blow, successes.map(lambda rolled: rolled - defence), None, dice)

    return dice.roll(attack, blow.bar).in_cases(lambda rolled: rolled >= needed, decide)


def _land(blow: Blow, extras: Chance[int], clash: ClashRules | None, dice: Dice) -> Chance[Outcome]:
    """What a hit comes to, given its extra successes or the margin of its clash."""
    if blow.gambit is not None:
        return _grapple(blow, blow.gambit, dice)
    if blow.harm == "none" or stopped_by_hardness(blow):
        return certain(Outcome(blow.by))
    if blow.harm == "decisive":
        rolled = dice.roll(Pool("damage", blow.by, blow.damage, doubles=False))
    else:
        by, clashed = blow.by, clash is not None
        rolled = extras.then(
            lambda extra: dice.roll(Pool("damage", by, withering_damage_pool(blow, extra, clashed)))
        )
    divisor, bonus = 2 if blow.halved else 1, clash_bonus(blow, clash)
    return rolled.map(lambda successes: Outcome(blow.by, successes // divisor + bonus))


def withering_damage_pool(blow: Blow, extra_successes: int, clashed: bool) -> Sum:
    """Armour never takes a hit below the weapon's minimum."""
    pool = summed(
        *blow.damage.terms,
        Term(extra_successes, "margin" if clashed else "extra_successes"),
        Term(-blow.soak.total, "soak", parts=blow.soak.terms),
    )
    return (
        pool
        if pool.value >= blow.minimum
        else pool.plus(Term(blow.minimum - pool.value, "minimum"))
    )


def stopped_by_hardness(blow: Blow) -> bool:
    return blow.harm == "decisive" and not past_hardness(blow.damage.total, blow.hardness)


def past_hardness(pool: int, hardness: int) -> int:
    """The dice of a decisive attack's damage that are rolled: all of them, or none."""
    return pool if pool > hardness else 0


def clash_bonus(blow: Blow, clash: ClashRules | None) -> int:
    """What the winner of a clash adds once its damage is rolled and halved."""
    if clash is None:
        return 0
    return {"withering": clash.damage, "decisive": clash.wounds}.get(blow.harm, 0)


def _grapple(blow: Blow, gambit: Gambit, dice: Dice) -> Chance[Outcome]:
    def wrestle(passed: bool) -> Chance[Outcome]:
        if not passed:
            return certain(Outcome(blow.by))
        control = Pool("control", blow.by, gambit.control)
        margins = dice.oppose(control, Pool("resist", blow.target, gambit.resist))
        return margins.map(lambda margin: Outcome(blow.by, control=max(margin, 0)))

    bar = Bar(summed(Term(gambit.difficulty, "difficulty")), gambit.difficulty)
    rolled = dice.roll(Pool("gambit", blow.by, gambit.pool, doubles=False), bar)
    return rolled.map(lambda successes: successes >= bar.needed).then(wrestle)

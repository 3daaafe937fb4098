"""How Initiative changes hands, and the order of turns that it gives."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from game.model.sections import CrashRules, DecisiveRules
from game.rules.blows import Blow, Exchange, Outcome


class Shift(Struct, frozen=True):
    """A change to one fighter's Initiative. `other` is who took it, or whom it came from."""

    fighter: str
    amount: int
    reason: str
    other: str | None = None
    source: str = ""
    """The id of the technique or status that caused it."""


def is_crashed(initiative: int) -> bool:
    return initiative <= 0


def can_be_broken(left_crash_in: int | None, this_round: int, rules: CrashRules) -> bool:
    """There is no Break against a fighter who has only just left Crash."""
    return left_crash_in is None or this_round - left_crash_in > rules.break_rounds


def miss_cost(blow: Blow, rules: DecisiveRules) -> int:
    if blow.harm not in ("decisive", "gambit") or blow.attack is None:
        return 0
    return decisive_miss_cost(blow.initiative, rules)


def decisive_miss_cost(initiative: int, rules: DecisiveRules) -> int:
    return rules.high_miss if initiative >= rules.high_from else rules.miss


def shifts(exchange: Exchange, outcome: Outcome) -> Iterator[Shift]:
    """Every change of Initiative that an outcome brings, in order."""
    winner = exchange.blow_by(outcome.winner)
    drained = outcome.damage if winner and winner.harm == "withering" else 0
    if winner:
        yield from _for_a_hit(winner, drained, exchange)
    for blow in exchange.blows:
        if blow is not winner:
            yield from _for_a_miss(blow, blow.initiative - drained, exchange)


def _for_a_hit(blow: Blow, drained: int, exchange: Exchange) -> Iterator[Shift]:
    if blow.gambit:
        yield Shift(blow.by, -blow.gambit.cost, "gambit")
    elif blow.harm == "decisive":
        yield Shift(blow.by, exchange.decisive.reset - blow.initiative, "reset")
    elif blow.harm == "withering":
        yield Shift(blow.target, -drained, "withered", blow.by)
        if blow.friendly:
            return
        yield Shift(blow.by, drained + exchange.withering.bonus, "hit", blow.target)
        before = blow.target_initiative
        if blow.can_break and not is_crashed(before) and is_crashed(before - drained):
            yield Shift(blow.by, exchange.crash.break_bonus, "break", blow.target)


def _for_a_miss(blow: Blow, left: int, exchange: Exchange) -> Iterator[Shift]:
    cost = miss_cost(blow, exchange.decisive)
    if cost and not is_crashed(left):
        yield Shift(blow.by, -cost, "miss")
        if is_crashed(left - cost):
            yield Shift(blow.by, -exchange.crash.self_cost, "self_crash")


class Contender(Struct, frozen=True):
    """A fighter's claim to go first."""

    initiative: int
    alertness: int


def next_tick(to_go: Mapping[str, Contender], lots: Sequence[str], window: int) -> list[str]:
    """Those with the highest Initiative, or within the window of it, in the order they go."""
    lowest = max(contender.initiative for contender in to_go.values()) - window
    members = [name for name in lots if name in to_go and to_go[name].initiative >= lowest]
    return sorted(members, key=lambda name: (-to_go[name].initiative, -to_go[name].alertness))

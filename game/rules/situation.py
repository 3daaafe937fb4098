"""What distance, cover and mounts add to an attack. Plans and quick estimates both ask here."""

from game.model.gear import Mount, Weapon
from game.model.ruleset import Ruleset
from game.model.sections import BoardRules, MountRules, RangeRules, ThrowRules
from game.model.terms import Term

MELEE_REACH = 0
BANDS = range(4)
"""Melee reach, and then the short, medium and long distances."""


def distance_band(metres: int, rules: RangeRules) -> int:
    """Of a target that is out of Melee reach."""
    return 1 + (metres > rules.short) + (metres > rules.medium)


def accuracy(rules: Ruleset, weapon: Weapon, thrown: bool, band: int) -> Term:
    cramped = thrown and band == MELEE_REACH and not rules[ThrowRules].close_accuracy
    if cramped or (thrown and weapon.ability in ("ranged", "magic")):
        return Term(0, "accuracy", weapon.name)
    if isinstance(weapon.accuracy, int):
        return Term(weapon.accuracy, "accuracy", weapon.name)
    return Term(weapon.accuracy[band], "range_accuracy", weapon.name)


def rider_dice(rules: Ruleset, close: bool, attacker: Mount | None, target: Mount | None) -> Term:
    """Like accuracy, it is for withering rolls alone. `close` is for Brawl and Melee."""
    return Term(rules[MountRules].dice if close and _rides_down(attacker, target) else 0, "mounted")


def situation_defence(
    rules: Ruleset, close: bool, attacker: Mount | None, target: Mount | None, cover: bool
) -> Term:
    """A mount helps against Brawl and Melee, and cover against the rest."""
    if close:
        return Term(rules[MountRules].defence if _rides_down(target, attacker) else 0, "mounted")
    return Term(rules[BoardRules].cover if cover else 0, "cover")


def _rides_down(rider: Mount | None, other: Mount | None) -> bool:
    return rider is not None and not rider.enclosed and other is None

"""The ruleset sections that belong to no single action."""

from typing import Annotated, Literal

from msgspec import Meta

from game.model.gear import Metres, Weapon
from game.model.position import GROUND, LOW, Height
from game.model.ruleset import Amount, ManeuverRules, Positive, Section
from game.model.traits import HealthTrack


class DiceRules(Section, frozen=True):
    success: Annotated[int, Meta(ge=2, le=10)]
    double: Annotated[int, Meta(ge=2, le=11)]


class FighterRules(Section, frozen=True):
    specialty: Amount
    move: Amount
    jump: Amount
    throw: Annotated[int, Meta(ge=0, le=10)]
    lift: Annotated[int, Meta(ge=0, le=500)]
    health: HealthTrack
    signatures: bool


class BattleRules(Section, frozen=True):
    join: Amount
    rounds: Annotated[int, Meta(ge=1, le=999)]


class TickRules(Section, frozen=True):
    window: Annotated[int, Meta(ge=0, le=999)]


class AttackRules(Section, frozen=True):
    ties: Literal["defender", "attacker"]
    onslaught: Amount

    def needed(self, defence: int) -> int:
        """The successes that beat a Defence."""
        return defence + (self.ties == "defender")


class WitheringRules(Section, frozen=True):
    bonus: Amount


class DecisiveRules(Section, frozen=True):
    reset: Positive
    miss: Amount
    high_miss: Amount
    high_from: Annotated[int, Meta(ge=1, le=200)]


class CrashRules(Section, frozen=True):
    turns: Positive
    reset: Positive
    break_bonus: Amount
    break_rounds: Amount
    self_cost: Amount


class ClashRules(Section, frozen=True):
    damage: Amount
    wounds: Amount
    defence: Amount


class BoardRules(Section, frozen=True):
    square: Annotated[int, Meta(ge=1, le=10)]
    diagonal: Annotated[int, Meta(ge=1, le=20)]
    rough: Annotated[int, Meta(ge=1, le=10)]
    fire: Amount
    cover: Amount
    level: Annotated[int, Meta(ge=0, le=10)]
    high_ground: Amount
    chasm: Literal["crashed", "anyone", "nobody"]

    def swallows(self, crashed: bool) -> bool:
        """Whether a fighter forced over a chasm falls in."""
        return self.chasm == "anyone" or (crashed and self.chasm == "crashed")


class MovementRules(Section, frozen=True):
    dash: Literal["line", "path"]
    dashes: Annotated[int, Meta(ge=1, le=6)]
    split: Annotated[int, Meta(ge=1, le=6)]
    jumps: bool


class FallRules(Section, frozen=True):
    wounds: Amount

    def wounds_for(self, levels: int) -> int:
        return max(levels - 1, 0) * self.wounds


class FlightRules(Section, frozen=True):
    low: Amount
    high: Amount

    def altitude(self, height: Height) -> int:
        return 0 if height == GROUND else self.low if height == LOW else self.high

    def between(self, one: Height, other: Height) -> int:
        return abs(self.altitude(one) - self.altitude(other))


class RangeRules(Section, frozen=True):
    short: Metres
    medium: Metres


class MountRules(Section, frozen=True):
    dice: Amount
    defence: Amount


class ThrowRules(ManeuverRules, frozen=True):
    """The dice lost, by the size of what is thrown."""

    small: Amount
    medium: Amount
    large: Amount
    object: Amount
    close_accuracy: bool

    def dice_lost(self, weapon: Weapon) -> int:
        lost: int = getattr(self, "object" if weapon.is_object else weapon.size)
        return lost


class EngageRules(Section, frozen=True):
    cost: Amount

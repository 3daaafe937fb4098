"""What the entities are made of. All are frozen, and replaced whole.

A component is put to use by giving it a field in `FighterState` or `BattleState`.
"""

from typing import Literal

from msgspec import Struct

from game.model.gear import Item
from game.model.grid import Square

# A fighter also has Traits, a Position while it is on the board, and Statuses.


class Identity(Struct, frozen=True, forbid_unknown_fields=True):
    """Sides of one `team` are allies. `role` is the roster's name for this kind of fighter."""

    id: str
    name: str
    side: str
    team: str
    role: str = ""
    figure: str = ""
    token: str = ""


class Initiative(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    score: int
    turns_in_crash: int = 0
    left_crash_in: int | None = None


class Health(Struct, frozen=True, forbid_unknown_fields=True):
    wounds: int = 0


class Gear(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    wielded: Item | None = None
    worn: Item | None = None
    carried: tuple[Item, ...] = ()

    def items(self) -> tuple[Item, ...]:
        """Wielded first, then worn, then carried: of two with one id, the first is meant."""
        return tuple(filter(None, (self.wielded, self.worn, *self.carried)))


class Riding(Struct, frozen=True, forbid_unknown_fields=True):
    mount: str


class Turn(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How far a fighter is with its turn of this round, and what it has spent."""

    stage: Literal["coming", "started", "ended"] = "coming"
    done: tuple[str, ...] = ()
    mains: tuple[str, ...] = ()
    extra: bool = False
    attacked: bool = False
    burnt: tuple[str, ...] = ()
    """Who has been burnt while this turn was being played."""
    owed: str | None = None
    """The reaction on which the Main action of the next turn has already been spent."""
    disengaged: bool = False
    """Whether it has paid to leave an enemy's reach."""


class Stride(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    metres: int = 0
    dashes: int = 0


class Control(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A grappler's turns of control after this one. It is `fresh` in the turn that won it."""

    turns: int
    fresh: bool = False
    chosen: bool = False


class TechniqueUse(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How often it was used, and how many of its user's turns must start before it is ready."""

    technique: str
    times: int = 0
    rest: int = 0


class Usage(Struct, frozen=True, forbid_unknown_fields=True):
    """Of the techniques that have a cooldown or a number of uses."""

    all: tuple[TechniqueUse, ...] = ()

    def of(self, technique: str) -> TechniqueUse:
        return next((u for u in self.all if u.technique == technique), TechniqueUse(technique))

    def with_use(self, use: TechniqueUse) -> "Usage":
        others = [each for each in self.all if each.technique != use.technique]
        return Usage(tuple(sorted([*others, use], key=lambda each: each.technique)))


# The table entity also has the Ruleset, the Armoury, the Repertoire, the Grid, the Goals and
# the Agenda.


class Lineup(Struct, frozen=True):
    fighters: tuple[str, ...] = ()


class GroundItem(Struct, frozen=True, forbid_unknown_fields=True):
    """An item, or a riderless mount, on the ground."""

    item: Item
    at: Square


class GroundItems(Struct, frozen=True, forbid_unknown_fields=True):
    items: tuple[GroundItem, ...] = ()

    def adding(self, *lying: GroundItem) -> "GroundItems":
        ordered = sorted((*self.items, *lying), key=lambda each: (each.at[::-1], each.item.id))
        return GroundItems(tuple(ordered))

    def without(self, lying: GroundItem) -> "GroundItems":
        index = self.items.index(lying)
        return GroundItems(self.items[:index] + self.items[index + 1 :])


class Order(Struct, frozen=True, forbid_unknown_fields=True):
    """The round, and who is left of the open tick. The `active` fighter is first among them."""

    round: int = 0
    tick: tuple[str, ...] = ()
    active: str | None = None
    waiting: tuple[tuple[str, str], ...] = ()
    """Each waiter and whom it named, in order of waiting."""
    declined: tuple[tuple[str, str], ...] = ()
    """Each fighter that let a clash pass in this tick, and its attacker."""
    lots: tuple[str, ...] = ()


class Seed(Struct, frozen=True, forbid_unknown_fields=True):
    """The dice: the same seed and count always give the same next roll."""

    value: int = 0
    thrown: int = 0


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    """`winner` is a team, or None for a draw. `reason` is `defeat`, `time`, `yield` or a goal."""

    winner: str | None
    reason: str

"""The one mechanism for statuses: a kind says what it does, and an instance when it ends."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from game.battle.state.agenda import Requests
from game.model.ruleset import Ruleset

if TYPE_CHECKING:
    from game.battle.ecs.fighter import Fighter
    from game.battle.ecs.world import World

Stat = Literal[
    "defence",
    "action",  # dice on every action roll
    "attack",  # dice on attack rolls
    "one_handed",  # dice on attack rolls, by the hands that the weapon takes
    "two_handed",
    "damage",
    "gambit",
    "foe_defence",  # the Defence of whoever it attacks, or only of the status's `other`
    "extra_move",  # times its Move again
    "extra_mains",
]

Capability = Literal[
    "act",
    "react",
    "move",
    "run",  # without it, Move is Jump
    "fly",
    "mount",
    "flurry",
    "guard",
    "sprint",
    "charge",
    "feint",
    "attack",
    "attack_others",  # anybody but the status's `other`
    "shove_other",
    "grip",
    "be_gripped",
    "be_held",
    "be_tripped",
    "be_seen",  # from further than a neighbouring square
]

Trigger = Literal["attacking", "attacked", "crashing", "exposed"]

STATUS_KINDS: dict[str, "StatusKind"] = {}


class Ends(Struct, frozen=True, forbid_unknown_fields=True):
    """The turn at which a status ends.

    `until` ends as that fighter's next turn starts, and `during` as its present turn ends.
    `through` becomes `during` when its next turn starts.
    """

    when: Literal["until", "through", "during"]
    whose: str


class Status(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`other` is the fighter that it concerns, and `stacks` multiplies its terms."""

    kind: str
    ends: Ends | None = None
    other: str | None = None
    stacks: int = 1

    def amount(self, stat: Stat, rules: Ruleset) -> int:
        return STATUS_KINDS[self.kind].terms(rules).get(stat, 0) * self.stacks


class Statuses(Struct, frozen=True, forbid_unknown_fields=True):
    all: tuple[Status, ...] = ()


Hook = Callable[["World", "Fighter"], Requests]


class StatusKind(Struct, frozen=True, eq=False):
    """What a status does. Making one adds it to `STATUS_KINDS`."""

    name: str
    terms: Callable[[Ruleset], Mapping[Stat, int]] = lambda _: {}
    forbids: Mapping[Capability, str] = {}
    """Each capability that it rules out, and the refusal's code."""
    allows: tuple[Capability, ...] = ()
    """Capabilities that it permits, whatever another status forbids."""
    waives: Callable[[Ruleset], tuple[Capability, ...]] = lambda _: ()
    """Those of its own `forbids` that a switch takes back."""
    ended_by: tuple[Trigger, ...] = ()
    bond: Literal["holder", "victim", "part"] | None = None
    """Its place in a grapple or hold. When the holder's or the victim's ends, all of them do."""
    listed: bool = True
    """Whether a script's `status` list names it; the others are bookkeeping."""
    on_turn_start: Hook | None = None
    on_removed: Hook | None = None

    def __post_init__(self) -> None:
        STATUS_KINDS[self.name] = self

    def lasting(self, other: str | None = None) -> Status:
        return Status(self.name, None, other)

    def until(self, whose: str, other: str | None = None, stacks: int = 1) -> Status:
        return Status(self.name, Ends("until", whose), other, stacks)

    def through(self, whose: str, other: str | None = None, stacks: int = 1) -> Status:
        return Status(self.name, Ends("through", whose), other, stacks)

    def during(self, whose: str, other: str | None = None) -> Status:
        return Status(self.name, Ends("during", whose), other)

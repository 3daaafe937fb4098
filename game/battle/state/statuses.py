"""The one mechanism for statuses: a kind says what it does, and an instance when it ends."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, cast

from msgspec import Struct

from game.battle.state.agenda import Requests
from game.model.message import Message, message
from game.model.ruleset import Ruleset
from game.model.techniques import CustomStatus, Forbidden, Repertoire
from game.model.terms import Term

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
    "soak",
    "move",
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
    "savage",  # Savage and Slam, the only attacks that a grappler makes
    "technique",
    "attack_others",  # anybody but the status's `other`
    "shove_other",
    "grip",
    "be_gripped",
    "be_held",
    "be_tripped",
    "be_seen",  # from further than a neighbouring square
]

Trigger = Literal["attacking", "attacked", "crashing", "exposed"]

Bond = Literal["holder", "victim", "part"]

STATUS_KINDS: dict[str, "StatusKind"] = {}
"""The built-in ones."""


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

    # These hold whatever a custom status does, and so need no `Repertoire`.

    @property
    def bond(self) -> "Bond | None":
        return STATUS_KINDS[self.kind].bond if self.kind in STATUS_KINDS else None

    @property
    def listed(self) -> bool:
        return self.kind not in STATUS_KINDS or STATUS_KINDS[self.kind].listed

    def is_ended_by(self, trigger: Trigger) -> bool:
        return self.kind in STATUS_KINDS and trigger in STATUS_KINDS[self.kind].ended_by


class Statuses(Struct, frozen=True, forbid_unknown_fields=True):
    all: tuple[Status, ...] = ()


Hook = Callable[["World", "Fighter"], Requests]


class StatusKind(Struct, frozen=True, eq=False):
    """What a status does. Making one adds it to `STATUS_KINDS`, unless it is `custom`."""

    name: str
    terms: Callable[[Ruleset], Mapping[Stat, int]] = lambda _: {}
    forbids: Mapping[Capability, str] = {}
    """Each capability that it rules out, and the refusal's code."""
    allows: tuple[Capability, ...] = ()
    """Capabilities that it permits, whatever another status forbids."""
    waives: Callable[[Ruleset], tuple[Capability, ...]] = lambda _: ()
    """Those of its own `forbids` that a switch takes back."""
    ended_by: tuple[Trigger, ...] = ()
    bond: Bond | None = None
    """Its place in a grapple or hold. When the holder's or the victim's ends, all of them do."""
    listed: bool = True
    """Whether a script's `status` list names it; the others are bookkeeping."""
    on_turn_start: Hook | None = None
    on_removed: Hook | None = None
    custom: CustomStatus | None = None
    """The definition that it was made from."""

    def __post_init__(self) -> None:
        if self.custom is None:
            STATUS_KINDS[self.name] = self

    def term(self, value: int) -> Term:
        if self.custom:
            return Term(value, "custom_status", self.custom.name)
        return Term(value, f"status.{self.name}")

    def refusal(self, code: str, **facts: str) -> Message:
        if self.custom:
            return message("held.custom", status=self.custom.name, **facts)
        return message(f"{code}.{self.name}", **facts)

    def lasting(self, other: str | None = None) -> Status:
        return Status(self.name, None, other)

    def until(self, whose: str, other: str | None = None, stacks: int = 1) -> Status:
        return Status(self.name, Ends("until", whose), other, stacks)

    def through(self, whose: str, other: str | None = None, stacks: int = 1) -> Status:
        return Status(self.name, Ends("through", whose), other, stacks)

    def during(self, whose: str, other: str | None = None) -> Status:
        return Status(self.name, Ends("during", whose), other)


_FORBIDDEN: dict[Forbidden, tuple[Capability, ...]] = {
    "move": ("move", "sprint", "charge", "fly"),
    "attack": ("attack", "savage"),
    "fly": ("fly",),
    "react": ("react",),
    "techniques": ("technique",),
}


def status_kind(name: str, repertoire: Repertoire) -> StatusKind:
    return STATUS_KINDS.get(name) or _kind_from(repertoire.statuses[name])


@lru_cache(maxsize=1024)
def _kind_from(custom: CustomStatus) -> StatusKind:
    terms = cast("Mapping[Stat, int]", custom.modifiers.given())
    forbids = {each: "held" for word in custom.forbids for each in _FORBIDDEN[word]}
    return StatusKind(custom.id, lambda _: terms, forbids, custom=custom)


def status_title(name: str, repertoire: Repertoire) -> Message:
    """What it is called. It may also be the derived `crashed` or `out`."""
    custom = repertoire.statuses.get(name)
    return message("named", name=custom.name) if custom else message(f"status.{name}")

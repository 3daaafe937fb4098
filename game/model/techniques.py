"""Techniques (tecniche): maneuvers and powers that are written as data, and their statuses."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from game.model.gear import Metres
from game.model.traits import Ability, Attribute, Modifier, Rating, Traits

MOST_IN_A_BATTLE = 500
MOST_EFFECTS = 8

GIVEN_STATUSES = ("staggered", "guarding", "clipped", "steady", "prone")
"""The built-in ones that an effect can give."""
LIFTED_STATUSES = (*GIVEN_STATUSES, "onslaught")

Party = Literal["user", "target"]
NewTerrain = Literal["open", "difficult", "brush", "water", "fire"]
Verb = Literal[
    "push",
    "pull",
    "swap",
    "leap",
    "status",
    "lift",
    "initiative",
    "wounds",
    "heal",
    "disarm",
    "grapple",
    "down",
    "unhorse",
    "terrain",
]
VERBS: tuple[Verb, ...] = get_args(Verb)
Forbidden = Literal["move", "attack", "fly", "react", "techniques"]
Condition = Literal[
    "always", "mounted", "flying", "wounded", "grappling", "outnumbered", "flanking"
]
PassiveTrigger = Literal["missed", "hit", "crashes_enemy"]
Turns = Annotated[int, Meta(ge=0, le=999)]


class Effect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Exactly one of the fields that `VERBS` lists is set."""

    push: Metres | Literal["throw"] | None = None
    pull: Metres | Literal["throw"] | None = None
    swap: bool = False
    leap: bool = False
    status: str | None = None
    lift: str | None = None
    initiative: Modifier | None = None
    wounds: Rating | None = None
    heal: Rating | None = None
    disarm: Metres | None = None
    grapple: Modifier | None = None
    down: bool = False
    unhorse: bool = False
    terrain: NewTerrain | None = None
    until: Party | None = None
    through: Party | None = None
    on: Party = "target"

    def verbs(self) -> list[Verb]:
        given = ((verb, getattr(self, verb)) for verb in VERBS)
        return [verb for verb, value in given if value is not None and value is not False]

    @property
    def verb(self) -> Verb:
        return self.verbs()[0]


Effects = Annotated[tuple[Effect, ...], Meta(max_length=MOST_EFFECTS)]


class StatModifiers(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`attack` and `action` are dice, and `move` is metres."""

    attack: Modifier = 0
    action: Modifier = 0
    defence: Modifier = 0
    damage: Modifier = 0
    soak: Modifier = 0
    move: Modifier = 0

    def given(self) -> dict[str, int]:
        return {stat: value for stat in self.__struct_fields__ if (value := getattr(self, stat))}


TraitPool = Annotated[tuple[Literal[Attribute, Ability], ...], Meta(min_length=1, max_length=4)]


class OpposedRoll(Struct, frozen=True, forbid_unknown_fields=True):
    mine: TraitPool
    theirs: TraitPool


TechniqueRoll = Literal["attack", "none"] | OpposedRoll


class Technique(
    Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True
):
    """The fields are the keys of its table, which docs/techniques.md explains."""

    id: str
    name: str
    about: str = ""
    icon: str = ""
    everyone: bool = False
    action: Literal["main", "extra", "free", "passive"] = "main"
    cost: Rating = 0
    cooldown: Turns = 0
    uses: Turns | None = None
    target: Literal["enemy", "ally", "self", "square"] = "enemy"
    range: Metres | None = None
    area: Metres | None = None
    affects: Literal["enemies", "allies", "all"] = "enemies"
    roll: TechniqueRoll | None = None
    close: bool = False
    dice: Modifier = 0
    damage: Literal["full", "half", "none"] = "none"
    extra_damage: Modifier = 0
    effects: Effects = ()
    modifiers: StatModifiers = StatModifiers()
    when: Condition = "always"
    aura: Metres | None = None
    trigger: PassiveTrigger | None = None

    @property
    def is_passive(self) -> bool:
        return self.action == "passive"

    @property
    def rolls(self) -> TechniqueRoll:
        """Its `roll`, or the one that its target implies."""
        return self.roll or ("attack" if self.target == "enemy" and not self.is_passive else "none")

    @property
    def is_attack(self) -> bool:
        return self.rolls == "attack"

    def has(self, verb: Verb) -> bool:
        return any(verb in effect.verbs() for effect in self.effects)

    def statuses_named(self) -> list[str]:
        return [name for each in self.effects if (name := each.status or each.lift)]


class CustomStatus(
    Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True
):
    """A status of somebody's own making."""

    id: str
    name: str
    about: str = ""
    icon: str = ""
    modifiers: StatModifiers = StatModifiers()
    forbids: tuple[Forbidden, ...] = ()
    each_turn: Effects = ()


class Repertoire(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The techniques and statuses that a battle knows, by id."""

    techniques: dict[str, Technique] = {}
    statuses: dict[str, CustomStatus] = {}

    def __or__(self, other: "Repertoire") -> "Repertoire":
        return Repertoire(self.techniques | other.techniques, self.statuses | other.statuses)

    def known_to(self, traits: Traits, signatures: bool) -> tuple[Technique, ...]:
        """A fighter's signature, if those are on, then its own, then everyone's."""
        shared = (key for key, each in self.techniques.items() if each.everyone)
        ids = dict.fromkeys(
            (*(traits.signature if signatures else ()), *traits.techniques, *shared)
        )
        return tuple([self.techniques[key] for key in ids if key in self.techniques])

    def only(self, techniques: Iterable[str], statuses: Iterable[str] = ()) -> "Repertoire":
        """Those of these ids that it has, and the statuses that those techniques name."""
        kept = {key: self.techniques[key] for key in techniques if key in self.techniques}
        named = (*statuses, *(name for each in kept.values() for name in each.statuses_named()))
        return Repertoire(kept, {key: self.statuses[key] for key in named if key in self.statuses})

    def differences(self, base: "Repertoire") -> "Repertoire":
        """What `base` lacks, or has otherwise."""
        return Repertoire(
            {
                key: each
                for key, each in self.techniques.items()
                if base.techniques.get(key) != each
            },
            {key: each for key, each in self.statuses.items() if base.statuses.get(key) != each},
        )


NO_TECHNIQUES = Repertoire()

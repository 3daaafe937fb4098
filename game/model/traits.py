"""What a fighter's character sheet says. Play changes none of it; only an edit does."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

Attribute = Literal["strength", "dexterity", "stamina", "wits", "intellect"]
Ability = Literal[
    "brawl",
    "martial_arts",
    "melee",
    "ranged",
    "magic",
    "dodge",
    "athletics",
    "awareness",
    "subterfuge",
    "acumen",
    "stealth",
]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
ABILITIES: tuple[Ability, ...] = get_args(Ability)

MAX_RATING = 30
MAX_BOXES = 60
MAX_TECHNIQUES = 12
MAX_SPECIALTIES = 10
"""To one ability."""
MAX_COUNTERS = 12
MAX_COUNT = 999

Rating = Annotated[int, Meta(ge=0, le=MAX_RATING)]
Modifier = Annotated[int, Meta(ge=-30, le=30)]
HealthTrack = Annotated[tuple[Rating, ...], Meta(max_length=MAX_BOXES)]

# When a specialty applies, if it does not name a weapon.
ALWAYS, UNARMOURED, MOUNTED = SPECIALTY_CONDITIONS = ("always", "unarmoured", "mounted")


class FreeSpecialty(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One in free words, such as "against giants". Whoever runs the battle ticks it `on`."""

    when: str
    on: bool = False


Specialty = str | FreeSpecialty
"""Text is a condition or a weapon's id, which the rules judge."""
_Several = Annotated[tuple[Specialty, ...], Meta(max_length=MAX_SPECIALTIES)]
Specialties = dict[Ability, Specialty | _Several]

_Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]


class CustomCounter(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Motes, Willpower or arrows: the game keeps the number, and no rule reads it."""

    name: str
    value: _Count
    most: _Count | None = None


Counters = Annotated[tuple[CustomCounter, ...], Meta(max_length=MAX_COUNTERS)]


class Modifiers(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    attack: Annotated[int, Meta(ge=-100, le=100)] = 0
    parry: Modifier = 0
    evasion: Modifier = 0
    defence: Modifier = 0


class Traits(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`health` is the penalty of each box; None stands for the ruleset's track."""

    strength: Rating = 2
    dexterity: Rating = 2
    stamina: Rating = 2
    wits: Rating = 2
    intellect: Rating = 2
    brawl: Rating = 0
    martial_arts: Rating = 0
    melee: Rating = 0
    ranged: Rating = 0
    magic: Rating = 0
    dodge: Rating = 0
    athletics: Rating = 0
    awareness: Rating = 0
    subterfuge: Rating = 0
    acumen: Rating = 0
    stealth: Rating = 0
    natural_soak: Rating = 0
    hardness: Rating = 0
    flies: bool = False
    mob: bool = False
    health: HealthTrack | None = None
    specialties: Specialties = {}
    modifiers: Modifiers = Modifiers()
    techniques: tuple[str, ...] = ()
    signature: tuple[str, ...] = ()
    """More techniques, which count only where the ruleset has `fighter.signatures`."""
    counters: Counters = ()

    def specialties_in(self, ability: Ability) -> tuple[Specialty, ...]:
        found = self.specialties.get(ability, ())
        return found if isinstance(found, tuple) else (found,)

    def specialty_list(self) -> list[tuple[Ability, Specialty]]:
        return [(key, each) for key in self.specialties for each in self.specialties_in(key)]

    def with_specialty(self, ability: Ability, index: int, *new: Specialty) -> "Traits":
        """With `new` in that place among the ability's own. With nothing new, the old one goes."""
        old = self.specialties_in(ability)
        own = (*old[:index], *new, *old[index + 1 :])
        changed = self.specialties | {ability: own[0] if len(own) == 1 else own}
        return replace(self, specialties={key: each for key, each in changed.items() if each != ()})

    def with_counter(self, index: int, *new: CustomCounter) -> "Traits":
        """With `new` in that place. With nothing new, the old one goes."""
        return replace(self, counters=(*self.counters[:index], *new, *self.counters[index + 1 :]))

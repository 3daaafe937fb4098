"""What a fighter is, whatever happens in the battle."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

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

Rating = Annotated[int, Meta(ge=0, le=MAX_RATING)]
Modifier = Annotated[int, Meta(ge=-30, le=30)]
HealthTrack = Annotated[tuple[Rating, ...], Meta(max_length=MAX_BOXES)]

# When a specialty applies, if it does not name a weapon.
ALWAYS, UNARMOURED, MOUNTED = SPECIALTY_CONDITIONS = ("always", "unarmoured", "mounted")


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
    hardness: Rating = 0
    flies: bool = False
    mob: bool = False
    health: HealthTrack | None = None
    specialties: dict[Ability, str] = {}
    modifiers: Modifiers = Modifiers()
    techniques: tuple[str, ...] = ()
    signature: tuple[str, ...] = ()
    """More techniques, which count only where the ruleset has `fighter.signatures`."""

"""Weapons, thrown objects, armour and mounts."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from game.model.message import Message, message
from game.model.traits import Modifier, Rating

UNARMED = "unarmed"

Metres = Annotated[int, Meta(ge=0, le=200)]
Durability = Annotated[int, Meta(ge=1, le=999)]
# Not a tuple of four types: in a union with a bounded int, that makes msgspec crash.
ByDistance = Annotated[tuple[Modifier, ...], Meta(min_length=4, max_length=4)]
Size = Literal["small", "medium", "large", "object"]


class Weapon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Also an object, which has no ability and can only be thrown.

    Four accuracies are for Melee reach and then the short, medium and long distances.
    `figure`, here as in `Armour` and `Mount`, is the id of the shipped piece that it looks like.
    It is empty in gear that is like none, and in saves from before there was such a field.
    """

    id: str
    name: str
    ability: Literal["brawl", "melee", "ranged", "magic"] | None = None
    accuracy: Modifier | ByDistance = 0
    damage: Rating = 0
    defence: Modifier = 0
    minimum: Rating = 1
    size: Size = "medium"
    hands: Annotated[int, Meta(ge=0, le=2)] = 1
    kg: Annotated[float, Meta(ge=0, le=10_000)] = 1.0
    durability: Durability | None = None
    range: Metres = 0
    figure: str = ""

    @property
    def is_close(self) -> bool:
        return self.ability in ("brawl", "melee")

    @property
    def is_object(self) -> bool:
        return self.ability is None or self.size == "object"

    def check(self) -> Message | None:
        """Why its fields do not go together."""
        if self.ability in ("ranged", "magic") and not self.range:
            return message("value.missing", key="range")
        if self.ability is None and self.size != "object":
            return message("content.no_ability")
        if self.id == UNARMED and (self.is_object or not self.is_close):
            return message("content.unarmed")
        return None


class Armour(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    name: str
    soak: Rating = 0
    mobility: Rating = 0
    hardness: Rating = 0
    durability: Durability | None = None
    figure: str = ""


class Mount(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    name: str
    move: Annotated[int, Meta(ge=0, le=60)] = 16
    flies: bool = False
    enclosed: bool = False
    figure: str = ""


class Item(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One piece of gear as it is now. What has no Durability cannot be broken."""

    id: str
    durability: Annotated[int, Meta(ge=0, le=999)] | None = None

    @property
    def broken(self) -> bool:
        return self.durability == 0


class Armoury(Struct, frozen=True, forbid_unknown_fields=True):
    """All the gear that a battle knows, by id. No id is in two tables."""

    weapons: dict[str, Weapon] = {}
    armours: dict[str, Armour] = {}
    mounts: dict[str, Mount] = {}

    def __contains__(self, item_id: str) -> bool:
        return item_id in self.weapons or item_id in self.armours or item_id in self.mounts

    def __getitem__(self, item_id: str) -> Weapon | Armour | Mount:
        return self.weapons.get(item_id) or self.armours.get(item_id) or self.mounts[item_id]

    def ids(self) -> tuple[str, ...]:
        return (*self.weapons, *self.armours, *self.mounts)

    def issue(self, item_id: str) -> Item:
        """A new, undamaged piece."""
        gear = self[item_id]
        return Item(item_id, None if isinstance(gear, Mount) else gear.durability)

    def __or__(self, other: "Armoury") -> "Armoury":
        return Armoury(
            self.weapons | other.weapons, self.armours | other.armours, self.mounts | other.mounts
        )

    def with_more(self, other: "Armoury") -> "Armoury":
        """With those of the other's pieces whose ids it lacks."""

        def new(pieces: dict[str, Any]) -> dict[str, Any]:
            return {key: each for key, each in pieces.items() if key not in self}

        return self | Armoury(new(other.weapons), new(other.armours), new(other.mounts))

"""Warnings for the keys of gear and fighters that are accepted, but do nothing."""

from collections.abc import Collection, Iterator

from game.files.content.content import Content
from game.files.content.figures import has_art, warn_of_figure
from game.files.io.error_location import warn_at
from game.files.io.toml_reader import TomlTable
from game.files.schema.coerce import field, warn_of_empty
from game.model.gear import UNARMED, Armour, Mount, Weapon
from game.model.message import Message, message

GEAR_TABLES = {Weapon: "weapons", Armour: "armours", Mount: "mounts"}


def warn_of_gear_keys(given: TomlTable, gear: Weapon | Armour | Mount) -> None:
    """Only of the keys that are given: what it inherits is not the author's doing."""
    warn_of_empty(given, "name", "like")
    if "figure" in given:
        warn_of_figure(gear.figure, GEAR_TABLES[type(gear)])
    for key, cause in _idle_in(gear) if isinstance(gear, Weapon) else ():
        if key in given:
            warn_at(key, cause)


def _idle_in(weapon: Weapon) -> Iterator[tuple[str, Message]]:
    if weapon.range and (weapon.is_close or weapon.is_object):
        yield "range", message("idle.range")
    if weapon.defence and (weapon.is_object or not weapon.is_close):
        yield "defence", message("idle.defence")
    if weapon.is_object and weapon.is_close:
        yield "ability", message("idle.ability")
    if weapon.id == UNARMED and weapon.durability:
        yield "durability", message("idle.durability")


def warn_of_profile_keys(given: TomlTable, content: Content, own: Collection[str] = ()) -> None:
    """`own` is the id of the roster entry that is being read."""
    warn_of_empty(given, "name", "like")
    if figure := field(given, "figure", str):
        plain = [key for key, each in content.roster.items() if not has_art(each.figure)]
        warn_of_figure(figure, own=(*own, *plain))

"""The characters that the user keeps in the roster, each in a file of its own."""

import re
from contextlib import suppress

from msgspec.structs import replace

from game.files.content.reader import all_content, shipped_content
from game.files.content.search_paths import FIGHTERS, id_of
from game.files.content.writer import fighter_file, id_for, save_own_fighter
from game.files.io.encoding import decode_text
from game.files.io.reading import read_bytes
from game.files.io.toml_reader import parse_toml
from game.files.user.own_techniques import with_techniques_kept
from game.model import limits
from game.model.gear import Armoury
from game.model.message import BadInput
from game.model.profile import Profile
from game.model.techniques import Repertoire
from game.model.traits import FreeSpecialty, Traits

DEFAULT_COST = 20
_QUOTED = re.compile(r'"(?:\\.|[^"\\\n])*"')


def is_shipped(key: str) -> bool:
    return key in shipped_content().roster


def can_be_changed(key: str) -> bool:
    """The game rewrites no file in which the user has put something else too, even a comment."""
    if is_shipped(key):
        return False
    with suppress(BadInput):
        text = decode_text(read_bytes(fighter_file(key), limits.TOML_BYTES))
        table = parse_toml(text)
        roster = table.pop("roster", None)
        alone = isinstance(roster, dict) and [*roster] == [key] and table.keys() <= {"format"}
        return alone and "#" not in _QUOTED.sub("", text)
    return False


def character_id(name: str) -> str:
    """That of the kept character of this name, or else one that no entry and no file has."""
    roster, wanted = all_content().roster, name.strip().casefold()
    namesakes = (key for key, each in roster.items() if each.name.casefold() == wanted)
    files = (id_of(path).removeprefix("roster_") for path in FIGHTERS.own())
    return next(filter(can_be_changed, namesakes), None) or id_for(name, [*roster, *files])


def keep_character(key: str, profile: Profile, armoury: Armoury, known: Repertoire) -> None:
    """With the gear and the techniques that the library lacks. Raises `BadInput`."""
    traits = with_techniques_kept(_tidied(profile.traits), known)
    save_own_fighter(key, replace(profile, traits=traits), armoury)


def _tidied(traits: Traits) -> Traits:
    """A tick belongs to one moment of one battle, and a line that was left blank means nothing."""
    for ability in traits.specialties:
        for index, each in reversed(list(enumerate(traits.specialties_in(ability)))):
            if isinstance(each, FreeSpecialty):
                kept = [FreeSpecialty(words)] if (words := each.when.strip()) else []
                traits = traits.with_specialty(ability, index, *kept)
    used = (each for each in traits.counters if each.name.strip() or each.value or each.most)
    return replace(traits, counters=tuple(used))

"""The techniques in the user's data folder: listing, keeping and removing them."""

from collections.abc import Collection, Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.battle.edits.techniques import check_status_id, check_technique_id
from game.files.content.definitions import DEFINITION_KEYS, repertoire_toml
from game.files.content.reader import all_content, shipped_content
from game.files.content.search_paths import FIGHTERS
from game.files.content.settling import settle
from game.files.content.writer import id_for
from game.files.io.reading import is_file
from game.files.io.toml_reader import read_toml
from game.files.io.writing import delete_file, write_atomically
from game.files.schema.keywords import recognised
from game.model.message import BadInput, message
from game.model.techniques import Effect, Repertoire, Technique
from game.model.traits import Traits


class OwnTechnique(Struct, frozen=True):
    technique: Technique
    repertoire: Repertoire
    """It, and the statuses that it names."""
    path: Path


def own_techniques() -> dict[str, OwnTechnique]:
    definitions = all_content().definitions
    known, own = settle(definitions), definitions[len(shipped_content().definitions) :]
    return {
        each.id: OwnTechnique(known.techniques[each.id], known.only([each.id]), Path(each.file))
        for each in own
        if each.table == "techniques"
    }


def technique_id_for(name: str, taken: Collection[str]) -> str:
    """One that no built-in action has either."""
    first = id_for(name, taken)
    return id_for(name, [*taken, first]) if check_technique_id(first) else first


def status_id_for(name: str, taken: Collection[str]) -> str:
    first = id_for(name, taken)
    return id_for(name, [*taken, first]) if check_status_id(first) else first


def renamed(technique: Technique, new_id: str, known: Repertoire, among: Repertoire) -> Repertoire:
    """A technique of `known` under a new id, with statuses that change none of those `among`."""
    statuses = known.only((), technique.statuses_named()).statuses
    ids: dict[str, str] = {}
    for key, status in statuses.items():
        twins = (k for k, each in among.statuses.items() if replace(each, id=key) == status)
        free = status_id_for(status.name, [*among.statuses, *statuses, *ids.values()])
        ids[key] = key if among.statuses.get(key, status) == status else next(twins, free)
    effects = tuple(_naming(each, ids) for each in technique.effects)
    return Repertoire(
        {new_id: replace(technique, id=new_id, effects=effects)},
        {ids[key]: replace(each, id=ids[key]) for key, each in statuses.items()},
    )


def _naming(effect: Effect, ids: Mapping[str, str]) -> Effect:
    status, lift = (name and ids.get(name, name) for name in (effect.status, effect.lift))
    return replace(effect, status=status, lift=lift)


def kept_id(word: str) -> str:
    """The id that a technique is kept under. It is never that of a shipped one."""
    shipped = [each.id for each in shipped_content().definitions if each.table == "techniques"]
    return technique_id_for(word, shipped)


def technique_path(technique_id: str) -> Path:
    return FIGHTERS.own_folder / f"technique_{id_for(technique_id)}.toml"


def keep_technique(technique: Technique, known: Repertoire, word: str) -> Repertoire:
    """Write it whole, under the `kept_id` of that word. Returns it as written.

    It replaces the user's technique of that id, and changes no other. Raises `BadInput`.
    """
    new_id = kept_id(word)
    earlier = own_techniques().get(new_id)
    path = earlier.path if earlier else technique_path(new_id)
    _check_alone(new_id, path)
    definitions = all_content().definitions
    elsewhere = [d.id for d in definitions if d.table == "statuses" and d.file != str(path)]
    kept = renamed(technique, new_id, known, settle(definitions).only((), elsewhere))
    _check_unneeded(path, kept)
    write_atomically(path, repertoire_toml(kept).encode())
    return kept


def with_techniques_kept(traits: Traits, known: Repertoire) -> Traits:
    """Keep those of a fighter's that the library lacks or has otherwise, replacing none.

    Raises `BadInput`.
    """

    def kept(key: str) -> str:
        library, technique = settle(all_content().definitions), known.techniques[key]
        for other in (key, *library.techniques):
            if library.only([other]) == renamed(technique, other, known, library):
                return other
        new_id = technique_id_for(technique.name, library.techniques)
        keep_technique(technique, known, new_id)
        return new_id

    own = (key for key in traits.techniques if not known.techniques[key].everyone)
    return replace(traits, techniques=tuple(map(kept, own)))


def remove_technique(own: OwnTechnique) -> None:
    """Delete its file. Raises `BadInput` if that holds more, or something needs it."""
    _check_alone(own.technique.id, own.path)
    _check_unneeded(own.path, Repertoire())
    for profile in all_content().roster.values():
        if own.technique.id in (*profile.traits.techniques, *profile.traits.signature):
            raise BadInput(message("technique_file.listed", fighter=profile.name))
    delete_file(own.path)


def _check_alone(technique_id: str, path: Path) -> None:
    """The game rewrites or deletes no file in which the user has put something else too."""
    if not is_file(path):
        return
    here = (each for each in all_content().definitions if each.file == str(path))
    ids = {each.id for each in here if each.table == "techniques"}
    keys = ("format", *DEFINITION_KEYS)
    if ids != {technique_id} or not all(recognised(key, keys) for key in read_toml(path)):
        raise BadInput(message("technique_file.shared"), path)


def _check_unneeded(path: Path, instead: Repertoire) -> None:
    """Another file may be `like` what this one defines, or name its statuses."""
    try:
        settle([each for each in all_content().definitions if each.file != str(path)], instead)
    except BadInput as error:
        raise BadInput(message("technique_file.needed"), error.file, error.place) from None

"""The `[techniques]` and `[statuses]` tables: reading their entries, and writing them."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from game.battle.edits.techniques import check_status_id, check_technique_id
from game.files.content.entries import entries_of
from game.files.io.error_location import at_key, quoted, warn_at
from game.files.io.toml_reader import TomlTable
from game.files.schema.coerce import coerce_fields, field, keys_of, warn_of_empty, with_known_keys
from game.files.schema.toml_writer import format_header, format_table
from game.model.icons import is_icon
from game.model.message import BadInput, message
from game.model.ruleset import Definition, DefinitionTable
from game.model.techniques import MOST_EFFECTS, VERBS, CustomStatus, Repertoire, Technique

KINDS: dict[DefinitionTable, type[Struct]] = {"techniques": Technique, "statuses": CustomStatus}
DEFINITION_KEYS = tuple(KINDS)

_TIMING = ("until", "through")


def definitions_in(table: TomlTable, path: Path | None) -> tuple[Definition, ...]:
    """Each key is checked by itself. Whether they go together is known once all are settled."""
    found = []
    for name, kind in KINDS.items():
        for entry_id, entry in entries_of(table, name):
            with at_key(f"{name}.{entry_id}"):
                check_id = check_technique_id if kind is Technique else check_status_id
                if refusal := check_id(entry_id):
                    raise BadInput(refusal)
                found.append(Definition(name, entry_id, _keys(entry, kind), str(path or "")))
    return tuple(found)


def _keys(entry: object, kind: type[Struct]) -> TomlTable:
    given = with_known_keys(entry, ("like", *(key for key in keys_of(kind) if key != "id")))
    warn_of_empty(given, "name", "like")
    like = field(given, "like", str)
    given.pop("like", None)
    lists = [key for key in ("effects", "each_turn") if key in given]
    given |= {key: [given[key]] for key in lists if isinstance(given[key], dict)}
    keys = coerce_fields(given, kind)
    for key in lists:
        keys[key] = [single for effect in keys[key] for single in _one_verb_each(effect)]
        if len(keys[key]) > MOST_EFFECTS:
            with at_key(key):
                raise BadInput(message("value.too_many", most=MOST_EFFECTS))
    if keys.get("icon") and not is_icon(keys["icon"]):
        warn_at("icon", message("idle.icon", word=quoted(keys["icon"])))
    return keys | ({"like": like} if like else {})


def _one_verb_each(effect: TomlTable) -> Iterator[TomlTable]:
    """`{ push = 4, status = "dazed" }` is two effects, in the order written."""
    verbs = [key for key in effect if key in VERBS and effect[key] is not False]
    if len(verbs) < 2 or ("status" not in verbs and any(key in effect for key in _TIMING)):
        yield effect
        return
    for verb in verbs:
        kept = (verb, "on", *(_TIMING if verb == "status" else ()))
        yield {key: effect[key] for key in kept if key in effect}


def definition_blocks(repertoire: Repertoire) -> Iterator[str]:
    """As a file's tables."""
    entries: list[Technique | CustomStatus] = [*repertoire.techniques.values()]
    for each in (*entries, *repertoire.statuses.values()):
        keys = {key: value for key, value in msgspec.to_builtins(each).items() if key != "id"}
        table = "techniques" if isinstance(each, Technique) else "statuses"
        yield format_table(format_header(table, each.id), keys)


def repertoire_toml(repertoire: Repertoire) -> str:
    """A file for the data folder, or for a friend."""
    return "\n\n".join(["format = 1", *definition_blocks(repertoire)]) + "\n"

"""Files that hold nothing but techniques and their statuses: a friend's, or the templates."""

from functools import cache
from pathlib import Path

from game.files.content.definitions import DEFINITION_KEYS, definitions_in
from game.files.content.repertoires import known_repertoire
from game.files.content.settling import settle
from game.files.io.error_location import located
from game.files.io.toml_reader import read_toml
from game.files.io.warnings import warnings_if_loaded
from game.files.schema.coerce import check_format, with_known_keys
from game.files.schema.keywords import recognised
from game.model.message import BadInput, message
from game.model.ruleset import Definition
from game.model.techniques import MOST_IN_A_BATTLE, Repertoire
from game.resources import ASSETS

_SCENARIO_KEYS = ("grid", "map", "fighter", "step")


def is_technique_file(path: Path) -> bool:
    """Whether a TOML file has definitions, and no board to use them on. Raises `BadInput`."""
    keys = {recognised(key, (*DEFINITION_KEYS, *_SCENARIO_KEYS)) for key in read_toml(path)}
    return keys.isdisjoint(_SCENARIO_KEYS) and not keys.isdisjoint(DEFINITION_KEYS)


@warnings_if_loaded()
def read_technique_file(path: Path) -> Repertoire:
    """Its techniques with the statuses that they name, each whole. Raises `BadInput`."""
    definitions = _definitions(path)
    ids = [each.id for each in definitions if each.table == "techniques"]
    if not ids:
        raise BadInput(message("technique_file.empty"), path)
    if len(definitions) > MOST_IN_A_BATTLE:
        raise BadInput(message("technique.crowd", most=MOST_IN_A_BATTLE), path)
    return settle(definitions, known_repertoire()).only(ids)


@cache
def templates() -> Repertoire:
    return settle(_definitions(ASSETS / "technique_templates.toml"))


def _definitions(path: Path) -> tuple[Definition, ...]:
    with located(path):
        table = with_known_keys(read_toml(path), ("format", *DEFINITION_KEYS))
        check_format(table)
        return definitions_in(table, path)

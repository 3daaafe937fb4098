"""The entries of a table such as `[weapons]`, by id."""

from collections.abc import Iterator

from game.files.io.error_location import at_key
from game.files.io.toml_reader import TomlTable
from game.files.schema.coerce import NONE, as_table
from game.files.schema.keywords import as_id
from game.model.message import BadInput, message


def entries_of(table: TomlTable, key: str) -> Iterator[tuple[str, object]]:
    with at_key(key):
        entries = as_table(table.get(key, {}))
        by_id = {as_id(typed): entry for typed, entry in entries.items()}
        if len(by_id) < len(entries) or {"", NONE} & set(by_id):
            raise BadInput(message("content.bad_id"))
    yield from by_id.items()

"""The small JSON files in which the game remembers things between launches."""

import codecs
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.files.io.data_folder import data_folder
from game.files.io.reading import read_error, why_not_a_file
from game.files.io.writing import write_atomically
from game.model.message import BadInput, message

FORMAT = 1
_LARGEST_BYTES = 4_000_000

T = TypeVar("T", bound=Struct)


class JsonStore(Generic[T]):
    """A struct whose fields all have defaults, kept in the data folder.

    Reading never fails: what is valid is kept, and `load_error` reports the rest. A damaged file is
    backed up before it is written over, and one from a newer version is never written to.
    """

    def __init__(self, name: str, struct: type[T]) -> None:
        self.path = data_folder() / f"{name}.json"
        self._struct = struct
        self._unsaved: dict[str, object] = {}
        self.value, self.load_error = self._read()

    def change(self, **changes: object) -> None:
        """If they cannot be written this raises `BadInput`, and `value` still has them."""
        self.value = replace(self.value, **changes)
        self._unsaved |= changes
        # Another window may have written since we read: only these fields are ours to change.
        on_disk, error = self._read()
        if error and error.cause.code != "store.damaged":
            raise error
        if error:
            write_atomically(self._backup_path, self._bytes() or b"")
        document = {"format": FORMAT, **msgspec.to_builtins(replace(on_disk, **self._unsaved))}
        text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
        write_atomically(self.path, text.encode(errors="replace"))
        self._unsaved = {}

    @property
    def _backup_path(self) -> Path:
        return self.path.with_suffix(".damaged.json")

    def _bytes(self) -> bytes | None:
        if cause := why_not_a_file(self.path):
            raise BadInput(cause, self.path)
        try:
            with self.path.open("rb") as file:
                return file.read(_LARGEST_BYTES)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise read_error(error, self.path) from error

    def _read(self) -> tuple[T, BadInput | None]:
        damaged = BadInput(message("store.damaged", copy=self._backup_path.name), self.path)
        try:
            if (data := self._bytes()) is None:
                return self._struct(), None
            document = msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8), type=dict[str, Any])
        except BadInput as error:
            return self._struct(), error
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return self._struct(), damaged
        found = document.pop("format", FORMAT)
        valid = _valid_part(document, self._is_valid)
        value = msgspec.convert(valid, self._struct)
        if isinstance(found, int) and found > FORMAT:
            return value, BadInput(message("store.newer"), self.path)
        return value, None if valid == document else damaged

    def _is_valid(self, document: object) -> bool:
        try:
            msgspec.convert(document, self._struct)
        except msgspec.ValidationError:
            return False
        return True


def _valid_part(document: dict[str, Any], is_valid: Callable[[object], bool]) -> dict[str, Any]:
    """The keys that fit; of a table that does not, those of its entries that do."""
    valid = {}
    for key, value in document.items():
        if is_valid({key: value}):
            valid[key] = value
        elif isinstance(value, dict) and is_valid({key: {}}):
            valid[key] = {
                inner: each for inner, each in value.items() if is_valid({key: {inner: each}})
            }
    return valid

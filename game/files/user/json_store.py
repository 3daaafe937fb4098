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
from game.files.io.reading import in_place_of_file, unreadable
from game.files.io.writing import write_whole
from game.model.message import BadInput, message

FORMAT = 1
_LARGEST_BYTES = 4_000_000

T = TypeVar("T", bound=Struct)


class JsonStore(Generic[T]):
    """A struct whose fields all have defaults, kept in the data folder.

    Reading never fails: what is valid is kept, and `trouble` tells of the rest. A damaged file is
    copied aside before it is written over, and one from a newer version is never written to.
    """

    def __init__(self, name: str, shape: type[T]) -> None:
        self.path = data_folder() / f"{name}.json"
        self._shape = shape
        self._unwritten: dict[str, object] = {}
        self.value, self.trouble = self._read()

    def change(self, **changes: object) -> None:
        """If they cannot be written this raises `BadInput`, and `value` still has them."""
        self.value = replace(self.value, **changes)
        self._unwritten |= changes
        # Another window may have written since we read: only these fields are ours to change.
        on_disk, trouble = self._read()
        if trouble and trouble.cause.code != "notebook.damaged":
            raise trouble
        if trouble:
            write_whole(self._aside, self._bytes() or b"")
        document = {"format": FORMAT, **msgspec.to_builtins(replace(on_disk, **self._unwritten))}
        text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
        write_whole(self.path, text.encode(errors="replace"))
        self._unwritten = {}

    @property
    def _aside(self) -> Path:
        return self.path.with_suffix(".damaged.json")

    def _bytes(self) -> bytes | None:
        if obstacle := in_place_of_file(self.path):
            raise BadInput(obstacle, self.path)
        try:
            with self.path.open("rb") as file:
                return file.read(_LARGEST_BYTES)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise unreadable(error, self.path) from error

    def _read(self) -> tuple[T, BadInput | None]:
        damaged = BadInput(message("notebook.damaged", copy=self._aside.name), self.path)
        try:
            if (data := self._bytes()) is None:
                return self._shape(), None
            document = msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8), type=dict[str, Any])
        except BadInput as error:
            return self._shape(), error
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return self._shape(), damaged
        found = document.pop("format", FORMAT)
        valid = _valid_part(document, self._fits)
        value = msgspec.convert(valid, self._shape)
        if isinstance(found, int) and found > FORMAT:
            return value, BadInput(message("notebook.newer"), self.path)
        return value, None if valid == document else damaged

    def _fits(self, document: object) -> bool:
        try:
            msgspec.convert(document, self._shape)
        except msgspec.ValidationError:
            return False
        return True


def _valid_part(document: dict[str, Any], fits: Callable[[object], bool]) -> dict[str, Any]:
    """The keys that fit; of a table that does not, those of its entries that do."""
    valid = {}
    for key, value in document.items():
        if fits({key: value}):
            valid[key] = value
        elif isinstance(value, dict) and fits({key: {}}):
            valid[key] = {
                inner: each for inner, each in value.items() if fits({key: {inner: each}})
            }
    return valid

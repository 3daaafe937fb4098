"""Finding and reading files, whichever system named them and whichever editor saved them."""

import math
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from game.model.message import BadInput, Message, message


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a name that is too long, or a folder that is closed to us
        return False


def listing(folder: Path) -> list[Path]:
    """Sorted, and empty if the folder cannot be read."""
    try:
        return sorted(folder.iterdir())
    except (OSError, ValueError):
        return []


def in_place_of_file(path: Path) -> Message | None:
    """What is there instead, if anything. Opening a pipe would wait for ever."""
    with suppress(OSError):
        if path.exists() and not path.is_file():
            return message("file.folder" if path.is_dir() else "file.special")
    return None


def reason_for(error: Exception) -> str:
    """The system's words, without the file's name."""
    return getattr(error, "strerror", None) or str(error)


def unreadable(error: Exception, path: Path | None = None) -> BadInput:
    return BadInput(message("file.unreadable", why=reason_for(error)), path)


def size_of(path: Path) -> int:
    """Raises `BadInput` unless it is a plain file."""
    try:
        if not path.is_file():
            raise BadInput(in_place_of_file(path) or message("file.missing"))
        return path.stat().st_size
    except (OSError, ValueError) as error:
        raise unreadable(error) from None


def contents_of(path: Path, most_bytes: int) -> bytes:
    if size_of(path) > most_bytes:
        raise BadInput(message("file.too_big", megabytes=most_bytes >> 20))
    try:
        return path.read_bytes()
    except OSError as error:
        raise unreadable(error) from None


def decoded(data: bytes, declared: str | None = None, lenient: bool = False) -> str:
    """Text whose lines end in line feeds. If `lenient`, bytes that are no text stop nothing."""
    return re.sub(r"\r+\n?", "\n", _decode(data, declared or "utf-8", lenient)).rstrip("\0")


def _decode(data: bytes, declared: str, lenient: bool) -> str:
    """The detector gets only what is in doubt: it takes some short files for UTF-16."""
    if b"\0" in data[:2]:
        return _detect(data, ["utf_16_le", "utf_16_be", "utf_32"])
    for encoding in ("utf-8-sig", declared):
        with suppress(ValueError, LookupError):
            return data.decode(encoding)
    return _detect(data, ["utf_16", "utf_32", "cp1252", *(["latin_1"] if lenient else [])])


def _detect(data: bytes, encodings: list[str]) -> str:
    from charset_normalizer import from_bytes  # here, for start-up

    # No threshold, or a board drawn in punctuation would be turned away as noise.
    match = from_bytes(data, cp_isolation=encodings, threshold=math.inf).best()
    if match is None:
        raise BadInput(message("file.not_text"))
    return str(match)


class AnyCase:
    """Finds paths as Windows and macOS would. It lists each folder once."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, Path]] = {}

    def find(self, path: Path) -> Path:
        """The parts that are not there stay as they were written."""
        found = Path()
        for part in path.parts:
            found = found / part if _exists(found / part) else self._alike(found, part)
        return found

    def _alike(self, folder: Path, name: str) -> Path:
        if folder not in self._listings:
            self._listings[folder] = {_caseless(each.name): each for each in listing(folder)}
        return self._listings[folder].get(_caseless(name), folder / name)


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()

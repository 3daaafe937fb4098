"""Finding and reading files, whichever system named them and whichever editor saved them."""

import codecs
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from game.model.message import BadInput, Message, message

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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


def decoded(data: bytes, declared: str | None = None, errors: str = "strict") -> str:
    """Unicode if it is, else as the file has `declared`, else the Windows-1252 of old Notepads.

    `errors` is for the last encoding that is tried. Every line ends with a line feed.
    """
    wide = next((name for bom, name in _BOMS if data.startswith(bom)), None)
    if wide is None and b"\0" in data[:2]:
        wide = "utf-16-be" if data[0] == 0 else "utf-16-le"
    encodings = [wide] if wide else ["utf-8-sig", *filter(None, [declared]), "cp1252"]
    for each in encodings:
        with suppress(ValueError, LookupError):
            text = data.decode(each, errors if each == encodings[-1] else "strict")
            return re.sub(r"\r+\n?", "\n", text).rstrip("\0")
    raise BadInput(message("file.not_text"))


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

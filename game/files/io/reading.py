"""Reading files and folders, with errors that a user can act on."""

import math
import re
from contextlib import suppress
from pathlib import Path

from game.model.message import BadInput, Message, message


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a name that is too long, or a folder that is closed to us
        return False


def list_folder(folder: Path) -> list[Path]:
    """Sorted, and empty if the folder cannot be read."""
    try:
        return sorted(folder.iterdir())
    except (OSError, ValueError):
        return []


def why_not_a_file(path: Path) -> Message | None:
    """What is there instead, if anything. Opening a pipe would wait for ever."""
    with suppress(OSError):
        if path.exists() and not path.is_file():
            return message("file.folder" if path.is_dir() else "file.special")
    return None


def os_reason(error: Exception) -> str:
    """The system's words, without the file's name."""
    return getattr(error, "strerror", None) or str(error)


def read_error(error: Exception, path: Path | None = None) -> BadInput:
    return BadInput(message("file.unreadable", why=os_reason(error)), path)


def file_size(path: Path) -> int:
    """Raises `BadInput` unless it is a plain file."""
    try:
        if not path.is_file():
            raise BadInput(why_not_a_file(path) or message("file.missing"))
        return path.stat().st_size
    except (OSError, ValueError) as error:
        raise read_error(error) from None


def contents_of(path: Path, max_bytes: int) -> bytes:
    if file_size(path) > max_bytes:
        raise BadInput(message("file.too_big", megabytes=max_bytes >> 20))
    try:
        return path.read_bytes()
    except OSError as error:
        raise read_error(error) from None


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

"""Writing a file so that a crash leaves either the old one or the new one."""

import os
import time
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from game.files.io.reading import os_reason, why_not_a_file
from game.model.message import BadInput, message

WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {
    port + number for port in ("com", "lpt") for number in "0123456789¹²³"
}
"""Names that Windows keeps for itself."""
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2)
"""In seconds: a virus scanner or an indexer holds a new file only for a moment."""
_SHARING_VIOLATION = 32


def write_error(error: OSError, path: Path | str) -> BadInput:
    return BadInput(message("file.unwritable", why=os_reason(error)), path)


def write_atomically(path: Path, data: bytes) -> None:
    """Raises `BadInput` if the disk is full or the folder cannot be written to."""
    _check_replaceable(path)
    target = Path(os.path.realpath(path))  # A link stays a link.
    temporary = target.with_name(f".{os.getpid()}.{target.name[:100]}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace_patiently(temporary, target)
    except OSError as error:
        _check_not_in_use(path)
        raise write_error(error, path) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def _replace_patiently(new: Path, old: Path) -> None:
    """Windows cannot replace a file while another program has it open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(pause)
    new.replace(old)


def _check_not_in_use(path: Path) -> None:
    try:
        path.replace(path)  # This changes nothing, and needs all that replacing it would.
    except OSError as error:
        if getattr(error, "winerror", None) == _SHARING_VIOLATION:
            raise BadInput(message("file.in_use"), path) from error


def path_from(folder: Path, target: Path) -> str:
    """How a file in that folder names it."""
    with suppress(ValueError):  # No relative path leads to another drive.
        return Path(os.path.relpath(target, folder)).as_posix()
    return target.as_posix()


def free_name(path: Path) -> Path:
    """It, or else the first of `name-2`, `name-3` and so on that nothing has."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not os.path.lexists(each))


def check_writable(path: Path) -> None:
    """For a file that takes long to make: better to hear of it before than after."""
    _check_replaceable(path)
    _check_not_in_use(path)
    check_writable_folder(path.parent, path)


def check_writable_folder(folder: Path, named: Path | None = None) -> None:
    """It need not exist yet. An error is about the file `named`, or else the folder."""
    with suppress(OSError):
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise BadInput(message("file.no_place"), named or folder)


def _check_replaceable(path: Path) -> None:
    if cause := why_not_a_file(path):
        raise BadInput(cause, path)


def delete_file(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(message("save.undeletable", why=os_reason(error)), path) from error

"""Writing a file so that a crash leaves either the old one or the new one."""

import os
from contextlib import suppress
from pathlib import Path

from game.files.io.reading import os_reason, why_not_a_file
from game.model.message import BadInput, message

WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {
    port + number for port in ("com", "lpt") for number in "0123456789¹²³"
}
"""Names that Windows keeps for itself."""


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
        temporary.replace(target)
    except OSError as error:
        raise write_error(error, path) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def check_writable(path: Path) -> None:
    """For a file that takes long to make: better to hear of it before than after."""
    _check_replaceable(path)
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

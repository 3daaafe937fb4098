"""Reading files and folders, with errors that a user can act on."""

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


def check_size(path: Path, max_bytes: int) -> None:
    if file_size(path) > max_bytes:
        raise BadInput(message("file.too_big", megabytes=max_bytes >> 20))


def read_start(path: Path) -> bytes:
    """Enough of a file to tell what it is."""
    file_size(path)
    try:
        with path.open("rb") as file:
            return file.read(64)
    except OSError as error:
        raise read_error(error) from None


def file_stamp(path: Path) -> tuple[int, int] | None:
    """It differs once the file has changed."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def read_bytes(path: Path, max_bytes: int) -> bytes:
    check_size(path, max_bytes)
    try:
        return path.read_bytes()
    except OSError as error:
        raise read_error(error) from None

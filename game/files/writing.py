"""Writing a file so that a crash leaves either the old one or the new one."""

import os
from contextlib import suppress
from pathlib import Path

from game.model.message import BadInput, message


def write_whole(path: Path, data: bytes) -> None:
    """Raises `BadInput` if the disk is full or the folder cannot be written to."""
    draft = path.with_name(f".{os.getpid()}.{path.name[:100]}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise BadInput(
            message("file.unwritable", why=error.strerror or str(error)), path
        ) from error

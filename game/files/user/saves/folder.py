"""Where saves are kept, what their files are called, and the list of them."""

import secrets
import time
import unicodedata
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Literal

from msgspec import Struct

from game.files.io.data_folder import data_folder
from game.files.io.reading import is_file, why_not_a_file
from game.files.io.writing import WINDOWS_DEVICES
from game.files.user.saves.format import Save, read_save
from game.model.message import BadInput, message

SaveCategory = Literal["unfinished", "named", "finished"]
SAVE_CATEGORIES: tuple[SaveCategory, ...] = ("unfinished", "named", "finished")

_LONGEST_STEM = 40
_STALE_SECONDS = 3600


class SaveEntry(Struct, frozen=True):
    """A broken one has its `error` instead of its `save`."""

    path: Path
    save: Save | None = None
    error: BadInput | None = None


def folder_of(category: SaveCategory) -> Path:
    return data_folder() / "saves" / category


def new_battle_file(title: str) -> Path:
    """A file that no other battle has, even one begun in the same second in another window."""
    stem = f"{datetime.now():%Y-%m-%d-%H%M}-{_safe_stem(title)[:20].strip()}-{secrets.token_hex(4)}"
    return folder_of("unfinished") / f"{stem}.json"


def named_file(name: str) -> Path:
    """Names that differ only in letter case share a file, on every system; others never do."""
    folded = _folded(name)
    stem = _safe_stem(folded)[:_LONGEST_STEM]
    if stem != folded or stem in WINDOWS_DEVICES or not stem:
        stem += f"~{zlib.crc32(folded.encode(errors='replace')):08x}"
    return folder_of("named") / f"{stem}.json"


def find_save(reference: str | Path) -> Path:
    """A file, or else a save in the data folder by its name or that of its file."""
    written = str(reference)
    kept = (
        path
        for each in SAVE_CATEGORIES
        for path in files_in(each)
        if written in (path.name, path.stem)
    )
    if found := next(filter(is_file, chain((Path(written), named_file(written)), kept)), None):
        return found
    raise _no_such_save(reference)


def find_battle(reference: str, shown: Callable[[str], str]) -> Path:
    """As `find_save`, or else the latest save with that title, as it is written or `shown`."""
    with suppress(BadInput):
        return find_save(reference)
    for path in files_in(*SAVE_CATEGORIES):
        save = load_save_entry(path).save
        if save and _folded(reference) in (_folded(save.title), _folded(shown(save.title))):
            return path
    raise _no_such_save(reference)


def _no_such_save(reference: str | Path) -> BadInput:
    return BadInput(why_not_a_file(Path(reference)) or message("file.missing"), reference)


def files_in(*categories: SaveCategory) -> list[Path]:
    return newest_first(*map(folder_of, categories))


def newest_first(*folders: Path) -> list[Path]:
    """Their JSON files, the most recently written first."""
    written = {}
    for folder in folders:
        with suppress(OSError):
            for path in folder.glob("*.json"):
                with suppress(OSError):
                    written[path] = path.stat().st_mtime_ns
    return sorted(written, key=lambda path: (written[path], path), reverse=True)


def load_save_entry(path: Path) -> SaveEntry:
    try:
        return SaveEntry(path, read_save(path))
    except BadInput as error:
        return SaveEntry(path, error=error)


def remove_stale_temp_files() -> None:
    """Remove the half-written files that killed processes have left."""
    with suppress(OSError):
        for temporary in folder_of("unfinished").glob(".*.part"):
            if time.time() - temporary.stat().st_mtime > _STALE_SECONDS:
                temporary.unlink()


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().casefold())


def _safe_stem(text: str) -> str:
    """Letters, marks and digits of any script, spaces and hyphens; `_` for anything else."""
    return "".join(c if c in " -" or unicodedata.category(c)[0] in "LMN" else "_" for c in text)

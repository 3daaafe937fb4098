"""Finding a file whose name was written in another letter case."""

import unicodedata
from pathlib import Path

from game.files.io.reading import list_folder


class CaseInsensitiveFinder:
    """Finds paths as Windows and macOS would. It lists each folder once."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, Path]] = {}

    def find(self, path: Path) -> Path:
        """The parts that are not there stay as they were written."""
        found = Path()
        for part in path.parts:
            found = found / part if _exists(found / part) else self._match(found, part)
        return found

    def _match(self, folder: Path, name: str) -> Path:
        if folder not in self._listings:
            self._listings[folder] = {_fold(each.name): each for each in list_folder(folder)}
        return self._listings[folder].get(_fold(name), folder / name)


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()

"""Everything that the menus can offer, shipped and the user's own."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.files.content.content import Content
from game.files.content.reader import read_own_content, shipped_content
from game.files.content.rulesets import read_ruleset
from game.files.content.search_paths import (
    FIGHTERS,
    MAPS,
    RULESETS,
    SCENARIOS,
    SCENES,
    SearchPath,
    id_of,
)
from game.files.maps import GameMap, read_map
from game.files.scenario.reader import read_scenario
from game.files.scenario.scenario import Scenario
from game.model.message import BadInput
from game.model.ruleset import Ruleset

T = TypeVar("T")


class LibraryEntry(Struct, Generic[T], frozen=True):
    """A file and its `value`; a broken one has its `error` instead, and stops nothing else."""

    id: str
    path: Path
    own: bool
    value: T | None = None
    error: BadInput | None = None


def scenarios() -> list[LibraryEntry[Scenario]]:
    return _load_all(SCENARIOS, read_scenario)


def scenes() -> list[LibraryEntry[Scenario]]:
    return _load_all(SCENES, read_scenario)


def rulesets() -> list[LibraryEntry[Ruleset]]:
    return _load_all(RULESETS, read_ruleset)


def maps() -> list[LibraryEntry[GameMap]]:
    """Without their pictures, which a Universal VTT file would keep in memory."""

    def read(path: Path) -> GameMap:
        whole = read_map(path)
        return replace(whole, picture=replace(whole.picture, layers=()))

    return _load_all(MAPS, read)


def fighter_files() -> list[LibraryEntry[Content]]:
    """Each value is all that is known once that file has been read."""
    known = shipped_content()

    def read(path: Path) -> Content:
        nonlocal known
        known = read_own_content(path, known)
        return known

    return _load_all(FIGHTERS, read)


def _load_all(search_path: SearchPath, read: Callable[[Path], T]) -> list[LibraryEntry[T]]:
    shipped = [load_entry(path, read, own=False) for path in search_path.shipped()]
    return shipped + [load_entry(path, read, own=True) for path in search_path.own()]


def load_entry(path: Path, read: Callable[[Path], T], *, own: bool) -> LibraryEntry[T]:
    try:
        return LibraryEntry(id_of(path), path, own, read(path))
    except BadInput as error:
        return LibraryEntry(id_of(path), path, own, error=error)

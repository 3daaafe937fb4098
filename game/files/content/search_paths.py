"""Where each kind of file is kept, shipped and the user's own, and finding one by its id."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from game.files.io.case_insensitive import CaseInsensitiveFinder
from game.files.io.data_folder import data_folder
from game.files.io.error_location import quoted
from game.files.io.reading import is_file, list_folder, why_not_a_file
from game.files.maps.battlemaps.bare_picture import name_gives_size
from game.files.maps.formats import MAP_SUFFIXES, PICTURE_SUFFIXES
from game.files.schema.keywords import as_id, recognised, with_hint
from game.model.message import BadInput, message
from game.resources import ASSETS
from game.resources import MAPS as MAP_FOLDER


class SearchPath(Struct, frozen=True):
    """`name` is also that of its folder in the user's data folder.

    An id that it lacks is looked for in its `fallback`.
    """

    name: str
    shipped_folders: tuple[Path, ...]
    suffixes: tuple[str, ...] = (".toml",)
    fallback: "SearchPath | None" = None
    listed: Callable[[list[Path]], list[Path]] = list
    """Which of the user's own files have an id."""

    @property
    def own_folder(self) -> Path:
        return data_folder() / self.name

    def shipped(self) -> list[Path]:
        return [path for folder in self.shipped_folders for path in self._files_in(folder)]

    def own(self) -> list[Path]:
        return self.listed(self._files_in(self.own_folder))

    def ships(self, path: Path) -> bool:
        return path.resolve() in (each.resolve() for each in self.shipped())

    def find(self, reference: str | Path, beside: Path | None = None) -> Path:
        """A file, named from `beside` or the working folder; else a shipped or own one by id."""
        written = str(reference).strip()
        folder = beside.parent if beside else Path()
        for path in (
            folder / written,
            CaseInsensitiveFinder().find(folder / written.replace("\\", "/")),
        ):
            if is_file(path):
                return path
        ids: list[str] = []
        for search_path in filter(None, (self, self.fallback)):
            by_id = {id_of(path): path for path in (*search_path.own(), *search_path.shipped())}
            if known := recognised(written, by_id):
                return by_id[known]
            ids += by_id
        if written and (cause := why_not_a_file(folder / written)):
            raise BadInput(cause, None if beside else written)
        if Path(written).suffix or "/" in written:
            raise BadInput(message("file.no_such", name=written[-200:]))
        unknown = message(f"unknown.{self.name}", word=quoted(written))
        raise BadInput(with_hint(unknown, written, dict.fromkeys(ids)))

    def _files_in(self, folder: Path) -> list[Path]:
        found = (path for path in list_folder(folder) if path.suffix.lower() in self.suffixes)
        return [path for path in found if not path.name.startswith(".")]


def _listed_maps(paths: list[Path]) -> list[Path]:
    """A picture may be part of another map, so it needs a size in its name and a free id."""
    pictures = [path for path in paths if path.suffix.lower() in PICTURE_SUFFIXES]
    others = [path for path in paths if path not in pictures]
    if pictures:
        taken = set(map(id_of, (*others, *MAPS.shipped())))
        others += [path for path in pictures if id_of(path) not in taken and name_gives_size(path)]
    return sorted(others, key=lambda path: (path.stem, MAP_SUFFIXES.index(path.suffix.lower())))


DRILLS = ASSETS / "scenarios" / "drills"
SCENES = SearchPath("scenes", (ASSETS / "scenes",))
SCENARIOS = SearchPath("scenarios", (ASSETS / "scenarios", DRILLS), fallback=SCENES)
RULESETS = SearchPath("rulesets", (ASSETS / "rulesets",))
MAPS = SearchPath("maps", (MAP_FOLDER,), MAP_SUFFIXES, listed=_listed_maps)
FIGHTERS = SearchPath("fighters", ())


def id_of(path: Path) -> str:
    return as_id(path.stem)

"""What lies in the data folder as though it were read, and is not."""

from contextlib import suppress
from pathlib import Path

from game.files.content.search_paths import FIGHTERS, MAPS, RULESETS, SCENARIOS, SearchPath
from game.files.io.data_folder import data_folder
from game.files.io.reading import is_file, list_folder
from game.files.maps.formats import TILED_SUFFIXES, VTT_SUFFIXES, map_format
from game.model.message import BadInput, Message, message

_NOTES_AND_LEFTOVERS = (".txt", ".md", ".pdf", ".bak", ".tmp", ".zip", ".ini", ".db")
_PARTS_OF_MAPS = (
    *(".tsx", ".tsj", ".tx", ".tj", ".world", ".tiled-project", ".tiled-session"),
    *(".gif", ".bmp", ".svg", ".tga", ".tif", ".tiff"),
    *MAPS.suffixes,
)


def stray_files(*search_paths: SearchPath) -> list[BadInput]:
    """A warning for each, in the user's own folders of these kinds."""
    return [
        BadInput(cause, path)
        for search_path in search_paths
        for path in _visible_in(search_path.own_folder)
        if (cause := _why_unread(path, search_path))
    ]


def unfiled_files() -> list[BadInput]:
    """A warning for each that is at the top of the data folder, rather than in one inside it."""
    kinds = (SCENARIOS, MAPS, RULESETS, FIGHTERS)
    cause = message("stray.unfiled", folders=tuple(kind.name for kind in kinds))
    found = _visible_in(data_folder())
    return [BadInput(cause, path) for path in found if any(_is_of(path, kind) for kind in kinds)]


def _visible_in(folder: Path) -> list[Path]:
    return [path for path in list_folder(folder) if path.name[0] != "." and path.name[-1] != "~"]


def _is_of(path: Path, search_path: SearchPath) -> bool:
    """A picture or a `.json` could as well be a tileset, or the settings."""
    suffix = path.suffix.lower()
    return suffix in search_path.suffixes and suffix in (".toml", *TILED_SUFFIXES, *VTT_SUFFIXES)


def _why_unread(path: Path, search_path: SearchPath) -> Message | None:
    suffix = path.suffix.lower()
    if suffix in search_path.suffixes:
        return None
    if not is_file(path):
        holds_some = any(_is_of(each, search_path) for each in _visible_in(path))
        return message("stray.folder", folder=search_path.name) if holds_some else None
    if suffix == ".txt" and Path(path.stem).suffix.lower() in search_path.suffixes:
        return message("stray.hidden_suffix", name=path.stem)
    if suffix in _NOTES_AND_LEFTOVERS or (
        search_path not in (FIGHTERS, RULESETS) and _is_part_of_a_map(path)
    ):
        return None
    return message("stray.suffix", folder=search_path.name, suffixes=search_path.suffixes)


def _is_part_of_a_map(path: Path) -> bool:
    """A scenario's map may lie beside it."""
    if path.suffix.lower() != ".json":
        return path.suffix.lower() in _PARTS_OF_MAPS
    with suppress(BadInput):
        return map_format(path) is not None
    return False

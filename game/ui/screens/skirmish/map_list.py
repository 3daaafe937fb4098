"""What a custom skirmish can be fought on: recent maps, scenes of bare ground, and listed maps."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.files.content.search_paths import SCENES
from game.files.io.reading import is_file
from game.files.io.toml_reader import read_toml
from game.files.io.warnings import collected_warnings
from game.files.maps import Alignment
from game.files.scenario.reader import scenario_of_map
from game.files.scenario.scenario import Scenario
from game.files.user import library
from game.files.user.settings import settings_key
from game.model.message import BadInput
from game.play.skirmish.ground import is_scene_file, read_ground
from game.text.say import _, sanitised, translate_name
from game.ui.app import App
from game.ui.screens.common.library_entries import entry_key
from game.ui.screens.common.recent_maps import remember_map

_TEMPLATE_MAP = "template"
_UNSAVED = "given"


class _MapFile(NamedTuple):
    label: str
    path: Path
    alignment: Alignment | None = None


class MapList:
    """Each has a key, by which the last choice is remembered."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.entries = [each for each in library.maps() if entry_key(each) != _TEMPLATE_MAP]
        self._unsaved: Scenario | None = None
        self.refresh()

    def refresh(self) -> None:
        self._scenes = _bare_scenes()
        self._list_files()

    def labels(self) -> dict[str, str]:
        unsaved = {_UNSAVED: translate_name(self._unsaved.name)} if self._unsaved else {}
        return unsaved | {key: each.label for key, each in self._files.items()}

    def tips(self) -> dict[str, str]:
        """Where the user's own files are, since two may have one name."""
        shipped = {entry_key(each) for each in self.entries if not each.own}
        return {
            key: sanitised(str(each.path))
            for key, each in self._files.items()
            if key not in shipped
        }

    def add(self, board: Scenario) -> str:
        """List ground that has just been opened, and return its key."""
        if board.path is None:
            self._unsaved = board
            return _UNSAVED
        is_map = board.map and not is_scene_file(board.path)
        remember_map(self._app, board.path, board.map.alignment if board.map and is_map else None)
        self._list_files()
        path = board.path.resolve()
        keys = (key for key, each in self._files.items() if each.path.resolve() == path)
        if key := next(keys, None):
            return key
        self._unsaved = board
        return _UNSAVED

    @collected_warnings()
    def read(self, key: str) -> Scenario:
        """Raises `BadInput`, or `KeyError` for what is not listed."""
        if key == _UNSAVED and self._unsaved:
            return self._unsaved
        _label, path, alignment = self._files[key]
        return read_ground(path) if is_scene_file(path) else scenario_of_map(path, alignment)

    def _list_files(self) -> None:
        recent = {
            f"file/{path}": _MapFile(sanitised(Path(path).name), Path(path), alignment)
            for path, alignment in self._app.squads.value.recent_maps.items()
            if is_file(Path(path))
        }
        listed = {
            entry_key(each): _MapFile(translate_name(each.value.name), each.path)
            for each in self.entries
            if each.value
        }
        self._files = self._scenes | recent | listed


@collected_warnings()
def _bare_scenes() -> dict[str, _MapFile]:
    """One that is broken is left to the list of skirmishes, which shows its error."""
    found = {}
    for path in SCENES.own():
        with suppress(BadInput):
            if "fighter" not in read_toml(path):  # or its map need not be read
                label = _("{name} (from the lab)", name=translate_name(read_ground(path).name))
                found[settings_key(path, own=True)] = _MapFile(label, path)
    return found

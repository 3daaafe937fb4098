"""The ground of a custom skirmish, and the controls that choose, open and adjust it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.files.content.search_paths import MAPS
from game.files.io.warnings import collected_warnings
from game.files.maps import Alignment
from game.files.maps.battlemaps.bare_picture import needs_alignment
from game.files.scenario.reader import scenario_of_map
from game.files.scenario.scenario import Scenario
from game.model.message import BadInput
from game.model.terrain import Terrain
from game.play.lab.sources import read_source, source_from_map
from game.play.skirmish.ground import is_scene_file
from game.text.say import _, explain
from game.ui.app import App
from game.ui.kit import Button, Child, Dropdown, Flow, MessageDialog, Text, Toggle, Widget, theme
from game.ui.screens.common.file_browser import FileBrowser
from game.ui.screens.common.file_warnings import warning_buttons
from game.ui.screens.common.map_preview import MapPreview
from game.ui.screens.common.margin import Margin
from game.ui.screens.common.page import labelled
from game.ui.screens.skirmish.map_list import MapList

_DEFAULT_MAP = "bridge"


class MapChooser:
    """With no `board` it starts on the one that was last chosen."""

    key: str
    board: Scenario

    def __init__(
        self, app: App, board: Scenario | None, on_change: Callable[[Scenario], object]
    ) -> None:
        self._app, self._on_change, self._list = app, on_change, MapList(app)
        self.entries = self._list.entries
        self._in_lab = False
        self._take(*((self._list.add(board), board) if board else self._last()))

    def resume(self) -> None:
        """The lab may have saved a scene, or changed this one."""
        if self._in_lab:
            self._in_lab = False
            self._list.refresh()
            if is_scene_file(self.board.path):
                self._show(*self._last(self.key))

    def warnings(self) -> list[BadInput]:
        board = self.board
        return [BadInput(w, board.map_path) for w in (board.map.warnings if board.map else ())]

    def widgets(self) -> list[Child]:
        labels, tips = self._list.labels(), self._list.tips()
        return [
            labelled(_("Map"), Dropdown("map", labels, self.key, self._choose, tips=tips)),
            self._buttons(),
            bool(self._margin.walls)
            and Toggle(
                "map.margin",
                _("Wall off the blank margin"),
                self.board.setup.grid == self._margin.walled_grid,
                self._switch_margin,
                tooltip=_("Nobody walks on the black or white round the picture's rooms"),
            ),
            *warning_buttons(self._app.window, self.warnings()),
            self._no_terrain_warning(),
        ]

    @property
    def _is_map_file(self) -> bool:
        """Whether it is just as its map has it, and not from the lab."""
        return self.board.map is not None and self.board.path == self.board.map_path

    def _buttons(self) -> Widget:
        """Once it has been through the lab, a picture's grid stays where it is."""
        kind = self.board.map.format if self.board.map and self._is_map_file else None
        return Flow(
            Button("map.open", _("Open a map…"), self._browse, icon="folder_open_outline"),
            kind == "picture"
            and Button("map.align", _("Align the grid"), self._realign, icon="grid"),
            kind != "tiled"
            and Button("map.lab", _("Draw on it in the lab"), self._to_lab, icon="flask_outline"),
        )

    def _no_terrain_warning(self) -> Widget | None:
        """Somebody else's map may show walls that the game knows nothing of."""
        shown, grid = self.board.map, self._margin.open_grid
        if not shown or not grid.is_plain or set("".join(grid.rows)) != {Terrain.OPEN.value}:
            return None
        if shown.format == "tiled":
            note = _(
                "Every square of this map is open ground, whatever it looks like. For walls, put"
                " them in Tiled on a layer named “walls”."
            )
        else:
            note = _(
                "Every square of this map is open ground, whatever it looks like. For walls and"
                " doors, draw them over it in the lab."
            )
        return Text(note, style=theme.SMALL, color=theme.WARNING)

    def _browse(self) -> None:
        about = _(
            "A picture, a Universal VTT file, a Foundry scene or a Tiled map. You can also drop one"
            " on the window."
        )
        browser = FileBrowser(self._app, _("Open a map"), about, MAPS.suffixes, self._open)
        self._app.window.push(browser)

    def _to_lab(self) -> None:
        """A scene is opened from its file, so that it is saved back to it whole."""
        path = self.board.path
        try:
            if path and is_scene_file(path):
                source = read_source(path)
            else:
                source = source_from_map(replace(self.board, path=None))
        except BadInput as error:
            self._report(error)
        else:
            self._in_lab = True
            self._app.routes.open_lab(source=source)

    def _realign(self) -> None:
        path, shown = self.board.map_path, self.board.map
        assert path and shown
        self._app.routes.align_grid(path, partial(self._open, path), shown.alignment)

    @collected_warnings()
    def _open(self, path: Path, alignment: Alignment | None = None) -> None:
        if not alignment and needs_alignment(path):
            self._app.routes.align_grid(path, partial(self._open, path))
            return
        board = scenario_of_map(path, alignment)
        self._show(self._list.add(board), board)
        self._app.window.top.focus("place")

    def _last(self, key: str | None = None) -> tuple[str, Scenario]:
        with suppress(KeyError, BadInput):
            key = key or self._app.squads.value.map or _DEFAULT_MAP
            return key, self._list.read(key)
        return _DEFAULT_MAP, self._list.read(_DEFAULT_MAP)

    def _choose(self, key: str) -> None:
        try:
            self._show(key, self._list.read(key))
        except BadInput as error:
            self._report(error)

    def _report(self, error: BadInput) -> None:
        self._app.window.push(MessageDialog(_("This file cannot be opened"), explain(error)))

    def _show(self, key: str, board: Scenario) -> None:
        self._take(key, board)
        self._on_change(self.board)

    def _take(self, key: str, board: Scenario) -> None:
        """A picture's margin starts walled off. Ground from the lab stays as it was drawn."""
        self.key, self.board = key, board
        self._margin = Margin(board.map, board.setup.grid)
        by_default = self._is_map_file and key not in self._app.squads.value.open_margins
        self._set_margin(by_default or board.setup.grid == self._margin.walled_grid)

    def _set_margin(self, walled: bool) -> None:
        grid = self._margin.walled_grid if walled else self._margin.open_grid
        self.board = replace(self.board, setup=replace(self.board.setup, grid=grid))
        self.preview = MapPreview(self.board, with_pieces=False)

    def _switch_margin(self, walled: bool) -> None:
        self._set_margin(walled)
        if self._is_map_file:
            store, listed = self._app.squads, self._list.labels().keys() - {self.key}
            others = tuple(key for key in store.value.open_margins if key in listed)
            self._app.change_store(store, open_margins=others if walled else (*others, self.key))
        self._on_change(self.board)

"""The dialog that opens a scene, a blank board, a scenario, a map or a save."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Literal

from game.files.content.search_paths import MAPS, SCENES
from game.files.scenario.reader import read_scenario
from game.files.user import library
from game.files.user.saves.folder import SAVE_CATEGORIES, files_in, load_save_entry
from game.model import limits
from game.model.message import BadInput
from game.play.lab.sources import (
    Source,
    blank_board,
    resolve_scene,
    scenes,
)
from game.play.launch import find_file
from game.text import names
from game.text.say import _, explain, in_context, sanitised, translate_name
from game.ui.app import App
from game.ui.kit import (
    Button,
    CardGrid,
    Child,
    Column,
    Flow,
    NumberField,
    Row,
    Screen,
    Span,
    Tabs,
    Text,
    TextField,
    Widget,
    dialog,
    theme,
)
from game.ui.panels.explain import warning
from game.ui.screens.common.file_browser import FileBrowser
from game.ui.screens.common.form_rows import labelled_row, note
from game.ui.screens.common.map_preview import MapPreview

OpenPage = Literal["scenes", "blank", "own", "scenarios", "maps", "saves"]
_MAX_SAVES_LISTED = 40
_THUMBNAIL = 100, 66


class OpenDialog(Screen):
    overlay = True

    def __init__(
        self, app: App, on_open: Callable[[Source], object], on_file: Callable[[Path], object]
    ) -> None:
        """`on_file` takes a file of any kind, and may raise `BadInput`."""
        self.app, self.on_open, self.on_file = app, on_open, on_file
        self.page: OpenPage = "scenes"
        self.width, self.height, self.typed_path = 14, 10, ""
        self._error: BadInput | None = None
        self._files: dict[OpenPage, list[tuple[str, Path]]] = {}

    @cached_property
    def _scenes(self) -> list[Source]:
        return scenes()

    @cached_property
    def _previews(self) -> dict[Path, MapPreview]:
        return {path: MapPreview(read_scenario(path)) for path in SCENES.shipped()}

    def view(self) -> Widget:
        pages: dict[OpenPage, str] = {
            "scenes": _("Ready scenes"),
            "blank": _("Blank board"),
            "own": _("Your files"),
            "scenarios": _("Scenarios"),
            "maps": _("Maps"),
            "saves": _("Saves"),
        }
        return dialog(
            _("Start from"),
            Tabs("open", pages, self.page, self._select_page),
            warning(explain(self._error)) if self._error else None,
            Column(*self._body(), min_height=None if self.viewport.compact else 440),
            buttons=[
                Button("open.close", in_context("dialog", "Cancel"), self.close, hotkey="escape")
            ],
            width=1000,
        )

    def _select_page(self, page: OpenPage) -> None:
        self.page, self._error = page, None

    def _body(self) -> Iterator[Child]:
        if self.page == "scenes":
            yield CardGrid(*map(self._card, self._scenes), cell_width=300)
        elif self.page == "blank":
            yield from self._blank()
        else:
            if self.page not in self._files:
                self._files[self.page] = list(_files_of(self.page))
            files = self._files[self.page]
            buttons = (
                Button(
                    f"file.{path.stem}.{index}",
                    Column(
                        Text(title, lines=1),
                        Text(sanitised(path.name), style=theme.CAPTION, lines=1),
                        gap=0,
                    ),
                    partial(self._open, path),
                )
                for index, (title, path) in enumerate(files)
            )
            yield CardGrid(*buttons, cell_width=220) if files else note(_("Nothing here yet."))
            yield self._path_field() if self.page in ("own", "maps") else None

    def _card(self, scene: Source) -> Widget:
        assert scene.path and scene.featured_action
        icon, topic = (
            scene.featured_action.listing.icon,
            names.action_name(scene.featured_action.action_id, scene.start.repertoire),
        )
        icon, topic = {
            "clash": ("sword-cross", _("Clash")),
            "split": ("run", _("Split movement")),
        }.get(scene.path.stem, (icon, topic))
        text = Column(
            Text(Span(icon=icon, color=theme.GOLD), " ", topic, style=theme.STRONG),
            note(translate_name(scene.about)),
            gap=0,
            grow=1,
        )
        face = Row(self._previews[scene.path].thumbnail(_THUMBNAIL), text)
        return Button(f"scene.{scene.path.stem}", face, partial(self._choose, scene), padding=6)

    def _blank(self) -> Iterator[Child]:
        def size_field(key: str, label: str) -> Widget:
            size = NumberField(
                f"blank.{key}", getattr(self, key), 2, limits.MAP_SIDE, partial(setattr, self, key)
            )
            return Column(labelled_row(label, size), max_width=320)

        def make() -> None:
            self._choose(blank_board(_("Blank board"), self.width, self.height))

        yield size_field("width", _("Squares across"))
        yield size_field("height", _("Squares down"))
        yield Flow(Button("blank.ok", _("Make the board"), make, variant="primary"))

    def _path_field(self) -> Widget:
        def open_path(text: str) -> None:
            self._open(Path(text.strip().strip('"')))

        return Column(
            note(_("Or drop a picture, a map, a scenario or a save here, or type its path:")),
            Row(
                TextField(
                    "open.path",
                    self.typed_path,
                    partial(setattr, self, "typed_path"),
                    on_submit=open_path,
                    max_length=1000,
                    grow=1,
                ),
                Button("open.typed", _("Open the file"), lambda: open_path(self.typed_path)),
                Button("open.browse", _("Browse…"), self._browse, icon="folder_open_outline"),
            ),
        )

    def _browse(self) -> None:
        about = _(
            "A scenario, a save, a picture, a Universal VTT file, a Foundry scene or a Tiled map."
        )
        suffixes = (*SCENES.suffixes, *MAPS.suffixes)
        self.window.push(FileBrowser(self.app, _("Open a file"), about, suffixes, self.on_file))

    def _open(self, reference: Path) -> None:
        try:
            self.on_file(find_file(resolve_scene(reference)))
        except BadInput as error:
            self._error = error
            self.reveal("open")

    def _choose(self, source: Source) -> None:
        self.close()
        self.on_open(source)


def _files_of(page: OpenPage) -> Iterator[tuple[str, Path]]:
    if page == "own":
        for path in SCENES.own():
            scene = library.load_entry(path, read_scenario, own=True).value
            yield translate_name(scene.name if scene else path.stem), path
    elif page == "saves":
        for path in [
            path for category in SAVE_CATEGORIES for path in files_in(category)[:_MAX_SAVES_LISTED]
        ]:
            save = load_save_entry(path).save
            yield translate_name(save.name or save.title) if save else sanitised(path.stem), path
    else:
        for each in library.scenarios() if page == "scenarios" else library.maps():
            yield translate_name(each.value.name if each.value else each.id), each.path

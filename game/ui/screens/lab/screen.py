"""The lab's screen: the board between the toolbar and the tabs, with the actions below."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.battle.state.snapshot import BattleState
from game.files.maps import Alignment, read_map
from game.files.maps.battlemaps.bare_picture import is_picture, needs_alignment
from game.model.message import BadInput
from game.play.lab.encounter import match_from
from game.play.lab.live_session import LiveSession
from game.play.lab.recovery import Recovery, recovered_source
from game.play.lab.session import Session
from game.play.lab.sources import Source, default_scene, read_source, source_from_state
from game.play.launch import BareMap
from game.play.match.match import MatchInfo
from game.play.skirmish.ground import ground_of
from game.text.say import _, explain, translate_name
from game.ui.app import App
from game.ui.board import BOARD, Mark
from game.ui.board.marks.coordinates import Coordinates, GridLines
from game.ui.kit import (
    Anchored,
    Callback,
    Column,
    MessageDialog,
    Row,
    Screen,
    Stack,
    Widget,
    theme,
)
from game.ui.panels.action_bar import action_hotkeys
from game.ui.panels.caption import OverlayPanel, caption
from game.ui.panels.explain import warning
from game.ui.panels.goals import goal_marks
from game.ui.screens.common.dropped_techniques import DroppedTechniques, dropped_techniques
from game.ui.screens.common.margin import Margin
from game.ui.screens.common.recent_maps import remember_map
from game.ui.screens.common.save_dialog import ExportDialog
from game.ui.screens.editing.editor import NO_BONUS
from game.ui.screens.lab.bars import TopBarCallbacks, bottom_bar, top_bar
from game.ui.screens.lab.dialogs.open import OpenDialog
from game.ui.screens.lab.dialogs.save_scene import SaveScenarioDialog
from game.ui.screens.lab.dialogs.unsaved import UnsavedDialog
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.png_export import write_png
from game.ui.screens.lab.tabs.tab_panel import TAB_KEYS, TabPanel
from game.ui.screens.lab.tools.toolbox import Toolbox

_WATCH_MS = 500


class LabScreen(Screen):
    """Without a position, it opens on a ready scene. A `live` battle is edited in place."""

    first_focus = BOARD

    def __init__(
        self,
        app: App,
        state: BattleState | None = None,
        info: MatchInfo | None = None,
        source: Source | None = None,
        live: LiveSession | None = None,
    ) -> None:
        self.app = app
        if state:
            source = source_from_state(state, info or MatchInfo(_("Lab")))
        if live:
            self._work_on(live)
        else:
            self._load(source or self._recovered() or default_scene())
        self._watch_at = 0

    def _recovered(self) -> Source | None:
        try:
            if source := recovered_source():
                self.app.window.toast(_("This is the position that was left unsaved."))
        except BadInput as error:
            self.app.warn(error)
            return None
        return source

    def _load(self, source: Source) -> None:
        if source.path and source.path == source.info.map_path:
            remember_map(self.app, source.path, source.info.alignment)
            source = _with_margin_walled(source, source.path)
        self._work_on(Session(source))

    def _work_on(self, session: Session) -> None:
        self.model = LabModel(self.app, session)
        self._recovery = Recovery(session)
        self.toolbox = Toolbox(self.model)
        self.tabs = TabPanel(self.model, self.toolbox, self._play_this)
        self._reload_error: BadInput | None = None

    # Opening and closing

    def enter(self) -> None:
        self.window.on_drop = self._on_drop

    def leave(self) -> None:
        self.window.on_drop = self.app.routes.open_file
        self.tabs.stop()

    def back(self) -> None:
        if self.toolbox.cancel() or (self.model.tab == "invent" and self.tabs.invent.back()):
            return
        if self.model.picker.has_selection and self.model.tab == "odds":
            self.model.picker.clear()
        else:
            self._confirm_if_unsaved(self.close)

    def may_quit(self) -> bool:
        if self.model.session.unsaved and not isinstance(self.window.top, UnsavedDialog):
            self._confirm_if_unsaved(self._quit)
        return not self.model.session.unsaved

    def confirm_leaving(self, leave: Callback) -> None:
        self._confirm_if_unsaved(leave)

    def _quit(self) -> None:
        self.close()
        self.window.request_quit()

    def _confirm_if_unsaved(self, leave: Callback) -> None:
        def proceed() -> None:
            self._recovery.discard()
            leave()

        if self.model.session.unsaved:
            self.window.push(UnsavedDialog(self.model, proceed))
        else:
            proceed()

    def _open(self, source: Source) -> None:
        def switch() -> None:
            self.tabs.stop()
            self._load(source)

        if self.model.is_live:
            self.app.routes.open_lab(source=source)
        else:
            self._confirm_if_unsaved(switch)

    def _on_drop(self, path: Path) -> None:
        try:
            self._open_file(path)
        except BadInput as error:
            self.window.push(MessageDialog(_("This file cannot be opened"), explain(error)))

    def _open_file(self, path: Path, alignment: Alignment | None = None) -> None:
        """Raises `BadInput`."""
        if not alignment and needs_alignment(path):
            self.app.routes.align_grid(path, partial(self._open_file, path))
            return
        new = dropped_techniques(path)
        source = None if new else read_source(path, alignment)
        while not self.on_top:
            self.window.pop()
        if source:
            self._open(source)
        elif new:
            self.window.push(DroppedTechniques(path, new, partial(self.tabs.invent.try_out, new)))

    def resume(self) -> None:
        self.window.on_drop = self._on_drop  # another lab may have been open above
        self.tabs.invent.read_own()

    # Each frame

    def update(self, now_ms: int) -> int | None:
        board = self.model.board
        board.playback.animation = self.app.settings.animation
        if now_ms >= self._watch_at and self.on_top:
            self._watch_at = now_ms + _WATCH_MS
            self._watch_files()
            self._recovery.update()
        wakes = [board.update(self, now_ms), self.tabs.update(self, now_ms)]
        if self.tabs.heat.work():
            self.refresh()
            return now_ms
        return min(filter(None, [*wakes, now_ms + _WATCH_MS]))

    def _watch_files(self) -> None:
        model = self.model
        if not model.session.changed_on_disk():
            return
        self.refresh()
        try:
            lost = model.session.reload()
        except BadInput as error:
            self._reload_error = error
            return
        self._reload_error = None
        model.rebuild_board()
        model.preview()
        if lost:
            text = _(
                "The file was read again. Steps of yours that no longer fit: {count}.", count=lost
            )
            self.window.toast(text, "bad")
        else:
            self.window.toast(_("The file has changed, and was read again."))

    # The view

    def hotkeys(self) -> Mapping[str, Callback]:
        picker, playback = self.model.picker, self.model.board.playback
        return {
            **action_hotkeys(picker),
            **self.toolbox.hotkeys(),
            **{key: partial(self.tabs.select, tab) for tab, key in TAB_KEYS.items()},
            "space": playback.skip if playback.busy else picker.next_kind,
            **({} if self.model.is_live else {"ctrl+shift+s": self._save_as}),
            ".": picker.next_target,
            ",": partial(picker.next_target, -1),
        }

    def view(self) -> Widget:
        self._follow_picker()
        self.tabs.update_heat_visibility()
        self.model.board.mode = self.toolbox.tool
        compact = self.viewport.compact
        gap = theme.S if compact else 6
        middle = Column(self.toolbox.palette(compact), self._board(), gap=theme.S, grow=1)
        return Column(
            top_bar(self.model, self.viewport, self._top_bar_callbacks(), gap),
            Row(
                not compact and self.toolbox.toolbar(self.viewport.height),
                middle,
                self.tabs.widget(self.viewport),
                grow=1,
                gap=gap,
                align="stretch",
            ),
            bottom_bar(self.model, self, compact and self.toolbox.dropdown(), gap),
            gap=gap,
            padding=gap,
        )

    def _follow_picker(self) -> None:
        """Switch to the odds of a newly picked action, unless the current tab shows it."""
        model, armed = self.model, self.model.picker.action
        picked = model.follow_picker()
        tab_shows_it = (
            model.tab in ("compare", "heat", "rules") and armed in model.selectable_actions
        )
        if picked and not tab_shows_it:
            model.tab = "odds"
            self.toolbox.select("play")
        if model.tab == "invent":
            self.tabs.invent.keep_previewed()
        model.picker.bonus = (
            model.bonus if model.tab == "odds" and model.bonus != NO_BONUS else None
        )

    def _top_bar_callbacks(self) -> TopBarCallbacks:
        return TopBarCallbacks(
            leave=partial(self._confirm_if_unsaved, self.close),
            open=lambda: self.window.push(OpenDialog(self.app, self._open, self._open_file)),
            export=self._export,
            save_as=self._save_as,
            fight=partial(self._confirm_if_unsaved, self._fight),
            inspect=self._inspect,
        )

    def _save_as(self) -> None:
        self.window.push(SaveScenarioDialog(self.model))

    def _fight(self) -> None:
        session = self.model.session
        try:
            board = ground_of(
                session.state, session.info, None if session.unsaved else session.own_file
            )
        except BadInput as error:
            self.window.push(MessageDialog(_("This file cannot be opened"), explain(error)))
        else:
            self.app.routes.launch(BareMap(board))

    def _play_this(self) -> None:
        self._confirm_if_unsaved(self._start_battle)

    def _start_battle(self) -> None:
        session = self.model.session
        self.app.routes.start_battle(match_from(session.state, session.info, session.options))

    def _inspect(self, fighter: str) -> None:
        self.model.inspect(fighter)

    def _board(self) -> Widget:
        board, banner = self.model.board, None
        if self._reload_error:
            text = _("The last good file is kept. {error}", error=explain(self._reload_error))
            banner = Anchored(OverlayPanel(warning(text, "alert"), max_width=600), y="start")
        ruled = self.toolbox.tool.shapes_ground and self.model.session.info.map_path
        return Stack(
            board.widget([*([GridLines()] if ruled else []), *self._marks()]),
            caption(board, self.tabs.heat.hover_text(), self.tabs.simulation.hover_text()),
            banner,
            grow=1,
        )

    def _marks(self) -> Iterator[Mark]:
        yield Coordinates()
        yield from goal_marks(self.model.board.state)
        yield from self.tabs.heat.marks()
        yield from self.tabs.simulation.marks()

    def _export(self) -> None:
        model = self.model
        marks = [*self._marks(), *self.toolbox.tool.marks()]
        picture = partial(write_png, model.state, model.session.info, marks)
        about = _("The whole board, with the forecast, the heat map or the ruler that is on it.")
        title = _("Export the board as a PNG")
        self.window.push(
            ExportDialog(title, about, translate_name(model.session.info.title), ".png", picture)
        )


def _with_margin_walled(source: Source, path: Path) -> Source:
    """As a picture's is in a custom skirmish."""
    with suppress(BadInput):
        if is_picture(path):
            grid = Margin(read_map(path, source.info.alignment), source.start.grid).walled_grid
            return replace(source, start=replace(source.start, grid=grid))
    return source

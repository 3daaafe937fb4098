"""The lab: the board between its tools and its panel, with the actions below."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from game.battle.state.snapshot import BattleState
from game.model.message import BadInput
from game.play.lab.session import Session
from game.play.lab.sources import Source, first_scene, position_of, read_source
from game.play.match.match import MatchInfo
from game.text.say import _, explain, translate_name
from game.ui.app import App
from game.ui.board import BOARD, Mark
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
from game.ui.panels.actions import action_hotkeys
from game.ui.panels.caption import Inset, caption
from game.ui.panels.explain import warning
from game.ui.panels.goals import goal_marks
from game.ui.screens.lab.bars import Ways, bottom_bar, top_bar
from game.ui.screens.lab.coordinates import Coordinates
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.dialogs.open import OpenScreen
from game.ui.screens.lab.tabs.tab_panel import TAB_KEYS, Panels
from game.ui.screens.lab.png_export import write_png
from game.ui.screens.lab.dialogs.save import Export
from game.ui.screens.lab.tools.toolbox import Toolbox
from game.ui.screens.lab.dialogs.unsaved import Unsaved

_WATCH_MS = 500


class LabScreen(Screen):
    """Without a position, it opens on a ready scene."""

    first_focus = BOARD

    def __init__(
        self,
        app: App,
        state: BattleState | None = None,
        info: MatchInfo | None = None,
        source: Source | None = None,
    ) -> None:
        self.app = app
        if state:
            source = position_of(state, info or MatchInfo(_("Lab")))
        self._set_up(source or first_scene())
        self._watch_at = 0

    def _set_up(self, source: Source) -> None:
        self.bench = LabModel(self.app, Session(source))
        self.tools = Toolbox(self.bench)
        self.panels = Panels(self.bench, self.tools.put_down)
        self._broken: BadInput | None = None

    # Coming and going

    def enter(self) -> None:
        self.window.on_drop = self._dropped

    def leave(self) -> None:
        self.window.on_drop = self.app.open_file
        self.panels.trial.stop()

    def back(self) -> None:
        if self.tools.cancel():
            return
        if self.bench.picker.engaged and self.bench.tab == "odds":
            self.bench.picker.clear()
        else:
            self._guarded(self.close)

    def may_quit(self) -> bool:
        if self.bench.session.unsaved and not isinstance(self.window.top, Unsaved):
            self._guarded(self._quit)
        return not self.bench.session.unsaved

    def _quit(self) -> None:
        self.close()
        self.window.request_quit()

    def _guarded(self, leave: Callback) -> None:
        if self.bench.session.unsaved:
            self.window.push(Unsaved(self.bench, leave))
        else:
            leave()

    def _open(self, source: Source) -> None:
        def switch() -> None:
            self.panels.trial.stop()
            self._set_up(source)

        self._guarded(switch)

    def _dropped(self, path: Path) -> None:
        try:
            source = read_source(path)
        except BadInput as error:
            self.window.push(MessageDialog(_("This file cannot be opened"), explain(error)))
            return
        while not self.on_top:
            self.window.pop()
        self._open(source)

    # Time

    def update(self, now_ms: int) -> int | None:
        board = self.bench.board
        board.playback.animation = self.app.settings.animation
        if now_ms >= self._watch_at and self.on_top:
            self._watch_at = now_ms + _WATCH_MS
            self._watch_files()
        wakes = [board.update(self, now_ms), self.panels.trial.update(self, now_ms)]
        if self.panels.heat.work():
            self.refresh()
            return now_ms
        return min(filter(None, [*wakes, now_ms + _WATCH_MS]))

    def _watch_files(self) -> None:
        bench = self.bench
        if not bench.session.changed_on_disk():
            return
        self.refresh()
        try:
            lost = bench.session.reload()
        except BadInput as error:
            self._broken = error
            return
        self._broken = None
        bench.lay_board()
        bench.preview()
        if lost:
            words = _(
                "The file was read again. Steps of yours that no longer fit: {count}.", count=lost
            )
            self.window.toast(words, "bad")
        else:
            self.window.toast(_("The file has changed, and was read again."))

    # The view

    def hotkeys(self) -> Mapping[str, Callback]:
        picker, playback = self.bench.picker, self.bench.board.playback
        return {
            **action_hotkeys(picker),
            **self.tools.hotkeys(),
            **{key: partial(self.panels.turn_to, tab) for tab, key in TAB_KEYS.items()},
            "space": playback.skip if playback.busy else picker.next_kind,
            ".": picker.next_target,
            ",": partial(picker.next_target, -1),
        }

    def view(self) -> Widget:
        self._follow_picker()
        self.panels.settle()
        self.bench.board.mode = self.tools.tool
        compact = self.viewport.compact
        gap = theme.S if compact else 6
        middle = Column(self.tools.palette(compact), self._board(), gap=theme.S, grow=1)
        return Column(
            top_bar(self.bench, self.viewport, self._ways(), gap),
            Row(
                not compact and self.tools.rail(),
                middle,
                self.panels.widget(self.viewport),
                grow=1,
                gap=gap,
                align="stretch",
            ),
            bottom_bar(self.bench, self, compact and self.tools.chooser(), gap),
            gap=gap,
            padding=gap,
        )

    def _follow_picker(self) -> None:
        """An action that is picked in the bar is shown, unless the panel in view is about it."""
        bench, armed = self.bench, self.bench.picker.action
        picked = bench.follow_picker()
        about_it = bench.tab in ("compare", "heat", "rules") and armed in bench.aimed_actions
        if picked and not about_it:
            bench.tab = "odds"
            self.tools.choose("play")

    def _ways(self) -> Ways:
        return Ways(
            leave=partial(self._guarded, self.close),
            open=lambda: self.window.push(OpenScreen(self._open)),
            export=self._export,
            inspect=self._inspect,
        )

    def _inspect(self, fighter: str) -> None:
        self.bench.inspect(fighter)

    def _board(self) -> Widget:
        board, broken = self.bench.board, None
        if self._broken:
            words = _("The last good file is kept. {error}", error=explain(self._broken))
            broken = Anchored(Inset(warning(words, "alert"), max_width=600), y="start")
        return Stack(
            board.widget(self._marks()), caption(board, self.panels.heat.reading()), broken, grow=1
        )

    def _marks(self) -> Iterator[Mark]:
        yield Coordinates()
        yield from goal_marks(self.bench.board.state)
        yield from self.panels.heat.marks()

    def _export(self) -> None:
        bench = self.bench
        marks = [*self._marks(), *self.tools.tool.marks()]
        picture = partial(write_png, bench.state, bench.session.info, marks)
        about = _("The whole board, with the forecast, the heat map or the ruler that is on it.")
        title = _("Export the board as a PNG")
        self.window.push(
            Export(title, about, translate_name(bench.session.info.title), ".png", picture)
        )

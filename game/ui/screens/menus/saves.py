"""The list of unfinished, named and finished battles."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.files.io.writing import delete_file
from game.files.user.saves.folder import (
    SAVE_CATEGORIES,
    SaveCategory,
    SaveEntry,
    files_in,
    folder_of,
    load_save_entry,
)
from game.files.user.saves.format import Save
from game.model.message import BadInput
from game.play.match.descriptions import describe_saved_outcome, describe_seats
from game.play.match.match import Match
from game.play.match.saving import load_match, saved_seats
from game.text.say import _, date_and_time, explain, sanitised, say, translate_name
from game.ui.app import App
from game.ui.kit import (
    Button,
    Column,
    ConfirmDialog,
    Icon,
    MessageDialog,
    Panel,
    Row,
    Scroll,
    Tabs,
    Text,
    Widget,
    theme,
)
from game.ui.screens.common.page import MenuPage
from game.ui.screens.common.rematch import afterwards_tips

_PAGE_SIZE = 20
_MAX_WIDTH = 1100


class SavesScreen(MenuPage):
    """Only the saves that are listed so far are read, since there may be many."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._scan()
        self._select_category(
            next((each for each in SAVE_CATEGORIES if self._files[each]), SAVE_CATEGORIES[0])
        )
        self.first_focus = f"category.{self._category}"

    def resume(self) -> None:
        self._scan()

    def view(self) -> Widget:
        names = {"unfinished": _("Unfinished"), "named": _("Named"), "finished": _("Finished")}
        tabs = {each: f"{names[each]} ({len(self._files[each])})" for each in SAVE_CATEGORIES}
        files = self._files[self._category]
        more = len(files) > self._shown and Button("more", _("Show more"), self._show_more)
        rows = [self._row(index, path) for index, path in enumerate(files[: self._shown])]
        where = _("Kept in {folder}", folder=folder_of(self._category))
        body = Column(
            Tabs("category", tabs, self._category, self._select_category),
            Scroll(f"list.{self._category}", *rows or [self._empty_note()], more, grow=1),
            not self.viewport.compact and Text(where, style=theme.CAPTION, lines=1),
            grow=1,
            max_width=_MAX_WIDTH,
        )
        return self.page(
            _("Saves and replays"), Row(body, justify="center", align="stretch", grow=1)
        )

    def _scan(self) -> None:
        self._files = {each: files_in(each) for each in SAVE_CATEGORIES}
        self._entries: dict[Path, SaveEntry] = {}

    def _select_category(self, category: SaveCategory) -> None:
        self._category, self._shown = category, _PAGE_SIZE

    def _show_more(self) -> None:
        self.focus(f"delete.{self._shown}")
        self._shown += _PAGE_SIZE

    def _empty_note(self) -> Widget:
        why = {
            "unfinished": _("A battle that you leave before its end waits for you here."),
            "named": _("To keep a moment of a battle, press Esc in it and save it under a name."),
            "finished": _("Every battle that is played to its end is kept here, to be replayed."),
        }
        return Panel(Text(why[self._category], color=theme.MUTED, align="center"), padding=theme.XL)

    def _row(self, index: int, path: Path) -> Widget:
        if path not in self._entries:
            self._entries[path] = load_save_entry(path)
        save, error = self._entries[path].save, self._entries[path].error
        name = (
            (sanitised(save.name) or translate_name(save.title)) if save else sanitised(path.name)
        )
        delete = Button(
            f"delete.{index}",
            on_press=partial(self._ask_to_delete, path, name),
            icon="trash_can_outline",
            variant="quiet",
            tooltip=_("Delete"),
        )
        about = Column(
            Text(name, style=theme.HEADING, lines=1),
            *(_details(save) if save else ()),
            Text(say(error.cause), style=theme.SMALL, color=theme.BAD) if error else None,
            gap=theme.XS,
            grow=1,
        )
        buttons = Row(
            *(self._load_buttons(index, path, save) if save else ()), delete, justify="end"
        )
        if self.viewport.compact:
            return Panel(Row(about, buttons), padding=(12, theme.M))
        icon_name = (
            "file_alert_outline" if not save else "flag" if save.state.result else "sword_cross"
        )
        icon = Icon(icon_name, 28, theme.GOLD if save else theme.MUTED)
        return Panel(Row(icon, about, buttons, gap=theme.L), padding=(theme.L, 10))

    def _load_buttons(self, index: int, path: Path, save: Save) -> list[Widget]:
        def button(id: str, label: str, icon: str, show: Callable[[Match], None]) -> Widget:
            load = self.app.resume_match if id == "continue" else load_match
            action = partial(self._open, partial(load, path), show)
            tip = afterwards_tips().get(id)
            if self.viewport.compact and save.state.result:
                return Button(f"{id}.{index}", label, action, tooltip=tip)
            return Button(f"{id}.{index}", label, action, icon=icon, min_width=110, tooltip=tip)

        app = self.app
        replay = button("replay", _("Replay"), "history", app.routes.show_replay)
        if save.state.result:
            return [
                replay,
                button("summary", _("Summary"), "chart_line", app.routes.show_summary),
                button("review", _("Review"), "magnify", app.routes.show_review),
            ]
        return [button("continue", _("Continue"), "play", app.routes.start_battle), replay]

    def _open(self, load: Callable[[], Match], show: Callable[[Match], None]) -> None:
        try:
            match = load()
        except BadInput as error:
            self.window.push(MessageDialog(_("This save cannot be opened"), explain(error)))
        else:
            show(match)

    def _ask_to_delete(self, path: Path, name: str) -> None:
        text = _("“{name}” will be gone for good.", name=name)
        delete = partial(self._delete, path)
        self.window.push(
            ConfirmDialog(_("Delete this save?"), text, _("Delete"), delete, danger=True)
        )

    def _delete(self, path: Path) -> None:
        try:
            delete_file(path)
        except BadInput as error:
            self.window.toast(explain(error), "bad")
        self._scan()


def _details(save: Save) -> list[Widget]:
    when = date_and_time(save.saved.astimezone())
    facts = [translate_name(save.title)] if save.name else []
    return [
        Text(" · ".join([*facts, describe_saved_outcome(save)]), style=theme.SMALL, lines=2),
        Text(f"{when} · {describe_seats(saved_seats(save))}", style=theme.CAPTION, lines=1),
    ]

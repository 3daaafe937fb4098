"""Squads saved by name: save this one, load another, or delete one."""

from collections.abc import Callable
from functools import partial

from game.files.user.squads import Squad
from game.play.skirmish.draft import Draft
from game.text.say import _, sanitised, say
from game.ui.app import App
from game.ui.kit import (
    Button,
    Column,
    ConfirmDialog,
    Flow,
    Row,
    Screen,
    Text,
    TextField,
    Widget,
    dialog,
    theme,
)
from game.ui.screens.common import profile_widgets

_MAX_NAME_LENGTH = 40


class SavedSquadsDialog(Screen):
    overlay = True
    first_focus = "squad.name"

    def __init__(
        self, app: App, draft: Draft, squad: Squad, colour: int, on_load: Callable[[Squad], object]
    ) -> None:
        self._app, self._draft, self._squad = app, draft, squad
        self._colour, self._on_load = colour, on_load
        self._name = ""

    def view(self) -> Widget:
        name = TextField(
            "squad.name",
            self._name,
            self._set_name,
            placeholder=_("A name for this squad"),
            on_submit=lambda _name: self._ask_to_save(),
            max_length=_MAX_NAME_LENGTH,
            grow=1,
        )
        save = Button("squad.keep", _("Keep it"), self._ask_to_save, disabled=self._refusal())
        rows = [self._row(*each) for each in self._saved.items()]
        return dialog(
            _("Kept squads"),
            Row(name, save),
            *(rows or [Text(_("No squad has been kept yet."), color=theme.MUTED)]),
            buttons=[Button("squad.close", _("Close"), self.close, hotkey="escape")],
            width=520,
        )

    @property
    def _saved(self) -> dict[str, Squad]:
        return self._app.squads.value.saved

    def _row(self, name: str, squad: Squad) -> Widget:
        known, roster = self._draft.in_roster(squad), self._draft.content.roster
        armoury = self._draft.content.armoury
        figures = (
            profile_widgets.figure(roster[each], armoury, self._colour, 36) for each in known
        )
        gone = [each for each in squad if each not in known]
        lost = _("No longer in the roster: {ids}", ids=gone)
        cost = _("{cost:point|points}", cost=self._draft.cost(known))
        content = Column(
            Row(Text(sanitised(name), style=theme.STRONG, lines=1, grow=1), Text(cost)),
            Flow(*figures, gap=0),
            Text(lost, style=theme.SMALL, color=theme.WARNING) if gone else None,
            gap=theme.XS,
        )
        load = Button(f"take.{name}", content, partial(self._load, known), grow=1)
        delete = Button(
            f"delete.{name}",
            on_press=partial(self._ask_to_delete, name),
            icon="delete_outline",
            variant="quiet",
            tooltip=_("Delete"),
        )
        return Row(load, delete)

    def _set_name(self, name: str) -> None:
        self._name = name

    def _refusal(self) -> str | None:
        if not self._squad:
            return say("custom.empty")
        return None if self._name.strip() else _("Type a name first.")

    def _ask_to_save(self) -> None:
        if self._refusal():
            return
        name = self._name.strip()
        save = partial(self._store, self._saved | {name: self._squad})
        if self._saved.get(name, self._squad) == self._squad:
            save()
        else:
            text = _("Another squad is kept under this name.")
            self.window.push(ConfirmDialog(sanitised(name), text, _("Replace"), save, danger=True))

    def _ask_to_delete(self, name: str) -> None:
        delete = partial(self._store, {k: each for k, each in self._saved.items() if k != name})
        text = _("Delete this kept squad?")
        self.window.push(ConfirmDialog(sanitised(name), text, _("Delete"), delete, danger=True))

    def _store(self, saved: dict[str, Squad]) -> None:
        self._app.change_store(self._app.squads, saved=saved)

    def _load(self, squad: Squad) -> None:
        self.close()
        self._on_load(squad)

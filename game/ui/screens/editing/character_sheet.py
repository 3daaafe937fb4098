"""The character sheet: one page on which a character is written, and kept in the roster."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from game.battle.setup import Setup
from game.battle.state.snapshot import BattleState
from game.files.content.writer import fighter_file
from game.files.io.reading import is_file
from game.files.io.writing import delete_file
from game.files.user.own_characters import character_id
from game.model.message import BadInput
from game.text.say import _, explain, number
from game.ui.app import App
from game.ui.kit import (
    Button,
    Callback,
    CardGrid,
    Child,
    Column,
    ConfirmDialog,
    Flow,
    MessageDialog,
    Panel,
    Row,
    Scroll,
    Span,
    Text,
    TextField,
    TooltipContent,
    Widget,
    theme,
)
from game.ui.panels.explain import sum_tooltip, warning
from game.ui.panels.sheet import sheet_sums
from game.ui.screens.common import profile_widgets
from game.ui.screens.common.file_browser import FileBrowser
from game.ui.screens.common.form_rows import heading, note
from game.ui.screens.common.page import MenuPage
from game.ui.screens.editing.character_draft import CharacterDraft
from game.ui.screens.editing.fighter_gear import gear_rows
from game.ui.screens.editing.fighter_techniques import technique_rows
from game.ui.screens.editing.fighter_traits import look_rows, set_token, trait_form
from game.ui.screens.editing.save_fighter import cost_row

_LONGEST_NAME = 40
_COLUMN, _MARGINS, _HEAD_AND_FOOT = 286, 96, 150
_NAME = "character.name"


def new_character_button(id: str, open_blank: Callback, labelled: bool = True) -> Widget:
    label, tip = _("New character"), _("A blank sheet, for a character of your own")
    return Button(
        id,
        label if labelled else "",
        open_blank,
        icon="account-plus-outline",
        hotkey="ctrl+n",
        badge=False,
        tooltip=tip if labelled else label,
    )


def open_sheet(
    app: App,
    place: BattleState | Setup,
    on_kept: Callable[[str], object],
    like: str | None = None,
    finish: str = "",
) -> None:
    """`on_kept` gets its id in the roster, also once it is deleted. `finish` labels the button."""
    try:
        app.window.push(CharacterSheet(CharacterDraft(app, place, like), on_kept, finish))
    except BadInput as error:
        app.window.push(MessageDialog(_("This file cannot be opened"), explain(error)))


class CharacterSheet(MenuPage):
    first_focus = _NAME

    def __init__(
        self, draft: CharacterDraft, on_kept: Callable[[str], object], finish: str
    ) -> None:
        super().__init__(draft.app)
        self.draft, self._on_kept, self._finish = draft, on_kept, finish
        self._nameless = False

    # Opening and closing

    def enter(self) -> None:
        self._on_drop_before, self.window.on_drop = self.window.on_drop, self._on_drop

    def leave(self) -> None:
        self.window.on_drop = self._on_drop_before

    def back(self) -> None:
        self._confirm_if_unsaved(self.close)

    def may_quit(self) -> bool:
        self.finish_typing()
        if self.draft.unsaved and not isinstance(self.window.top, ConfirmDialog):
            self._confirm_if_unsaved(self._quit)
        return not self.draft.unsaved

    def _quit(self) -> None:
        self.close()
        self.window.request_quit()

    def _confirm_if_unsaved(self, leave: Callback) -> None:
        self.finish_typing()
        if not self.draft.unsaved:
            leave()
            return
        title, text = _("Leave this sheet?"), _("What you have typed on it has not been kept.")
        self.window.push(
            ConfirmDialog(title, text, _("Discard it"), leave, no=_("Stay"), danger=True)
        )

    def _on_drop(self, path: Path) -> None:
        if isinstance(self.window.top, FileBrowser):
            self.window.pop()
        try:
            set_token(self.draft, self.draft.character, path)
        except BadInput as error:
            self.window.push(MessageDialog(_("This file cannot be a token"), explain(error)))

    def _keep(self) -> None:
        draft = self.draft
        if not self.finish_typing():
            return
        if not draft.name.strip():
            self._nameless = True
            self.focus(_NAME)
            return
        key = draft.key or character_id(draft.name)
        if key != draft.key and is_file(fighter_file(key)):
            text = _("You already have a character called {name}.", name=draft.name.strip())
            write = partial(self._write, key)
            self.window.push(
                ConfirmDialog(_("Replace it?"), text, _("Replace"), write, danger=True)
            )
        else:
            self._write(key)

    def _write(self, key: str) -> None:
        try:
            self.draft.keep(key)
        except BadInput as error:
            self.window.push(MessageDialog(_("The character cannot be kept"), explain(error)))
            return
        self.close()
        self.window.toast(_("{name} is in your roster.", name=self.draft.name.strip()), "good")
        self._on_kept(key)

    def _ask_to_delete(self, key: str) -> None:
        def delete() -> None:
            try:
                delete_file(fighter_file(key))
            except BadInput as error:
                self.app.warn(error)
            else:
                self.close()
                self._on_kept(key)

        text = _("Saved scenes and battles keep their own copies.")
        title = _("Delete this character?")
        self.window.push(ConfirmDialog(title, text, _("Delete"), delete, danger=True))

    # The view

    def hotkeys(self) -> Mapping[str, Callback]:
        return {"ctrl+z": self.draft.undo, "ctrl+y": self.draft.redo}

    def view(self) -> Widget:
        width, height = self.viewport
        quarter = (width - _MARGINS) / 4
        least = height - _HEAD_AND_FOOT if quarter >= _COLUMN else None
        columns = (Panel(*part, gap=theme.S, min_height=least) for part in self._columns())
        keep = Button(
            "character.keep",
            self._finish or _("Keep it"),
            self._keep,
            icon="check",
            variant="primary",
            hotkey="ctrl+s",
        )
        return self.page(
            _("Character sheet"),
            Scroll("character.page", CardGrid(*columns, cell_width=max(quarter, _COLUMN)), grow=1),
            self._numbers(),
            tools=[*self._delete_button(), keep],
        )

    def _delete_button(self) -> Iterator[Widget]:
        if key := self.draft.key:
            ask = partial(self._ask_to_delete, key)
            yield Button(
                "character.delete",
                "",
                ask,
                icon="delete-outline",
                variant="danger",
                tooltip=_("Delete"),
            )

    def _columns(self) -> Iterator[list[Child]]:
        """In the order of a paper sheet, which is that of the Tab key."""
        draft, fighter = self.draft, self.draft.character
        form = trait_form(draft, fighter, eager=True)
        figure = profile_widgets.figure(draft.profile, draft.state.armoury, 0, 104)
        yield [
            heading(_("Figure")),
            Row(figure, Column(*look_rows(draft, fighter), gap=theme.S, grow=1)),
            note(_("Or drop a picture on this page.")),
            heading(_("Name")),
            TextField(_NAME, draft.name, partial(setattr, draft, "name"), max_length=_LONGEST_NAME),
            self._nameless and not draft.name.strip() and warning(_("Give it a name")),
            *form.attributes(),
        ]
        yield list(form.abilities())
        yield [
            *gear_rows(draft, fighter, wear=False),
            *form.body(),
            *form.health(),
            cost_row(draft.cost, partial(setattr, draft, "cost")),
        ]
        yield [
            *form.specialties(),
            *form.counters(),
            heading(_("Techniques")),
            *technique_rows(draft, fighter, draft.library, inventing=False),
            *form.modifiers(),
        ]

    def _numbers(self) -> Widget:
        """They stay in sight while the page scrolls."""
        sheet, compact = self.draft.numbers, self.viewport.compact
        tiles = []
        for index, (title, total) in enumerate(sheet_sums(sheet).items()):
            value = "–" if total is None else number(total.total)
            face: Widget = (
                Text(f"{title} ", Span(value, theme.TEXT, bold=True), style=theme.CAPTION)
                if compact
                else Column(
                    Text(value, style=theme.HEADING, align="center"),
                    Text(title, style=theme.CAPTION, align="center"),
                    gap=0,
                )
            )
            why: TooltipContent = _("There is no Parry with this weapon")
            if total is not None:
                why = partial(sum_tooltip, title, total, self.app.routes.show_rule)
            tiles.append(
                Button(
                    f"character.number.{index}",
                    face,
                    variant="quiet",
                    padding=(6, 1),
                    tooltip=why,
                    grow=0 if compact else 1,
                )
            )
        line = Flow(*tiles, gap=0) if compact else Row(*tiles, gap=0)
        return Panel(line, padding=theme.S, id="character.numbers")

"""The Fighter tab: edit one fighter's current state, traits and gear."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from game.battle import edits
from game.battle.state.snapshot import FighterState
from game.files.content.reader import all_content
from game.files.content.repertoires import known_repertoire
from game.model.techniques import NO_TECHNIQUES
from game.text.say import _, in_context
from game.ui.kit import Button, Child, Column, Dropdown, Flow, Row, Scroll, Tabs, Widget, theme
from game.ui.panels.fighter_widgets import portrait
from game.ui.panels.sheet import SheetScreen
from game.ui.screens.common.form_rows import note
from game.ui.screens.editing.character_sheet import new_character_button, open_sheet
from game.ui.screens.editing.editor import Editor
from game.ui.screens.editing.fields import fighter_options
from game.ui.screens.editing.fighter_gear import gear_rows
from game.ui.screens.editing.fighter_state import state_rows
from game.ui.screens.editing.fighter_techniques import technique_rows
from game.ui.screens.editing.fighter_traits import trait_rows
from game.ui.screens.editing.recruiting import free_square_near, recruit
from game.ui.screens.editing.save_fighter import SaveFighterDialog

FighterPage = Literal["state", "traits", "gear", "techniques"]
_ROWS = {"state": state_rows, "traits": trait_rows, "gear": gear_rows}


class FighterPanel:
    """`start_placing(fighter, copying)` has the user click a square for it, or for its copy."""

    def __init__(self, editor: Editor, start_placing: Callable[[str, bool], object]) -> None:
        self.editor, self.start_placing = editor, start_placing
        self.page: FighterPage = "state"
        self._library = NO_TECHNIQUES

    def _turn_to(self, page: FighterPage) -> None:
        self.page = page
        self.on_open()

    def on_open(self) -> None:
        """The user may have kept or removed a technique meanwhile."""
        self._library = known_repertoire() if self.page == "techniques" else NO_TECHNIQUES

    def widget(self, compact: bool) -> Widget:
        editor, fighter = self.editor, self.editor.fighter
        if fighter is None:
            nobody = note(_("Nobody is on the board yet. Use the Add tool."))
            return Column(nobody, Flow(new_character_button("fighter.new", self._open_sheet)))
        everyone = fighter_options(editor.state, (each.id for each in editor.state.fighters))
        who = Dropdown(
            "fighter", everyone, fighter.id, partial(setattr, editor, "selected"), grow=1
        )
        head: list[Child] = [
            Row(
                portrait(editor.state, fighter, 40),
                who,
                new_character_button("fighter.new", self._open_sheet, labelled=not compact),
            ),
            Flow(*self._buttons(fighter), gap=theme.S),
        ]
        if fighter.position is None:
            return Scroll("fighter.page", *head, note(_("This fighter is out.")), grow=1)
        pages: dict[FighterPage, str] = {
            "state": _("Now"),
            "traits": _("Traits"),
            "gear": _("Gear"),
            "techniques": _("Techniques"),
        }
        head.append(Tabs("page", pages, self.page, self._turn_to))
        if self.page == "techniques":
            rows = technique_rows(editor, fighter, self._library)
        else:
            rows = _ROWS[self.page](editor, fighter)
        if compact:
            return Scroll(f"fighter.{self.page}", *head, *rows, gap=theme.S, grow=1)
        return Column(
            *head, Scroll(f"fighter.{self.page}", *rows, gap=theme.S, grow=1), grow=1, gap=6
        )

    def _open_sheet(self) -> None:
        open_sheet(self.editor.app, self.editor.state, self._place, finish=_("Keep and place"))

    def _place(self, key: str) -> None:
        """It starts beside the fighter that was being edited, and on that one's side."""
        editor, other = self.editor, self.editor.fighter
        grid, side = editor.state.grid, other.identity.side if other else "red"
        near = (
            other.position.square
            if other and other.position
            else (grid.width // 2, grid.height // 2)
        )
        if new := recruit(editor, all_content(), key, side, free_square_near(editor.state, near)):
            self.page = "state"
            self.start_placing(new, False)

    def _buttons(self, fighter: FighterState) -> Iterator[Widget]:
        editor, name, window = self.editor, fighter.id, self.editor.app.window
        if fighter.position is None:
            back = partial(self.start_placing, name, False)
            yield Button("fighter.back", _("Put back"), back, icon="account-arrow-left")
        else:
            turn = partial(editor.edit, edits.GiveTurn(fighter=name))
            yield Button("fighter.turn", _("Give the turn"), turn, icon="play-circle-outline")
            for id, icon, tip, press in (
                (
                    "copy",
                    "content-copy",
                    in_context("fighter", "Copy"),
                    partial(self.start_placing, name, True),
                ),
                (
                    "sheet",
                    "card-account-details-outline",
                    _("All its numbers"),
                    lambda: window.push(
                        SheetScreen(editor.state, name, editor.app.routes.show_rule)
                    ),
                ),
                (
                    "save",
                    "content-save-plus-outline",
                    _("Keep it for skirmishes"),
                    lambda: window.push(SaveFighterDialog(editor, fighter)),
                ),
            ):
                yield Button(f"fighter.{id}", "", press, icon=icon, tooltip=tip)
        yield Button(
            "fighter.remove",
            "",
            partial(editor.edit, edits.Remove(fighter=name)),
            icon="delete-outline",
            hotkey="delete",
            variant="danger",
            tooltip=_("Take it off the board"),
        )

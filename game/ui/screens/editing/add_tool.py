"""The Add tool: put a new fighter from the roster on the board."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.files.content.reader import all_content
from game.files.user.own_characters import can_be_changed, is_shipped
from game.model.grid import Square
from game.text.say import _, in_context, translate_name
from game.ui.board import BOARD, Ghost, Mark, side_number
from game.ui.board.drawing.appearance import look_of_profile
from game.ui.kit import Button, Child, Column, ConfirmDialog, Dropdown, Row, Widget
from game.ui.screens.common import profile_widgets
from game.ui.screens.common.form_rows import note
from game.ui.screens.editing.character_sheet import new_character_button, open_sheet
from game.ui.screens.editing.editor import Editor
from game.ui.screens.editing.fields import side_options
from game.ui.screens.editing.recruiting import bring_up_to_date, on_the_board, recruit
from game.ui.screens.editing.tool import Tool


class AddTool(Tool):
    icon = "account-plus"

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.like, self.side = "", "red"
        self.on_select()

    def name(self) -> str:
        return in_context("tool", "Add")

    def hint(self) -> str:
        return _("Click an empty square.")

    def on_select(self) -> None:
        """The user may have saved a fighter meanwhile, or deleted one."""
        self.content = all_content()
        self._choose(
            self.like if self.like in self.content.roster else next(iter(self.content.roster))
        )

    def palette(self) -> Iterable[Child]:
        roster, compact = self.content.roster, self.editor.app.window.viewport.compact
        kinds = {key: translate_name(roster[key].name) for key in sorted(roster, key=is_shipped)}
        tips = {key: translate_name(profile.about) for key, profile in roster.items()}
        sides = side_options(self.editor.state)
        yield Dropdown(
            "add.like", kinds, self.like, self._choose, tips=tips, width=144 if compact else 170
        )
        yield Dropdown("add.side", sides, self.side, partial(setattr, self, "side"), width=110)
        yield Button(
            "add.sheet",
            "",
            partial(self._open_sheet, self.like),
            icon="pencil-outline" if self._is_kept else "content-copy",
            tooltip=_("Open its sheet, to change it")
            if self._is_kept
            else _("Make a character of your own from this one"),
        )
        yield new_character_button("add.new", self._open_sheet, labelled=not compact)

    def card(self) -> Widget:
        """Who is about to be added."""
        profile, armoury = self.content.roster[self.like], self.content.armoury
        figure = profile_widgets.figure(
            profile, armoury, side_number(self.editor.state, self.side), 96
        )
        words = profile_widgets.gear_line(profile, armoury), note(translate_name(profile.about))
        return Row(figure, Column(*words, grow=1))

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        pointed, profile = self.editor.board.pointed, self.content.roster[self.like]
        if pointed and not self.held and not self.occupant(pointed):
            side = side_number(self.editor.state, self.side)
            yield Ghost(pointed, look_of_profile(profile, self.content.armoury, side))

    def click(self, square: Square) -> None:
        editor = self.editor
        if fighter := self.occupant(square):
            editor.inspect(fighter)
            return
        added = recruit(editor, self.content, self.like, self.side, square)
        # After one of the game's fighters comes its opponent; after a character, its party.
        if added and editor.state.sides == ("red",) and is_shipped(self.like):
            self.side = "blue"

    def _choose(self, key: str) -> None:
        self.like, self._is_kept = key, can_be_changed(key)

    def _open_sheet(self, key: str | None = None) -> None:
        open_sheet(self.editor.app, self.editor.state, self._take_up, key)

    def _take_up(self, key: str) -> None:
        editor, before, self.like = self.editor, self.content.roster.get(key), key
        self.on_select()
        editor.app.window.top.focus(BOARD)
        if (
            before
            and before != self.content.roster.get(key, before)
            and on_the_board(editor.state, before.name)
        ):
            text = _("{name} is on the board, as the sheet was before.", name=before.name)
            update = partial(bring_up_to_date, editor, self.content, key, before.name)
            editor.app.window.push(
                ConfirmDialog(
                    _("Change it there too?"), text, _("Change it"), update, no=_("Leave it")
                )
            )

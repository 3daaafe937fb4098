"""The Add tool: put a new fighter from the roster on the board."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.battle import edits
from game.files.content.reader import all_content
from game.files.content.repertoires import known_repertoire
from game.files.content.settling import carried
from game.files.content.writer import unshipped_gear
from game.model.grid import Square
from game.model.techniques import NO_TECHNIQUES
from game.text.say import _, in_context, translate_name
from game.ui.board import Ghost, Mark, side_number
from game.ui.board.appearance import look_of_profile
from game.ui.kit import Child, Dropdown
from game.ui.screens.editing.editor import Editor
from game.ui.screens.editing.fields import side_options
from game.ui.screens.editing.tool import Tool, unused_id_and_name

_BASE_INITIATIVE = 3


class AddTool(Tool):
    icon = "account-plus"

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.content = all_content()
        self.like, self.side = next(iter(self.content.roster)), "red"

    def name(self) -> str:
        return in_context("tool", "Add")

    def hint(self) -> str:
        return _("Click an empty square.")

    def on_select(self) -> None:
        """The user may have saved a fighter meanwhile, or deleted one."""
        self.content = all_content()
        if self.like not in self.content.roster:
            self.like = next(iter(self.content.roster))

    def palette(self) -> Iterable[Child]:
        roster = self.content.roster
        kinds = {key: translate_name(profile.name) for key, profile in roster.items()}
        tips = {key: translate_name(profile.about) for key, profile in roster.items()}
        sides = side_options(self.editor.state)
        yield Dropdown(
            "add.like", kinds, self.like, partial(setattr, self, "like"), tips=tips, width=170
        )
        yield Dropdown("add.side", sides, self.side, partial(setattr, self, "side"), width=110)

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        pointed, profile = self.editor.board.pointed, self.content.roster[self.like]
        if pointed and not self.held and not self.occupant(pointed):
            side = side_number(self.editor.state, self.side)
            yield Ghost(pointed, look_of_profile(profile, self.content.armoury, side))

    def click(self, square: Square) -> None:
        editor, profile = self.editor, self.content.roster[self.like]
        if fighter := self.occupant(square):
            editor.inspect(fighter)
            return
        for gear in unshipped_gear(self.content.armoury, profile):
            if gear.id not in editor.state.armoury:
                editor.edit(edits.Define.of(gear))
        known = editor.state.repertoire
        needed = carried(known_repertoire() | known, [profile.traits]).differences(known)
        if needed != NO_TECHNIQUES:
            editor.edit(edits.Invent.of(needed))
        new, name = unused_id_and_name(editor, profile.name)
        # About what Join Battle would give it.
        initiative = _BASE_INITIATIVE + (profile.traits.wits + profile.traits.awareness) // 2
        added = edits.Add(
            id=new, name=name, side=self.side, at=square, initiative=initiative, profile=profile
        )
        if editor.edit(added):
            editor.selected = new
            if self.side == "red" and len(editor.state.sides) == 1:
                self.side = "blue"

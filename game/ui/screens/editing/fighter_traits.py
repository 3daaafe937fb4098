"""Editing a fighter's traits and its look, with each change a step of the battle."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.battle.state.snapshot import FighterState
from game.files.content.reader import shipped_content
from game.files.content.tokens import TOKEN_SUFFIXES, read_token
from game.text.say import _, translate_name
from game.ui import art
from game.ui.kit import Button, Child, Dropdown, Row, theme
from game.ui.screens.common.file_browser import FileBrowser
from game.ui.screens.common.form_rows import heading
from game.ui.screens.editing.editor import Editor
from game.ui.screens.editing.fields import remove_button
from game.ui.screens.editing.fighter_state import set_field
from game.ui.screens.editing.trait_edits import set_traits
from game.ui.screens.editing.trait_form import TraitForm


def trait_form(editor: Editor, fighter: FighterState, eager: bool = False) -> TraitForm:
    def focus(id: str) -> None:
        editor.app.window.top.focus(id)

    change = partial(set_traits, editor, fighter)
    return TraitForm(fighter.traits, change, editor.state, fighter.id, focus, eager)


def trait_rows(editor: Editor, fighter: FighterState) -> Iterator[Child]:
    form = trait_form(editor, fighter)
    for part in (
        form.attributes,
        form.abilities,
        form.specialties,
        form.body,
        form.health,
        form.counters,
        form.modifiers,
    ):
        yield from part()
    yield heading(_("Figure"))
    yield from look_rows(editor, fighter)


def look_rows(editor: Editor, fighter: FighterState) -> Iterator[Child]:
    """Its figure, or the picture that takes the figure's place."""
    identity, change = fighter.identity, partial(set_field, editor, fighter)

    def browse() -> None:
        about = _("It is cut square and shrunk, and a copy travels with the fighter.")
        pick = partial(set_token, editor, fighter)
        editor.app.window.push(
            FileBrowser(editor.app, _("Choose a picture"), about, TOKEN_SUFFIXES, pick)
        )

    if not identity.token:
        roster = shipped_content().roster
        drawn = (key for key in art.ids_with_art("figure") if key in roster)
        figures = {key: translate_name(roster[key].name) for key in drawn}
        yield Dropdown("set.figure", figures, identity.figure, partial(change, "figure"))
    yield Row(
        Button(
            "set.token",
            _("Picture…"),
            browse,
            icon="image-outline",
            tooltip=_("A token from a picture file"),
            grow=1,
        ),
        bool(identity.token) and remove_button("set.token.remove", partial(change, "token", "")),
        gap=theme.XS,
    )


def set_token(editor: Editor, fighter: FighterState, path: Path) -> None:
    """Raises `BadInput`."""
    set_field(editor, fighter, "token", read_token(path))

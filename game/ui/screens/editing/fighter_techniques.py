"""Giving a fighter techniques, and taking them away."""

from collections.abc import Iterator
from functools import partial

from game.battle.edits import Teach
from game.battle.state.snapshot import FighterState
from game.model.sections import FighterRules
from game.model.techniques import Repertoire, Technique
from game.play.lab.teaching import bringing_in, teaching
from game.text.say import _, translate_name
from game.text.techniques import technique_rule
from game.ui.kit import Button, Child, Column, Dropdown, Flow, Row, Widget, theme
from game.ui.screens.common.form_rows import note
from game.ui.screens.common.technique_title import technique_title
from game.ui.screens.editing.editor import Editor
from game.ui.screens.editing.fields import remove_button


def technique_rows(
    editor: Editor, fighter: FighterState, library: Repertoire, inventing: bool = True
) -> Iterator[Child]:
    """`library` has the shipped techniques and the user's own. `inventing` offers their editor."""
    state = editor.state
    had = state.techniques_of(fighter)
    yield from (_row(editor, fighter, each, inventing) for each in had)
    if fighter.traits.signature and not state.rules[FighterRules].signatures:
        names = [
            translate_name(each.name)
            for each in state.repertoire.only(fighter.traits.signature).techniques.values()
        ]
        yield note(
            _("Under rules with signatures, such as Heroic, it also has: {names}.", names=names)
        )
    yield _give_dropdown(editor, fighter, library, had)
    rested = partial(editor.edit, Teach(fighter=fighter.id, techniques=fighter.traits.techniques))
    yield Flow(
        inventing
        and Button(
            "technique.invent", _("Invent one"), partial(editor.open_editor, None), icon="auto-fix"
        ),
        bool(fighter.usage.all)
        and Button("technique.ready", _("Make them all ready"), rested, icon="refresh"),
        gap=theme.S,
    )


def _row(editor: Editor, fighter: FighterState, technique: Technique, inventing: bool) -> Widget:
    id, own = f"technique.{technique.id}", fighter.traits.techniques
    without = Teach(
        fighter=fighter.id, techniques=tuple(each for each in own if each != technique.id)
    )
    fixed = None if technique.id in own else _("It is a signature, which the rules give")
    if technique.everyone:
        fixed = _("Everyone has it. Change that in the editor")
    edit = partial(editor.open_editor, technique.id)
    return Column(
        Row(
            technique_title(technique),
            inventing
            and Button(
                f"{id}.edit",
                "",
                edit,
                icon="pencil-outline",
                variant="quiet",
                tooltip=_("Change it"),
            ),
            remove_button(f"{id}.remove", partial(editor.edit, without), fixed),
            gap=0,
        ),
        note(technique_rule(technique, editor.state.repertoire)),
        gap=0,
    )


def _give_dropdown(
    editor: Editor, fighter: FighterState, library: Repertoire, had: tuple[Technique, ...]
) -> Widget:
    here = editor.state.repertoire
    known = library | here
    others = sorted(
        (each for each in known.techniques.values() if each not in had),
        key=lambda each: translate_name(each.name),
    )

    def give(key: str) -> None:
        if key:
            new = () if key in here.techniques else bringing_in(editor.state, library.only([key]))
            editor.edit_all([*new, *teaching(editor.state, fighter.id, [key])])

    return Dropdown(
        "technique.add",
        {"": _("Give a technique…")} | {each.id: translate_name(each.name) for each in others},
        "",
        give,
        tips={each.id: technique_rule(each, known) for each in others},
    )

"""The Invent tab's first page: the templates, the position's techniques and the user's own."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from game.battle.edits import Invent
from game.files.content.reader import shipped_content
from game.files.content.settling import settle
from game.files.content.technique_files import templates
from game.files.user.own_techniques import OwnTechnique, remove_technique
from game.model.message import BadInput
from game.model.techniques import Repertoire, Technique
from game.play.lab.teaching import holders
from game.text.say import _, explain, sanitised, translate_name
from game.text.techniques import technique_rule
from game.ui.board.drawing.appearance import technique_icon
from game.ui.kit import (
    Button,
    Callback,
    CardGrid,
    Child,
    ConfirmDialog,
    Dropdown,
    MessageDialog,
    Row,
    Scroll,
    Text,
    Widget,
    theme,
)
from game.ui.screens.common.form_rows import heading, note
from game.ui.screens.common.technique_title import technique_title
from game.ui.screens.lab.model import LabModel


class Catalogue:
    """`start_from` makes a new technique like one; `try_out` brings some in as they are."""

    def __init__(
        self,
        model: LabModel,
        start_from: Callable[[Technique, Repertoire], object],
        try_out: Callable[[Repertoire], object],
    ) -> None:
        self.model, self.start_from, self.try_out = model, start_from, try_out
        self._shipped = settle(shipped_content().definitions)

    def widget(self, own: Mapping[str, OwnTechnique]) -> Widget:
        return Scroll("catalogue", *self._starts(), *self._here(), *self._own(own), gap=6, grow=1)

    def _starts(self) -> Iterator[Child]:
        def card(template: Technique) -> Widget:
            return Button(
                f"template.{template.id}",
                Text(translate_name(template.name), style=theme.SMALL),
                partial(self.start_from, template, templates()),
                icon=technique_icon(template),
                tooltip=technique_rule(template, templates()),
            )

        def copy(key: str) -> None:
            if key:
                self.start_from(known.techniques[key], known)

        yield heading(_("Invent a technique, starting from"))
        yield CardGrid(*map(card, templates().techniques.values()), cell_width=170, gap=theme.S)
        known = self._shipped | self.model.state.repertoire
        names = {key: translate_name(each.name) for key, each in known.techniques.items()}
        yield Dropdown(
            "template.other",
            {"": _("A copy of another technique…")}
            | dict(sorted(names.items(), key=lambda pair: pair[1])),
            "",
            copy,
            tips={key: technique_rule(each, known) for key, each in known.techniques.items()},
        )

    def _here(self) -> Iterator[Child]:
        """Signatures that the rules do not give are left out."""
        model, known = self.model, self.model.state.repertoire
        listed = [
            each
            for key, each in known.techniques.items()
            if each != self._shipped.techniques.get(key) or holders(model.state, key)
        ]
        yield bool(listed) and heading(_("In this position"))
        for each in listed:
            edit, forget = (
                partial(model.open_editor, each.id),
                partial(model.edit, Invent(forget=(each.id,))),
            )
            yield _row(
                f"here.{each.id}",
                each,
                known,
                edit,
                forget,
                _("Take it out of this position"),
                "close",
            )

    def _own(self, own: Mapping[str, OwnTechnique]) -> Iterator[Child]:
        yield heading(_("Your techniques"))
        for key, each in own.items():
            use, delete = partial(self.try_out, each.repertoire), partial(self._ask_to_delete, each)
            yield _row(
                f"own.{key}",
                each.technique,
                each.repertoire,
                use,
                delete,
                _("Delete its file"),
                "delete-outline",
            )
        yield note(
            _("Those that you keep are listed here. Drop a friend's file on the window to add it.")
        )

    def _ask_to_delete(self, own: OwnTechnique) -> None:
        window = self.model.app.window

        def delete() -> None:
            try:
                remove_technique(own)
            except BadInput as error:
                window.push(MessageDialog(_("It was not deleted"), explain(error)))

        title = _("Delete {technique}?", technique=translate_name(own.technique.name))
        text = _(
            "This deletes {file}. Saves and scenes that use it have their own copy.",
            file=sanitised(str(own.path)),
        )
        window.push(ConfirmDialog(title, text, _("Delete"), delete, danger=True))


def _row(
    id: str,
    technique: Technique,
    known: Repertoire,
    press: Callback,
    remove: Callback,
    tip: str,
    icon: str,
) -> Widget:
    rule = technique_rule(technique, known)
    return Row(
        Button(id, Row(technique_title(technique)), press, tooltip=rule, grow=1),
        Button(f"{id}.remove", "", remove, icon=icon, variant="quiet", tooltip=tip),
        gap=theme.XS,
    )

"""The Invent tab: a technique's form beside the board, with its sentence and its odds."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.edits import GiveTurn
from game.files.content.repertoires import known_repertoire
from game.files.content.technique_files import templates
from game.files.user.own_techniques import OwnTechnique, own_techniques, renamed, technique_id_for
from game.model.techniques import Repertoire, Technique
from game.play.lab.teaching import giving_only_to, holders, trying_out
from game.text import names
from game.text.say import _, translate_name
from game.text.techniques import technique_sentences
from game.ui.kit import (
    Button,
    Child,
    Column,
    Dropdown,
    Panel,
    Row,
    Scroll,
    Text,
    Toggle,
    Widget,
    theme,
)
from game.ui.panels.explain import warning
from game.ui.screens.editing.fields import fighter_options
from game.ui.screens.lab.dialogs.save import KeepTechniqueDialog
from game.ui.screens.lab.invent.catalogue import Catalogue
from game.ui.screens.lab.invent.controls import cause_text, choice_row, name_field
from game.ui.screens.lab.invent.draft import TechniqueDraft
from game.ui.screens.lab.invent.form import form_rows
from game.ui.screens.lab.invent.odds_line import odds_line
from game.ui.screens.lab.invent.strength import StrengthPanel
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.tabs.heat import HeatPanel
from game.ui.screens.lab.widgets import fresh_turn_button

_EVERYONE, _AS_IT_IS = "*", ""
_SUMMARY_HEIGHT = 112


class InventPanel:
    def __init__(self, model: LabModel, heat: HeatPanel) -> None:
        self.model, self.heat, self.strength = model, heat, StrengthPanel(model)
        self._catalogue = Catalogue(model, self._start_from, self.try_out)
        self._draft: TechniqueDraft | None = None
        self._own: dict[str, OwnTechnique] | None = None
        self._with_looks = False

    def read_own(self) -> None:
        """Their files may have changed. They are read when they are next listed."""
        self._own = None

    @property
    def draft(self) -> TechniqueDraft | None:
        model = self.model
        if model.technique is None or model.technique not in model.state.repertoire.techniques:
            return None
        if not (self._draft and self._draft.is_current):
            self._draft = TechniqueDraft(model, model.technique)
        return self._draft

    def back(self) -> bool:
        """From the verdict to the form, and from there to the list. False on the list."""
        draft = self.draft
        if draft and self.strength.test and self.strength.test.technique.id == draft.id:
            self.strength.close()
        else:
            self.model.technique = self._draft = None
            self.take_focus()
        return draft is not None

    def try_out(self, new: Repertoire) -> None:
        """Bring these in as they are, and open the first."""
        self.model.edit_all(trying_out(self.model.state, new))
        self.strength.close()
        self.model.open_editor(next(iter(new.techniques)))
        self.take_focus()

    def take_focus(self) -> None:
        first = f"template.{next(iter(templates().techniques))}"
        self.model.focus("invent.holder" if self.draft else first)

    def _start_from(self, template: Technique, known: Repertoire) -> None:
        taken = known_repertoire() | self.model.state.repertoire
        new_id = technique_id_for(translate_name(template.name), taken.techniques)
        # Its statuses are its own to change, so none may be one that the position has.
        others = {key: replace(each, id="", name="") for key, each in taken.statuses.items()}
        copy = replace(template, about="", everyone=False)
        self.try_out(renamed(copy, new_id, known, Repertoire({}, others)))

    def keep_previewed(self) -> None:
        """The board shows the technique, or a plain attack if that cannot be used."""
        model, draft = self.model, self.draft
        if draft and model.picker.choosing_action:
            same = (each for each in model.picker.planner.actions if each.id == draft.id)
            spec = next(same, PlainAttack.built_in)
            if (model.picker.action, model.picker.target) != (
                spec,
                model.aim,
            ) or model.spec != spec:
                model.update_selection(spec)

    def widget(self, compact: bool) -> Widget:
        draft, test = self.draft, self.strength.test
        if draft is None:
            self._own = own_techniques() if self._own is None else self._own
            return self._catalogue.widget(self._own)
        if test and test.technique.id == draft.id:
            title = _("Is {technique} too strong?", technique=translate_name(test.technique.name))
            heading = Text(title, style=theme.STRONG, lines=1 if compact else 2)
            return Column(heading, self.strength.widget(test), gap=6, grow=1)
        head = self._title_row(draft), self._summary(draft)
        rows = *self._trial_rows(draft), *form_rows(draft, self._with_looks), self._looks_toggle()
        if compact:
            return Scroll("invent", *head, *rows, self._buttons(draft), gap=theme.S, grow=1)
        form = Scroll("invent", *rows, gap=theme.S, grow=1)
        return Column(*head, form, self._buttons(draft), gap=6, grow=1)

    def _title_row(self, draft: TechniqueDraft) -> Widget:
        back = Button(
            "invent.back",
            "",
            self.back,
            icon="chevron-left",
            variant="quiet",
            tooltip=_("All techniques"),
        )
        name = name_field("form.name", draft.typed.name, partial(draft.set, "name"))
        return Row(back, name, gap=theme.XS)

    def _summary(self, draft: TechniqueDraft) -> Widget:
        if found := draft.contradictions:
            text = _(
                "{cause} Until that is mended, the board shows the last version that made sense.",
                cause=cause_text(found[0]),
            )
            body: list[Child] = [warning(text, "alert")]
        else:
            sentence = technique_sentences(draft.technique, draft.repertoire)
            body = [
                Text(sentence, style=theme.SMALL, id="invent.sentence"),
                odds_line(self.model, draft.technique),
            ]
        # The form under it must not move while a button of it is being clicked.
        text_box = Scroll("invent.summary", *body, gap=theme.XS, grow=1)
        return Panel(text_box, fill=theme.WELL, padding=6, height=_SUMMARY_HEIGHT)

    def _trial_rows(self, draft: TechniqueDraft) -> Iterator[Child]:
        model, heat, state = self.model, self.heat, self.model.state
        having, everyone = holders(state, draft.id), draft.typed.everyone
        standing = fighter_options(state, (each.id for each in state.fighters if each.position))
        options = {_EVERYONE: _("Everyone")} | standing
        chosen = _EVERYONE if everyone else having[0] if len(having) == 1 else _AS_IT_IS
        if chosen == _AS_IT_IS:
            options[chosen] = ", ".join(standing[each] for each in having) or _("Nobody")

        def give(whom: str) -> None:
            if whom == _AS_IT_IS:
                return
            edits = [*giving_only_to(state, draft.id, None if whom == _EVERYONE else whom)]
            # Only in its holder's turn are there any odds to show.
            if whom not in (_EVERYONE, state.order.active) and not draft.typed.is_passive:
                edits.append(GiveTurn(fighter=whom))
            model.edit_all(edits)

        yield choice_row("invent.holder", _("Who has it"), options, chosen, give)
        if having and state.order.active not in having and not draft.typed.is_passive:
            label = _("A fresh turn for {fighter}", fighter=names.fighter_name(state, having[0]))
            yield Button(
                "invent.turn",
                label,
                partial(model.edit, GiveTurn(fighter=having[0])),
                icon="refresh",
            )
        else:
            yield fresh_turn_button(model)
        yield Row(
            Toggle("invent.heat", _("Heat map"), heat.shown, self._show_heat),
            heat.shown
            and Dropdown(
                "invent.measure",
                heat.measure_names(),
                heat.measure,
                heat.choose_measure,
                grow=1,
            ),
            gap=theme.S,
        )
        yield heat.key()

    def _show_heat(self, shown: bool) -> None:
        self.heat.shown = shown
        if shown:
            self.heat.on_open()

    def _looks_toggle(self) -> Widget:
        change = partial(setattr, self, "_with_looks")
        return Toggle("invent.looks", _("Change the words and the icon"), self._with_looks, change)

    def _buttons(self, draft: TechniqueDraft) -> Widget:
        found = draft.contradictions
        unsound = cause_text(found[0]) if found else None

        def keep() -> None:
            self.model.app.window.push(KeepTechniqueDialog(self.model, draft.technique))

        return Row(
            Button(
                "invent.strength",
                _("Is it too strong?"),
                partial(self.strength.start, draft.id),
                icon="scale-balance",
                variant="primary",
                disabled=unsound or self.strength.why_not(draft.id),
                tooltip=_(
                    "The computer plays this position with it and without, on the same seeds"
                ),
                grow=1,
            ),
            Button(
                "invent.keep",
                _("Keep"),
                keep,
                icon="content-save-plus-outline",
                disabled=unsound,
                tooltip=_("Keep it in a file"),
            ),
            gap=theme.S,
        )

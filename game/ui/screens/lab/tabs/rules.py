"""The Rules tab: edit a rule, and see the selected action's odds beside the default ones."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import asdict

from game.battle.edits import Invent, SetRules
from game.files.content.repertoires import changes_under
from game.files.content.rulesets import default_ruleset
from game.model.message import BadInput
from game.model.ruleset import SECTIONS, Ruleset, Section
from game.model.techniques import NO_TECHNIQUES
from game.play.lab.rule_changes import figures_against_default, rule_groups, ruleset_edit
from game.text import names
from game.text.say import _, explain, translate_name
from game.ui.kit import (
    Button,
    Cached,
    Child,
    Column,
    Dropdown,
    Flow,
    Form,
    Panel,
    Row,
    Scroll,
    Table,
    TableColumn,
    Text,
    Widget,
    theme,
)
from game.ui.screens.common.form_rows import heading, note
from game.ui.screens.editing.fields import health_track_field
from game.ui.screens.lab.dialogs.save import SaveRulesetDialog
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import known_rulesets


class RulesPanel:
    def __init__(self, model: LabModel) -> None:
        self.model = model
        self._group: str | None = None
        self._rulesets: dict[str, Ruleset] = {}
        self._listed_for_name = ""

    def on_open(self) -> None:
        """Go back to the selected action's rules, and read the user's rulesets again."""
        self._group, self._rulesets = None, {}

    def widget(self, compact: bool) -> Widget:
        groups, action = rule_groups(), self.model.selected_action()
        group = self._group or (
            action.action_id if action and action.action_id in groups else "attack"
        )
        changed = self._changed_labels(groups)
        labels = {key: names.section_name(key) for key in groups} | changed
        chooser = Dropdown("rules.group", labels, group, partial(setattr, self, "_group"))
        rows = [
            row for section in groups[group] for row in self._section(section, section != group)
        ]
        odds = Cached(("rule odds", self.model.picker.planner, repr(action)), self._odds)
        if compact:
            return Scroll(
                "rules",
                chooser,
                *rows,
                odds,
                self._ruleset_row(),
                *self._changes(changed),
                gap=6,
                grow=1,
            )
        form = Scroll("rules", *rows, *self._changes(changed), gap=6, grow=1)
        return Column(self._ruleset_row(), chooser, form, odds, gap=6, grow=1)

    def _changes(self, labels: dict[str, str]) -> Iterator[Widget]:
        """A way to each of the groups that differ from the default."""
        buttons = [
            Button(
                f"rules.changed.{key}",
                Text(label, style=theme.SMALL),
                partial(setattr, self, "_group", key),
                padding=(6, 2),
            )
            for key, label in labels.items()
        ]
        if buttons:
            yield heading(_("Different from the default"))
            yield Flow(*buttons, gap=theme.XS)

    def _changed_labels(self, groups: dict[str, list[str]]) -> dict[str, str]:
        differences = self.model.state.rules.differences(default_ruleset())
        return {
            key: _("{rules} ({count} changed)", rules=names.section_name(key), count=count)
            for key, sections in groups.items()
            if (count := sum(len(differences.get(section, ())) for section in sections))
        }

    def _section(self, key: str, titled: bool) -> Iterator[Child]:
        rules, kind = self.model.state.rules, SECTIONS[key]
        current, defaults = rules[kind], default_ruleset()[kind]

        def change(values: dict[str, Any]) -> None:
            differing = {name: it for name, it in values.items() if it != getattr(current, name)}
            if differing:
                self.model.edit(SetRules(change={key: differing}))

        def change_one(name: str, value: object) -> None:
            change({name: value})

        def changed(section: Section) -> None:
            change(asdict(section))

        yield titled and heading(names.section_name(key))
        tracks = {name: it for name, it in asdict(current).items() if isinstance(it, tuple)}
        labels = {
            name: names.key_label(key, name) for name in asdict(current) if name not in tracks
        }
        yield Form(
            f"rule.{key}",
            current,
            changed,
            labels,
            default=defaults,
            option_label=names.value_label,
        )
        for name, track in tracks.items():
            yield Text(names.key_label(key, name))
            yield health_track_field(f"rule.{key}.{name}", track, partial(change_one, name))
            if track != (default := getattr(defaults, name)):
                label = _("Default: {value}", value=names.value_label(default))
                yield Button(
                    f"rule.{key}.{name}.reset",
                    label,
                    partial(change_one, name, default),
                    icon="restore",
                )

    def _ruleset_row(self) -> Widget:
        model, rules = self.model, self.model.state.rules
        if not self._rulesets or rules.name != self._listed_for_name:
            self._rulesets, self._listed_for_name = known_rulesets(), rules.name
        known = self._rulesets
        current = next((key for key, each in known.items() if each.values == rules.values), "")
        labels = {key: translate_name(each.name) for key, each in known.items()}
        labels |= {} if current else {"": _("{rules}, changed", rules=translate_name(rules.name))}

        def switch(key: str) -> None:
            try:
                new = changes_under(known[key], model.state.repertoire)
            except BadInput as error:
                model.app.window.toast(explain(error), "bad")
                return
            if new != NO_TECHNIQUES:
                model.edit(Invent.of(new))
            if key != current:
                model.edit(ruleset_edit(known[key], rules))

        def save() -> None:
            model.app.window.push(SaveRulesetDialog(model))

        return Row(
            Dropdown(
                "rules.set",
                labels,
                current,
                switch,
                tips={key: translate_name(each.about) or None for key, each in known.items()},
                tooltip=_("Start from a whole ruleset"),
                grow=1,
            ),
            Button(
                "rules.reset",
                "",
                lambda: model.edit(ruleset_edit(default_ruleset(), rules)),
                icon="restore",
                disabled=None if rules.differences(default_ruleset()) else _("Nothing is changed"),
                tooltip=_("Put every rule back to its default"),
            ),
            Button(
                "rules.save", "", save, icon="content-save-outline", tooltip=_("Save the ruleset")
            ),
            gap=theme.S,
        )

    def _odds(self) -> Widget:
        model, action = self.model, self.model.selected_action()
        if action is None:
            return note(
                _("With an attacker and a target, the odds are shown here as you change a rule.")
            )
        rows: list[list[str | Widget]] = [
            [
                label,
                Text(default_value, style=theme.CAPTION, align="end"),
                Text(
                    current,
                    style=theme.Style("bold", 14),
                    color=theme.GOLD if current != default_value else None,
                    align="end",
                ),
            ]
            for label, default_value, current in figures_against_default(model.state, action)
        ]
        columns = [
            TableColumn(grow=1),
            TableColumn(_("Default"), "end"),
            TableColumn(_("Now"), "end"),
        ]
        title = names.command_name(action, model.state)
        if action.target_id:
            target = names.fighter_name(model.state, action.target_id)
            title = _("{action} at {target}", action=title, target=target)
        return Panel(
            Text(title, style=theme.Style("bold", 14)),
            Table(columns, rows, style=theme.SMALL, padding=(0, 1), gap=theme.M),
            fill=theme.WELL,
            padding=theme.M,
            gap=theme.XS,
            id="rules.odds",
        )

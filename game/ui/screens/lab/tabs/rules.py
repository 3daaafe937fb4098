"""Changing a rule, with the odds of the question beside those under the default rules."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import asdict

from game.battle.edits import SetRules
from game.files.content.rulesets import default_ruleset
from game.model.ruleset import SECTIONS, Ruleset, Section
from game.play.lab.rule_changes import rule_groups, switching_to, what_changes
from game.text import names
from game.text.say import _, translate_name
from game.ui.kit import (
    Button,
    Cached,
    Child,
    Column,
    Dropdown,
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
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import heading, known_rulesets, note, track_field
from game.ui.screens.lab.dialogs.save import KeepRuleset


class RulesPanel:
    def __init__(self, bench: LabModel) -> None:
        self.bench = bench
        self._group: str | None = None
        self._rulesets: dict[str, Ruleset] = {}
        self._listed_under = ""

    def opened(self) -> None:
        """It starts at the question's own rules, and reads the user's rulesets again."""
        self._group, self._rulesets = None, {}

    def widget(self, short: bool) -> Widget:
        groups, question = rule_groups(), self.bench.question()
        group = self._group or (
            question.action_id if question and question.action_id in groups else "attack"
        )
        labels = {key: self._label(key, sections) for key, sections in groups.items()}
        chooser = Dropdown("rules.group", labels, group, partial(setattr, self, "_group"))
        rows = [
            row for section in groups[group] for row in self._section(section, section != group)
        ]
        odds = Cached(("rule odds", self.bench.picker.planner, repr(question)), self._odds)
        if short:
            return Scroll("rules", chooser, *rows, odds, self._whole_set(), gap=6, grow=1)
        return Column(
            self._whole_set(), chooser, Scroll("rules", *rows, gap=6, grow=1), odds, gap=6, grow=1
        )

    def _label(self, group: str, sections: list[str]) -> str:
        differences = self.bench.state.rules.differences(default_ruleset())
        changed = sum(len(differences.get(section, ())) for section in sections)
        name = names.section_name(group)
        return _("{rules} ({count} changed)", rules=name, count=changed) if changed else name

    def _section(self, key: str, titled: bool) -> Iterator[Child]:
        rules, kind = self.bench.state.rules, SECTIONS[key]
        now, usual = rules[kind], default_ruleset()[kind]

        def change(values: dict[str, Any]) -> None:
            differing = {name: it for name, it in values.items() if it != getattr(now, name)}
            if differing:
                self.bench.edit(SetRules(change={key: differing}))

        def change_one(name: str, value: object) -> None:
            change({name: value})

        def changed(section: Section) -> None:
            change(asdict(section))

        yield titled and heading(names.section_name(key))
        tracks = {name: it for name, it in asdict(now).items() if isinstance(it, tuple)}
        labels = {name: names.key_label(key, name) for name in asdict(now) if name not in tracks}
        yield Form(
            f"rule.{key}", now, changed, labels, default=usual, option_label=names.value_label
        )
        for name, track in tracks.items():
            yield Text(names.key_label(key, name))
            yield track_field(f"rule.{key}.{name}", track, partial(change_one, name))
            if track != (default := getattr(usual, name)):
                label = _("Default: {value}", value=names.value_label(default))
                yield Button(
                    f"rule.{key}.{name}.reset",
                    label,
                    partial(change_one, name, default),
                    icon="restore",
                )

    def _whole_set(self) -> Widget:
        bench, rules = self.bench, self.bench.state.rules
        if not self._rulesets or rules.name != self._listed_under:
            self._rulesets, self._listed_under = known_rulesets(), rules.name
        known = self._rulesets
        now = next((key for key, each in known.items() if each.values == rules.values), "")
        labels = {key: translate_name(each.name) for key, each in known.items()}
        labels |= {} if now else {"": _("{rules}, changed", rules=translate_name(rules.name))}

        def switch(key: str) -> None:
            if key != now:
                bench.edit(switching_to(known[key], rules))

        def save() -> None:
            bench.app.window.push(KeepRuleset(bench))

        return Row(
            Dropdown(
                "rules.set", labels, now, switch, tooltip=_("Start from a whole ruleset"), grow=1
            ),
            Button(
                "rules.reset",
                "",
                lambda: bench.edit(switching_to(default_ruleset(), rules)),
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
        bench, question = self.bench, self.bench.question()
        if question is None:
            return note(
                _("With an attacker and a target, the odds are shown here as you change a rule.")
            )
        rows: list[list[str | Widget]] = [
            [
                label,
                Text(usual, style=theme.CAPTION, align="end"),
                Text(
                    now,
                    style=theme.Style("bold", 14),
                    color=theme.GOLD if now != usual else None,
                    align="end",
                ),
            ]
            for label, usual, now in what_changes(bench.state, question)
        ]
        columns = [
            TableColumn(grow=1),
            TableColumn(_("Default"), "end"),
            TableColumn(_("Now"), "end"),
        ]
        title = _(
            "{action} at {target}",
            action=names.command_name(question, bench.state),
            target=names.fighter_name(bench.state, bench.target or ""),
        )
        return Panel(
            Text(title, style=theme.Style("bold", 14)),
            Table(columns, rows, style=theme.SMALL, padding=(0, 1), gap=theme.M),
            fill=theme.WELL,
            padding=theme.M,
            gap=theme.XS,
            id="rules.odds",
        )

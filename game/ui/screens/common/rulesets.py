"""The rulesets that a skirmish can be played under, and the controls that pick one."""

from collections.abc import Callable
from functools import partial

from game.files.content.search_paths import RULESETS, SCENARIOS
from game.files.content.stray_files import stray_files
from game.files.io.warnings import collected_warnings, report_warnings
from game.files.scenario.scenario import Scenario
from game.files.user import library
from game.play.match.seating import with_ruleset
from game.text.say import _, translate_name
from game.ui.app import App
from game.ui.kit import Button, Column, Dropdown, Row, Text, Widget, theme
from game.ui.screens.common.library_entries import entry_key

_DEFAULT, _HEROIC = "default", "heroic"


class RulesetChoices:
    """A key that is unknown, perhaps because its file has gone, means the default."""

    def __init__(self) -> None:
        with collected_warnings() as found:
            self.entries = library.rulesets()
        self.warnings = found + stray_files(RULESETS)
        self._usable = {entry_key(each): each.value for each in self.entries if each.value}

    def apply(self, key: str | None, scenario: Scenario) -> Scenario:
        chosen = self._key_or_default(key)
        return scenario if chosen == _DEFAULT else with_ruleset(self._usable[chosen], scenario)

    def report_warnings(self, key: str | None) -> None:
        """Those of the ruleset that a battle is about to be played under."""
        paths = [each.path for each in self.entries if entry_key(each) == key]
        report_warnings([each for each in self.warnings if each.file in paths])

    def chooser(
        self, key: str | None, on_change: Callable[[str], object], wide: bool = False
    ) -> Widget:
        """The standard and the heroic rules side by side, and a list of the others."""
        chosen = self._key_or_default(key)
        names = {key: translate_name(each.name) for key, each in self._usable.items()}
        tips = {key: translate_name(each.about) or None for key, each in self._usable.items()}
        lines = {
            _DEFAULT: _("The same maneuvers for all. Best for a first fight."),
            _HEROIC: _("Each fighter has moves of its own."),
        }
        offers = [
            Button(
                f"rules.{each}",
                Column(
                    Text(names.pop(each), style=theme.STRONG),
                    Text(line, style=theme.CAPTION),
                    gap=0,
                ),
                partial(on_change, each),
                selected=each == chosen,
                tooltip=tips[each],
                padding=(10, 5),
                grow=1,
            )
            for each, line in lines.items()
        ]
        others = Dropdown(
            "ruleset",
            names,
            chosen,
            on_change,
            tips=tips,
            placeholder=_("Other rules"),
            tooltip=tips[chosen] if chosen in names else None,
            width=150 if wide else None,
        )
        others.selected = chosen in names
        pair = Row(*offers, wide and others, gap=theme.S, align="stretch")
        return pair if wide else Column(pair, others, gap=theme.S)

    def _key_or_default(self, key: str | None) -> str:
        return key if key in self._usable else _DEFAULT


def remembered_ruleset(app: App, scenario: Scenario) -> str | None:
    """Its own last choice. A shipped skirmish that has none follows the latest made on another."""
    shipped = scenario.path is not None and SCENARIOS.ships(scenario.path)
    return app.skirmish_record(scenario.id).ruleset or (app.settings.ruleset if shipped else None)


def remember_ruleset(app: App, scenario: Scenario, key: str) -> None:
    app.change_skirmish_record(scenario.id, ruleset=key)
    if key in (_DEFAULT, _HEROIC):
        app.change_settings(ruleset=key)

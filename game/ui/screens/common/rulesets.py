"""The rulesets that a skirmish can be played under, and the dropdown that picks one."""

from collections.abc import Callable

from game.files.content.search_paths import RULESETS
from game.files.content.stray_files import stray_files
from game.files.io.warnings import collected_warnings, report_warnings
from game.files.scenario.scenario import Scenario
from game.files.user import library
from game.play.match.seating import with_ruleset
from game.text.say import translate_name
from game.ui.kit import Dropdown, Widget
from game.ui.screens.common.library_entries import entry_key

_DEFAULT = "default"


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

    def dropdown(self, key: str | None, on_change: Callable[[str], object]) -> Widget:
        names = {key: translate_name(each.name) for key, each in self._usable.items()}
        tips = {key: translate_name(each.about) or None for key, each in self._usable.items()}
        chosen = self._key_or_default(key)
        return Dropdown("ruleset", names, chosen, on_change, tips=tips, tooltip=tips[chosen])

    def _key_or_default(self, key: str | None) -> str:
        return key if key in self._usable else _DEFAULT

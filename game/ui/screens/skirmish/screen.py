"""The skirmishes, shipped and the user's own: choose one, and fight it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.ai.players import LEVELS
from game.files.content.search_paths import SCENARIOS
from game.files.scenario.reader import read_scenario
from game.files.scenario.scenario import Scenario
from game.files.user import library
from game.files.user.library import LibraryEntry
from game.files.user.settings import SkirmishRecord
from game.play.launch import check_playable
from game.text.say import _, translate_name
from game.ui.app import App
from game.ui.kit import Button, Column, Dropdown, Row, Scroll, Span, Text, Widget, theme
from game.ui.screens.common.own_folder import own_folder
from game.ui.screens.common.page import MenuPage
from game.ui.screens.common.preview import Preview
from game.ui.screens.common.shelves import Rulesets, broken_files, key_of
from game.ui.screens.skirmish.card import SkirmishCard, beaten_words, sizes

_LEADING = ("bridge", "duel")
_SHELF_WIDTH = 300


class SkirmishScreen(MenuPage):
    first_focus = "fight.computer"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rulesets = Rulesets()
        self._files: list[LibraryEntry[Any]] = [*self._rulesets.listed, *library.fighter_files()]
        self._cards: dict[str, SkirmishCard] = {}
        self._unread = _skirmishes()
        self._pictured: set[str] = set()
        self._chosen = _LEADING[0]
        self._read_next()

    def update(self, now_ms: int) -> int | None:
        """Maps are slow: one card is up at once, then the other names, then their pictures."""
        unpictured = [] if self.viewport.compact else self._unpictured()
        if not self.loading and not unpictured:
            return None
        if not self.layer.stale:
            if self.loading:
                self._read_next()
            else:
                self._pictured.add(unpictured[0])
            self.refresh()
        return now_ms

    def _unpictured(self) -> list[str]:
        """Those of one setting together, since they share a tileset that is slow to load."""
        settings = {key: each.preview.setting for key, each in self._cards.items()}
        order = list(settings.values())
        waiting = (key for key in settings if key not in self._pictured)
        return sorted(waiting, key=lambda key: order.index(settings[key]))

    def _read_next(self) -> None:
        entry = next(self._unread, None)
        self.loading = entry is not None
        if entry and entry.value:
            scenario = replace(entry.value, id=key_of(entry))
            self._cards[scenario.id] = SkirmishCard(self.app, scenario, self._rulesets)
        elif entry:
            self._files.append(entry)

    def view(self) -> Widget:
        card = self._cards[self._chosen]
        extras = [*broken_files(self.window, self._files), own_folder(self.app)]
        if self.viewport.compact:
            names = {key: translate_name(each.scenario.name) for key, each in self._cards.items()}
            picker = Dropdown("card", names, self._chosen, self._choose, width=320)
            return self.page(_("Skirmish"), card.compact(*extras), tools=[picker])
        entries = (
            self._entry(key, each.scenario, each.preview) for key, each in self._cards.items()
        )
        shelf = Scroll("cards", *entries, *extras, gap=theme.S, width=_SHELF_WIDTH)
        details = card.roomy(self.viewport.width - _SHELF_WIDTH - 2 * theme.XL - 12)
        return self.page(_("Skirmish"), Row(shelf, details, gap=12, grow=1, align="stretch"))

    def _entry(self, key: str, scenario: Scenario, preview: Preview) -> Widget:
        words = Column(
            Text(translate_name(scenario.name), style=theme.STRONG, lines=1),
            Text(sizes(scenario), style=theme.CAPTION, lines=1),
            gap=0,
            grow=1,
        )
        beaten = self.app.settings.cards.get(key, SkirmishRecord()).beaten
        stars = None
        if beaten in LEVELS:
            won = [Span(icon="star")] * (LEVELS.index(beaten) + 1)
            stars = Text(*won, style=theme.SMALL, color=theme.GOLD)
        return Button(
            f"card.{key}",
            Row(preview.thumbnail((72, 48), blank=key not in self._pictured), words, stars),
            partial(self._choose, key),
            selected=key == self._chosen,
            padding=theme.S,
            tooltip=beaten_words(beaten),
        )

    def _choose(self, key: str) -> None:
        self._chosen = key


def _skirmishes() -> Iterator[LibraryEntry[Scenario]]:
    shipped = (path for path in SCENARIOS.shipped() if path.parent == SCENARIOS.shipped_folders[0])
    for path in sorted(shipped, key=lambda path: path.stem not in _LEADING):
        yield library.load_entry(path, _read_playable, own=False)
    for path in SCENARIOS.own():
        yield library.load_entry(path, _read_playable, own=True)


def _read_playable(path: Path) -> Scenario:
    scenario = read_scenario(path)
    check_playable(scenario)
    return scenario

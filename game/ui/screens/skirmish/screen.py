"""The skirmishes, shipped and the user's own: choose one, and fight it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.files.content.search_paths import FIGHTERS, SCENARIOS, SCENES
from game.files.content.stray_files import stray_files, unfiled_files
from game.files.io.warnings import collected_warnings
from game.files.scenario.reader import read_scenario
from game.files.scenario.scenario import Scenario
from game.files.user import library
from game.files.user.library import LibraryEntry
from game.play.launch import check_playable
from game.play.match.scene import played_on
from game.play.skirmish.series import LISTED_FIRST, shipped_skirmishes, stars
from game.text.say import _, translate_name
from game.ui.app import App
from game.ui.kit import Button, Column, Dropdown, Icon, Row, Scroll, Text, Widget, theme
from game.ui.panels.stars import star_row
from game.ui.screens.common.file_warnings import warning_buttons
from game.ui.screens.common.library_entries import (
    broken_file_buttons,
    entry_key,
    listed_fighter_files,
)
from game.ui.screens.common.map_preview import MapPreview
from game.ui.screens.common.own_folder import own_folder_note
from game.ui.screens.common.page import MenuPage, tool_button
from game.ui.screens.common.rulesets import RulesetChoices
from game.ui.screens.skirmish.card import SkirmishCard, beaten_label, team_sizes

_LIST_WIDTH = 300


class SkirmishScreen(MenuPage):
    first_focus = "fight.computer"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rulesets = RulesetChoices()
        fighter_files, of_fighters = listed_fighter_files()
        self._files: list[LibraryEntry[Any]] = [*self._rulesets.entries, *fighter_files]
        strays = stray_files(SCENARIOS, SCENES) + unfiled_files()
        self._warnings = self._rulesets.warnings + of_fighters + strays
        self._cards: dict[str, SkirmishCard] = {}
        self._unread = _skirmishes()
        self._with_thumbnail: set[str] = set()
        self._chosen = LISTED_FIRST[0]
        self._read_next()

    def update(self, now_ms: int) -> int | None:
        """Maps load slowly: show one card at once, then the other names, then the thumbnails."""
        waiting = [] if self.viewport.compact else self._without_thumbnail()
        if not self.loading and not waiting:
            return None
        if not self.layer.stale:
            if self.loading:
                self._read_next()
            else:
                self._with_thumbnail.add(waiting[0])
            self.refresh()
        return now_ms

    def _without_thumbnail(self) -> list[str]:
        """Grouped by setting, since they share a tileset that is slow to load."""
        settings = {key: each.preview.setting for key, each in self._cards.items()}
        order = list(settings.values())
        waiting = (key for key in settings if key not in self._with_thumbnail)
        return sorted(waiting, key=lambda key: order.index(settings[key]))

    def _read_next(self) -> None:
        with collected_warnings() as found:
            entry = next(self._unread, None)
        self.loading = entry is not None
        if entry and entry.value:
            scenario = replace(entry.value, id=entry_key(entry))
            # Every scenario reads the fighters' files, which are listed apart.
            own = [w for w in found if Path(w.file or "").parent != FIGHTERS.own_folder]
            self._cards[scenario.id] = SkirmishCard(self.app, scenario, self._rulesets, own)
        elif entry:
            self._files.append(entry)

    def view(self) -> Widget:
        card = self._cards[self._chosen]
        on_card = {each.file for each in card.warnings}
        extras = [
            *broken_file_buttons(self.window, self._files),
            *warning_buttons(self.window, (w for w in self._warnings if w.file not in on_card)),
            own_folder_note(self.app),
        ]
        routes = self.app.routes
        drafting = _("Pick squads in turns with a friend, and play a best of three")
        tools = [
            tool_button(
                self,
                "random",
                _("Random"),
                "dice_multiple_outline",
                routes.show_random_skirmish,
                _("Look over a random skirmish before you fight it"),
            ),
            tool_button(
                self, "draft", _("Draft"), "cards_outline", routes.show_pool_draft, drafting
            ),
        ]
        if self.viewport.compact:
            names = {key: translate_name(each.scenario.name) for key, each in self._cards.items()}
            dropdown = Dropdown("card", names, self._chosen, self._choose, width=280)
            return self.page(_("Skirmish"), card.compact(*extras), tools=[dropdown, *tools])
        entries = (
            self._entry(key, each.scenario, each.preview) for key, each in self._cards.items()
        )
        listing = Scroll("cards", *entries, *extras, gap=theme.S, width=_LIST_WIDTH)
        details = card.wide(self.viewport.width - _LIST_WIDTH - 2 * theme.XL - 12)
        return self.page(
            _("Skirmish"), Row(listing, details, gap=12, grow=1, align="stretch"), tools=tools
        )

    def _entry(self, key: str, scenario: Scenario, preview: MapPreview) -> Widget:
        text_column = Column(
            Text(translate_name(scenario.name), style=theme.STRONG, lines=1),
            Text(team_sizes(scenario), style=theme.CAPTION, lines=1),
            gap=0,
            grow=1,
        )
        beaten = self.app.skirmish_record(key).beaten
        return Button(
            f"card.{key}",
            Row(
                preview.thumbnail((72, 48), blank=key not in self._with_thumbnail),
                text_column,
                bool(stars(beaten)) and star_row(stars(beaten), 14, id=f"stars.{key}"),
                Icon("alert", 18, color=theme.WARNING) if self._cards[key].warnings else None,
            ),
            partial(self._choose, key),
            selected=key == self._chosen,
            padding=theme.S,
            tooltip=beaten_label(beaten),
        )

    def _choose(self, key: str) -> None:
        self._chosen = key


def _skirmishes() -> Iterator[LibraryEntry[Scenario]]:
    for path in shipped_skirmishes():
        yield library.load_entry(path, _read_playable, own=False)
    for path in SCENARIOS.own():
        yield library.load_entry(path, _read_playable, own=True)
    for path in SCENES.own():
        scene = library.load_entry(path, _read_played_on, own=True)
        # A scene with nobody to fight is not broken: it is only for the lab.
        if scene.value is None or scene.value.has_enemies:
            yield scene


def _read_played_on(path: Path) -> Scenario:
    return played_on(read_scenario(path))


def _read_playable(path: Path) -> Scenario:
    scenario = _read_played_on(path)
    check_playable(scenario)
    return scenario

"""The running game: its window, its settings, and the ways from one screen to another.

Screens are imported when they are first shown, so that the title is up at once.
"""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from game.files.user.json_store import JsonStore
from game.files.user.settings import Settings, SkirmishRecord, open_settings
from game.files.user.squads import Squads, open_squads
from game.model.message import BadInput
from game.text.catalog import chosen_language, set_language
from game.text.say import explain
from game.ui.art import window_icon
from game.ui.kit import sound
from game.ui.kit.window import Window
from game.ui.screens.menus.crash_report import CrashReporter

if TYPE_CHECKING:
    from game.battle.state.snapshot import BattleState
    from game.play.jobs.ai_client import AiClient
    from game.play.launch import BareMap, LaunchTarget
    from game.play.match.autosave import Autosave
    from game.play.match.match import Match, MatchInfo
    from game.ui.screens.menus.title import TitleScreen


class App:
    """Starts with no screen: call `main_menu` or another way in, then `window.run()`."""

    def __init__(self, window: Window, ai_client: AiClient | None = None) -> None:
        self.window = window
        self._thinker = ai_client
        self._notebook = open_settings()
        self._told: set[str] = set()
        self._autosaves: list[Autosave] = []
        self._apply_settings()
        window.on_error = CrashReporter(window)
        window.on_drop = self.open_file
        window.native.set_icon(window_icon(64))
        window.hotkeys["f11"] = lambda: self.change_settings(full_screen=not window.full_screen)
        if self._notebook.load_error:
            self.warn(self._notebook.load_error)

    @property
    def settings(self) -> Settings:
        return self._notebook.value

    @cached_property
    def squads(self) -> JsonStore[Squads]:
        notebook = open_squads()
        if notebook.load_error:
            self.warn(notebook.load_error)
        return notebook

    @property
    def ai_client(self) -> AiClient:
        if self._thinker is None:
            from game.play.jobs.ai_client import AiClient

            self._thinker = AiClient()
        return self._thinker

    def change_settings(self, **changes: object) -> None:
        """They apply at once, and are remembered if the disk allows."""
        self.remember(self._notebook, **changes)
        self._apply_settings()

    def remember(self, notebook: JsonStore[Any], **changes: object) -> None:
        try:
            notebook.change(**changes)
        except BadInput as error:
            self.warn(error)

    def change_card(self, skirmish: str, **changes: object) -> None:
        cards = self.settings.cards
        self.change_settings(
            cards=cards | {skirmish: replace(cards.get(skirmish, SkirmishRecord()), **changes)}
        )

    def unfinished_match(self) -> Match | None:
        """What Continue goes on with: first any battle that the disk would not take."""
        from game.play.match.saving import latest_unfinished, load_match

        if unsaved := self.unsaved_matches():
            return unsaved[-1]
        try:
            return load_match(path) if (path := latest_unfinished()) else None
        except BadInput:
            return None

    def unsaved_matches(self) -> list[Match]:
        unsaved = (each.match for each in self._autosaves if each.failing)
        return [match for match in unsaved if not match.state.result]

    def warn(self, trouble: BadInput) -> None:
        """Tell of something that play can go on without, but only once."""
        text = explain(trouble)
        if text not in self._told:
            self._told.add(text)
            self.window.toast(text, "bad")

    def close(self) -> None:
        if self._thinker:
            self._thinker.close()

    def main_menu(self) -> None:
        self.window.reset(self._title)

    def show_skirmishes(self) -> None:
        from game.ui.screens.skirmish.screen import SkirmishScreen

        self.window.push(SkirmishScreen(self))

    def show_custom(self, bare_map: BareMap | None = None) -> None:
        from game.ui.screens.skirmish.custom import CustomScreen

        self.window.push(CustomScreen(self, bare_map))

    def open_file(self, path: Path) -> None:
        from game.ui.screens.menus.dropped_file import open_dropped

        open_dropped(self, path)

    def begin(self, opened: LaunchTarget) -> None:
        """Go to a battle or a drill, or to the squads that a map still needs."""
        from game.play.launch import BareMap, ShippedDrill

        self.main_menu()
        if isinstance(opened, BareMap):
            self.show_custom(opened)
        elif isinstance(opened, ShippedDrill):
            self.start_drill(opened.id)
        else:
            self.start_battle(opened)

    def start_battle(self, match: Match) -> None:
        """Show it in place of everything but the title, and save it as it goes."""
        from game.play.match.autosave import Autosave, autosave
        from game.ui.screens.battle.screen import BattleScreen

        self.main_menu()
        autosave(match, self.warn)
        self._autosaves = [
            each for each in self._autosaves if each.failing and each.match is not match
        ]
        self._autosaves += (each for each in match.listeners if isinstance(each, Autosave))
        if self._note_victory not in match.listeners:
            match.listeners.append(self._note_victory)
        self.window.push(BattleScreen(self, match))

    def show_summary(self, match: Match) -> None:
        from game.ui.screens.replay.summary import SummaryScreen

        self.window.push(SummaryScreen(self, match))

    def show_replay(self, match: Match, position: int = 0) -> None:
        from game.ui.screens.replay.screen import ReplayScreen

        self.window.push(ReplayScreen(self, match, position))

    def show_saves(self) -> None:
        from game.ui.screens.menus.saves import SavesScreen

        self.window.push(SavesScreen(self))

    def save_as(self, match: Match) -> None:
        from game.ui.screens.menus.save_as import SaveAsScreen

        self.window.push(SaveAsScreen(self, match))

    def open_lab(self, state: BattleState | None = None, info: MatchInfo | None = None) -> None:
        from game.ui.screens.lab.screen import LabScreen

        self.window.push(LabScreen(self, state, info))

    def show_rule(self, rule_number: str | None = None) -> None:
        from game.ui.screens.menus.rulebook import RulebookScreen

        self.window.push(RulebookScreen(self, rule_number))

    def show_drills(self) -> None:
        from game.ui.screens.menus.drills import DrillsScreen

        self.window.push(DrillsScreen(self))

    def start_drill(self, drill_id: str | None = None) -> None:
        """By default, the first."""
        from game.ui.screens.menus.drills import DrillsScreen

        listing = DrillsScreen(self)
        self.window.push(listing)
        listing.start(next(each for each in listing.drills if drill_id in (None, each.id)))

    def show_settings(self) -> None:
        from game.ui.screens.menus.settings import SettingsScreen

        self.window.push(SettingsScreen(self))

    def show_keys(self) -> None:
        from game.ui.screens.menus.keys import KeysScreen

        self.window.push(KeysScreen(self))

    @cached_property
    def _title(self) -> TitleScreen:
        from game.ui.screens.menus.title import TitleScreen

        return TitleScreen(self)

    def _note_victory(self, match: Match) -> None:
        from game.play.match.seating import CUSTOM, hardest_beaten

        skirmish = match.info.scenario
        if match.state.result and skirmish and skirmish != CUSTOM:
            before = self.settings.cards.get(skirmish, SkirmishRecord()).beaten
            if (beaten := hardest_beaten(match, before)) != before:
                self.change_card(skirmish, beaten=beaten)

    def _apply_settings(self) -> None:
        settings = self.settings
        set_language(chosen_language(settings.language))
        sound.set_volume(settings.volume)
        self.window.set_text_scale(settings.text_scale)
        if settings.full_screen != self.window.full_screen:
            self.window.set_full_screen(settings.full_screen)

"""The services that every screen shares: the window, settings, autosaves and the AI client."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from game.files.io.data_folder import data_folder
from game.files.io.reading import file_stamp
from game.files.user.json_store import JsonStore
from game.files.user.settings import Settings, SkirmishRecord, open_settings
from game.files.user.squads import Squads, open_squads
from game.model.message import BadInput
from game.text.catalog import chosen_language, set_language
from game.text.say import explain
from game.ui.art import window_icon
from game.ui.crash_reporter import CrashReporter
from game.ui.kit import sound
from game.ui.kit.window import Window
from game.ui.unsaved_work import Store, UnsavedWork

if TYPE_CHECKING:
    from game.files.user.company_runs import RunStore
    from game.files.user.library import LibraryEntry
    from game.play.jobs.ai_client import AiClient
    from game.play.match.match import Match
    from game.ui.routes import Routes


class UnfinishedBattle(NamedTuple):
    """What the title says of a battle, and the way to load it, which may raise `BadInput`."""

    title: str
    round: int
    load: Callable[[], Match]
    path: Path | None = None


class App:
    """Make one with `game.ui.routes.create_app`."""

    routes: Routes
    """The ways to other screens. They sit above the screens, so only their type is known here."""

    def __init__(self, window: Window, ai_client: AiClient | None = None) -> None:
        self.window = window
        self._ai_client = ai_client
        self._settings_store = open_settings()
        self._warnings_shown: set[str] = set()
        self._unsaved = UnsavedWork(window)
        self._opened_as = window.display.shape
        with suppress(OSError):
            # Only once it exists can we tell where the Microsoft Store's Python really keeps it.
            data_folder().mkdir(parents=True, exist_ok=True)
        self._apply_settings()
        window.on_error = CrashReporter(window)
        window.on_update, window.on_leave = self._unsaved.update, self._unsaved.retry
        window.may_quit = self._unsaved.may_quit
        window.native.set_icon(window_icon(64))
        window.hotkeys["f11"] = lambda: self.change_settings(full_screen=not window.full_screen)
        if self._settings_store.load_error:
            self.warn(self._settings_store.load_error)

    @property
    def ai_client(self) -> AiClient:
        if self._ai_client is None:
            from game.play.jobs.ai_client import AiClient  # lazy, for start-up

            self._ai_client = AiClient()
        return self._ai_client

    def warn(self, error: BadInput) -> None:
        """Show an error that does not stop play, but only once."""
        text = explain(error)
        if text not in self._warnings_shown:
            self._warnings_shown.add(text)
            self.window.toast(text, "bad")

    def close(self) -> None:
        if self.window.display.shape != self._opened_as:
            self.change_store(self._settings_store, window=self.window.display.shape)
        self._unsaved.retry()
        if self._ai_client:
            self._ai_client.close()

    # Settings and squads

    @property
    def settings(self) -> Settings:
        return self._settings_store.value

    @cached_property
    def squads(self) -> JsonStore[Squads]:
        store = open_squads()
        if store.load_error:
            self.warn(store.load_error)
        return store

    def change_settings(self, **changes: object) -> None:
        """They apply at once, and are saved if the disk allows."""
        self.change_store(self._settings_store, **changes)
        self._apply_settings()

    def change_store(self, store: Store, **changes: object) -> None:
        """A failure to write is only a warning: the changes hold, and are written later."""
        self._unsaved.change_store(store, **changes)

    def skirmish_record(self, skirmish: str) -> SkirmishRecord:
        return self.settings.cards.get(skirmish, SkirmishRecord())

    def change_skirmish_record(self, skirmish: str, **changes: object) -> None:
        record = replace(self.skirmish_record(skirmish), **changes)
        self.change_settings(cards=self.settings.cards | {skirmish: record})

    def _apply_settings(self) -> None:
        settings = self.settings
        set_language(chosen_language(settings.language))
        sound.set_volume(settings.volume)
        self.window.set_text_scale(settings.text_scale)
        if settings.full_screen != self.window.full_screen:
            self.window.set_full_screen(settings.full_screen)

    # Matches

    def track_match(self, match: Match) -> None:
        """Autosave it as it is played, and record a victory over the computer."""
        from game.play.match.autosave import autosave  # lazy, for start-up

        self._unsaved.track(autosave(match, self._unsaved.warn))
        if self._record_victory not in match.listeners:
            match.listeners.append(self._record_victory)

    def unfinished_battle(self) -> UnfinishedBattle | None:
        """The battle for Continue. One that could not be saved comes first."""
        from game.play.match.saving import latest_unfinished  # lazy, for start-up

        if unsaved := self.unsaved_matches():
            match = unsaved[-1]
            return UnfinishedBattle(match.info.title, match.state.order.round, lambda: match)
        entry = latest_unfinished(passing_over=[match.file for match in self._unsaved.matches])
        if entry is None or entry.save is None:
            return None
        load = partial(self.resume_match, entry.path)
        return UnfinishedBattle(entry.save.title, entry.save.state.order.round, load, entry.path)

    def resume_match(self, path: Path) -> Match:
        """The battle of that save, as far as it has been played. Raises `BadInput`."""
        from game.play.match.saving import resume_match  # lazy, for start-up

        ahead = (match for match in self._unsaved.matches if match.file == path)
        return next(ahead, None) or resume_match(path)

    def unsaved_matches(self) -> list[Match]:
        return [match for match in self._unsaved.matches if not match.state.result]

    # The Company

    def company_runs(self) -> Iterator[LibraryEntry[RunStore]]:
        """The latest first. One that could not be saved is ahead of its file."""
        from game.files.user.company_runs import RunStore, run_files  # lazy, for start-up
        from game.files.user.library import LibraryEntry, load_entry

        ahead = {each.path: each for each in self._unsaved.stores if isinstance(each, RunStore)}
        yield from (LibraryEntry(path.stem, path, True, each) for path, each in ahead.items())
        for path in (each for each in run_files() if each not in ahead):
            from game.play.company.runs import open_run  # lazy: most players have no run

            yield load_entry(path, open_run, own=True)

    def unfinished_run(self, since: Path | None) -> RunStore | None:
        """The run for Continue, unless that file was written later."""
        stores = (each.value for each in self.company_runs() if each.value)
        store = next((each for each in stores if each.value.battle or not each.value.over), None)
        written, other = store and file_stamp(store.path), since and file_stamp(since)
        return None if written and other and other > written else store

    def _record_victory(self, match: Match) -> None:
        from game.play.match.match import CUSTOM  # lazy, for start-up
        from game.play.match.seating import hardest_beaten  # lazy, for start-up

        skirmish = match.info.scenario
        if match.state.result and skirmish and skirmish != CUSTOM:
            before = self.skirmish_record(skirmish).beaten
            if (beaten := hardest_beaten(match, before)) != before:
                self.change_skirmish_record(skirmish, beaten=beaten)

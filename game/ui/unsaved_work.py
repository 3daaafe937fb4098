"""What could not be written to disk: trying it again, and asking before it is lost."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from game.model.message import BadInput
from game.text.say import _, explain, in_context, translate_name
from game.ui.kit import Button, Screen, Text, Widget, dialog, theme
from game.ui.kit.screen import ScreenHost

if TYPE_CHECKING:
    from game.play.match.autosave import Autosave
    from game.play.match.match import Match

RETRY_MS = 3000


class Store(Protocol):
    """A value with a file. `change` raises `BadInput` if that cannot be written."""

    path: Path

    def change(self, **changes: object) -> None: ...


class UnsavedWork:
    """The battles, runs, settings and squads whose last write failed, until one works."""

    def __init__(self, window: ScreenHost) -> None:
        self._window = window
        self._autosaves: list[Autosave] = []
        self._stores: dict[Store, BadInput] = {}
        self._retry_at: int | None = None
        self._warned: set[str] = set()

    @property
    def errors(self) -> list[BadInput]:
        return [*(each.error for each in self._autosaves if each.error), *self._stores.values()]

    @property
    def matches(self) -> list[Match]:
        """Finished or not, with the one that was last played at the end."""
        return [each.match for each in self._autosaves if each.error]

    @property
    def stores(self) -> list[Store]:
        return list(self._stores)

    def names(self) -> list[str]:
        battles = (translate_name(match.info.title) for match in self.matches)
        stores = {"settings": _("your settings"), "squads": _("your squads")}
        return [
            *(_("the battle “{name}”", name=name) for name in battles),
            *(stores.get(store.path.stem, _("your company's run")) for store in self._stores),
        ]

    def track(self, autosave: Autosave) -> None:
        others = (each for each in self._autosaves if each.error and each is not autosave)
        self._autosaves = [*others, autosave]

    def change_store(self, store: Store, **changes: object) -> None:
        """The changes hold, whether or not they can be written now."""
        try:
            store.change(**changes)
        except BadInput as error:
            self._stores[store] = error
            self.warn(error)
        else:
            self._stores.pop(store, None)

    def warn(self, error: BadInput) -> None:
        """Once for each error, until everything has been saved again."""
        if (text := explain(error)) not in self._warned:
            self._warned.add(text)
            self._window.toast(text, "bad")

    def retry(self) -> None:
        for autosave in self._autosaves:
            autosave.retry()
        for store in list(self._stores):
            self.change_store(store)

    def update(self, now_ms: int) -> int | None:
        """Retry by the clock. Returns when to be called again."""
        if self._retry_at is not None and now_ms >= self._retry_at:
            self._retry_at = None
            self.retry()
        if self.errors:
            self._retry_at = self._retry_at or now_ms + RETRY_MS
            return self._retry_at
        if self._warned:
            self._warned.clear()
            self._window.toast(_("Saving works again, and nothing was lost."), "good")
        return None

    def may_quit(self) -> bool:
        self.retry()
        if self.errors and not any(isinstance(s, QuitUnsavedDialog) for s in self._window.screens):
            self._window.push(QuitUnsavedDialog(self))
        return not self.errors


class QuitUnsavedDialog(Screen):
    """It lets the window close as soon as everything has been saved."""

    overlay = True
    first_focus = "quit.retry"

    def __init__(self, work: UnsavedWork) -> None:
        self._work = work

    def update(self, now_ms: int) -> int | None:
        if not self._work.errors:
            self.close()
            self.window.request_quit()
        return None

    def view(self) -> Widget:
        lost = _(
            "Not saved: {things}. If you quit now, the latest changes are lost.",
            things=self._work.names(),
        )
        causes = dict.fromkeys(map(explain, self._work.errors))
        return dialog(
            _("Not everything is saved"),
            Text(lost),
            *(Text(cause, style=theme.SMALL, color=theme.BAD) for cause in causes),
            buttons=[
                Button("quit.cancel", in_context("dialog", "Cancel"), self.close, hotkey="escape"),
                Button("quit.anyway", _("Quit anyway"), self.window.quit, variant="danger"),
                Button("quit.retry", _("Try again"), self._retry, variant="primary"),
            ],
            width=520,
        )

    def _retry(self) -> None:
        self._work.retry()
        if self._work.errors:
            self.window.toast(_("It still cannot be saved."), "bad")

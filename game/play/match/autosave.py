"""Saving a battle after every command, in a file of its own."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from game.files.user.saves.folder import folder_of, new_battle_file, sweep_drafts
from game.files.user.saves.format import write_save
from game.model.message import BadInput, message
from game.play.match.match import Match
from game.play.match.saving import Recorder

OnTrouble = Callable[[BadInput], object]


class Autosave:
    """A listener of a match. It tells of a full disk once, and keeps trying."""

    latest: ClassVar["Autosave | None"] = None
    """That of the battle last played, for a report of an unexpected error."""

    def __init__(self, match: Match, on_trouble: OnTrouble) -> None:
        self.match = match
        self.failing = False
        self._on_trouble = on_trouble
        self._recorder = Recorder(match)
        self._stamp = _stamp_of(match.file)

    def __call__(self, match: Match) -> None:
        Autosave.latest = self
        try:
            self._write()
        except BadInput as error:
            if not self.failing:
                cause = message("save.autosave_failed", cause=error.cause)
                self._on_trouble(BadInput(cause, folder_of("unfinished").parent))
            self.failing = True
        else:
            self.failing = False

    def _write(self) -> None:
        match = self.match
        # If another window has gone on with this battle, the file is now that one's.
        ours = match.file if _stamp_of(match.file) in (self._stamp, None) else None
        name = (ours or new_battle_file(match.info.title)).name
        path = folder_of("finished" if match.state.result else "unfinished") / name
        write_save(path, self._recorder.save())
        if ours and ours.parent.name != path.parent.name:
            with suppress(OSError):
                ours.unlink()
        match.file, self._stamp = path, _stamp_of(path)


def autosave(match: Match, on_trouble: OnTrouble) -> None:
    """Save it after every change, and now unless it is over. Asking twice does no harm."""
    if not any(isinstance(listener, Autosave) for listener in match.listeners):
        sweep_drafts()
        listener = Autosave(match, on_trouble)
        match.listeners.insert(0, listener)
        if not match.state.result:
            listener(match)


def _stamp_of(path: Path | None) -> tuple[int, int] | None:
    try:
        return (path.stat().st_mtime_ns, path.stat().st_size) if path else None
    except OSError:
        return None

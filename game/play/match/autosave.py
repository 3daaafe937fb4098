"""Saving a battle after every command, in a file of its own."""

from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

from game.files.io.reading import file_stamp
from game.files.user.saves.folder import folder_of, new_battle_file, remove_stale_temp_files
from game.files.user.saves.format import write_save
from game.model.message import BadInput, message
from game.play.match.match import Match
from game.play.match.saving import Recorder

OnSaveError = Callable[[BadInput], object]


class Autosave:
    """A listener of a match. It reports a failed save once, and tries again at each change."""

    latest: ClassVar["Autosave | None"] = None
    """The autosave of the battle last played, for the crash report."""

    def __init__(self, match: Match, on_error: OnSaveError) -> None:
        self.match = match
        self.error: BadInput | None = None
        """Why the file is behind the match, if it is."""
        self._on_error = on_error
        self._recorder = Recorder(match)
        self._stamp = match.file and file_stamp(match.file)

    def __call__(self, match: Match) -> None:
        Autosave.latest = self
        self._save()

    def retry(self) -> None:
        if self.error:
            self._save()

    def _save(self) -> None:
        try:
            self._write()
        except BadInput as error:
            folder = folder_of("unfinished").parent
            if not self.error:
                self._on_error(BadInput(message("save.autosave_failed", cause=error.cause), folder))
            self.error = BadInput(error.cause, folder)
        else:
            self.error = None

    def _write(self) -> None:
        match = self.match
        # If another window has gone on with this battle, the file is now that one's.
        own_file = (
            match.file if match.file and file_stamp(match.file) in (self._stamp, None) else None
        )
        name = (own_file or new_battle_file(match.info.title)).name
        path = folder_of("finished" if match.state.result else "unfinished") / name
        write_save(path, self._recorder.save())
        if own_file and own_file.parent.name != path.parent.name:
            with suppress(OSError):
                own_file.unlink()
        match.file, self._stamp = path, file_stamp(path)


def autosave(match: Match, on_error: OnSaveError) -> Autosave:
    """Save it after every change, and now unless it is over. Asking twice does no harm."""
    listener = next((each for each in match.listeners if isinstance(each, Autosave)), None)
    if listener is None:
        remove_stale_temp_files()
        listener = Autosave(match, on_error)
        match.listeners.insert(0, listener)
        if not match.state.result:
            listener(match)
    return listener

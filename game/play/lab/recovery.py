"""A copy of the lab's unsaved position, from which it goes on after a crash or a power cut."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.files.io.data_folder import data_folder
from game.files.io.reading import is_file
from game.files.io.writing import write_atomically
from game.model.message import BadInput
from game.play.lab.scenario_export import scenario_bytes
from game.play.lab.session import Session
from game.play.lab.sources import Source, read_source


def _draft_file() -> Path:
    return data_folder() / "saves" / "lab.toml"


def recovered_source() -> Source | None:
    """Raises `BadInput`, as when its map has since been moved."""
    path = _draft_file()
    return replace(read_source(path), path=None, is_draft=True) if is_file(path) else None


class Recovery:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._seen = self._kept = self._position()
        self._owns_file = session.source.is_draft

    def update(self) -> None:
        """Call it now and then. It writes once the position has held still since the last call."""
        session, before = self._session, self._seen
        self._seen = self._position()
        if not session.unsaved:
            self.discard()
        elif self._seen == before != self._kept:
            self._kept, self._owns_file, path = self._seen, True, _draft_file()
            with suppress(BadInput):  # Saving in earnest will say what is wrong.
                written = scenario_bytes(path, session.state, [], session.info, session.options)
                write_atomically(path, written)

    def discard(self) -> None:
        if self._owns_file:
            self._owns_file = False
            with suppress(OSError):
                _draft_file().unlink()

    def _position(self) -> object:
        return self._session.state, self._session.options

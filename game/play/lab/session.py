"""The lab's position, with every command that led to it: undo, redo, saving and reloading."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.battle.actions.concede import Yield
from game.battle.battle import Battle, Beat
from game.battle.commands.command import Command, Refused
from game.battle.edits import Edit
from game.battle.setup import Opening
from game.battle.state.invariants import check_pieces
from game.battle.state.snapshot import BattleState
from game.files.content.search_paths import SCENES
from game.files.io.reading import file_stamp, read_bytes
from game.files.maps import read_map
from game.model import limits
from game.model.message import BadInput, Message
from game.play.lab.scenario_export import PlayOptions, scenario_bytes, write_scenario
from game.play.lab.sources import Source, read_source
from game.play.match.match import Gap, Match, MatchInfo, Ply
from game.play.skirmish.ground import is_scene_file


class Session:
    source: Source
    match: Match
    _start: BattleState
    _undone: list[Ply]
    _as_written: bool | None

    def __init__(self, source: Source) -> None:
        self._open(source, source.steps)
        self._options = source.options
        self._from_file = self._saved = self.commands

    @property
    def battle(self) -> Battle:
        return self.match.battle

    @property
    def state(self) -> BattleState:
        return self.match.state

    @property
    def info(self) -> MatchInfo:
        return self.source.info

    @property
    def history(self) -> list[Ply]:
        return self.match.history

    @property
    def commands(self) -> list[Command]:
        return [ply.command for ply in self.history]

    @property
    def options(self) -> PlayOptions:
        """As they are now. The source's are those that were opened, or last saved."""
        return self._options

    @property
    def unsaved(self) -> bool:
        changed = self.commands != self._saved or self.options != self.source.options
        return changed or self.source.is_draft

    @property
    def own_file(self) -> Path | None:
        """The user's scene that it came from or was saved as, if that is as the lab wrote it."""
        if self._as_written is None:
            self._as_written = self._is_as_written()
        return self.source.path if self._as_written else None

    def _is_as_written(self) -> bool:
        """Comments, and whatever else was added by hand, would be lost in saving."""
        path, options = self.source.path, self.source.options
        if not (path and is_scene_file(path)) or self.source.featured_technique:
            return False
        with suppress(BadInput):
            if path.parent.resolve() == SCENES.own_folder.resolve():
                written = scenario_bytes(path, self._start, self._from_file, self.info, options)
                return written == read_bytes(path, limits.UNPACKED_BYTES)
        return False

    def set_options(self, options: PlayOptions) -> None:
        self._options = options

    def play(self, command: Command, joined: bool = False) -> tuple[Beat, ...]:
        """Raises `Refused`, or `BadInput` for faces that do not fit, with nothing changed."""
        beats = self.match.play(command, joined=joined)
        self._undone.clear()
        return beats

    def play_as_one(self, commands: Sequence[Command]) -> Message | None:
        """They are undone and redone together. Returns the refusal of any, with none played."""
        trial = Battle(self.state)
        for command in commands:
            if refusal := trial.check(command):
                return refusal
            trial.play(command)
        for index, command in enumerate(commands):
            self.play(command, joined=index > 0)
        return None

    @property
    def can_undo(self) -> bool:
        return self.last_choice is not None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and self._undone[-1].before == self.state

    def undo(self) -> None:
        """Take back a person's last choice or the computer's last roll, and what it played since.

        The dice go back too, so the same command gives the same roll again.
        """
        if (kept := self.last_choice) is not None:
            self._undone = [*(self._undone if self.can_redo else ()), *self.history[kept:][::-1]]
            self.match.rewind(kept)

    def redo(self) -> None:
        while self.can_redo:
            ply = self._undone.pop()
            self.match.play(ply.command, joined=ply.joined)
            if self._undone and self._is_choice(self._undone[-1]):
                break

    @property
    def last_choice(self) -> int | None:
        """Its place in the history."""
        for index in reversed(range(len(self.history))):
            if isinstance(self.history[index].command, Gap):
                break
            if self._is_choice(self.history[index]):
                return index
        return None

    def _is_choice(self, ply: Ply) -> bool:
        by_person = isinstance(ply.command, Edit | Yield) or self.match.is_human_to_decide(
            ply.before
        )
        return (by_person or ply.rolled) and not (ply.joined or isinstance(ply.command, Opening))

    def save(self, path: Path, title: str, options: PlayOptions | None = None) -> None:
        """From now on `path` is the watched file. Raises `BadInput`."""
        info, options = replace(self.info, title=title), options or self.options
        info = write_scenario(path, self._start, self.commands, info, options)
        self.source = replace(
            self.source,
            info=info,
            path=path,
            options=options,
            featured_technique=None,
            is_draft=False,
        )
        self._options, self._as_written = options, None
        self._from_file = self._saved = self.commands
        self._file_stamps = self._read_file_stamps()

    def changed_on_disk(self) -> bool:
        """True once for each change to the scenario file or its map."""
        before, self._file_stamps = self._file_stamps, self._read_file_stamps()
        return before != self._file_stamps

    def reload(self) -> int:
        """Read the files again and replay the user's steps. Returns how many no longer fit.

        Raises `BadInput`, with nothing changed, if a file is broken.
        """
        path, self._as_written = self.source.path, False
        source = read_source(path, self.info.alignment) if path else self._source_with_new_map()
        commands, from_file = self.commands, self._from_file
        pairs = enumerate(zip(commands, from_file, strict=False))
        shared = next((i for i, (a, b) in pairs if a != b), min(len(commands), len(from_file)))
        if self.options == self.source.options:
            self._options = source.options
        self._open(source, source.steps if shared == len(from_file) else source.steps[:shared])
        self._from_file = self._saved = self.commands
        return self._replay(commands[shared:])

    def _open(self, source: Source, steps: Iterable[Command]) -> None:
        self.source, self._as_written = source, None
        # A scenario has no place for a ruleset's description.
        self._start = replace(source.start, rules=replace(source.start.rules, about=""))
        self.match = Match(self._start, {}, source.info)
        self._undone = []
        self._file_stamps = self._read_file_stamps()
        self._replay(steps)

    def _replay(self, commands: Iterable[Command]) -> int:
        """Returns how many could not be played."""
        wanted, before = list(commands), len(self.history)
        for command in wanted:
            with suppress(Refused, BadInput):
                self.match.play(command)
        return len(wanted) - (len(self.history) - before)

    def _source_with_new_map(self) -> Source:
        """A position from a battle has no file but its map."""
        path = self.info.map_path
        assert path
        start = replace(self.source.start, grid=read_map(path, self.info.alignment).grid)
        if violation := check_pieces(start):
            raise BadInput(violation, path)
        return replace(self.source, start=start)

    def _read_file_stamps(self) -> list[tuple[int, int] | None]:
        return [file_stamp(path) for path in (self.source.path, self.info.map_path) if path]

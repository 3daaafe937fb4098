"""A match as a save, and back."""

import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, cast

import msgspec
from msgspec.structs import astuple, replace

from game.battle.commands.command import Command, command_from
from game.battle.setup import Opening
from game.battle.state.snapshot import BattleState
from game.files.content.search_paths import MAPS, id_of
from game.files.io.reading import is_file
from game.files.user.saves.folder import SaveEntry, files_in, folder_of, load_save_entry, named_file
from game.files.user.saves.format import Save, SavedSeat, SavedStep, read_save, write_save
from game.play.match.lazy_history import LazyHistory
from game.play.match.match import HUMAN, Gap, Match, MatchInfo, Ply, Seat
from game.play.match.seating import player_or_default

_OPENING = "opening"
RECENT_PLIES = 160
"""How far back a save's checkpoint is: enough to fill the log, and to undo."""


class Recorder:
    """Makes saves of a match. It converts each ply once, however often it is asked."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._deferred: Sequence[SavedStep] = ()
        """The steps before `_plies`, which a resumed match has not replayed."""
        self._plies: list[Ply] = []
        self._steps: list[Sequence[SavedStep]] = []
        path = match.info.map_path
        self._map_file = str(path.resolve()) if path else None
        shipped = {str(each.resolve()): id_of(each) for each in MAPS.shipped()}
        self._map = shipped.get(self._map_file or "")

    def save(self, name: str = "") -> Save:
        match = self._match
        self._catch_up(match.history)
        return Save(
            saved=datetime.now(UTC).replace(microsecond=0),
            name=name,
            title=match.info.title,
            scenario=match.info.scenario,
            map=self._map,
            map_file=None if self._map else self._map_file,
            alignment=match.info.alignment,
            setting=match.info.setting,
            seats=_as_saved(match.seats),
            fighter_seats=_as_saved(match.fighter_seats),
            game_master=match.game_master,
            seed_given=match.seed_given,
            yield_answered=match.yield_answered,
            taken_over=match.taken_over,
            best_of=match.info.best_of,
            state=match.state,
            start=match.state_at(0),
            steps=self._all_steps(),
        )

    def _catch_up(self, history: Sequence[Ply]) -> None:
        deferred = history.deferred if isinstance(history, LazyHistory) else ()
        if len(deferred) != len(self._deferred):
            self._deferred, self._plies, self._steps = deferred, [], []
        history = history[len(deferred) :]
        kept = min(len(self._plies), len(history))
        while kept and self._plies[kept - 1] is not history[kept - 1]:
            kept -= 1
        self._plies[kept:] = history[kept:]
        self._steps[kept:] = map(self._steps_of, range(kept, len(history)))

    def _steps_of(self, index: int) -> Sequence[SavedStep]:
        ply = self._plies[index]
        if isinstance(ply.command, Gap):
            return [replace(step, checkpoint=None) for step in ply.command.steps]
        resumes = index and isinstance(self._plies[index - 1].command, Gap)
        check = _checksum(self._match.state_at(len(self._deferred) + index + 1))
        return [
            SavedStep(
                _encode_command(ply.command), check, ply.joined, ply.before if resumes else None
            )
        ]

    def _all_steps(self) -> list[SavedStep]:
        steps = [*self._deferred, *(step for steps in self._steps for step in steps)]
        at = max(len(self._deferred), len(steps) - RECENT_PLIES)
        if 0 < at < len(steps) and not any(isinstance(ply.command, Gap) for ply in self._plies):
            steps[at] = replace(steps[at], checkpoint=self._match.state_at(at))
        return steps


def _as_saved(seats: Mapping[str, Seat]) -> dict[str, SavedSeat]:
    return {key: SavedSeat(*astuple(seat)) for key, seat in seats.items()}


def save_named(match: Match, name: str) -> Path:
    """It replaces the save of that name, if there is one."""
    path = named_file(name)
    write_save(path, Recorder(match).save(name.strip()))
    return path


def write_battle(
    path: Path,
    start: BattleState,
    commands: Iterable[Command],
    seats: Mapping[str, Seat],
    info: MatchInfo,
) -> None:
    """Save a battle that was played without a `Match`. Its `Opening` is one of the commands."""
    match = Match(start, seats, info)
    for command in commands:
        match.play(command)
    write_save(path, Recorder(match).save())


def latest_unfinished(passing_over: Collection[Path | None] = ()) -> SaveEntry | None:
    """What Continue opens: the battle last played, of those that can be resumed."""
    entries = (load_save_entry(path) for path in files_in("unfinished") if path not in passing_over)
    return next((each for each in entries if each.save and not each.save.state.result), None)


def load_match(path: Path) -> Match:
    """With all its history, to be replayed. Raises `BadInput`."""
    return _with_file(match_of(read_save(path)), path)


def resume_match(path: Path) -> Match:
    """To be played on: only what follows the save's checkpoint is replayed. Raises `BadInput`."""
    save = read_save(path)
    return _with_file(_from_checkpoint(save) or match_of(save), path)


def _with_file(match: Match, path: Path) -> Match:
    """An autosave goes on in its own file; any other save is left as it is."""
    if path.resolve().parent == folder_of("unfinished").resolve():
        match.file = folder_of("unfinished") / path.resolve().name
    return match


def _from_checkpoint(save: Save) -> Match | None:
    """None if it has no checkpoint, or today's rules do not lead from there to the saved state."""
    found = [(at, step.checkpoint) for at, step in enumerate(save.steps) if step.checkpoint]
    if len(found) != 1 or any(step.resume for step in save.steps):
        return None
    ((at, checkpoint),) = found
    match = _new_match(save, checkpoint)
    if not all(_try_replay(match, step) for step in save.steps[at:]) or match.state != save.state:
        return None
    early = save.steps[:at]
    replayed = _replay_up_to(checkpoint, _new_match(save, save.start), early)
    match.history = cast(list[Ply], LazyHistory(early, replayed, match.history))
    return match


def _replay_up_to(end: BattleState, match: Match, steps: Sequence[SavedStep]) -> Iterator[Ply]:
    """A ply for each step, since they have been counted: a `Gap`, once one no longer fits."""
    fits = True
    for number, step in enumerate(steps, 1):
        before = match.state
        fits = fits and _try_replay(match, step) and (number < len(steps) or match.state == end)
        yield match.history[-1] if fits else Ply(before, Gap(steps=(step,)), (), None)


def _new_match(save: Save, state: BattleState) -> Match:
    match = Match(state, saved_seats(save), saved_info(save))
    match.fighter_seats = {id: _seat_from(seat) for id, seat in save.fighter_seats.items()}
    match.seed_given, match.game_master = save.seed_given, save.game_master
    match.yield_answered, match.taken_over = save.yield_answered, save.taken_over
    return match


def match_of(save: Save) -> Match:
    """It stands at the saved state, with a `Gap` for any steps that no longer lead there."""
    match = _new_match(save, save.start)
    skipped: list[SavedStep] = []
    for step in save.steps:
        if step.resume:
            match.skip_to(step.resume, Gap(steps=tuple(skipped)))
            skipped = []
        if skipped or not _try_replay(match, step):
            skipped.append(step)
    if skipped or match.state != save.state:
        match.skip_to(save.state, Gap(steps=tuple(skipped)))
    return match


def saved_seats(save: Save) -> dict[str, Seat]:
    """A game master may have removed a side, which an undo or a restart brings back."""
    sides = (*save.state.sides, *save.start.sides)
    return {side: _seat_from(save.seats.get(side, SavedSeat(HUMAN))) for side in sides}


def _seat_from(saved: SavedSeat) -> Seat:
    player, *rest = astuple(saved)
    return Seat(player_or_default(player), *rest)


def saved_info(save: Save) -> MatchInfo:
    path = next((each for each in MAPS.shipped() if id_of(each) == save.map), None)
    if save.map_file and is_file(Path(save.map_file)):
        path = Path(save.map_file)
    return MatchInfo(save.title, save.scenario, path, save.setting, save.alignment, save.best_of)


def _try_replay(match: Match, step: SavedStep) -> bool:
    """Play a step, if it still leads where it did."""
    try:
        match.play(_decode_command(step.command), joined=step.joined)
    except Exception:  # However a step fails, the saved state is there to go on from.
        return False
    if _checksum(match.state) == step.check:
        return True
    match.rewind(len(match.history) - 1)
    return False


def _checksum(state: BattleState) -> int:
    """Part of the format: it covers only what every version of the game will have."""
    fighters = [
        (each.initiative.score, each.health.wounds, each.position and each.position.square)
        for each in state.fighters
    ]
    return zlib.crc32(msgspec.json.encode((state.order.round, state.seed.thrown, fighters)))


def _encode_command(command: Command) -> dict[str, Any]:
    if isinstance(command, Opening):
        return {"do": _OPENING, "joins": command.joins} | ({"table": True} if command.table else {})
    return command.step()


def _decode_command(step: dict[str, Any]) -> Command:
    if step["do"] == _OPENING:
        return msgspec.convert({key: step[key] for key in step if key != "do"}, Opening)
    return command_from(step)

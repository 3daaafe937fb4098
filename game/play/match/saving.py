"""A match as a save, and back."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import astuple

from game.battle.commands.command import Command, command_from
from game.battle.setup import Opening
from game.battle.state.snapshot import BattleState
from game.files.content.search_paths import MAPS, id_of
from game.files.io.reading import is_file
from game.files.user.saves.folder import files_in, folder_of, load_save_entry, named_file
from game.files.user.saves.format import Save, SavedSeat, SavedStep, read_save, write_save
from game.play.match.match import HUMAN, Gap, Match, MatchInfo, Ply, Seat
from game.play.match.seating import player_or_default

_OPENING = "opening"


class Recorder:
    """Makes saves of a match. It converts each ply once, however often it is asked."""

    def __init__(self, match: Match) -> None:
        self._match = match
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
            setting=match.info.setting,
            seats={side: SavedSeat(*astuple(seat)) for side, seat in match.seats.items()},
            seed_given=match.seed_given,
            state=match.state,
            start=match.state_at(0),
            steps=[step for steps in self._steps for step in steps],
        )

    def _catch_up(self, history: Sequence[Ply]) -> None:
        kept = min(len(self._plies), len(history))
        while kept and self._plies[kept - 1] is not history[kept - 1]:
            kept -= 1
        self._plies[kept:] = history[kept:]
        self._steps[kept:] = map(self._steps_of, range(kept, len(history)))

    def _steps_of(self, index: int) -> Sequence[SavedStep]:
        ply = self._plies[index]
        if isinstance(ply.command, Gap):
            return ply.command.steps
        resumes = index and isinstance(self._plies[index - 1].command, Gap)
        check = _checksum(self._match.state_at(index + 1))
        return [
            SavedStep(
                _encode_command(ply.command), check, ply.joined, ply.before if resumes else None
            )
        ]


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


def latest_unfinished() -> Path | None:
    """What Continue opens: the battle last played, of those that can be resumed."""
    for path in files_in("unfinished"):
        if (save := load_save_entry(path).save) and not save.state.result:
            return path
    return None


def load_match(path: Path) -> Match:
    """Raises `BadInput`. An autosave goes on in its own file; any other save is left as it is."""
    match = match_of(read_save(path))
    if path.resolve().parent == folder_of("unfinished").resolve():
        match.file = path
    return match


def match_of(save: Save) -> Match:
    """It stands at the saved state, with a `Gap` for any steps that no longer lead there."""
    match = Match(save.start, saved_seats(save), _info_of(save))
    match.seed_given = save.seed_given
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
    seats = {}
    for side in save.state.sides:
        player, *rest = astuple(save.seats.get(side, SavedSeat(HUMAN)))
        seats[side] = Seat(player_or_default(player), *rest)
    return seats


def _info_of(save: Save) -> MatchInfo:
    path = next((each for each in MAPS.shipped() if id_of(each) == save.map), None)
    if save.map_file and is_file(Path(save.map_file)):
        path = Path(save.map_file)
    return MatchInfo(save.title, save.scenario, path, save.setting)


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
        return {"do": _OPENING, "joins": command.joins}
    return command.step()


def _decode_command(step: dict[str, Any]) -> Command:
    if step["do"] == _OPENING:
        return msgspec.convert({"joins": step["joins"]}, Opening)
    return command_from(step)

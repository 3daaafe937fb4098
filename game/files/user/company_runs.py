"""A company's run as it is stored: a versioned file of its own, with the battle in hand inside it.

As in a save, a struct may gain a field with a default. Any other change takes a new `FORMAT`.
"""

import secrets
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.files.io.data_folder import data_folder
from game.files.io.error_location import located
from game.files.io.reading import file_stamp
from game.files.user.saves.folder import newest_first
from game.files.user.saves.format import (
    GAME,
    Migrations,
    Save,
    checked_save,
    converted,
    migrated,
    migrated_save,
    read_document,
    write_save,
)
from game.model.grid import Square

FORMAT = 1
MIGRATIONS: Migrations = {}

_Count = Annotated[int, Meta(ge=0, le=10**6)]
_Name = Annotated[str, Meta(max_length=100)]
_Ids = Annotated[tuple[str, ...], Meta(max_length=100)]
BattleOutcome = Literal["won", "lost", "retreated"]


class _Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Member(_Stored, frozen=True, kw_only=True):
    """One of the company. `role` is a roster id, and `player` the friend who plays it."""

    id: _Name
    name: _Name
    role: str
    weapon: str
    armour: str | None = None
    carries: _Ids = ()
    mount: str | None = None
    wounds: _Count = 0
    injuries: _Ids = ()
    techniques: _Ids = ()
    renown: _Count = 0
    felled: _Count = 0
    player: _Name = ""


class Spare(_Stored, frozen=True):
    """A piece of gear in the wagon. A broken one remembers whose it was."""

    item: str
    broken: bool = False
    owner: str | None = None


class BestBlow(_Stored, frozen=True, kw_only=True):
    """`action` is an id, and `merit` ranks it among the run's."""

    by: _Name
    target: _Name
    action: str
    wounds: _Count
    out: Literal["blow", "chasm"] | None = None
    merit: _Count


class Fallen(_Stored, frozen=True):
    member: Member
    in_chasm: bool = False
    by: _Name = ""


class Chapter(_Stored, frozen=True, kw_only=True):
    """One battle as the story tells it. `coin` is what it brought, `bonus` included, or cost."""

    title: _Name
    outcome: BattleOutcome
    rounds: _Count
    coin: Annotated[int, Meta(ge=-(10**6), le=10**6)] = 0
    bonus: _Count = 0
    dead: tuple[Fallen, ...] = ()
    injured: dict[str, str] = {}
    renown: dict[str, _Count] = {}
    """Both are by member's id."""
    taken: _Ids = ()
    broken: _Ids = ()
    gone: _Ids = ()
    blow: BestBlow | None = None


class CompanyRun(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """All that is on offer follows from `seed` and from these, so opening it rerolls nothing.

    `bought` are the offers of this camp that are gone. `contract` and `squares` are the choices
    for the next battle. A `battle` that is over has been counted, and waits to be looked at.
    """

    game: str = GAME
    format: int = FORMAT
    company: str
    difficulty: str
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
    coin: _Count
    members: Annotated[tuple[Member, ...], Meta(max_length=100)]
    friends: Annotated[tuple[_Name, ...], Meta(max_length=100)] = ()
    wagon: Annotated[tuple[Spare, ...], Meta(max_length=1000)] = ()
    chapters: Annotated[tuple[Chapter, ...], Meta(max_length=100)] = ()
    bought: _Ids = ()
    contract: _Count | None = None
    squares: dict[str, Square] = {}
    over: bool = False
    battle: Save | None = None

    @property
    def battle_number(self) -> int:
        """Of the one in hand, or else of the next."""
        return len(self.chapters) + (not (self.battle and self.battle.state.result))

    def __getitem__(self, member_id: str) -> Member:
        return {each.id: each for each in self.members}[member_id]

    def with_member(self, member: Member) -> "CompanyRun":
        """In the place of the one with its id, or else at the end."""
        members = {each.id: each for each in (*self.members, member)}
        return replace(self, members=tuple(members.values()))


def runs_folder() -> Path:
    return data_folder() / "companies"


def run_files() -> list[Path]:
    return newest_first(runs_folder())


def read_run(path: Path) -> CompanyRun:
    """Raises `BadInput`, and never writes."""
    with located(path):
        document = migrated(read_document(path), FORMAT, MIGRATIONS)
        if isinstance(battle := document.get("battle"), dict):
            document["battle"] = migrated_save(battle)
        run = converted(document, CompanyRun)
        return replace(run, battle=run.battle and checked_save(run.battle))


class RunStore:
    """A run and its file. With no `path` it gets a new one, so that no other is written over."""

    def __init__(self, run: CompanyRun, path: Path | None = None) -> None:
        self.value, self.path = run, path or self._new_path(run)
        self._stamp = file_stamp(self.path)

    def change(self, **changes: object) -> None:
        """If they cannot be written this raises `BadInput`, and `value` still has them."""
        self.value = replace(self.value, **changes)
        # If another window has gone on with this run, the file is now that one's.
        if file_stamp(self.path) not in (self._stamp, None):
            self.path = self._new_path(self.value)
        write_save(self.path, self.value)
        self._stamp = file_stamp(self.path)

    @staticmethod
    def _new_path(run: CompanyRun) -> Path:
        stem = f"{datetime.now():%Y-%m-%d-%H%M}-{run.company}-{secrets.token_hex(4)}"
        return runs_folder() / f"{stem}.json"

"""The save file: versioned JSON that holds all a battle needs.

Every save ever written must go on opening. So a struct that is part of one may gain a field with
a default, but any other change to it takes a new `FORMAT` and an entry in `MIGRATIONS`.
Each forbids unknown fields: a misspelt key would otherwise lose its value unnoticed.
"""

import json
import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.battle.state.snapshot import BattleState
from game.files.io.encoding import decode_text
from game.files.io.error_location import located, quoted
from game.files.io.reading import read_bytes
from game.files.io.toml_reader import TomlTable
from game.files.io.writing import write_atomically
from game.files.maps import Alignment
from game.files.user.saves.checks import checked_state, damaged
from game.model import limits
from game.model.message import BadInput, message

GAME = "contrasto"
FORMAT = 1

Migrations = dict[int, Callable[[TomlTable], TomlTable]]
MIGRATIONS: Migrations = {}
"""For each older format, what turns one of its documents into one of the next."""

_Stored = TypeVar("_Stored", bound=Struct)
_DEEPEST = 24
_WHERE = re.compile(r"`\$\.?(.*)`$")
_KEY = re.compile(r"Object (?:contains )?(?P<fault>missing|unknown) [a-z ]+`(?P<name>[^`]*)`")

_Score = Annotated[int, Meta(ge=0, le=10**6)]


class SavedSeat(Struct, frozen=True, forbid_unknown_fields=True):
    player: str
    name: str = ""
    wins: _Score = 0
    draws: _Score = 0
    typed_dice: bool = False


class SavedStep(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A command, and a `check` of the state that it led to.

    `resume` is the state that it was played from, where the steps before do not lead there.
    `checkpoint` is that same state, kept so that the steps before need not be played to reach it.
    """

    command: dict[str, Any]
    check: int
    joined: bool = False
    resume: BattleState | None = None
    checkpoint: BattleState | None = None


class Save(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Play goes on from `state`; `start` and `steps` are its history.

    The picture of the board is that of a shipped `map`, or of a `map_file` if it is still there.
    """

    game: str = GAME
    format: int = FORMAT
    saved: Annotated[datetime, Meta(tz=True)]
    name: str = ""
    title: str
    scenario: str | None = None
    map: str | None = None
    map_file: str | None = None
    alignment: Alignment | None = None
    setting: str | None = None
    seats: dict[str, SavedSeat]
    fighter_seats: dict[str, SavedSeat] = {}
    game_master: bool = False
    seed_given: bool = False
    yield_answered: bool = False
    taken_over: bool = False
    best_of: Annotated[int, Meta(ge=0, le=99)] = 0
    state: BattleState
    start: BattleState
    steps: list[SavedStep]


def write_save(path: Path, document: Struct) -> None:
    try:
        data = msgspec.json.encode(document)
    except UnicodeEncodeError:
        # A title taken from a file's name can hold bytes that are no text.
        data = json.dumps(msgspec.to_builtins(document), ensure_ascii=False).encode(
            errors="replace"
        )
    write_atomically(path, data)


def read_save(path: Path) -> Save:
    """Raises `BadInput` unless every state in it can be played on. It never writes."""
    with located(path):
        document = read_document(path)
        if "company" in document:
            raise BadInput(message("save.company"))
        return checked_save(converted(migrated_save(document), Save))


def checked_save(save: Save) -> Save:
    if not 1971 < save.saved.year < 3000:
        raise damaged("value", "saved")
    steps = [_checked_step(step, index) for index, step in enumerate(save.steps)]
    state = checked_state(save.state, "state")
    start = checked_state(save.start, "start", may_be_unopened=True)
    return replace(save, state=state, start=start, steps=steps)


def _checked_step(step: SavedStep, index: int) -> SavedStep:
    for key, state in (("resume", step.resume), ("checkpoint", step.checkpoint)):
        if state:
            step = replace(step, **{key: checked_state(state, f"steps[{index}].{key}")})
    return step


def read_document(path: Path) -> TomlTable:
    """JSON that the game wrote."""
    text = decode_text(read_bytes(path, limits.UNPACKED_BYTES))
    try:
        document = msgspec.json.decode(text)
    except msgspec.DecodeError:
        ours = not text.strip() or GAME in text[:100] or text.lstrip().startswith("{")
        raise BadInput(message("save.cut_short" if ours else "save.foreign")) from None
    except RecursionError:
        raise BadInput(message("file.too_deep")) from None
    if not isinstance(document, dict) or document.get("game") != GAME:
        raise BadInput(message("save.foreign"))
    level: list[Any] = [document]
    for _ in range(_DEEPEST):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for values in inner for each in values if isinstance(each, dict | list)]
    if level:
        raise BadInput(message("file.too_deep"))
    return document


def migrated_save(document: TomlTable) -> TomlTable:
    return migrated(document, FORMAT, MIGRATIONS)


def migrated(document: TomlTable, newest: int, steps: Migrations) -> TomlTable:
    found = document.get("format")
    if type(found) is not int or found < 1:
        raise damaged("value", "format")
    if found > newest:
        raise BadInput(message("save.newer", found=quoted(found), newest=newest))
    for older in range(found, newest):
        document = steps[older](document)
    return document | {"format": newest}


def converted(document: TomlTable, struct: type[_Stored]) -> _Stored:
    try:
        return msgspec.convert(document, struct)
    except msgspec.ValidationError as error:
        place = _WHERE.search(str(error))
        key = _KEY.match(str(error))
        path = ".".join(filter(None, (place and place[1], key and key["name"])))
        cause = {"missing": "missing", "unknown": "stray"}[key["fault"]] if key else "value"
        raise damaged(cause, path) from None

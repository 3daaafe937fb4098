"""The players of an earlier commit, as a yardstick that today's changes cannot move."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random
from shutil import unpack_archive
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from msgspec import Struct

from game.ai.bans import Bans
from game.ai.players import PlannedCommands, Player
from game.battle.commands.command import command_from
from game.battle.ecs.world import World

ROOT = Path(__file__).parents[2]
_SERVER = Path(__file__).with_name("player_server.py")
_fields = cache(msgspec.structs.fields)


class EarlierPlayer(Struct, frozen=True):
    """It thinks in a child process, on the code in `checkout`, and plays by today's rules."""

    name: str
    checkout: Path

    def __call__(self, world: World, rng: Random, banned: Bans) -> PlannedCommands:
        server = _server(self.checkout)
        assert server.stdin and server.stdout
        state = world.state()
        known = _without_defaults(state, msgspec.to_builtins(state))
        question = self.name, known, rng.getrandbits(48), banned
        server.stdin.write(msgspec.json.encode(question) + b"\n")
        server.stdin.flush()
        if not (answer := server.stdout.readline()):
            raise RuntimeError(f"{self.name} of {self.checkout} gave no answer")
        return tuple(map(command_from, msgspec.json.decode(answer)))


def _without_defaults(value: object, plain: Any) -> Any:
    """A struct only ever gains fields with defaults, which earlier code would refuse."""
    if isinstance(value, Struct) and isinstance(plain, dict):
        for field in _fields(type(value)):
            inner = getattr(value, field.name)
            if inner == field.default:
                plain.pop(field.encode_name, None)
            elif field.encode_name in plain:
                _without_defaults(inner, plain[field.encode_name])
    elif isinstance(value, dict):
        _without_defaults(list(value.values()), plain.values())
    elif isinstance(value, tuple | list):
        for pair in zip(value, plain, strict=True):
            _without_defaults(*pair)
    return plain


def player_named(name: str, folder: Path) -> str | Player:
    """`hard` is today's, and `hard@9d7d903` that commit's, which is unpacked in `folder`."""
    player, _, revision = name.partition("@")
    return EarlierPlayer(player, _checkout(revision, folder)) if revision else player


def _checkout(revision: str, folder: Path) -> Path:
    commit = _git("rev-parse", "--verify", f"{revision}^{{commit}}")
    if not (checkout := folder / commit).exists():
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as scratch:
            archive, unpacked = Path(scratch, "code.zip"), Path(scratch, "code")
            _git("archive", f"--output={archive}", commit, "game", "assets")
            unpack_archive(archive, unpacked)
            unpacked.rename(checkout)
    return checkout


def _git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True).strip()


@cache
def _server(checkout: Path) -> subprocess.Popen[bytes]:
    """It ends when its input does, and so with this process."""
    return subprocess.Popen(
        [sys.executable, "-P", _SERVER],
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    )

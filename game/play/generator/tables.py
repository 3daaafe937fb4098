"""The generator's data: the grounds, the themes, the names and what balances them."""

from functools import cache
from random import Random

import msgspec
from msgspec import Struct

from game.files.io.toml_reader import read_toml
from game.resources import ASSETS

FOLDER = ASSETS / "generator"
BALANCE_FILE = FOLDER / "balance.json"


class GroundEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """`burns` is whether a fire can spread over it, and `riders` whether a mount belongs there."""

    name: str
    about: str
    settings: tuple[str, ...]
    widths: tuple[int, ...] = (15, 15, 17)
    burns: bool = False
    riders: bool = True


class Theme(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    fighters: tuple[str, ...]


class GeneratorTables(Struct, frozen=True, forbid_unknown_fields=True):
    """`names` are by roster id, and those under `anyone` serve for the rest."""

    grounds: dict[str, GroundEntry]
    themes: dict[str, Theme]
    names: dict[str, tuple[str, ...]]

    def name_for(self, role: str, taken: set[str], rng: Random) -> str:
        """One that is not `taken`, which it then is."""
        pools = self.names.get(role, ()), self.names["anyone"]
        free = next(filter(None, ([n for n in pool if n not in taken] for pool in pools)))
        taken.add(name := rng.choice(free))
        return name


class Balance(Struct, frozen=True):
    """What each of `balance_terms` adds to red's side of a fight, in squad points."""

    points: dict[str, float]


@cache
def generator_tables() -> GeneratorTables:
    tables = {key: each for path in FOLDER.glob("*.toml") for key, each in read_toml(path).items()}
    return msgspec.convert(tables, GeneratorTables)


@cache
def balance() -> Balance:
    return msgspec.json.decode(BALANCE_FILE.read_bytes(), type=Balance)

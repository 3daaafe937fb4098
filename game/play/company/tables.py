"""The Company's data: its prices, companies, contracts, captains and techniques."""

from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from game.battle.setup import Setup
from game.battle.state.goals import BonusKind
from game.files.content.content import Content
from game.files.content.reader import merge_content, shipped_content
from game.files.io.toml_reader import read_toml
from game.play.generator.document import Mission, setup_with
from game.resources import ASSETS

_FOLDER = ASSETS / "company"
_TECHNIQUES = _FOLDER / "techniques.toml"

Risk = Literal["low", "fair", "high"]
Suit = Literal["anyone", "close", "shoot", "ride"]


class _Entry(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class RunStage(_Entry, frozen=True):
    fighters: int
    pay: int
    about: str


class RunDifficulty(_Entry, frozen=True):
    name: str
    about: str
    enemy: tuple[float, ...]
    coin: int


class RiskTerms(_Entry, frozen=True):
    enemy: float
    pay: float
    renown: int


class StrengthPoints(_Entry, frozen=True):
    numbers: dict[str, float]
    technique: float
    captain: float
    power: float
    captain_power: float


class DeathChances(_Entry, frozen=True):
    won: float
    lost: float
    each_injury: float


class Grades(_Entry, frozen=True):
    points: float
    most: float
    raw: dict[str, int]
    gear: dict[str, str]


class Prices(_Entry, frozen=True):
    wound: int
    injury: int
    point: float
    repair: float
    sale: float
    recruits: int
    wares: int
    market: tuple[str, ...]
    gear: dict[str, int]


class Injury(_Entry, frozen=True):
    name: str
    traits: dict[str, int] = {}
    attack: int = 0
    defence: int = 0
    boxes: int = 0


class Founder(_Entry, frozen=True):
    """A `weapon` takes the place of its role's."""

    role: str
    called: str
    weapon: str | None = None


class CompanyEntry(_Entry, frozen=True):
    name: str
    about: str
    fighters: tuple[Founder, ...]
    wins: int = 0


class ContractEntry(_Entry, frozen=True):
    """With `relief`, one more enemy comes late."""

    name: str
    about: str
    grounds: tuple[str, ...]
    themes: tuple[str, ...]
    mission: Mission = "rout"
    fire: bool = False
    relief: bool = False
    bonus: BonusKind | None = None


class Captain(_Entry, frozen=True):
    called: str
    about: str
    role: str
    sheet: dict[str, Any]
    contracts: tuple[ContractEntry, ...]


class CompanyTables(Struct, frozen=True):
    """assets/company says what each is."""

    largest: int
    rest: int
    renown: tuple[int, ...]
    retreat: float
    bonus: float
    on_foot: tuple[str, ...]
    stages: tuple[RunStage, ...]
    difficulties: dict[str, RunDifficulty]
    risks: dict[Risk, RiskTerms]
    missions: dict[Mission, float]
    strength: StrengthPoints
    death: DeathChances
    grades: Grades
    prices: Prices
    injuries: dict[str, Injury]
    companies: dict[str, CompanyEntry]
    recruits: dict[str, tuple[str, ...]]
    contracts: dict[str, ContractEntry]
    captains: dict[str, Captain]
    pool: dict[Suit, tuple[str, ...]]


@cache
def tables() -> CompanyTables:
    merged = {key: each for path in _FOLDER.glob("*.toml") for key, each in read_toml(path).items()}
    return msgspec.convert(merged, CompanyTables)


@cache
def company_content() -> Content:
    return merge_content(shipped_content(), read_toml(_TECHNIQUES), _TECHNIQUES)


@cache
def camp_setup() -> Setup:
    return setup_with(company_content())

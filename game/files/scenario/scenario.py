"""A scenario, once its file has been read."""

from collections import Counter
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from game.battle.commands.command import Command
from game.battle.setup import Setup
from game.files.maps import GameMap, Start
from game.model.players import Players
from game.model.profile import Profile

ScenarioKind = Literal["skirmish", "drill"]


class ScenarioStep(Struct, frozen=True):
    command: Command
    expect: dict[str, Any] = {}


class Scenario(Struct, frozen=True, kw_only=True):
    """`map` is None for a text grid, which is painted in its `setting`."""

    id: str
    name: str
    about: str = ""
    kind: ScenarioKind = "skirmish"
    seed: int | None = None
    setup: Setup
    steps: tuple[ScenarioStep, ...] = ()
    roster: dict[str, Profile] = {}
    """The fighters that the file defines for itself."""
    path: Path | None = None
    map: GameMap | None = None
    map_path: Path | None = None
    setting: str | None = None
    players: Players = Players()
    join_battle: bool = False
    """Whether a battle rolls Join Battle anew, where the steps leave its fighters."""

    @property
    def sides(self) -> dict[str, int]:
        """Each side, in order of appearance, and how many fighters it has."""
        return dict(Counter(entrant.side for entrant in self.setup.entrants))

    @property
    def has_enemies(self) -> bool:
        return len({entrant.team for entrant in self.setup.entrants}) > 1

    @property
    def starts(self) -> tuple[Start, ...]:
        return self.map.starts if self.map else ()

"""Drills: scenarios with a `[drill]` table."""

from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec import Struct, convert
from msgspec.structs import replace

from game.battle.commands.command import Command
from game.files.content.search_paths import DRILLS
from game.files.io.error_location import at_key, located
from game.files.io.toml_reader import TomlTable, read_toml
from game.files.scenario.expectations import expectation
from game.files.scenario.reader import scenario_from
from game.files.scenario.scenario import Scenario
from game.files.scenario.steps import steps_from
from game.files.schema.coerce import require


class DrillTip(Struct, frozen=True, forbid_unknown_fields=True):
    """Advice for when the battle is as `when` expects.

    It may also need the player to have `acted` (spent the Main action), so much `initiative`,
    or some `door_open`.
    With neither `acted` nor `when`, it is for before the Main action.
    """

    text: str
    when: TomlTable = {}
    acted: bool = False
    initiative: int | None = None
    door_open: bool = False


class Drill(Struct, frozen=True):
    """`passed` is the `goal` as a step would expect it. The first tip that applies is shown.

    The player has the first side. The others play the first of `replies` that is legal.
    """

    scenario: Scenario
    order: int
    rule: str
    goal: str
    passed: TomlTable
    tips: tuple[DrillTip, ...]
    replies: tuple[Command, ...]
    solution: tuple[Command, ...]
    taught: frozenset[str] = frozenset()
    """The ids of the actions in its solution, and in those of the drills before it."""

    @property
    def id(self) -> str:
        return self.scenario.id

    @property
    def side(self) -> str:
        return next(iter(self.scenario.sides))


def drills() -> list[Drill]:
    """In the order in which they are best taken."""
    found, taught = [], frozenset[str]()
    for drill in sorted(map(_read, DRILLS.glob("*.toml")), key=lambda drill: drill.order):
        taught |= {command.action_id for command in drill.solution}
        found.append(replace(drill, taught=taught))
    return found


def _read(path: Path) -> Drill:
    with located(path):
        document = read_toml(path)
        scenario, table = scenario_from(document, path), document["drill"]
        fighters = [entrant.id for entrant in scenario.setup.entrants]
        items = scenario.setup.armoury.ids()
        with at_key("drill"):
            require(table, ("order", "rule", "goal", "passed", "tip", "solution"))
            return Drill(
                scenario,
                table["order"],
                table["rule"],
                table["goal"],
                expectation(table["passed"], fighters, items),
                tuple(_tip(each, fighters, items) for each in table["tip"]),
                _commands(table.get("replies", ()), scenario),
                _commands(table["solution"], scenario),
            )


def _tip(table: TomlTable, fighters: Collection[str], items: Collection[str]) -> DrillTip:
    return convert(table | {"when": expectation(table.get("when", {}), fighters, items)}, DrillTip)


def _commands(entries: Sequence[object], scenario: Scenario) -> tuple[Command, ...]:
    return tuple(step.command for step in steps_from(entries, scenario.setup, scenario.path))

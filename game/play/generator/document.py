"""A fight on a generated battlefield as a scenario's ordinary keys."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from game.battle.setup import Setup
from game.battle.state.goals import BonusKind
from game.files.content.content import Content
from game.files.content.reader import shipped_content
from game.files.content.rulesets import find_ruleset
from game.files.content.settling import settle
from game.files.io.toml_reader import TomlTable
from game.files.scenario.reader import scenario_from
from game.files.scenario.scenario import Scenario
from game.files.schema.toml_writer import format_table
from game.model.grid import Grid, Square
from game.play.generator.battlefield import BLUE, RED, SIDES, Battlefield
from game.play.generator.tables import FOLDER

RULESET = "heroic"
Mission = Literal["rout", "hold", "leaders", "leader", "survive"]
"""With `leader` only blue has one. Red is the side that must `survive`."""
RELIEF_ROUND = 3
_HOLD_ROUNDS, _SURVIVE_ROUNDS, _SWIFT_ROUNDS = 3, 6, 5
_FIRE_ROUND, _FIRE_SPREADS = 2, 3
_LEADER_BOXES = 4
"""More health for a leader, so that one early blow does not end the fight."""


class Twists(Struct, frozen=True, kw_only=True):
    """What sets a fight apart. The last of the `relieved` side's fighters comes late."""

    mission: Mission = "rout"
    fire: bool = False
    relieved: str | None = None
    bonus: BonusKind | None = None


def document_of(
    title: str,
    field: Battlefield,
    twists: Twists,
    squads: Mapping[str, Sequence[TomlTable]],
    bonus_sides: Sequence[str] = SIDES,
) -> TomlTable:
    """Each fighter has an `id` and is `like` one of the roster. The first of a squad leads it."""
    document: TomlTable = {
        "format": 1,
        "name": title,
        "about": field.ground.about,
        "setting": field.setting,
        "grid": list(field.grid.rows),
        "levels": list(field.grid.levels),
        "rules": {"base": RULESET},
        "edge": msgspec.to_builtins(field.grid.edges),
        "fighter": [each for side in SIDES for each in _placed(field, twists, side, squads[side])],
        "item": [{"item": item, "at": at} for item, at in field.items],
        "goal": [*_goals(field, twists.mission, squads), {"kind": "prevail"}],
        "bonus": [_bonus(field, twists.bonus, side) for side in bonus_sides if twists.bonus],
        "event": [_fire(field)] if twists.fire else [],
    }
    # As a file would give it: with lists for tuples, and nothing empty.
    plain: TomlTable = msgspec.json.decode(msgspec.json.encode(document))
    return {key: value for key, value in plain.items() if value}


def scenario_of(document: TomlTable, id: str, content: Content | None = None) -> Scenario:
    """The user's own files stay out of it, so that a seed gives a friend the same fight."""
    return scenario_from(document, Path(FOLDER, id), known=content or shipped_content())


def setup_with(content: Content) -> Setup:
    """The rules, gear and techniques under which a fighter's numbers are shown beforehand."""
    rules, repertoire = find_ruleset(RULESET), settle(content.definitions)
    return Setup(rules=rules, armoury=content.armoury, grid=Grid((".",)), repertoire=repertoire)


def toml_of(document: TomlTable) -> str:
    top = {key: value for key, value in document.items() if not isinstance(value, dict | list)}
    lines, blocks = [format_table("", top)], []
    for key, value in document.items():
        if key in ("grid", "levels"):
            lines += [f'{key} = """', *value, '"""']
        elif isinstance(value, dict):
            blocks.append(format_table(f"[{key}]", value))
        elif isinstance(value, list):
            blocks += (format_table(f"[[{key}]]", entry) for entry in value)
    return "\n\n".join(["\n".join(lines), *blocks]) + "\n"


def _placed(
    field: Battlefield, twists: Twists, side: str, squad: Sequence[TomlTable]
) -> Iterator[TomlTable]:
    """Shooters stand at the back. Nobody stands beside a friend if there is room."""
    content, free = shipped_content(), list(field.yards[side])
    taken: list[Square] = []
    middle, forward = field.grid.height // 2, 1 if side == RED else -1
    for number, fighter in enumerate(squad, 1):
        if side == twists.relieved and number == len(squad):
            yield {**fighter, "side": side, "at": field.gates[side][0], "arrives": RELIEF_ROUND}
            continue
        role = content.roster[fighter["like"]]
        way = (
            -forward
            if content.armoury.weapons[fighter.get("weapon", role.weapon)].range
            else forward
        )
        leads = number == 1 and side in _led(twists.mission)
        track = {"health": (0,) * _LEADER_BOXES + (role.traits.health or ())} if leads else {}

        def merit(at: Square, way: int = way) -> float:
            crowded = sum(abs(at[0] - x) + abs(at[1] - y) == 1 for x, y in taken)
            return 2 * way * at[0] - abs(at[1] - middle) - 2.5 * crowded + forward * at[1] / 100

        free.remove(square := max(free, key=merit))
        taken.append(square)
        yield {"id": fighter["id"], **track, **fighter, "side": side, "at": square}


def _led(mission: Mission) -> tuple[str, ...]:
    return {"leaders": SIDES, "leader": (BLUE,)}.get(mission, ())


def _goals(
    field: Battlefield, mission: Mission, squads: Mapping[str, Sequence[TomlTable]]
) -> list[TomlTable]:
    match mission:
        case "rout":
            return []
        case "hold":
            return [{"kind": "hold", "squares": field.heart, "rounds": _HOLD_ROUNDS}]
        case "leaders" | "leader":
            return [{"kind": "leader", "fighter": squads[side][0]["id"]} for side in _led(mission)]
        case "survive":
            return [{"kind": "survive", "side": RED, "rounds": _SURVIVE_ROUNDS}]


def _bonus(field: Battlefield, kind: BonusKind, side: str) -> TomlTable:
    keys: dict[BonusKind, TomlTable] = {
        "seize": {"squares": [field.aside]},
        "swift": {"rounds": _SWIFT_ROUNDS},
    }
    return {"kind": kind, "side": side} | keys.get(kind, {})


def _fire(field: Battlefield) -> TomlTable:
    """It breaks out on both flanks, and closes in on the middle."""
    grid, x = field.grid, field.grid.width // 2
    dry = [at for at in grid.squares() if grid.rows[at[1]][at[0]] in ".:*"]
    flanks = (x - 1, 1), (x + 1, grid.height - 2)
    squares = [min(dry, key=lambda at: abs(at[0] - x) + abs(at[1] - y)) for x, y in flanks]
    return {"round": _FIRE_ROUND, "terrain": "fire", "squares": squares, "spreads": _FIRE_SPREADS}

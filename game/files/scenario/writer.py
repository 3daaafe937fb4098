"""A position and the steps played from it, as a scenario file that replays to the same state."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import msgspec
from msgspec import Struct

from game.battle.battle import Battle
from game.battle.edits import DrawEdge, Edit, EraseEdge, Paint, Remove, Resume
from game.battle.state.snapshot import BattleState, FighterState
from game.board.steps import can_stop_on
from game.files.content.definitions import definition_blocks
from game.files.content.reader import all_content, shipped_content
from game.files.content.rulesets import default_ruleset
from game.files.content.search_paths import MAPS, id_of
from game.files.content.writer import (
    gear_block,
    id_for,
    profile_keys,
    profile_of,
    unshipped_gear,
    unshipped_techniques,
)
from game.files.io.toml_reader import TomlTable, parse_toml
from game.files.io.writing import path_from
from game.files.maps import Alignment, GameMap, read_map
from game.files.scenario.reader import scenario_from
from game.files.scenario.scenario import ScenarioStep
from game.files.schema.toml_writer import (
    format_dotted_table,
    format_header,
    format_inline_table,
    format_table,
)
from game.model import limits
from game.model.edges import Edge
from game.model.gear import Armour, Mount, Weapon
from game.model.grid import Grid, Square
from game.model.message import BadInput, message
from game.model.players import Players
from game.model.position import GROUND
from game.model.profile import Profile


class ScenarioExport(Struct, frozen=True, kw_only=True):
    """What is to be written. Each step's `expect` is a table as the file will have it.

    With a `default_seed`, which is what a file with no `seed` is opened with, none is written.
    """

    name: str
    start: BattleState
    steps: Sequence[ScenarioStep] = ()
    map_path: Path | None = None
    alignment: Alignment | None = None
    setting: str | None = None
    default_seed: int | None = None
    players: Players = Players()
    join_battle: bool = False


def scenario_toml(export: ScenarioExport, path: Path) -> str:
    """The text for a file at that path.

    The map, the fighters and the items say what they can. Whatever then still differs from the
    position goes into the first steps: squares into `paint`, the map's own edges into `erase` and
    `edge`, and the rest, such as statuses and turns already taken, into `resume`.
    """
    start, seed, game_map = export.start, export.default_seed, _map_of(export)
    heading = "\n\n".join(_opening_blocks(export, game_map, path))
    # The map is handed over, since no relative path leads from a folder that is yet to be made.
    setup = scenario_from(parse_toml(heading), path, export.map_path if game_map else None).setup
    battle = Battle.begin(setup, start.seed.value if seed is None else seed)
    # With no fighters in the file, those of the map's starts are added.
    edits: list[Edit] = [Remove(fighter=e.id) for e in setup.entrants if not start.fighters]
    edits += _board_edits(setup.grid, start.grid)
    for edit in edits:
        battle.play(edit)
    begun = battle.state()
    resume = Resume.between(begun, start)
    # New dice would settle a tie, or a roll at the start of the first turn, in another way.
    left_to_chance = seed is not None and (len(begun.order.tick) > 1 or begun.seed.thrown > 1)
    if resume != Resume.between(begun, begun) or left_to_chance:
        if refusal := battle.check(resume):
            raise BadInput(refusal, path)
        edits.append(resume)
    steps = [*map(ScenarioStep, edits), *export.steps]
    players = msgspec.to_builtins(export.players)
    blocks = [heading, *([format_dotted_table("[players]", players)] if players else [])]
    return "\n\n".join([*blocks, *map(_step_block, steps)]) + "\n"


def _opening_blocks(export: ScenarioExport, game_map: GameMap | None, path: Path) -> Iterator[str]:
    state = export.start
    top: TomlTable = {"format": 1, "name": export.name}
    top |= {"seed": state.seed.value} if export.default_seed is None else {}
    top |= {"sandbox": True} if state.goals.sandbox else {}
    top |= {"join_battle": True} if export.join_battle else {}
    top |= {"setting": export.setting} if export.setting else {}
    if game_map:
        top["map"] = _map_reference(export, path)
        if alignment := game_map.alignment:
            side, x, y = (
                int(n) if n % 1 == 0 else n for n in (alignment.square, *alignment.offset)
            )
            top |= {"square": side} | ({"offset": (x, y)} if x or y else {})
        lines = [format_table("", top)]
    else:
        lines = [format_table("", top), 'grid = """', *state.grid.rows, '"""']
    under = game_map.grid if game_map else Grid(state.grid.rows)
    if state.grid.levels != under.levels:
        lines += ['levels = """', *state.grid.level_rows(), '"""']
    yield "\n".join(lines)
    default = default_ruleset()
    name = {"name": state.rules.name} if state.rules.name != default.name else {}
    if rules := name | state.rules.differences(default):
        yield format_dotted_table("[rules]", rules)
    if teams := _teams(state):
        yield format_table("[teams]", teams)
    yield from map(gear_block, _own_gear(export))
    yield from definition_blocks(unshipped_techniques(state.repertoire))
    for edge in _added_edges(under, state.grid):
        yield format_table("[[edge]]", msgspec.to_builtins(edge))
    yield from _fighter_blocks(state, _unpainted(under, state.grid))
    items = Counter((lying.item.id, lying.at) for lying in state.ground.items)
    items -= Counter((each.item, each.at) for each in (game_map.items if game_map else ()))
    for item, square in items.elements():
        yield format_table("[[item]]", {"item": item, "at": square})
    for goal in state.goals.all:
        rounds = {"rounds": goal.rounds} if goal.kind in ("hold", "survive") else {}
        place = {"squares": goal.squares} if goal.has_place else {}
        yield format_table("[[goal]]", msgspec.to_builtins(goal) | place | rounds)
    for bonus in state.goals.bonuses:
        rounds = {"rounds": bonus.rounds} if bonus.kind == "swift" else {}
        place = {"squares": bonus.squares} if bonus.kind == "seize" else {}
        yield format_table("[[bonus]]", msgspec.to_builtins(bonus) | place | rounds)
    for event in state.schedule.events:
        yield format_table(
            "[[event]]", msgspec.to_builtins(event) | {"terrain": event.terrain.word}
        )


def _added_edges(under: Grid, wanted: Grid) -> list[Edge]:
    """Those on a line that the map does not have."""
    lines = {edge.line for edge in under.edges}
    return [edge for edge in wanted.edges if edge.line not in lines]


def _unpainted(under: Grid, wanted: Grid) -> Grid:
    """The board as the file gives it, before its steps."""
    return under.with_edges(_added_edges(under, wanted))


def _board_edits(grid: Grid, wanted: Grid) -> Iterator[Edit]:
    kept = {edge.closed() for edge in wanted.edges}
    for line in dict.fromkeys(edge.line for edge in grid.edges if edge.closed() not in kept):
        yield EraseEdge(line=line)
        grid = grid.without_edges_on(line)
    there = set(grid.edges)
    for edge in dict.fromkeys(edge for edge in wanted.edges if edge not in there):
        yield DrawEdge(kind=edge.kind, line=edge.line, open=edge.open)
        grid = grid.with_edges([edge])
    yield from Paint.between(grid, wanted)


def _map_of(export: ScenarioExport) -> GameMap | None:
    """None if the board cannot be painted over its map, and so has to be drawn in characters."""
    state = export.start
    try:
        game_map = read_map(export.map_path, export.alignment) if export.map_path else None
    except BadInput:
        return None
    if not game_map or (game_map.grid.width, game_map.grid.height) != (
        state.grid.width,
        state.grid.height,
    ):
        return None
    unpainted = _unpainted(game_map.grid, state.grid)
    displaced = [each for each in state.fighters if not _own_square(each, unpainted)]
    spare = list(islice(_free_squares(state, unpainted), len(displaced)))
    return game_map if len(spare) == len(displaced) else None


def _map_reference(export: ScenarioExport, path: Path) -> str:
    assert export.map_path
    map_path = export.map_path.resolve()
    if MAPS.ships(map_path):
        return id_of(map_path)
    return path_from(path.resolve().parent, map_path)


def _teams(state: BattleState) -> TomlTable:
    teams: dict[str, list[str]] = {}
    for side, team in state.teams.items():
        teams.setdefault(team, []).append(side)
    return {team: sides for team, sides in teams.items() if sides != [team]}


def _own_gear(export: ScenarioExport) -> list[Weapon | Armour | Mount]:
    """What was defined in the lab, and what the battle uses of the user's own files."""
    state, known = export.start, all_content().armoury
    armoury = state.armoury
    defined = [each for each in armoury.ids() if each not in known or known[each] != armoury[each]]
    steps = [step.command.step() for step in export.steps]
    return unshipped_gear(armoury, defined, state.everyone, state.ground, steps)


def _fighter_blocks(state: BattleState, unpainted: Grid) -> Iterator[str]:
    shipped = shipped_content().roster
    roles = {profile.name: (key, profile) for key, profile in shipped.items()}
    spare = _free_squares(state, unpainted)
    arrivals = {each.fighter.id: each.round for each in state.schedule.reinforcements}
    for fighter in state.everyone:
        role = fighter.identity.role
        if role and role not in roles:
            key = id_for(role, [*all_content().roster, *(key for key, _ in roles.values())])
            roles[role] = key, Profile(figure=key)
            yield format_table(format_header("roster", key), {"name": role})
    for fighter in state.everyone:
        like, base = roles.get(fighter.identity.role, (None, Profile()))
        identity = fighter.identity
        keys: TomlTable = {"id": fighter.id, "name": identity.name, "side": identity.side}
        keys |= {"like": like} if like else {}
        keys |= _placement_keys(
            fighter, state, _own_square(fighter, unpainted) or next(spare, None)
        )
        keys |= {"arrives": arrivals[fighter.id]} if fighter.id in arrivals else {}
        keys |= profile_keys(profile_of(fighter), base)
        yield format_table("[[fighter]]", keys)


def _own_square(fighter: FighterState, unpainted: Grid) -> Square | None:
    """None if it is out, or stands where the map has to be painted first.

    It then starts anywhere, and `resume` puts it right.
    """
    at = fighter.position
    return at.square if at and can_stop_on(unpainted.kind_at(at.square), at.height) else None


def _free_squares(state: BattleState, unpainted: Grid) -> Iterator[Square]:
    taken = {fighter.position.square for fighter in state.fighters if fighter.position}
    for square in state.grid.squares():
        kinds = state.grid.kind_at(square), unpainted.kind_at(square)
        if square not in taken and all(can_stop_on(kind, GROUND) for kind in kinds):
            yield square


def _placement_keys(fighter: FighterState, state: BattleState, square: Square | None) -> TomlTable:
    position = fighter.position
    if square is None:
        raise BadInput(message("lab.no_room", fighter=fighter.identity.name))
    score = max(-limits.POOL, min(fighter.initiative.score, limits.POOL))
    keys: TomlTable = {"at": square, "initiative": score}
    if position and position.height != GROUND:
        keys["height"] = position.height
    if 0 < fighter.health.wounds <= len(state.health_track(fighter)):
        keys["wounds"] = fighter.health.wounds
    plain = [s.kind for s in fighter.statuses.all if s.kind in ("prone", "hidden") and not s.ends]
    return keys | ({"status": plain} if plain else {})


def _step_block(step: ScenarioStep) -> str:
    keys = step.command.step()
    fighters = keys.pop("fighters", {})
    lines = [format_table("[[step]]", keys)]
    lines += [format_dotted_table("", {"fighters": fighters})] if fighters else []
    lines += [format_inline_table("expect", step.expect)] if step.expect else []
    return "\n".join(lines)

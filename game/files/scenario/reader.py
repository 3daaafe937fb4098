"""Scenario files."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.battle.setup import Setup
from game.battle.state.goals import Goals
from game.files.content.content import Content
from game.files.content.profiles import with_techniques_known
from game.files.content.reader import (
    CONTENT_KEYS,
    all_content,
    blaming_broken_files,
    merge_content,
    shipped_content,
)
from game.files.content.rulesets import ruleset_from
from game.files.content.search_paths import DRILLS, MAPS, SCENARIOS, id_of
from game.files.content.settling import carried, settle
from game.files.io.error_location import at_key, in_entry, located, warn_at
from game.files.io.toml_reader import TomlTable, read_toml
from game.files.io.warnings import report_warnings, warnings_if_loaded
from game.files.maps import Alignment, GameMap, read_map
from game.files.maps.battlemaps.bare_picture import is_picture
from game.files.maps.map_setting import check_setting
from game.files.scenario.board import alignment_from, board_from
from game.files.scenario.events import bonuses_from, events_from
from game.files.scenario.fighters import EntrantBuilder, check_on_map
from game.files.scenario.goal_warnings import warn_of_goals
from game.files.scenario.goals import goals_from, teams_from
from game.files.scenario.players import players_from
from game.files.scenario.scenario import Scenario, ScenarioKind
from game.files.scenario.steps import named_in, steps_from
from game.files.schema.coerce import check_format, convert_to, field, warn_of_empty, with_known_keys
from game.files.schema.keywords import one_of, recognised
from game.model.gear import UNARMED, Armoury
from game.model.grid import Grid, Square
from game.model.message import BadInput, message
from game.model.ruleset import Definition
from game.model.terrain import Terrain

KEYS = (
    *("format", "name", "about", "kind", "seed", "sandbox", "join_battle", "players"),
    *(
        "map",
        "square",
        "offset",
        "grid",
        "levels",
        "edge",
        "setting",
        "rules",
        "teams",
        *CONTENT_KEYS,
    ),
    *("fighter", "item", "goal", "bonus", "event", "step", "drill"),
)


class _ItemEntry(Struct, frozen=True):
    item: str
    at: Square


def find_scenario(reference: str | Path, under: Sequence[Definition] = ()) -> Scenario:
    """By its file or its id. A map's file gives the skirmish that its starts describe.

    `under` are the definitions of a ruleset that it is about to be given, and so may rely on.
    """
    path = SCENARIOS.find(reference)
    is_map = path.suffix.lower() in MAPS.suffixes
    return scenario_of_map(path) if is_map else read_scenario(path, under)


@warnings_if_loaded()
def read_scenario(path: Path, under: Sequence[Definition] = ()) -> Scenario:
    with located(path), blaming_broken_files():
        scenario = scenario_from(read_toml(path), path, under=under)
        if not scenario.setup.entrants and not scenario.setup.goals.sandbox:
            raise BadInput(message("scenario.nobody"))
        return scenario


@warnings_if_loaded()
def scenario_of_map(path: Path, alignment: Alignment | None = None) -> Scenario:
    """It has no fighters unless the map's starts name some."""
    with located(path), blaming_broken_files():
        table: TomlTable = {"goal": [{"kind": "prevail"}]}
        if alignment and is_picture(path):
            table |= {"square": alignment.square, "offset": list(alignment.offset)}
        return scenario_from(table, path, map_path=path)


def scenario_from(
    document: TomlTable,
    path: Path,
    map_path: Path | None = None,
    under: Sequence[Definition] = (),
    known: Content | None = None,
) -> Scenario:
    """`known` is the content that it may use: by default what is shipped, and the user's own."""
    with located(path):
        table = with_known_keys(document, KEYS)
        check_format(table)
        scenario = _scenario(table, path, map_path, under, known)
        _warn_of_idle_keys(table, path)
        warn_of_goals(scenario)
        return scenario


def _warn_of_idle_keys(table: TomlTable, path: Path) -> None:
    warn_of_empty(table, "name", "setting")
    if unknown := check_setting(field(table, "setting", str)):
        warn_at("setting", unknown)
    is_drill = "drill" in table or field(table, "kind", ScenarioKind) == "drill"
    if is_drill and path.resolve().parent != DRILLS.resolve():
        warn_at("drill" if "drill" in table else "kind", message("idle.drill"))
    for typed in table.get("rules", {}):
        if key := recognised(typed, ("about", "format")):
            warn_at(f"rules.{key}", message("idle.ruleset_only"))


def _scenario(
    table: TomlTable,
    path: Path,
    map_path: Path | None,
    under: Sequence[Definition],
    known: Content | None,
) -> Scenario:
    # First, since a `grid` or `map` written below `[rules]` ends up in there.
    with at_key("rules"):
        rules = ruleset_from(table.get("rules", {}), path)
    map_path = map_path or _map_path(table, path)
    alignment = alignment_from(table, map_path)
    game_map = read_map(map_path, alignment) if map_path else None
    report_warnings(
        [BadInput(cause, map_path) for cause in (game_map.warnings if game_map else ())]
    )
    grid = board_from(table, _entries(table, "edge"), game_map.grid if game_map else None)
    known = known or all_content()
    content = merge_content(known, table, path)
    kind, own = (
        field(table, "kind", ScenarioKind, "skirmish"),
        content.definitions[len(known.definitions) :],
    )
    # A drill's numbers are part of its lesson, so the user's own techniques stay out of it.
    library = (
        shipped_content() if kind == "drill" and SCENARIOS.ships(path) else known
    ).definitions
    nearer = (*rules.definitions, *under, *own)
    repertoire = settle((*library, *nearer))
    roster = {key: each for key, each in content.roster.items() if known.roster.get(key) != each}
    for key, profile in roster.items():
        with at_key(f"roster.{key}"):
            with_techniques_known(profile, repertoire, rules)
    teams = teams_from(table)
    marked = game_map.marked_walls if game_map else frozenset()
    builder = EntrantBuilder(
        grid.painted(marked, Terrain.OPEN), rules, content, teams, repertoire, path
    )
    everyone = builder.entrants(_entries(table, "fighter"), game_map.starts if game_map else ())
    entrants = tuple(each for each in everyone if each.arrives == 1)
    with at_key("teams"):
        for side in teams:
            one_of(side, {entrant.side for entrant in entrants}, "side")
    goals = goals_from(_entries(table, "goal"), grid, entrants)
    bonuses = bonuses_from(_entries(table, "bonus"), grid, entrants)
    items = _items(_entries(table, "item"), game_map, grid, content.armoury)
    in_use = (
        *(entrant.position.square for entrant in everyone),
        *(square for _, square in items[len(game_map.items) if game_map else 0 :]),
        *(square for goal in goals for square in goal.squares),
    )
    setup = Setup(
        rules=rules,
        armoury=content.armoury,
        grid=grid.painted(marked.intersection(in_use), Terrain.OPEN) if marked else grid,
        entrants=entrants,
        reinforcements=tuple(each for each in everyone if each.arrives > 1),
        events=events_from(_entries(table, "event"), grid),
        items=items,
        goals=Goals(tuple(goals), sandbox=field(table, "sandbox", bool, False), bonuses=bonuses),
        repertoire=repertoire,
        definitions=own,
    )
    steps = steps_from(_entries(table, "step"), setup, path)
    with at_key("players"):
        players = players_from(table.get("players", {}), entrants, steps)
    fighters = (entrant.profile.traits for entrant in everyone)
    needed = carried(repertoire, fighters, nearer, named_in(steps, repertoire))
    return Scenario(
        id=id_of(path),
        name=field(table, "name", str)
        or (game_map.name if game_map and map_path == path else path.stem),
        about=field(table, "about", str, ""),
        kind=kind,
        seed=field(table, "seed", int),
        setup=replace(setup, repertoire=needed),
        steps=steps,
        roster=roster,
        path=path,
        map=game_map,
        map_path=map_path,
        setting=field(table, "setting", str, game_map.setting if game_map else None),
        players=players,
        join_battle=field(table, "join_battle", bool, False),
    )


def _map_path(table: TomlTable, path: Path) -> Path | None:
    if ("map" in table) == ("grid" in table):
        raise BadInput(message("scenario.two_boards" if "map" in table else "scenario.no_board"))
    reference = field(table, "map", str)
    with at_key("map"):
        return None if reference is None else MAPS.find(reference, beside=path)


def _entries(table: TomlTable, key: str) -> list[object]:
    """A lone `[fighter]` is taken for `[[fighter]]`."""
    entries = table.get(key, [])
    return entries if isinstance(entries, list) else [entries]


def _items(
    entries: Sequence[object], game_map: GameMap | None, grid: Grid, armoury: Armoury
) -> tuple[tuple[str, Square], ...]:
    known = [each for each in armoury.ids() if each != UNARMED]
    items = []
    for number, loose in enumerate(game_map.items if game_map else (), 1):
        with at_key("map"), in_entry("item", number, loose.item):
            items.append((one_of(loose.item, known, "item"), loose.at))
    for number, entry in enumerate(entries, 1):
        with in_entry("item", number):
            listed = convert_to(entry, _ItemEntry)
            check_on_map(grid, listed.at)
            items.append((one_of(listed.item, known, "item"), listed.at))
    return tuple(items)

"""Ground for squads to fight on: a map, or a position or a scene with nobody in it."""

from pathlib import Path

from msgspec.structs import replace

from game.battle.edits.board import differing_squares
from game.battle.setup import Setup
from game.battle.state.goals import Goal, Goals
from game.battle.state.snapshot import BattleState
from game.board.lines import straight_neighbours
from game.files.content.search_paths import SCENES
from game.files.scenario.reader import read_scenario, scenario_of_map
from game.files.scenario.scenario import Scenario
from game.model.grid import Square
from game.model.message import BadInput, message
from game.play.match.match import CUSTOM, MatchInfo
from game.play.match.scene import scene_of


def ground_of(position: BattleState, info: MatchInfo, scene: Path | None = None) -> Scenario:
    """With its items, goals, rules and techniques. `scene` is the file of just this, if any."""
    setup = Setup(
        rules=position.rules,
        armoury=position.armoury,
        grid=position.grid,
        items=tuple((lying.item.id, lying.at) for lying in position.ground.items),
        goals=Goals(tuple(dict.fromkeys([*position.goals.all, Goal("prevail")]))),
        events=position.schedule.events,
        repertoire=position.repertoire,
    )
    if info.map_path is None:
        return Scenario(id=CUSTOM, name=info.title, setup=setup, path=scene, setting=info.setting)
    board = scenario_of_map(info.map_path, info.alignment)
    setting = info.setting or board.setting
    return replace(board, name=info.title, setup=setup, path=scene, setting=setting)


def read_ground(path: Path) -> Scenario:
    """Of a scene. Raises `BadInput`, as it does if there are fighters."""
    scene = scene_of(read_scenario(path))
    if scene.setup.entrants:
        raise BadInput(message("custom.not_bare"), path)
    return ground_of(scene.position, MatchInfo.of(scene), path)


def is_scene_file(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() in SCENES.suffixes


def drawn_squares(board: Scenario, blank: frozenset[Square]) -> frozenset[Square]:
    """Those at or beside what was added to its map, but for the walls round what is `blank`."""
    grid = board.setup.grid
    under = board.map.grid if board.map else grid
    if under == grid or (under.width, under.height) != (grid.width, grid.height):
        return frozenset()
    changed = set(differing_squares(under, grid))
    if under.levels != grid.levels:
        changed.update(at for at in grid.squares() if under.level_at(at) != grid.level_at(at))
    beside = (near for square in changed for near in straight_neighbours(square))
    new_cuts = (step for step in grid.cuts.keys() - under.cuts.keys() if blank.isdisjoint(step))
    ends = (start for start, end in new_cuts if start[0] == end[0] or start[1] == end[1])
    return frozenset((*changed, *beside, *ends))

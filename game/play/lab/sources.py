"""What the lab can start from: a ready scene, a blank board, or any map, scenario or save."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.battle.commands.command import Command
from game.battle.setup import Opening, Setup
from game.battle.state.goals import Goals
from game.battle.state.snapshot import BattleState
from game.files.content.reader import all_content
from game.files.content.repertoires import repertoire_for
from game.files.content.rulesets import default_ruleset
from game.files.content.search_paths import SCENARIOS, SCENES
from game.files.content.technique_files import read_technique_file
from game.files.io.error_location import located
from game.files.maps import Alignment
from game.files.scenario.reader import read_scenario, scenario_of_map
from game.files.scenario.scenario import Scenario
from game.files.user.saves.format import read_save
from game.model.grid import Grid
from game.model.message import BadInput
from game.model.terrain import Terrain
from game.play.lab.canonical_ids import with_canonical_ids
from game.play.lab.scenario_export import PlayOptions
from game.play.lab.teaching import trying_out
from game.play.launch import file_kind, find_file
from game.play.match.match import MatchInfo
from game.play.match.saving import saved_info
from game.play.match.scene import DEFAULT_SEED, commands_of, featured_action, opened, scene_of
from game.resources import ASSETS

_NEW_ENCOUNTER = PlayOptions(join_battle=True)
"""On bare ground, the turn is merely that of whoever was added first."""


class Source(Struct, frozen=True):
    """A starting position. `steps` are played on opening.

    A scene's last step is its `featured_action`, which is previewed rather than played.
    `options` are those that the file's author chose, if it has one.
    """

    start: BattleState
    info: MatchInfo
    steps: tuple[Command, ...] = ()
    path: Path | None = None
    featured_action: Action | None = None
    about: str = ""
    options: PlayOptions = PlayOptions()
    featured_technique: str | None = None
    """The one that the editor opens on."""
    is_draft: bool = False
    """Whether it is work that was never saved."""


def scenes() -> list[Source]:
    """The maneuvers first, in the order of the rulebook."""

    def sort_key(scene: Source) -> tuple[bool, int]:
        assert scene.featured_action
        return scene.featured_action.listing.group != "maneuver", BUILT_IN_ACTIONS.index(
            scene.featured_action.built_in
        )

    return sorted(map(read_source, SCENES.shipped()), key=sort_key)


def default_scene() -> Source:
    return read_source(ASSETS / "scenes" / "shove.toml")


def source_from_state(state: BattleState, info: MatchInfo) -> Source:
    """Rolls Join Battle if the state is from before it, as a replay's first one is."""
    if not state.order.round:
        battle = Battle(state)
        battle.play(Opening.of(state))
        state = battle.state()
    return Source(with_canonical_ids(state), info, options=PlayOptions(state.goals.sandbox))


def blank_board(title: str, width: int, height: int) -> Source:
    grid = Grid((Terrain.OPEN * width,) * height)
    armoury = all_content().armoury
    rules = default_ruleset()
    setup = Setup(
        rules=rules,
        armoury=armoury,
        grid=grid,
        goals=Goals(sandbox=True),
        repertoire=repertoire_for((), rules),
    )
    return Source(
        Battle.begin(setup, DEFAULT_SEED).state(), MatchInfo(title), options=_NEW_ENCOUNTER
    )


def resolve_scene(reference: str | Path) -> str | Path:
    """The file of the scene with that id, if there is one."""
    with suppress(BadInput):
        return SCENES.find(reference)
    return reference


def find_source(reference: str | Path) -> Source:
    """By its file, or by the id of a scene, a scenario, a map or a save. Raises `BadInput`."""
    return read_source(find_file(resolve_scene(reference)))


def read_source(path: Path, alignment: Alignment | None = None) -> Source:
    with located(path):
        kind = file_kind(path)
        if kind == "save":
            save = read_save(path)
            return source_from_state(save.state, saved_info(save))
        if kind == "techniques":
            return _source_from_techniques(path)
        if kind == "scenario":
            scenario = read_scenario(path)
            return replace(_source_from_scenario(scenario), options=_options_of(scenario, path))
        return source_from_map(scenario_of_map(path, alignment))


def source_from_map(board: Scenario) -> Source:
    sandbox = replace(board, setup=replace(board.setup, goals=Goals(sandbox=True)))
    return replace(_source_from_scenario(sandbox), options=_NEW_ENCOUNTER)


def _source_from_techniques(path: Path) -> Source:
    """The default scene, in which the fighter whose turn it is gets them."""
    new, scene = read_technique_file(path), default_scene()
    steps = tuple(trying_out(scene.start, new))
    return replace(scene, steps=steps, path=path, featured_technique=next(iter(new.techniques)))


def _source_from_scenario(scenario: Scenario) -> Source:
    return Source(
        opened(scenario),
        MatchInfo.of(scenario),
        commands_of(scenario),
        scenario.path,
        featured_action(scenario),
        scenario.about,
    )


def _options_of(scenario: Scenario, path: Path) -> PlayOptions:
    """A position without enemies has to be a sandbox, so nobody chose that."""
    if SCENES.ships(path) or SCENARIOS.ships(path):
        return PlayOptions()
    scene = scene_of(scenario)
    sandbox = scene.position.goals.sandbox and scene.has_enemies
    return PlayOptions(sandbox, scenario.seed is not None, scenario.join_battle, scenario.players)

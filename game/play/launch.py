"""Opening whatever file the player names or drops: a scenario, a map or a save."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.files.content.search_paths import MAPS, SCENARIOS, SCENES
from game.files.content.technique_files import is_technique_file
from game.files.io.encoding import decode_text
from game.files.io.error_location import located
from game.files.io.reading import read_bytes
from game.files.maps import Alignment
from game.files.maps.battlemaps.bare_picture import needs_alignment
from game.files.maps.formats import map_format, what_else
from game.files.scenario.reader import read_scenario, scenario_of_map
from game.files.scenario.scenario import Scenario
from game.files.user.saves.folder import find_save
from game.files.user.settings import settings_key
from game.files.user.squads import MOST_SIDES
from game.model import limits
from game.model.message import BadInput, message
from game.play.match.match import CUSTOM, Match, MatchInfo
from game.play.match.saving import resume_match
from game.play.match.scene import as_skirmish, scene_of
from game.play.match.seating import match_as_set_up, parse_players, players_of, seat_players
from game.play.skirmish.draft import COLOURS, sides_on
from game.play.skirmish.ground import ground_of


class BareMap(Struct, frozen=True):
    """A map or a scene that does not say who fights on it, and what was asked for its battle."""

    board: Scenario
    players: dict[str, str] = {}
    seed: int | None = None


class BarePicture(Struct, frozen=True):
    """A picture whose grid is yet to be aligned, with whatever was requested for its battle."""

    path: Path
    players: dict[str, str] = {}
    seed: int | None = None

    def aligned(self, alignment: Alignment) -> BareMap:
        return BareMap(scenario_of_map(self.path, alignment), self.players, self.seed)


class ShippedDrill(Struct, frozen=True):
    id: str


LaunchTarget = Match | BareMap | BarePicture | ShippedDrill


def open_target(
    reference: str | Path,
    players: Mapping[str, str] | None = None,
    seed: int | None = None,
    names: Sequence[str] = (),
    alignment: Alignment | None = None,
) -> LaunchTarget:
    """`players` are by side, as they were typed. Raises `BadInput`."""
    path, requested = find_file(reference), players or {}
    with located(path):
        kind = file_kind(path)
    if kind == "techniques":
        raise BadInput(message("technique_file.no_battle"), path)
    if kind == "save":
        return _resume_save(path, requested, seed)
    if not alignment and needs_alignment(path):
        return BarePicture(path, parse_players(COLOURS, requested), seed)
    scenario = scenario_of_map(path, alignment) if kind == "map" else read_scenario(path)
    if scenario.kind == "drill" and path in SCENARIOS.shipped() and not requested and seed is None:
        return ShippedDrill(scenario.id)
    scenario = replace(as_skirmish(scenario), id=_menu_id(path))
    if kind == "map" and not _names_its_fighters(scenario):
        return BareMap(scenario, parse_players(sides_on(scenario)[:MOST_SIDES], requested), seed)
    if not scenario.setup.entrants:
        board = ground_of(scene_of(scenario).position, MatchInfo.of(scenario), path)
        return BareMap(board, parse_players(sides_on(board)[:MOST_SIDES], requested), seed)
    check_playable(scenario)
    return match_as_set_up(scenario, parse_players(list(scenario.sides), requested), names, seed)


def bring_in_game_master(target: LaunchTarget) -> None:
    """Raises `BadInput` unless it is a battle that is ready to be played."""
    if not isinstance(target, Match):
        raise BadInput(message("launch.no_game_master"), place="--game-master")
    seat_players(target, replace(players_of(target), game_master=True))


def check_playable(scenario: Scenario) -> None:
    if not scenario.has_enemies:
        raise BadInput(message("launch.no_enemies"), scenario.path)


def _menu_id(path: Path) -> str:
    """A file from elsewhere is not listed in the menu, even if it is named like one that is."""
    for own, paths in ((False, SCENARIOS.shipped()), (True, SCENARIOS.own() + SCENES.own())):
        for each in paths:
            if each.resolve() == path.resolve():
                return settings_key(each, own)
    return CUSTOM


def _names_its_fighters(board: Scenario) -> bool:
    return board.has_enemies and all(start.fighter for start in board.starts)


def find_file(reference: str | Path) -> Path:
    """An id is that of a scenario, or else of a map, of a save, or of a scene."""
    for find in (replace(SCENARIOS, fallback=None).find, MAPS.find, find_save):
        with suppress(BadInput):
            return find(reference)
    return SCENARIOS.find(reference)


def file_kind(path: Path) -> str:
    """Raises `BadInput`, saying what it is, if it is no scenario, map or save."""
    suffix = path.suffix.lower()
    if suffix in SCENARIOS.suffixes:
        return "techniques" if is_technique_file(path) else "scenario"
    if map_format(path):
        return "map"
    text = decode_text(read_bytes(path, limits.UNPACKED_BYTES)).strip()
    if suffix == ".json" or text.startswith("{"):
        if '"game"' in text or not text.endswith(("}", "]")):  # one that is cut short too
            return "save"
    elif "=" in text:
        return "scenario"
    raise BadInput(what_else(path))


def _resume_save(path: Path, players: Mapping[str, str], seed: int | None) -> Match:
    if seed is not None:
        raise BadInput(message("launch.seeded_save"), path)
    match = resume_match(path)
    for side, player in parse_players(list(match.seats), players).items():
        match.taken_over |= player != match.seats[side].player
        match.seats[side] = replace(match.seats[side], player=player)
    return match

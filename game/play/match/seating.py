"""Who plays each side of a new battle, under which rules, and what a victory counts for."""

from collections.abc import Mapping, Sequence
from typing import cast

from msgspec.structs import replace

from game.ai.players import DEFAULT_PLAYER, LEVELS, PLAYERS
from game.files.content.repertoires import repertoire_under
from game.files.content.rulesets import default_ruleset
from game.files.io.error_location import located
from game.files.scenario.scenario import Scenario
from game.files.schema.keywords import one_of
from game.model.players import PlayerName, Players
from game.model.ruleset import Ruleset
from game.play.match.match import CUSTOM, HUMAN, Match, Seat
from game.play.match.scene import Scene, played_on


def level_or_default(level: str | None) -> str:
    return level if level in LEVELS else DEFAULT_PLAYER


def player_or_default(player: str) -> str:
    """A computer player that this version lacks gives its seat to the default one."""
    return player if player in (HUMAN, *PLAYERS) else DEFAULT_PLAYER


def default_players(sides: Sequence[str]) -> dict[str, PlayerName]:
    return {side: DEFAULT_PLAYER if index else HUMAN for index, side in enumerate(sides)}


def parse_players(sides: Sequence[str], asked: Mapping[str, str]) -> dict[str, str]:
    """The sides and players that were meant, or an error that suggests the nearest word."""
    with located(place="--side"):
        return {
            one_of(side, sides, "side"): one_of(player, (HUMAN, *PLAYERS), "player")
            for side, player in asked.items()
        }


def seats_of(players: Mapping[str, str], names: Sequence[str] = ()) -> dict[str, Seat]:
    """If there are several humans, they take the names in order."""
    humans = [side for side, player in players.items() if player == HUMAN]
    named = dict(zip(humans, names, strict=False)) if len(humans) > 1 else {}
    return {side: Seat(player, named.get(side, "").strip()) for side, player in players.items()}


def players_of(match: Match) -> Players:
    """Of the sides and fighters that are in the battle now."""
    state = match.state
    seats = {side: match.seats[side] for side in state.sides}
    own = {f.id: match.fighter_seats[f.id] for f in state.fighters if f.id in match.fighter_seats}
    return Players(
        {side: cast(PlayerName, seat.player) for side, seat in seats.items()},
        {id: cast(PlayerName, seat.player) for id, seat in own.items()},
        match.game_master,
        tuple(side for side, seat in seats.items() if seat.typed_dice),
    )


def seat_players(match: Match, players: Players) -> None:
    """A side that they do not name keeps its player. Under a game master, a win earns no star."""
    seats = {
        side: replace(
            seat, player=players.sides.get(side, seat.player), typed_dice=side in players.typed_dice
        )
        for side, seat in match.seats.items()
    }
    if players.game_master:
        match.info = replace(match.info, scenario=CUSTOM)
    own = {id: Seat(player) for id, player in players.fighters.items()}
    match.reseat(seats, own, players.game_master)


def match_as_set_up(
    scenario: Scenario, players: Mapping[str, str], names: Sequence[str], seed: int | None = None
) -> Match:
    """With the scenario's own `[players]`, but for the sides that are given others."""
    by_side = default_players(list(scenario.sides)) | dict(scenario.players.sides) | dict(players)
    match = Match.of(scenario, seats_of({s: by_side[s] for s in scenario.sides}, names), seed)
    seat_players(match, replace(scenario.players, sides={}))
    return match


def sides_in_seat_order(scenario: Scenario, own_side: str) -> list[str]:
    """The player's own side, then its enemies, then its allies."""
    teams = {entrant.side: entrant.team for entrant in scenario.setup.entrants}
    return sorted(teams, key=lambda side: (side != own_side, teams[side] == teams[own_side]))


def solo_seats(scenario: Scenario, own_side: str, level: str) -> dict[str, Seat]:
    return {side: Seat(HUMAN if side == own_side else level) for side in scenario.sides}


def hotseat_seats(
    scenario: Scenario, own_side: str, names: Sequence[str], level: str
) -> dict[str, Seat]:
    """Two friends face each other. A further side is the computer's, unless someone is named."""
    order = sides_in_seat_order(scenario, own_side)
    named = {side: name.strip() for side, name in zip(order, names, strict=False)}
    return {
        side: Seat(HUMAN if side in order[:2] or named.get(side) else level, named.get(side, ""))
        for side in scenario.sides
    }


def with_ruleset(ruleset: Ruleset, scenario: Scenario) -> Scenario:
    """The scenario's own changes to the rules still apply, on top of this ruleset.

    Its steps are played first, under the rules that they were written for.
    """
    scenario = played_on(scenario)
    rules = ruleset.changed(scenario.setup.rules.differences(default_ruleset()))
    repertoire = repertoire_under(ruleset, scenario.setup)
    if isinstance(scenario, Scene):
        return scenario.under(rules, repertoire)
    return replace(scenario, setup=replace(scenario.setup, rules=rules, repertoire=repertoire))


def hardest_beaten(match: Match, before: str | None) -> str | None:
    """The hardest level beaten after this match. A win counts as the easiest level faced in it."""
    result = match.state.result
    teams = match.state.teams
    fought = {each.identity.side for each in match.state_at(0).fighters if each.position}
    players = [(team, match.seats[side].player) for side, team in teams.items() if side in fought]
    counts = not (match.game_master or match.taken_over)
    if result is None or not counts or (result.winner, HUMAN) not in players:
        return before
    faced = [player for team, player in players if team != result.winner]
    if not faced or any(player not in LEVELS for player in faced):
        return before
    beaten = min(faced, key=LEVELS.index)
    return max(beaten, before, key=LEVELS.index) if before in LEVELS else beaten

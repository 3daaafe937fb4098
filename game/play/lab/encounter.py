"""The lab's position as a real battle."""

from msgspec.structs import replace

from game.battle.battle import Battle
from game.battle.edits import SetSandbox
from game.battle.setup import Opening, before_join_battle
from game.battle.state.components import Seed
from game.battle.state.snapshot import BattleState
from game.model.message import Message, message
from game.model.players import Players
from game.play.lab.scenario_export import PlayOptions, players_in
from game.play.match.match import CUSTOM, Match, MatchInfo, new_seed
from game.play.match.seating import default_players, seat_players, seats_of


def with_every_side(players: Players, state: BattleState) -> Players:
    """A person has the first side and the computer the rest, until others are chosen."""
    return players_in(state, replace(players, sides=default_players(state.sides) | players.sides))


def _with_ending(state: BattleState, options: PlayOptions) -> BattleState:
    battle = Battle(state)
    battle.play(SetSandbox(on=options.sandbox))
    return battle.state()


def start_of(state: BattleState, options: PlayOptions) -> BattleState:
    start = _with_ending(state, options)
    return before_join_battle(start) if options.join_battle else start


def check_encounter(state: BattleState, options: PlayOptions) -> Message | None:
    if len(state.standing_teams) < 2:
        return message("encounter.no_enemies")
    return message("encounter.over") if _with_ending(state, options).result else None


def match_from(state: BattleState, info: MatchInfo, options: PlayOptions) -> Match:
    start, players = start_of(state, options), with_every_side(options.players, state)
    if not options.fixed_dice:
        start = replace(start, seed=Seed(new_seed()))
    match = Match(start, seats_of(players.sides), replace(info, scenario=CUSTOM))
    match.seed_given = options.fixed_dice
    seat_players(match, players)
    if options.join_battle:
        match.play(Opening.of(start))
    return match

"""A lab's history as a scenario whose `expect` lines make it a regression test."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.battle.actions.react import React
from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.battle.commands.command import Command
from game.battle.edits import Edit, SetSandbox
from game.battle.state.snapshot import BattleState
from game.files.io.toml_reader import TomlTable
from game.files.io.writing import write_atomically
from game.files.scenario.map_copy import keep_beside
from game.files.scenario.scenario import ScenarioStep
from game.files.scenario.writer import ScenarioExport, scenario_toml
from game.model.players import Players
from game.play.match.match import MatchInfo
from game.play.match.scene import DEFAULT_SEED
from game.play.script.json_report import Report, state_report
from game.rules.dice import ROLL_NAMES

_BATTLE_KEYS = ("round", "turn", "asked", "winner", "ground")
_FIGHTER_KEYS = (
    *("initiative", "wounds", "at", "height", "weapon", "mount"),
    *("durability", "control", "status"),
)


class PlayOptions(Struct, frozen=True):
    """How a saved scene plays as a battle. Its steps replay the same whatever is chosen."""

    sandbox: bool = False
    fixed_dice: bool = False
    join_battle: bool = False
    players: Players = Players()


def can_be_won(state: BattleState) -> bool:
    return len({fighter.identity.team for fighter in state.fighters}) > 1


def players_in(state: BattleState, players: Players) -> Players:
    """Without the sides and fighters that have since been removed, or dice that nobody types."""
    ids = {fighter.id for fighter in state.fighters}
    return Players(
        {side: player for side, player in players.sides.items() if side in state.sides},
        {id: player for id, player in players.fighters.items() if id in ids},
        players.game_master,
        tuple(side for side in players.typed_dice if side in state.sides and players.game_master),
    )


def write_scenario(
    path: Path,
    start: BattleState,
    commands: Sequence[Command],
    info: MatchInfo,
    options: PlayOptions,
) -> MatchInfo:
    """Edits made before anything was played become the position. Raises `BadInput`.

    A battlemap is copied beside the file, and the result names that copy.
    """
    if info.map_path:
        info = replace(info, map_path=keep_beside(path, info.map_path, info.alignment))
    write_atomically(path, scenario_bytes(path, start, commands, info, options))
    return info


def scenario_bytes(
    path: Path,
    start: BattleState,
    commands: Sequence[Command],
    info: MatchInfo,
    options: PlayOptions,
) -> bytes:
    battle, rest = Battle(start), list(commands)
    while rest and isinstance(rest[0], Edit):
        battle.play(rest.pop(0))
    start, rest = _with_sandbox(battle.state(), rest, options.sandbox)
    battle = Battle(start)
    steps = list(_steps(battle, rest))
    script = ScenarioExport(
        name=info.title,
        start=start,
        steps=steps,
        map_path=info.map_path,
        alignment=info.alignment,
        setting=info.setting,
        default_seed=None if options.fixed_dice else DEFAULT_SEED,
        players=players_in(battle.state(), options.players),
        join_battle=options.join_battle,
    )
    return scenario_toml(script, path).encode()


def _with_sandbox(
    start: BattleState, commands: list[Command], sandbox: bool
) -> tuple[BattleState, list[Command]]:
    """A history that ends as a sandbox, or as a battle that can be won.

    It is so from its start, unless that would change a step, as by ending the battle before it.
    Then a last step makes the change.
    """
    battle = Battle(start)
    states = [start, *(_after(battle, command) for command in commands)]
    edit = SetSandbox(on=sandbox or not can_be_won(states[-1]))
    if states[-1].goals.sandbox == edit.on:
        return start, commands
    battle = Battle(start)
    for played, (command, state) in enumerate(zip([edit, *commands], states, strict=True)):
        now = _after(battle, command)
        ends_here = commands and played == len(commands) and now.result
        if now != edit.applied(state) and not ends_here:
            return start, [*commands, edit]
    return edit.applied(start), commands


def _after(battle: Battle, command: Command) -> BattleState:
    battle.play(command)
    return battle.state()


def _steps(battle: Battle, commands: list[Command]) -> Iterator[ScenarioStep]:
    """An attack and its reaction are one step, unless something came between them."""
    ids: set[str] = set()
    while commands:
        command, before = commands.pop(0), state_report(battle)
        ids.update(before["fighters"])
        events = battle.play(command)
        if isinstance(command, Action) and battle.state().pending:
            command = replace(command, react="ask")
            if commands and isinstance(answer := commands[0], React):
                events += battle.play(commands.pop(0))
                react = None if answer.answer == "none" else answer.answer
                rolls, table = command.rolls | answer.rolls, command.table or answer.table
                bonus = answer.bonus.plus(command.bonus) if answer.bonus else command.bonus
                command = replace(command, react=react, rolls=rolls, table=table, bonus=bonus)
        after = state_report(battle, events)
        yield ScenarioStep(
            command, {} if isinstance(command, Edit) else _expectations(before, after, ids)
        )


def _expectations(before: Report, after: Report, ids: set[str]) -> TomlTable:
    """A step's `expect` table: its rolls, and whatever it changed.

    A fighter's id may clash with a roll's name or a key; the explicit sub-tables avoid that.
    """
    expect: TomlTable = {}
    for name, roll in after["rolls"].items():
        table = expect.setdefault("rolls", {}) if name in ids else expect
        table[name] = {"dice": roll["dice"], "successes": roll["successes"]}
    keys = (key for key in _BATTLE_KEYS if key not in ids)
    expect |= {key: after[key] for key in keys if after[key] != before[key]}
    for name, now in after["fighters"].items():
        was = before["fighters"][name]
        if changed := {key: now[key] for key in _FIGHTER_KEYS if now[key] != was[key]}:
            table = expect.setdefault("fighters", {}) if name in (*ROLL_NAMES, *after) else expect
            table[name] = changed
    return expect

"""Finding the rolls that a command will make, and forcing their results."""

import re
from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace

from game.battle.actions.react import React
from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.battle.commands.command import Command
from game.battle.ecs.events import Rolled
from game.battle.state.snapshot import BattleState
from game.model.message import Message, message
from game.rules.dice import FACES, ROLL_NAMES, Forced, Roll

DiceMode = Literal["seeded", "hit", "miss", "typed"]

_ROLLS_WITHOUT_OUTCOME = ("damage", "clash", "resist")


def next_roll(state: BattleState, command: Command, unforced: Collection[str]) -> Roll | None:
    """The first roll that is neither forced already nor named in `unforced`.

    A pool can depend on the rolls before it, so they are found one at a time.
    """
    if not isinstance(command, Action | React):
        return None
    settled = {*command.rolls, *unforced}
    rolls = (event.roll for event in Battle(state).play(command) if isinstance(event, Rolled))
    return next(
        (r for r in rolls if r.pool.name in ROLL_NAMES and r.pool.name not in settled), None
    )


def with_forced_roll(command: Command, roll: Roll, forced: Forced) -> Command:
    """Faces and successes were rolled at the table, while "hit" and "miss" were not rolled."""
    assert isinstance(command, Action | React)
    table = command.table or not isinstance(forced, str)
    return replace(command, rolls=command.rolls | {roll.pool.name: forced}, table=table)


def can_hit_or_miss(roll: Roll) -> bool:
    return roll.pool.name not in _ROLLS_WITHOUT_OUTCOME


def with_forced_outcome(
    state: BattleState, command: Command, outcome: Literal["hit", "miss"]
) -> Command:
    """Force every roll that can pass or fail to do so. Damage is still rolled."""
    while roll := next_roll(state, command, _ROLLS_WITHOUT_OUTCOME):
        command = with_forced_roll(command, roll, outcome)
    return command


def most_successes(roll: Roll) -> int:
    return roll.pool.dice.total * (2 if roll.pool.doubles else 1)


def parse_roll(text: str, roll: Roll) -> Forced | Message:
    """Faces, from "10 7 3" or "10,7,3"; or successes, from a lone number.

    A real d10 shows its ten as 0. With one die, a number too high to be successes is its face.
    """
    words, pool, most = re.findall(r"[^\s,;]+", text), roll.pool.dice.total, most_successes(roll)
    if len(words) == 1 and re.fullmatch("[0-9]+", words[0]):
        if int(words[0]) <= most:
            return int(words[0])
        if pool != 1:
            return message("lab.successes", pool=pool, most=most)
    known = {str(face): face for face in FACES} | {"0": FACES[-1]}
    for word in words:
        if word not in known:
            return message("lab.no_face", word=word)
    if len(words) != pool:
        return message("lab.faces", given=len(words), pool=pool)
    return tuple(known[word] for word in words)

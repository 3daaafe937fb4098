"""Finding the rolls that a command will make, and forcing their results."""

import re
from collections.abc import Collection, Sequence
from typing import Literal

from msgspec.structs import replace

from game.battle.actions.react import React
from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.battle.commands.command import Command
from game.battle.ecs.events import Affected, Rolled
from game.battle.setup import Opening
from game.battle.state.snapshot import BattleState
from game.model.message import Message, message
from game.model.sections import DiceRules
from game.rules.bonus import Bonus
from game.rules.dice import FACES, ROLL_NAMES, Forced, Roll, worth

DiceMode = Literal["seeded", "hit", "miss", "typed"]

_JOIN = "join"
_OPPOSING = ("clash", "resist")
_ROLLS_WITHOUT_OUTCOME = ("damage", _JOIN, *_OPPOSING)


class RollQueue:
    """The rolls that some commands will make, to be settled one by one.

    A pool can depend on the rolls before it, so each is found only once those are settled. Only
    those of the fighters `asked` come up, or everyone's; the rest are left to the seed.
    """

    def __init__(
        self, state: BattleState, commands: Sequence[Command], asked: Collection[str] | None = None
    ) -> None:
        self.state, self.commands = state, list(commands)
        """The state that the current command is played from, and all with their dice so far."""
        self.roll: Roll | None = None
        self.earlier: list[Roll] = []
        """The rolls that come before it."""
        self.affected: str | None = None
        """Whom in an area it is for."""
        self._asked, self._index, self._key = asked, 0, ""
        self._left: set[str] = set()
        self._done: list[Roll] = []
        self._find()

    @property
    def command(self) -> Command:
        return self.commands[self._index]

    def force(self, forced: Forced) -> None:
        """Faces and successes were rolled at the table, while "hit" and "miss" were not rolled."""
        command = self.command
        assert self.roll and isinstance(command, Action | React | Opening)
        table = command.table or not isinstance(forced, str)
        if isinstance(command, Opening):
            self._amend(joins=command.joins | {self._key: forced}, table=table)
        else:
            self._amend(rolls=command.rolls | {self._key: forced}, table=table)

    def leave(self) -> None:
        """To the seed."""
        assert self.roll
        self._left.add(self._key)
        self._find()

    def set_bonus(self, bonus: Bonus) -> None:
        self._amend(bonus=None if bonus == Bonus() else bonus)

    def _amend(self, **changes: object) -> None:
        self.commands[self._index] = replace(self.command, **changes)
        self._find()

    def _find(self) -> None:
        self.roll = None
        while self._index < len(self.commands):
            battle = Battle(self.state)
            if battle.check(self.command):
                return
            rolls, self.affected = list[Roll](), None
            for event in battle.play(self.command):
                if isinstance(event, Affected):
                    self.affected = event.fighter
                elif isinstance(event, Rolled):
                    self._key = self._key_of(roll := event.roll, rolls)
                    if self._is_open(roll):
                        self.roll, self.earlier = roll, [*self._done, *_settled(rolls, roll)]
                        return
                    rolls.append(roll)
            if battle.state().order.active != self.state.order.active:
                return
            self.state, self._index, self._left = battle.state(), self._index + 1, set()
            self._done += rolls

    def _key_of(self, roll: Roll, before: Sequence[Roll]) -> str:
        """What it is forced by. Each fighter in an area has rolls of its own."""
        name, technique = roll.pool.name, self.state.repertoire.techniques.get(self._action_id)
        if technique and technique.area is not None:
            return f"{name}{1 + sum(each.pool.name == name for each in before)}"
        return roll.pool.by if name == _JOIN else name

    @property
    def _action_id(self) -> str:
        return self.command.action_id if isinstance(self.command, Action) else ""

    def _is_open(self, roll: Roll) -> bool:
        command, pool = self.command, roll.pool
        if isinstance(command, Action | React):
            is_open = pool.name in ROLL_NAMES and not {self._key, pool.name} & command.rolls.keys()
        else:
            is_open = isinstance(command, Opening) and pool.name == _JOIN
        if not is_open or roll.forced or self._key in self._left:
            return False
        return self._asked is None or pool.by in self._asked


def _settled(before: Sequence[Roll], roll: Roll) -> Sequence[Roll]:
    """Of an opposed pair the second is drawn first, so forcing it changes the other."""
    is_second = roll.pool.name in _OPPOSING and roll.bar is None
    return before[:-1] if before and is_second and not before[-1].forced else before


def can_hit_or_miss(roll: Roll) -> bool:
    return roll.pool.name not in _ROLLS_WITHOUT_OUTCOME


def with_forced_outcome(
    state: BattleState, commands: Sequence[Command], outcome: Literal["hit", "miss"]
) -> list[Command]:
    """Force every roll that can pass or fail to do so. Damage is still rolled."""
    queue = RollQueue(state, commands)
    while queue.roll:
        if can_hit_or_miss(queue.roll):
            queue.force(outcome)
        else:
            queue.leave()
    return queue.commands


def most_successes(roll: Roll) -> int:
    return roll.pool.dice.total * (2 if roll.pool.doubles else 1)


def successes_in(typed: Forced, roll: Roll, rules: DiceRules) -> int:
    assert not isinstance(typed, str)
    return (
        typed
        if isinstance(typed, int)
        else sum(worth(face, rules, roll.pool.doubles) for face in typed)
    )


def parse_roll(text: str, roll: Roll) -> Forced | Message:
    """Faces, from "10 7 3" or a dice bot's "[10, 7, 3]"; or successes, from a lone number.

    A real d10 shows its ten as 0. With one die, a number too high to be successes is its face.
    """
    words, pool, most = (
        re.findall(r"[^\s,;+\[\](){}]+", text),
        roll.pool.dice.total,
        most_successes(roll),
    )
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

"""Answers each line of JSON with a player's commands.

It is run with an earlier commit's `game` on its path, so it uses only what all commits have.
"""

import sys

import msgspec

from game.ai.players import plan
from game.battle.state.snapshot import BattleState

if __name__ == "__main__":
    for line in sys.stdin.buffer:
        question = msgspec.json.decode(line, type=tuple[str, BattleState, int, frozenset[str]])
        print(msgspec.json.encode([each.step() for each in plan(*question)]).decode(), flush=True)

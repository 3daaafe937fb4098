"""Whatever the map, the fighters, the rules and what has gone before, a plan can be played."""

from random import Random

import pytest

from game.ai.advice.hints import hints
from game.ai.advice.threat_map import threat_map
from game.ai.bans import BANNABLE
from game.ai.players import PLAYERS, plan
from game.battle.battle import Battle
from game.text.say import has_message
from tests.battle.playouts import random_command, random_setup


def try_everything(seed, commands=60, every=10):
    rng = Random(seed)
    battle = Battle.begin(random_setup(rng), seed)
    for step in range(commands):
        if (state := battle.state()).result:
            return
        if step % every == 0 or state.pending or state.decider.control:
            for player in PLAYERS:
                banned = frozenset(rng.sample(BANNABLE, rng.choice((0, 0, 3, len(BANNABLE)))))
                trial = Battle(state)
                for command in plan(player, state, step, banned):
                    if trial.state().order.active == state.order.active:
                        trial.play(command)
            assert all(has_message(hint.reason.code) for hint in hints(state))
            assert all(each.by for each in threat_map(state, state.decider.identity.side).values())
        battle.play(random_command(battle, rng))


@pytest.mark.parametrize("seed", range(4))
def test_every_player_plays_legally(seed):
    try_everything(seed)

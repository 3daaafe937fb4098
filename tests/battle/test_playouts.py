from collections import Counter

from game.battle.actions import ACTIONS
from tests.battle.playouts import play_out


def test_random_battles_hold_the_invariants_and_use_every_action():
    used = Counter()
    for seed in range(50):
        play_out(seed, used)
    answers = {"none", "clash", "clash-decisive"}
    assert set(used) == {action.do for action in ACTIONS} | answers

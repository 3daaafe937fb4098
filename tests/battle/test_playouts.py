from collections import Counter

from game.battle.actions import BUILT_IN_ACTIONS
from tests.battle.playouts import play_out


def test_random_battles_hold_the_invariants_and_use_every_action():
    used = Counter()
    for seed in range(50):
        play_out(seed, used)
    for seed in range(20):
        play_out(seed, used, relief=True)
    answers = {"none", "clash", "clash-decisive"}
    assert set(used) == {action.id for action in BUILT_IN_ACTIONS} | answers

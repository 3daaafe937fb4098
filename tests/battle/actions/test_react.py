"""Clashes and other reactions."""

from tests.battle.playing import SAME_TICK, ground, of, play, refusal
from tests.staging import staged


def test_a_clash_whose_start_burns_the_target_out_rolls_nothing():
    battle = staged("AB.D", B=SAME_TICK | {"terrain": "^", "wounds": 6})
    assert play(battle, "throw", "B", react="clash") == {}
    assert ground(battle) == [("sword", (1, 0))]
    assert refusal(battle, "guard") == "no_action"


def test_a_clash_pool_is_counted_after_the_turn_starts():
    battle = staged("AB", B=SAME_TICK | {"terrain": "^", "wounds": 1})
    assert play(battle, "attack", "B", react="clash")["clash"].pool.dice.total == 9


def test_a_cancelled_decisive_attack_costs_nothing_more_once_its_maker_is_crashed():
    for damage, initiative in ((7, 0), (5, -5), (1, 4)):
        battle = staged("AB", B=SAME_TICK)
        rolls = {"attack": 1, "clash": 2, "damage": damage}
        play(battle, "attack", "B", kind="decisive", react="clash", rolls=rolls)
        assert of(battle, "A")["initiative"] == initiative


def test_the_clash_bonus_comes_after_halving_and_never_to_an_item():
    rolls = {"attack": 5, "clash": 3, "damage": 5}
    battle = staged("AB", B=SAME_TICK)
    play(battle, "trip", "B", react="clash", rolls=rolls)
    assert of(battle, "B")["initiative"] == 10 - (2 + 3)
    battle = staged("AB", B=SAME_TICK)
    assert play(battle, "sunder", "B", react="clash", rolls=rolls)["damage"].pool.dice.total == 14
    assert of(battle, "B")["durability"]["sword"] == 5


def test_hardness_stops_the_wound_of_a_clash_too():
    battle = staged("AB", B=SAME_TICK | {"hardness": 10})
    play(battle, "attack", "B", kind="decisive", react="clash", rolls={"attack": 5, "clash": 3})
    assert (of(battle, "B")["wounds"], of(battle, "B")["status"]) == (0, ["outclashed"])

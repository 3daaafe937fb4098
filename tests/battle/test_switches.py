"""The switches that read the texts otherwise, the costs that are 0 by default, and a bonus."""

import pytest

from game.battle.actions.feint import Feint
from game.battle.actions.react import React
from game.battle.actions.savage import Savage
from game.battle.actions.shove import Shove
from game.battle.commands.command import command_from
from game.rules.bonus import Bonus
from tests.battle.playing import HIT, SAME_TICK, SEIZE, of, play, refusal
from tests.staging import picture, staged

WON = {"feint": 5, "resist": 0}


def blow_of(battle, do, **keys):
    return battle.forecast(command_from({"do": do, "target": "B", **keys})).exchange.blow


def scores(battle):
    return [fighter.initiative.score for fighter in battle.state().fighters]


@pytest.mark.parametrize("do", ["disarm", "trip", "sunder", "hold", "throw", "shove"])
def test_a_penalty_takes_dice_from_its_own_maneuver_alone(do):
    usual, harder = staged("AB"), staged("AB", rules={do: {"penalty": 3}})
    assert blow_of(usual, do).attack.total - blow_of(harder, do).attack.total == 3
    assert blow_of(usual, "attack") == blow_of(harder, "attack")


def test_a_feint_that_helps_everyone_lasts_until_the_feinters_next_turn():
    battle = staged("ABC", rules={"feint": {"helps": "everyone"}}, C={"initiative": 9})
    play(battle, "feint", "B", rolls=WON)
    play(battle, "end")
    assert blow_of(battle, "attack").bar.against.total == 3
    play(battle, "end"), play(battle, "end")
    assert battle.sheet("B").defence.total == 5


@pytest.mark.parametrize(("repeats", "dice"), [("target", 5), ("anyone", 3)])
def test_whose_feint_counts_as_a_repeat(repeats, dice):
    battle = staged("DAB", rules={"feint": {"repeats": repeats}})
    play(battle, "feint", "D")
    for _ in range(3):
        play(battle, "end")
    assert battle.forecast(Feint(target="B")).contest.pool.dice.total == dice


def test_a_feint_with_a_cost_leaves_at_least_one():
    battle = staged("AB", rules={"feint": {"cost": 9}})
    play(battle, "feint", "B")
    assert scores(battle) == [1, 8]
    assert refusal(staged("AB", rules={"feint": {"cost": 10}}), "feint", "B") == "low_initiative"


def test_a_holder_that_may_move_drags_nobody_and_lets_go_by_parting():
    battle = staged(".AB ...", rules={"hold": {"holder_moves": True}})
    play(battle, "flurry"), play(battle, "hold", "B", rolls=HIT)
    assert refusal(battle, "sprint") == "held"
    play(battle, "dash", to=(1, 1))
    assert battle.sheet("B").status == ("held",)
    play(battle, "dash", to=(0, 1))
    assert (picture(battle), battle.sheet("B").status) == ("..B A..", ("steady",))


def test_a_shove_is_aimed_aside_only_by_the_switch():
    drawing = "AB.. .... ...."
    assert refusal(staged(drawing), "shove", "B", toward="se") == "wrong_target"
    assert refusal(staged(drawing), "shove", "B", toward="e") is None
    battle = staged(drawing, rules={"shove": {"direction": "fan"}})
    assert {form.toward for form in battle.legal(Shove.built_in)} == {None, "ne", "se"}
    play(battle, "shove", "B", toward="se", rolls=HIT)
    assert picture(battle) == "A... .... ...B"


def test_a_rider_is_shoved_with_its_mount():
    battle = staged("AB..#", rules={"shove": {"riders": True}}, B={"mount": "horse"})
    play(battle, "shove", "B", rolls=HIT)
    assert (picture(battle), of(battle, "B")["mount"]) == ("A..B#", "horse")


@pytest.mark.parametrize(
    ("drawing", "after"),
    [
        ("AB.#", [11, 0]),
        ("AB=", [11, 0]),
        ("AB.C", [11, 0, -2]),
        ("AB._", [11, 8]),
        ("AB.", [11, 8]),
        ("AB....#", [11, 8]),
    ],
)
def test_a_collision_is_with_something_solid_and_gains_nobody_anything(drawing, after):
    battle = staged(drawing, rules={"shove": {"collision": 8}})
    play(battle, "shove", "B", rolls=HIT)
    assert scores(battle) == after


def test_a_thrown_weapon_may_keep_its_accuracy_in_reach():
    battle = staged("AB", rules={"throw": {"close_accuracy": True}})
    assert blow_of(battle, "throw").attack.total - blow_of(staged("AB"), "throw").attack.total == 2


@pytest.mark.parametrize(
    ("a", "b", "left"),
    [
        ({}, {}, 8),
        ({"initiative": 2}, {"initiative": 1}, 1),
        ({}, {"weapon": "unarmed"}, 8),
        ({}, {"weapon": "bow"}, 10),
        ({}, {"initiative": 0}, 10),
        ({}, {"statuses": ("prone",)}, 10),
    ],
)
def test_running_past_an_enemy_costs_if_it_can_strike(a, b, left):
    battle = staged("A.... ..B..", rules={"engage": {"cost": 2}}, A=a, B=b)
    play(battle, "dash", to=(4, 0))
    assert scores(battle)[0] == left


def test_circling_within_reach_costs_nothing():
    battle = staged("AB ..", rules={"engage": {"cost": 2}})
    play(battle, "dash", to=(1, 1))
    assert scores(battle)[0] == 10


def test_a_bonus_counts_in_the_forecast_as_a_term():
    blow = blow_of(staged("AB"), "attack", bonus={"attack": 2, "damage": 1, "defence": -1})
    assert (blow.attack.total, blow.damage.total, blow.bar.needed) == (12, 13, 5)
    assert blow.attack.terms[-1].reason == "one_roll"


def test_a_bonus_reaches_every_named_roll():
    gambit = blow_of(
        staged("AB"), "grapple", bonus={"gambit": 1, "control": 2, "resist": -3}
    ).gambit
    assert (gambit.pool.total, gambit.control.total, gambit.resist.total) == (11, 8, 3)
    contest = staged("AB").forecast(Feint(target="B", bonus=Bonus(feint=2, resist=1))).contest
    assert (contest.pool.dice.total, contest.opposition.dice.total) == (7, 5)


def test_a_bonus_outlasts_the_wait_for_an_answer():
    battle = staged("AB", B=SAME_TICK)
    play(battle, "attack", "B", react="ask", bonus={"attack": 2, "clash": -1})
    exchange = battle.forecast(React(answer="clash")).exchange
    assert (exchange.blow.attack.total, exchange.counter.attack.total) == (12, 9)


def test_a_grapplers_victim_gains_no_defence_by_a_bonus():
    battle = staged("AB")
    play(battle, "grapple", "B", rolls=SEIZE)
    assert battle.forecast(Savage(bonus=Bonus(defence=9))).hit == pytest.approx(1)

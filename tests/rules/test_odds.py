"""Exact odds against icepool, which shares no code with them."""

import icepool
import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.feint import Feint
from game.battle.actions.grapple import Grapple
from game.battle.actions.shove import Shove
from game.battle.actions.sunder import Sunder
from game.model.sections import DiceRules
from game.rules.dice import successes_of
from tests.staging import staged

DOUBLING = icepool.d10.map(lambda face: 2 if face == 10 else int(face >= 7))
PLAIN = icepool.d10.map(lambda face: int(face >= 7))
D10 = DiceRules(success=7, double=10)


def exactly(chance):
    return pytest.approx(float(chance), abs=1e-9)


def assert_same_spread(ours, die):
    theirs = {value: float(die.probability(value)) for value in die.outcomes()}
    assert dict(ours.items()) == pytest.approx(theirs, abs=1e-9)


@pytest.mark.parametrize("dice", [0, 1, 2, 7, 25, 60])
@pytest.mark.parametrize("doubles", [True, False])
def test_a_pool_has_the_spread_that_icepool_gives(dice, doubles):
    assert_same_spread(successes_of(dice, D10, doubles), dice @ (DOUBLING if doubles else PLAIN))


def test_the_chances_of_beating_defence_4():
    beats = {dice: successes_of(dice, D10, True).of(lambda got: got > 4) for dice in (10, 14)}
    assert beats[10] == pytest.approx(0.5719, abs=5e-5)
    assert beats[14] == pytest.approx(0.839870449408, abs=1e-12)


def test_a_pool_far_past_the_usual_still_sums_to_one():
    assert successes_of(450, D10, True).of(lambda got: True) == exactly(1)


def test_a_withering_attack():
    forecast = staged("AB").forecast(PlainAttack(target="B"))
    attack = 10 @ DOUBLING
    damage = attack.map(lambda got: (6 + got - 5) @ DOUBLING if got > 5 else 0)
    assert forecast.hit == exactly(attack.probability(">", 5))
    assert forecast.crash == exactly(damage.probability(">=", 8))
    assert forecast.swing("B") == exactly(-damage.mean())
    gain = damage.mean() + attack.probability(">", 5) + 5 * damage.probability(">=", 8)
    assert forecast.swing("A") == exactly(gain)
    assert_same_spread(forecast.damage, damage)


def test_a_decisive_attack():
    forecast = staged("AB", A={"initiative": 14}).forecast(PlainAttack(target="B", kind="decisive"))
    damage = (8 @ DOUBLING).map(lambda got: 14 @ PLAIN if got > 5 else 0)
    assert forecast.out == exactly(damage.probability(">=", 7))
    assert forecast.crash == 0
    assert_same_spread(forecast.damage, damage)


def test_ties_to_the_attacker():
    battle = staged("AB", rules={"attack": {"ties": "attacker"}})
    forecast = battle.forecast(PlainAttack(target="B"))
    assert forecast.hit == exactly((10 @ DOUBLING).probability(">=", 5))


def test_a_clash():
    battle = staged("AB", B={"initiative": 10, "wits": 2})
    forecast = battle.forecast(PlainAttack(target="B", react="clash-decisive"))
    margin = 10 @ DOUBLING - 8 @ DOUBLING
    assert forecast.hit == exactly(margin.probability(">", 0))
    assert_same_spread(
        forecast.damage, margin.map(lambda m: (6 + m) @ DOUBLING + 3 if m > 0 else 0)
    )
    out = margin.probability("<", 0) * (10 @ PLAIN + 1).probability(">=", 7)
    assert forecast.chance(lambda branch: branch.puts_out("A")) == exactly(out)


def test_the_three_rolls_of_a_grapple():
    forecast = staged("AB").forecast(Grapple(target="B"))
    hit = (7 @ DOUBLING).probability(">", 5)
    control = (6 @ DOUBLING - 6 @ DOUBLING).probability(">", 0)
    assert forecast.hit == exactly(hit)
    assert forecast.effect == exactly(hit * (10 @ PLAIN).probability(">=", 2) * control)


def test_a_shove_at_a_chasm_puts_out_whoever_it_crashes():
    forecast = staged("AB._", B={"initiative": 2}).forecast(Shove(target="B"))
    damage = (10 @ DOUBLING).map(lambda got: ((1 + got) @ DOUBLING) // 2 if got > 5 else 0)
    assert forecast.out == forecast.crash == exactly(damage.probability(">=", 2))
    assert_same_spread(forecast.damage, damage)


def test_sunder_has_no_soak():
    forecast = staged("AB").forecast(Sunder(target="B"))
    damage = (10 @ DOUBLING).map(lambda got: (7 + got) @ DOUBLING if got > 5 else 0)
    disarmed = forecast.chance(lambda branch: branch.state["B"].gear.wielded is None)
    assert disarmed == exactly(damage.probability(">=", 10))
    assert_same_spread(forecast.damage, damage)


def test_a_feint_and_then_an_attack():
    forecast = staged("AB").forecast(Feint(target="B"), PlainAttack(target="B"))
    tricked, attack = (5 @ DOUBLING - 4 @ DOUBLING).probability(">", 0), 10 @ DOUBLING
    hit = tricked * attack.probability(">", 3) + (1 - tricked) * attack.probability(">", 5)
    assert forecast.hit == exactly(hit)

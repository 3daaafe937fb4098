import pytest
from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.react import React
from game.battle.actions.use import Use
from game.battle.battle import Battle
from game.battle.ecs.events import Rolled
from game.battle.setup import Opening, before_join_battle
from game.model.terms import Sum, Term
from game.play.lab.dice import RollQueue, parse_roll
from game.play.lab.sources import find_source
from game.rules.bonus import Bonus
from tests.staging import staged
from tests.ui.techniques import KNOWN


def roll_of(dice):
    roll = RollQueue(find_source("shove").start, [PlainAttack(target="ada", react="none")]).roll
    return replace(roll, pool=replace(roll.pool, dice=Sum((Term(dice, "dexterity"),), dice)))


@pytest.mark.parametrize(
    ("dice", "typed", "meant"),
    [
        (3, "0", 0),
        (3, " 6 ", 6),
        (3, "0 7,1", (10, 7, 1)),
        (3, "[10, 7, 1]", (10, 7, 1)),
        (1, "1", 1),
        (1, "7", (7,)),
    ],
)
def test_a_lone_number_is_successes_unless_it_can_only_be_a_face(dice, typed, meant):
    assert parse_roll(typed, roll_of(dice)) == meant


@pytest.mark.parametrize(
    ("dice", "typed", "code"),
    [
        (3, "7", "successes"),
        (3, "7 7", "faces"),
        (3, "", "faces"),
        (3, "²", "no_face"),
        (1, "11", "no_face"),
    ],
)
def test_what_the_dice_cannot_show_is_refused(dice, typed, code):
    assert parse_roll(typed, roll_of(dice)).code == f"lab.{code}"


def rolls_of(state, commands):
    battle = Battle(state)
    return [e.roll for each in commands for e in battle.play(each) if isinstance(e, Rolled)]


def test_each_fighter_in_an_area_has_faces_of_its_own_though_the_pools_differ():
    state = staged("BAD", known=KNOWN, A={"techniques": ("sweep",)}).state()
    queue, asked = RollQueue(state, [Use(technique="sweep")]), []
    for forced in (12, "eights", 7, "eights"):
        pool = queue.roll.pool
        asked.append((queue.affected, pool.dice.total))
        queue.force((8,) * pool.dice.total if forced == "eights" else forced)
    assert queue.roll is None
    assert [whom for whom, _dice in asked] == ["B", "B", "D", "D"]
    assert asked[1][1] != asked[3][1]
    rolls = rolls_of(state, queue.commands)
    assert [roll.successes for roll in rolls] == [12, asked[1][1], 7, asked[3][1]]


def test_only_the_rolls_of_those_who_are_asked_come_up():
    state = before_join_battle(staged("A.B.C").state())
    queue = RollQueue(state, [Opening.of(state)], ["A", "C"])
    for fighter, successes in (("A", 0), ("C", 2)):
        assert queue.roll.pool.by == fighter
        queue.force(successes)
    rolls = rolls_of(state, queue.commands)
    assert queue.roll is None
    assert [roll.at_table for roll in rolls] == [True, False, True]


def test_the_target_of_an_attack_adds_its_own_bonus_to_the_attackers():
    battle = staged("AB", B={"initiative": 10})
    target = "B" if battle.state().order.active == "A" else "A"
    plain = rolls_of(battle.state(), [PlainAttack(target=target), React(answer="clash")])
    stunts = [
        PlainAttack(target=target, bonus=Bonus(attack=1)),
        React(answer="clash", bonus=Bonus(clash=2)),
    ]
    pairs = zip(rolls_of(battle.state(), stunts)[:2], plain, strict=False)
    assert [a.pool.dice.total - b.pool.dice.total for a, b in pairs] == [1, 2]

import pytest
from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.model.terms import Sum, Term
from game.play.lab.dice import RollQueue, parse_roll
from game.play.lab.sources import find_source


def roll_of(dice):
    roll = RollQueue(find_source("shove").start, [PlainAttack(target="ada", react="none")]).roll
    return replace(roll, pool=replace(roll.pool, dice=Sum((Term(dice, "dexterity"),), dice)))


@pytest.mark.parametrize(
    ("dice", "typed", "meant"),
    [(3, "0", 0), (3, " 6 ", 6), (3, "0 7,1", (10, 7, 1)), (1, "1", 1), (1, "7", (7,))],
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

import pytest

from game.model.message import BadInput
from game.model.sections import DiceRules
from game.model.terms import Term, summed
from game.rules.dice import Bar, Pool, RolledDice

D10 = DiceRules(success=7, double=10)


def pool(dice, name="attack"):
    return Pool(name, "ada", summed(Term(dice, "modifier")))


def faces(dice, size=10):
    dice.roll(pool(size))
    return dice.take_rolls()[0].faces


def test_a_seed_and_a_count_give_the_next_roll():
    dice = RolledDice(D10, 7, 0, {})
    first, second = faces(dice), faces(dice)
    assert first != second
    assert faces(RolledDice(D10, 7, 1, {})) == second


def test_a_seed_gives_the_same_faces_in_every_release():
    assert faces(RolledDice(D10, 7, 0, {})) == (1, 2, 4, 5, 5, 7, 10, 8, 7, 5)


def test_faces_must_be_as_many_as_the_dice():
    with pytest.raises(BadInput) as caught:
        RolledDice(D10, 1, 0, {"attack": (7, 7)}).roll(pool(3))
    assert caught.value.cause.facts == {"roll": "attack", "given": 2, "pool": 3}


@pytest.mark.parametrize("needed", [1, 6, 19])
def test_a_roll_can_be_forced_to_hit_or_miss_whatever_the_odds(needed):
    bar = Bar(summed(), needed)
    assert RolledDice(D10, 1, 0, {"attack": "hit"}).roll(pool(10), bar).only() >= needed
    assert RolledDice(D10, 1, 0, {"attack": "miss"}).roll(pool(10), bar).only() < needed


def test_an_opposed_roll_can_be_forced_too():
    dice = RolledDice(D10, 1, 0, {"attack": "hit", "clash": 9})
    assert dice.oppose(pool(3), pool(12, "clash")).only() > 0

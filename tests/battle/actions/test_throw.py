"""The corners of Throw."""

from tests.battle.playing import HIT, play
from tests.staging import staged


def test_a_thrown_staff_uses_dexterity_and_strength():
    rolls = play(staged("A.B", A={"weapon": "staff", "intellect": 9}), "throw", "B", rolls=HIT)
    assert (rolls["attack"].pool.dice.total, rolls["damage"].pool.dice.total) == (6, 8)

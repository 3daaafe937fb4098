"""The corners of Disarm."""

from tests.battle.playing import HIT, ground, of, play
from tests.staging import staged


def test_a_weapon_disarmed_into_water_is_lost():
    battle = staged("AB .~")
    play(battle, "disarm", "B", toward="s", rolls=HIT)
    assert (of(battle, "B")["weapon"], ground(battle)) == ("unarmed", [])

"""The corners of Unhorse."""

from tests.battle.playing import ground, of, play
from tests.staging import staged


def test_over_a_chasm_the_mount_lands_even_if_its_rider_is_lost():
    battle = staged("AB_. ___D", B={"mount": "griffin", "height": "low", "terrain": "_"})
    play(battle, "unhorse", "B", rolls={"attack": 9, "damage": 8})
    assert (of(battle, "B")["at"], ground(battle)) == (None, [("griffin", (3, 0))])

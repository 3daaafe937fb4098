"""The corners of an attack."""

from tests.battle.playing import ground, of, play
from tests.staging import staged


def test_no_effect_follows_damage_that_puts_the_target_out():
    battle = staged("AB.D", B={"mount": "horse"})
    play(battle, "unhorse", "B", kind="decisive", rolls={"attack": 9, "damage": 7})
    assert (of(battle, "B")["status"], of(battle, "B")["wounds"], ground(battle)) == (
        ["out"],
        7,
        [],
    )

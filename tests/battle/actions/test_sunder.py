"""The corners of Sunder."""

from tests.battle.playing import play, refusal
from tests.staging import staged


def test_broken_armour_gives_no_soak_but_still_hinders():
    battle = staged("AB", B={"armour": "mail", "specialties": {"dodge": "unarmoured"}, "dodge": 4})
    play(battle, "sunder", "B", item="mail", rolls={"attack": 9, "damage": 20})
    sheet = battle.sheet("B")
    assert (sheet.stance.soak.total, sheet.move.total, sheet.stance.evasion.total) == (3, 13, 3)


def test_a_broken_weapon_can_be_neither_wielded_nor_thrown():
    battle = staged("AB")
    play(battle, "sunder", "B", rolls={"attack": 9, "damage": 20})
    play(battle, "end")
    assert refusal(battle, "equip", item="sword") == "wrong_weapon"
    assert refusal(battle, "throw", "A", item="sword") == "wrong_weapon"

"""The corners of Shove."""

from tests.battle.playing import FLYING, HIT, of, play
from tests.staging import picture, staged


def test_a_shove_stops_before_a_wall():
    battle = staged("AB..#")
    play(battle, "shove", "B", rolls=HIT)
    assert picture(battle) == "A..B#"


def test_a_diagonal_shove_goes_whole_steps_of_three_metres():
    battle = staged("A.... .B... ..... ..... .....")
    play(battle, "shove", "B", rolls=HIT)
    assert of(battle, "B")["at"] == [3, 3]


def test_impact_applies_to_any_early_stop_and_to_no_other():
    for drawing, wounds in (("AB.C", 1), ("AB", 1), ("AB._", 1), ("AB....#", 0)):
        battle = staged(drawing, rules={"shove": {"impact": 1}})
        play(battle, "shove", "B", rolls=HIT)
        assert of(battle, "B")["wounds"] == wounds


def test_a_low_flyer_is_shoved_over_fire_and_a_chasm_unharmed():
    battle = staged("AB^__=", B=FLYING | {"initiative": 0})
    play(battle, "shove", "B", rolls=HIT)
    assert (picture(battle), of(battle, "B")["wounds"]) == ("A.^_B=", 0)


def test_the_ruleset_says_who_falls_into_a_chasm():
    for chasm, initiative, out in (("anyone", 8, True), ("nobody", 0, False)):
        battle = staged("AB_", rules={"board": {"chasm": chasm}}, B={"initiative": initiative})
        play(battle, "shove", "B", rolls=HIT)
        assert (of(battle, "B")["at"] is None) == out

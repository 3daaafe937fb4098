"""The corners of Clip."""

from game.play.script.json_report import state_report
from tests.battle.playing import FLYING, HIT, ground, play
from tests.staging import picture, staged


def test_a_clipped_flyer_lands_on_the_nearest_free_square():
    battle = staged("_._ AB. _._", B=FLYING | {"terrain": "_"})
    play(battle, "clip", "B", item="sword", rolls=HIT)
    assert (picture(battle), ground(battle)) == ("_B_ A_. _._", [])


def test_with_nowhere_to_land_a_clipped_flyer_is_out():
    battle = staged("AB", B=FLYING | {"terrain": "_"})
    play(battle, "clip", "B", rolls=HIT)
    assert state_report(battle)["winner"] == "red"

"""The corners of Restrain."""

from tests.battle.playing import SEIZE, of, play, refusal
from tests.staging import picture, staged


def test_a_restrained_victim_is_dragged_into_the_square_last_left():
    battle = staged("BA.^.C.")
    play(battle, "grapple", "B", rolls=SEIZE)
    play(battle, "restrain")
    assert refusal(battle, "dash", to=[6, 0]) == "blocked"
    play(battle, "dash", to=[4, 0])
    assert (picture(battle), of(battle, "B")["wounds"]) == ("...BAC.", 1)
    assert of(battle, "A")["control"] == 1

"""The corners of Flurry."""

from tests.battle.playing import play, refusal
from tests.staging import staged


def test_a_flurry_allows_two_different_main_actions():
    battle = staged("AB", A={"statuses": ("prone",)})
    play(battle, "flurry")
    play(battle, "stand")
    assert play(battle, "attack", "B")["attack"].pool.dice.total == 7
    assert refusal(battle, "sprint") == "no_action"

"""The corners of Charge."""

from tests.battle.playing import SAME_TICK, of, play, refusal
from tests.staging import picture, staged


def test_a_charge_runs_before_the_clash_and_is_reckless_even_if_cancelled():
    battle = staged("A.....B", B=SAME_TICK)
    play(battle, "charge", "B", react="clash", rolls={"attack": 2, "clash": 2})
    assert (picture(battle), of(battle, "A")["status"]) == (".....AB", ["reckless"])


def test_a_refused_reaction_takes_back_the_run_of_a_charge():
    battle = staged("A.....B")
    assert refusal(battle, "charge", "B", react="clash") == "no_reaction"
    assert picture(battle) == "A.....B"


def test_a_charge_needs_an_open_lane_and_the_metres_for_it():
    assert refusal(staged("A....CB"), "charge", "B") == "blocked"
    assert refusal(staged("A:::..B"), "charge", "B") == "too_far"
    assert (
        refusal(staged("A.....B", B={"terrain": "*", "statuses": ("hidden",)}), "charge", "B")
        == "no_sight"
    )

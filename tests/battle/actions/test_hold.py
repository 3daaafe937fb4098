"""The corners of Hold."""

from tests.battle.playing import FLYING, HIT, of, play, refusal
from tests.staging import staged


def test_standing_up_against_a_hold_leaves_no_hold():
    battle = staged("AB", B={"statuses": ("prone",)})
    assert "attack" in play(battle, "hold", "B", react="stand", rolls=HIT)
    assert (of(battle, "A")["status"], of(battle, "B")["status"]) == ([], ["steady"])


def test_a_mob_is_kept_only_by_beating_its_defence():
    for successes, status in ((6, ["held"]), (5, ["steady"])):
        battle = staged("AB", B={"mob": True})
        play(battle, "hold", "B", rolls=HIT)
        roll = play(battle, "end", rolls={"resist": successes})["resist"]
        assert (roll.pool.dice.total, roll.bar.against.total) == (7, 5)
        assert (of(battle, "B")["status"], refusal(battle, "escape")) == (status, "no_action")


def test_a_hold_brings_low_flyers_down_but_not_over_a_chasm():
    battle = staged("AB", A=FLYING, B=FLYING | {"terrain": "^"})
    play(battle, "hold", "B", rolls=HIT)
    assert [of(battle, each)["height"] for each in "AB"] == ["ground", "ground"]
    assert of(battle, "B")["wounds"] == 1
    assert refusal(staged("AB", B=FLYING | {"terrain": "_"}), "hold", "B") == "wrong_target"

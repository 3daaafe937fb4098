"""The corners of Stand."""

from tests.battle.playing import SAME_TICK, play, refusal
from tests.staging import staged


def test_a_main_action_spent_on_standing_rules_out_wait_and_clash():
    battle = staged("ABC D..", B=SAME_TICK | {"statuses": ("prone",)}, C=SAME_TICK | {"wits": 2})
    play(battle, "attack", "B", react="stand", rolls={"attack": 0})
    play(battle, "end")
    assert refusal(battle, "attack", "B", react="clash") == "no_reaction"
    play(battle, "end")
    assert refusal(battle, "wait", "D") == "no_action"

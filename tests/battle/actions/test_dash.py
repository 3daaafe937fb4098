"""The corners of Dash."""

from tests.battle.playing import of, play, refusal
from tests.staging import staged


def test_crossing_open_ground_reveals_and_the_better_line_does_not():
    hidden = {"terrain": "*", "statuses": ("hidden",)}
    battle = staged("A:..B .**..", A=hidden)
    play(battle, "dash", to=[2, 1])
    assert of(battle, "A")["status"] == ["hidden"]
    battle = staged("A.*.B", A=hidden)
    play(battle, "dash", to=[2, 0])
    assert of(battle, "A")["status"] == []


def test_a_dash_may_follow_the_cheapest_path_by_a_switch():
    assert refusal(staged("A#.B ...."), "dash", to=[2, 0]) == "blocked"
    battle = staged("A#.B ....", rules={"movement": {"dash": "path"}})
    play(battle, "dash", to=[2, 0])
    assert of(battle, "A")["moved"] == 6

import msgspec
import pytest

from game.ai.evaluation.chances.win_chance import win_chances
from game.battle.edits import SetGear
from game.play.analysis import turning_point
from game.play.analysis.chances import chances_at, chances_by_turn
from game.play.match.saving import load_match
from tests.play.matches import comeback, played, staged_match, with_corrected_rule


def test_there_is_an_entry_for_the_start_of_each_turn():
    first, second, third = entries = chances_by_turn(comeback())
    assert [(each.step, each.round) for each in entries] == [(1, 1), (4, 1), (6, 2)]
    assert second.teams["red"] > 0.3 > third.teams["red"]
    assert list(msgspec.to_builtins(first)) == ["step", "round", "teams"]


def test_following_a_battle_gives_what_each_position_gives_alone():
    edited = staged_match("A.B")
    edited.play(SetGear(fighter="A", weapon="bow"))
    with_gap = load_match(with_corrected_rule(comeback()))
    assert with_gap.has_gaps
    for match in (played(plies=30), edited, with_gap):
        steps = range(len(match.history) + 1)
        assert list(chances_at(match, steps).values()) == [
            pytest.approx(win_chances(match.state_at(step))) for step in steps
        ]


def test_of_too_many_blows_the_turning_point_is_sought_among_the_gravest(monkeypatch):
    monkeypatch.setattr(turning_point, "_WEIGHED", 0)
    monkeypatch.setattr(turning_point, "_FEWEST_BLOWS", 1)
    assert turning_point.turning_point(comeback()).kind == "out"

from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.play.analysis.recap import first_missed, last_decided
from tests.play.matches import staged_match


def test_the_recap_is_what_came_after_a_sides_last_decision():
    match = staged_match("A...B")
    match.play(End())
    match.play(Dash(to=(3, 0)))
    match.play(End())
    assert [first_missed(match, last_decided(match, side)) for side in ("red", "blue")] == [2, 4]


def test_with_other_news_it_starts_with_the_decision_itself():
    match = staged_match("A...B")
    match.play(End())
    assert first_missed(match, decided=2, began=1) == 2
    match.play(Dash(to=(3, 0)))
    assert first_missed(match, decided=2, began=1) == 1

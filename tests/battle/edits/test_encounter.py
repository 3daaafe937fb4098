import pytest

from game.battle.actions.end import End
from game.battle.edits import Ally, SetGoals
from game.battle.state.components import Result
from game.battle.state.goals import Goal
from game.text.narration import narrate
from game.text.say import say
from tests.staging import staged

GREEN = {"side": "green", "team": "green"}


def test_a_new_goal_ends_the_battle_when_it_is_met():
    battle = staged("A.B")
    battle.play(SetGoals(goals=(Goal("hold", "red", ((0, 0),)),)))
    battle.play(End())
    battle.play(End())
    assert battle.state().result == Result("red", "hold")


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        (Goal("protect"), "needs a fighter"),
        (Goal("survive", "green"), "no side “green”"),
        (Goal("escape", fighter="Z"), "Z"),
        (Goal("hold", squares=((3, 0),)), "3, 0"),
    ],
)
def test_a_goal_for_nobody_or_nowhere_is_refused(goal, words):
    assert words in say(staged("A.B").check(SetGoals(goals=(goal,))))


def test_a_side_joins_a_team_and_the_log_says_so():
    battle = staged("A.B.C", C=GREEN)
    (line,) = narrate(battle.play_in_beats(Ally(side="green", other="red")))
    assert battle.state().teams == {"red": "red", "blue": "blue", "green": "red"}
    assert line.text == "Green is now allied with Red"


def test_a_team_that_loses_the_side_that_named_it_is_no_longer_its_ally():
    battle = staged("A.B.C", C=GREEN | {"team": "red"})
    battle.play(Ally(side="red"))
    assert battle.state().teams == {"red": "red", "blue": "blue", "green": "green"}


def test_when_the_last_enemies_make_peace_they_have_won():
    battle = staged("A.B")
    battle.play(Ally(side="blue", other="red"))
    assert battle.state().result.winner == "red"

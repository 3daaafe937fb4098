import pytest
from msgspec.structs import replace

from game.battle.state.components import Result
from game.files.content.rulesets import find_ruleset
from game.files.scenario.reader import find_scenario
from game.model.sections import BattleRules
from game.play.match.match import Match, Seat
from game.play.match.seating import hardest_beaten, hotseat_seats, with_ruleset


@pytest.mark.parametrize(
    ("players", "winner", "before", "after"),
    [
        ("human normal normal", "red", None, "normal"),
        ("human easy easy", "red", "hard", "hard"),
        ("human hard hard", "red", "easy", "hard"),
        ("human hard easy", "red", None, "easy"),
        ("human hard hard", "blue", None, None),
        ("human hard hard", None, None, None),
        ("human human hard", "red", None, None),
        ("human random hard", "red", None, None),
        ("hard easy easy", "red", None, None),
    ],
)
def test_only_a_persons_win_over_the_computer_raises_the_record(players, winner, before, after):
    tavern = find_scenario("tavern")
    match = Match.of(tavern, dict(zip(tavern.sides, map(Seat, players.split()), strict=True)))
    match.state = replace(match.state, result=Result(winner, "defeat"))
    assert hardest_beaten(match, before) == after


def test_a_third_side_is_the_computers_unless_someone_is_named():
    tavern = find_scenario("tavern")
    assert hotseat_seats(tavern, "blue", ["Ada"], "easy") == {
        "red": Seat("human"),
        "blue": Seat("human", "Ada"),
        "green": Seat("easy"),
    }
    assert hotseat_seats(tavern, "red", ["", "", "Cy"], "easy")["green"] == Seat("human", "Cy")


def test_a_scenarios_own_rules_outlast_the_choice_of_ruleset():
    duel = find_scenario("duel")
    short = duel.setup.rules.changed({"battle": {"rounds": 5}})
    duel = replace(duel, setup=replace(duel.setup, rules=short))
    rules = with_ruleset(find_ruleset("tempered"), duel).setup.rules
    assert (rules[BattleRules].rounds, rules.values["tick"]["window"]) == (5, 1)

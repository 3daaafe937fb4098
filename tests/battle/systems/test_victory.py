from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.concede import Concede
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.battle import Battle
from game.battle.state.components import Result
from game.battle.state.goals import BonusObjective, Goal
from tests.staging import setup_of, staged

FELL = PlainAttack(target="B", kind="decisive", rolls={"attack": 9, "damage": 7})


def result_after(battle, turns):
    for _ in range(turns):
        assert battle.result is None
        battle.play(End())
    return battle.result


def test_a_place_is_held_only_while_no_enemy_is_in_it():
    hold = Goal("hold", squares=((0, 0), (1, 0)), rounds=2)
    assert result_after(staged("A.B", goals=[hold]), 4) == Result("red", "hold")
    assert result_after(staged("AB.", goals=[hold]), 8) is None


def test_everyone_must_escape_unless_one_is_named():
    exits = ((0, 0), (1, 0))
    battle = staged("..AC.B", goals=[Goal("escape", "red", exits)])
    battle.play(Dash(to=(0, 0)))
    result_after(battle, 2)
    battle.play(Dash(to=(1, 0)))
    assert battle.result == Result("red", "escape")
    battle = staged("..AC.B", goals=[Goal("escape", "red", exits, fighter="A")])
    battle.play(Dash(to=(0, 0)))
    assert battle.result == Result("red", "escape")


def test_a_side_loses_with_the_one_it_protects():
    battle = staged("AB.D", goals=[Goal("protect", "blue", fighter="B")])
    battle.play(FELL)
    assert battle.result == Result("red", "protect")


def test_surviving_to_the_end_of_a_round_wins():
    battle = staged("AB", goals=[Goal("survive", "blue", rounds=2)])
    assert result_after(battle, 4) == Result("blue", "survive")


def test_the_clock_does_not_save_the_side_that_is_losing():
    one_round = {"rules": {"battle": {"rounds": 1}}, "goals": [Goal("prevail")]}
    assert result_after(staged("AB", A={"wounds": 1}, **one_round), 2) == Result("blue", "time")
    assert result_after(staged("AB", **one_round), 2) == Result(None, "time")


def test_sides_of_one_team_are_allies_and_win_together():
    battle = staged("CAB", A={"team": "north"}, C={"side": "green", "team": "north"})
    assert battle.check(PlainAttack(target="C")).family == "wrong_target"
    battle.play(FELL)
    assert battle.result == Result("north", "defeat")


def test_a_side_can_concede_while_it_is_being_asked():
    battle = staged("ABC", B={"initiative": 10, "wits": 1}, C={"side": "green"})
    battle.play(PlainAttack(target="B"))
    battle.play(Concede(side="blue"))
    assert (battle.result, battle.state().decider.id) == (None, "A")


def test_a_team_falls_with_its_leader():
    battle = staged("AB.D", goals=[Goal("leader", "blue", fighter="B")])
    battle.play(FELL)
    assert battle.result == Result("red", "leader")


def with_bonuses(drawing, *bonuses):
    setup = setup_of(drawing)
    return Battle.begin(replace(setup, goals=replace(setup.goals, bonuses=bonuses)), 1)


def met(battle):
    return [each.met for each in battle.state().goals.bonuses]


def test_a_place_is_seized_once_and_for_all_and_wins_nothing():
    place = ((0, 0),)
    battle = with_bonuses(
        ".A..B", *(BonusObjective("seize", side, place) for side in ("red", "blue"))
    )
    battle.play(Dash(to=(0, 0)))
    battle.play(Dash(to=(2, 0)))
    assert (met(battle), battle.result) == ([True, False], None)


def test_the_other_bonus_objectives_take_a_victory():
    bonuses = [BonusObjective("swift", "red", rounds=n) for n in (1, 2)]
    bonuses += [BonusObjective("unbroken", side) for side in ("red", "blue")]
    battle = with_bonuses("AB", *bonuses)
    result_after(battle, 2)
    assert not any(met(battle))
    battle.play(FELL)
    assert met(battle) == [False, True, True, False]


def test_a_side_that_lost_somebody_is_not_unbroken():
    battle = with_bonuses("AB.D", BonusObjective("unbroken", "blue"))
    battle.play(FELL)
    battle.play(Concede(side="red"))
    assert (battle.result.winner, met(battle)) == ("blue", [False])

"""Ledges, gaps, doors and the high ground."""

import pytest

from game.ai.advice.hints import hints
from game.ai.players import LEVELS
from game.battle.actions.end import End
from game.battle.state.goals import Goal
from game.model.edges import Edge
from tests.ai.turns import SKILLED, blow, capabilities, turn_of, where
from tests.staging import staged

each_level = pytest.mark.parametrize("level", LEVELS)
tactical = pytest.mark.parametrize("level", ["normal", "hard"])
JUMPS = {"movement": {"jumps": True}}


def door(x, y=0, **keys):
    return Edge("door", ((x, y), (x, y + 1)), **keys)


def turns_of_a(level, battle, turns, banned=frozenset()):
    """What it does, while the others only end their turns."""
    played = []
    while turns and not battle.state().result:
        if battle.state().order.active == "A":
            played, turns = played + capabilities(turn_of(level, battle, banned)), turns - 1
        else:
            battle.play(End())
    return played


@each_level
def test_it_opens_the_door_to_an_enemy_and_strikes(level):
    played = turn_of(level, staged("A.B", edges=[door(2)], A=SKILLED))
    assert capabilities(played)[:2] == ["dash", "door"] and blow(played)


@each_level
def test_it_goes_through_one_door_after_another(level):
    battle = staged("A" + "." * 16 + "B", edges=[door(3), door(9), door(15)], A=SKILLED)
    assert turns_of_a(level, battle, 7).count("door") >= 3 and where(battle, "A")[0] >= 15


@each_level
def test_an_archer_opens_a_door_to_shoot(level):
    played = turn_of(level, staged("A___B", edges=[door(1)], A=SKILLED | {"weapon": "bow"}))
    assert played[0].do == "door" and blow(played)


@each_level
def test_it_opens_a_door_on_the_way_to_its_goal(level):
    goal = Goal(kind="escape", side="red", squares=((0, 0),))
    battle = staged(".....A#B", edges=[door(3)], goals=[goal])
    turns_of_a(level, battle, 3)
    assert battle.state().result.winner == "red"


@each_level
def test_it_leaves_alone_a_door_that_leads_nowhere(level):
    assert "door" not in turns_of_a(level, staged("B...A..", edges=[door(5)], A=SKILLED), 2)


@tactical
def test_out_of_the_fight_it_shuts_a_door_on_an_archer(level):
    survive = Goal(kind="survive", side="red", rounds=5)
    archer = SKILLED | {"weapon": "bow"}
    battle = staged("A_____B", edges=[door(1, open=True)], goals=[survive], B=archer)
    assert "door" in capabilities(turn_of(level, battle))


@each_level
def test_it_walks_away_from_an_enemy_to_the_gap_that_it_can_jump(level):
    drawing = "A___B " + ".___. " * 7 + ".._.."
    battle = staged(drawing, rules=JUMPS, A=SKILLED)
    assert "jump" in turns_of_a(level, battle, 5) and where(battle, "A")[0] >= 3


@each_level
@pytest.mark.parametrize("banned", ["jump", "door"])
def test_kept_from_the_short_way_it_takes_the_long_one(level, banned):
    drawing = f"A{'_' if banned == 'jump' else '.'}B " + ".#. " * 5 + "..."
    battle = staged(drawing, rules=JUMPS, edges=[door(1)] * (banned == "door"), A=SKILLED)
    assert banned not in turns_of_a(level, battle, 4, frozenset({banned}))
    assert where(battle, "A")[0] == 2


@each_level
def test_it_does_not_jump_on_open_ground(level):
    battle = staged("A......B ........ ........", rules=JUMPS, A=SKILLED)
    assert "jump" not in turns_of_a(level, battle, 3)


@each_level
def test_it_takes_the_stairs_rather_than_a_fall(level):
    battle = staged("A..B .#.# ...#", levels="3000 3000 2100", rules=JUMPS, A=SKILLED)
    turns_of_a(level, battle, 2)
    assert where(battle, "A")[0] == 2 and battle.state()["A"].health.wounds == 0


@each_level
@pytest.mark.parametrize(("wounds", "comes_down"), [(0, True), (7, False)])
def test_with_no_other_way_it_takes_a_fall_that_it_survives(level, wounds, comes_down):
    battle = staged("A.....B", levels="3000000", rules=JUMPS, A=SKILLED | {"wounds": wounds})
    turns_of_a(level, battle, 20)
    assert (where(battle, "A") != (0, 0)) == comes_down


@tactical
def test_it_goes_round_to_shove_an_enemy_off_a_ledge(level):
    battle = staged("..A. ..B. ....", levels="5550 5550 5550", A=SKILLED)
    assert blow(turn_of(level, battle)).do == "shove"
    assert battle.state()["B"].health.wounds == 4


@tactical
def test_it_does_not_end_its_turn_with_a_ledge_at_its_back(level):
    rows = "....... ....... .A..B.. ....... ......."
    battle = staged(rows, levels=" ".join(["0555555"] * 5), A=SKILLED, B=SKILLED)
    turn_of(level, battle)
    assert where(battle, "A")[0] > 4


@tactical
def test_it_strikes_from_the_higher_side(level):
    battle = staged("..... A.B.. .....", levels="00000 00000 00100", A=SKILLED)
    played = turn_of(level, battle)
    assert played[0].to == (2, 2) and blow(played)


@tactical
def test_an_archer_climbs_to_shoot(level):
    rows, levels = "....______. .A..______B ....______.", "00000000000 00000000000 10000000000"
    played = turn_of(level, staged(rows, levels=levels, A=SKILLED | {"weapon": "bow"}))
    assert played[0].to == (0, 2) and blow(played)


def test_hints_name_the_ledge_and_the_door():
    at_a_ledge, at_a_door = staged("AB.", levels="550", A=SKILLED), staged("AB", edges=[door(1)])
    assert "hint.ledge" in [hint.reason.code for hint in hints(at_a_ledge.state())]
    assert hints(at_a_door.state())[0].reason.code == "hint.open_door"

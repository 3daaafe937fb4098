"""What a player who watches the computer would wince at."""

import pytest

from game.ai.players import LEVELS
from game.battle.actions.end import End
from game.battle.battle import Battle
from game.board.lines import plain_length, steps_between
from game.files.scenario.reader import find_scenario
from game.model.sections import BoardRules
from tests.ai.turns import blow, turn_of, where
from tests.staging import staged

each_level = pytest.mark.parametrize("level", LEVELS)
tactical = pytest.mark.parametrize("level", LEVELS[1:])
A_DUELLISTS_REACH = 8


@tactical
def test_an_archer_keeps_out_of_the_reach_of_a_duellist_who_has_a_friend_to_strike(level):
    battle = staged(
        "A..........BC .............",
        A={"like": "archer", "initiative": 9},
        B={"like": "duellist", "initiative": 8},
        C={"initiative": 7},
    )
    assert blow(turn_of(level, battle))
    assert steps_between(where(battle, "A"), where(battle, "B")) > A_DUELLISTS_REACH


@tactical
def test_an_archer_is_not_lured_by_an_enemy_at_the_edge_who_will_move_first(level):
    battle = staged(
        "A..........B_ ...........D_",
        A={"like": "archer", "initiative": 9, "strength": 6, "brawl": 6},
        B={"initiative": -2},
        D={"like": "duellist", "initiative": 2},
    )
    assert blow(turn_of(level, battle))
    assert steps_between(where(battle, "A"), where(battle, "D")) > A_DUELLISTS_REACH


@each_level
@pytest.mark.parametrize("fighter", ["rogue", "axeman"])
def test_it_does_not_wait_for_ever_on_a_roof(level, fighter):
    battle = staged(
        "....A...........B ................D",
        levels="33333000000000000 33333210000000000",
        rules={"movement": {"jumps": True}},
        A={"like": fighter, "initiative": 6},
        B={"like": "duellist", "initiative": 12},
        D={"like": "knight", "initiative": 14},
    )
    while True:
        battle.play(End())
        battle.play(End())
        assert battle.state().order.round < 7
        if blow(turn_of(level, battle)):
            break


@each_level
def test_a_flyer_does_not_walk_over_a_bridge(level):
    battle = staged("..__________..... A...............B ..__________.....", A={"like": "harpy"})
    assert turn_of(level, battle)[0].do == "fly"


@each_level
def test_the_flyers_of_the_aerie_fly_unless_a_blow_takes_their_last_metre(level):
    battle = Battle.begin(find_scenario("aerie").setup, 1)
    board = battle.state().rules[BoardRules]
    while (state := battle.state()).order.round == 1:
        fighter = state[state.order.active]
        if fighter.identity.side == "red":
            battle.play(End())
            continue
        played = turn_of(level, battle)
        metres = plain_length(fighter.position.square, where(battle, fighter.id), board)
        move = 20 if fighter.riding else 16
        moves = (each.do for each in played if each.do in ("fly", "dash"))
        flew = next(moves, None) == "fly"
        assert flew or (blow(played) and metres + 2 > move), fighter.id

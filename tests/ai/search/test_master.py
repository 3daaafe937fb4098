"""The tests of every level hold `master` too. These are for what is its own."""

import pytest

from game.ai.evaluation.chances.win_chance import ChanceEvaluator
from game.ai.players import plan
from game.ai.search.playouts import Playouts
from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.actions.react import React
from game.battle.state.goals import Goal
from tests.ai.turns import SKILLED, blow, capabilities, play_out, turn_of
from tests.staging import staged


def runner_a_turn_from_home():
    goal = Goal("escape", "blue", ((18, 0),), fighter="B")
    return staged("A....B............. ...................", A=SKILLED, goals=[goal])


def test_a_playout_sees_the_escape_that_the_win_chance_only_fears():
    battle, idle = runner_a_turn_from_home(), (End(),)
    before = battle.state()
    with battle.opened() as world:
        chances = ChanceEvaluator(world)
        hoped = chances.after(*idle)["red"]
        surprise = Playouts(world, chances, world["A"], [idle]).surprise(idle)
    assert hoped > 0.01 and surprise == pytest.approx(-hoped)
    assert battle.state() == before


def test_it_brings_down_a_runner_rather_than_wear_it_down():
    assert blow(turn_of("master", runner_a_turn_from_home())).do in ("trip", "hold", "grapple")


@pytest.mark.parametrize("banned", ["dash", "feint", "shove"])
def test_it_keeps_to_a_ban(banned):
    def played(*bans):
        battle = staged("A.B_", A={"subterfuge": 9, **SKILLED}, B={"initiative": -2})
        return capabilities(turn_of("master", battle, frozenset(bans)))

    assert banned in played() and banned not in played(banned)


def test_it_clashes_when_that_pays_unless_it_may_not():
    strong = {"initiative": 8, "melee": 12, **SKILLED}
    battle = staged("AB", A={"initiative": 8, "wits": 9}, B=strong)
    battle.play(PlainAttack(target="B"))
    assert plan("master", battle.state(), 0) != (React(),)
    assert plan("master", battle.state(), 0, frozenset({"clash"})) == (React(),)


def test_it_may_wait_for_the_first_blow_but_not_for_long():
    battle = staged("A" + "." * 20 + "B", A=SKILLED, B=SKILLED)
    while not blow(turn_of("master", battle)):
        assert battle.state().order.round < 8
        battle.play(End())


def test_a_seed_gives_the_same_battle():
    def played():
        battle = staged("A..B", A=SKILLED, B=SKILLED, rules={"battle": {"rounds": 2}})
        return play_out(battle, {"red": "master", "blue": "master"})

    assert played() == played()

import pytest
from msgspec.structs import replace

from game.ai.difficulty import MASTER
from game.ai.evaluation.chances.win_chance import ChanceEvaluator
from game.ai.search.turn_search import QUICK, TurnSearch, best_turns
from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.actions.react import React
from tests.ai.turns import SKILLED, capabilities
from tests.staging import staged


def test_a_whole_turn_has_the_feint_its_attack_and_the_end():
    best = best_turns(staged("A..B", A={"subterfuge": 9, **SKILLED}).state())[0]
    assert capabilities(best.opening) == ["dash", "feint"]
    assert best.commands[:2] == best.opening
    assert best.commands[2].has_attack_roll and best.commands[-1] == End()


def test_a_turn_is_worth_the_mean_over_its_dice_and_the_world_is_left_as_it_was():
    battle, commands = staged("AB", A=SKILLED), (PlainAttack(target="B"), End())
    before = battle.state()
    with battle.opened() as world:
        mean = ChanceEvaluator(world).after(*commands)["red"]
        assert TurnSearch(world).turn_from(*commands).chance == pytest.approx(mean, abs=0.005)
    assert battle.state() == before


def test_a_given_turn_is_valued_as_the_search_values_it():
    with staged("A..B ....", A={"subterfuge": 0, "wits": 0, **SKILLED}).opened() as world:
        search = TurnSearch(world, QUICK)
        best = search.best_turns()[0]
        assert search.turn_from(*best.opening).chance == pytest.approx(best.chance)
        assert search.turn_from(End()).chance < best.chance


def test_an_attack_is_worth_what_the_best_answer_leaves_of_it():
    battle = staged("AB", A={"initiative": 8, "wits": 9}, B={"initiative": 8, **SKILLED})
    with battle.opened() as world:
        attacking = TurnSearch(world).turn_from(PlainAttack(target="B")).chance
    battle.play(PlainAttack(target="B"))
    answers = {turn.commands: turn.chance for turn in best_turns(battle.state())}
    assert max(answers.values()) > answers[(React(),)] + 0.01
    assert attacking == pytest.approx(1 - max(answers.values()), abs=0.005)


def test_a_small_budget_values_fewer_turns():
    state = staged("A..B ...D C...", A=SKILLED).state()
    assert len(best_turns(state, replace(MASTER, nodes=1))) == 3 < len(best_turns(state))

"""Reinforcements, and ground that changes by the round."""

import pytest
from msgspec.structs import replace

from game.ai.evaluation.chances.win_chance import ChanceEvaluator, win_chances
from game.ai.players import plan
from game.battle.actions.concede import Concede
from game.battle.actions.end import End
from game.battle.battle import Battle
from game.battle.edits import Ally, Remove
from game.battle.state.invariants import violations
from game.battle.state.schedule import TerrainEvent
from game.model.edges import Edge
from game.model.terrain import Terrain
from game.play.sim.playout import Matchup, simulate
from tests.staging import picture, setup_of


def with_late(drawing, late="D", arrives=2, at=None, **changes):
    setup = setup_of(drawing, **changes)
    (coming,) = (each for each in setup.entrants if each.id == late)
    position = replace(coming.position, square=at or coming.position.square)
    return replace(
        setup,
        entrants=tuple(each for each in setup.entrants if each is not coming),
        reinforcements=(replace(coming, arrives=arrives, position=position, initiative=None),),
    )


def burning(drawing, square, spreads=0, **changes):
    fire = TerrainEvent(2, Terrain.FIRE, (square,), spreads)
    return Battle.begin(replace(setup_of(drawing, **changes), events=(fire,)), 1)


def pass_to_round(battle, number):
    while battle.state().order.round < number:
        battle.play(End())
    assert not list(violations(battle.state()))


def test_a_reinforcement_enters_as_its_round_opens_and_has_a_turn_in_it():
    battle = Battle.begin(with_late("A.B.D", arrives=3), 1)
    pass_to_round(battle, 2)
    assert picture(battle) == "A.B.."
    pass_to_round(battle, 3)
    assert picture(battle) == "A.B.D"
    assert battle.state()["D"].initiative.score == 3 + (3 + 2) // 2
    battle.play(End())
    battle.play(End())
    assert battle.state().order.active == "D"


def test_if_its_square_is_taken_it_takes_the_nearest():
    battle = Battle.begin(with_late("A#B.D", at=(2, 0)), 1)
    pass_to_round(battle, 2)
    assert picture(battle) == "A#BD."


def test_on_a_full_board_it_waits():
    battle = Battle.begin(with_late("AB D#", at=(0, 0), D={"terrain": "#"}), 1)
    pass_to_round(battle, 3)
    assert [each.id for each in battle.state().schedule.fighters] == ["D"]


def test_taking_back_the_round_takes_back_the_arrival():
    battle = Battle.begin(with_late("A.B.D"), 1)
    battle.play(End())
    before, mark = battle.state(), battle.mark()
    battle.play(End())
    after = battle.state()
    battle.rollback(mark)
    assert battle.state() == before
    battle.play(End())
    assert battle.state() == after


def test_a_side_with_nobody_left_has_lost_whoever_was_to_come():
    battle = Battle.begin(with_late("A.B.D"), 1)
    battle.play(Concede(side="blue"))
    assert battle.state().result.winner == "red"


def test_a_reinforcement_goes_with_its_side():
    battle = Battle.begin(with_late("A.B.D.C", C={"side": "green"}), 1)
    battle.play(Ally(side="blue", other="red"))
    assert battle.state()["D"].identity.team == "red"
    battle.play(Remove(fighter="B"))
    assert battle.state().schedule.is_empty


def test_an_evaluator_that_follows_the_battle_sees_the_newcomer():
    battle = Battle.begin(with_late("A.B.D"), 1)
    with battle.opened() as world:
        evaluator = ChanceEvaluator(world)
        before = evaluator.chances()["red"]
        pass_to_round(battle, 2)
        after = evaluator.chances()["red"]
    assert after == pytest.approx(win_chances(battle.state())["red"])
    assert after < before - 0.1


@pytest.mark.parametrize("player", ["plain", "normal"])
def test_a_batch_counts_the_newcomer(player):
    setup = with_late("A......B.D", A={"like": "ogre"})
    record = simulate(Matchup(start=setup, players={"red": player, "blue": player}), 1)
    assert set(record.wounds) == {"A", "B", "D"}


def test_a_fire_spreads_a_square_a_round_and_then_stops():
    battle = burning("A.......B", (4, 0), spreads=2)
    pictures = []
    for number in range(2, 6):
        pass_to_round(battle, number)
        pictures.append(picture(battle))
    assert pictures == ["A...^...B", "A..^^^..B", "A.^^^^^.B", "A.^^^^^.B"]


def test_water_walls_doors_and_cliffs_stop_it():
    door = Edge("door", ((3, 1), (3, 2)))
    battle = burning("A.#.B .~... .....", (2, 1), 3, edges=[door], levels="00000 00000 00200")
    pass_to_round(battle, 5)
    assert picture(battle) == "A.#.B .~^.. ....."


def test_whoever_is_caught_burns_as_its_turn_starts():
    battle = burning("A...B", (0, 0))
    pass_to_round(battle, 2)
    assert battle.state()["A"].health.wounds == 1


def test_the_computer_steps_off_ground_that_is_about_to_burn():
    battle = burning(".A.#.B", (1, 0), A={"weapon": "bow"})
    for command in plan("normal", battle.state(), 1):
        battle.play(command)
    assert battle.state()["A"].position.square != (1, 0)

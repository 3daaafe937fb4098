from random import Random

import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.charge import Charge
from game.battle.actions.dash import Dash
from game.battle.actions.trip import Trip
from game.battle.battle import Battle
from tests.battle.playouts import random_setup
from tests.staging import staged


def reachable_by_trying(battle, depth):
    found, mark = set(), battle.mark()
    for dash in battle.legal(Dash.built_in) if depth else ():
        battle.play(dash)
        found |= {dash.to} | reachable_by_trying(battle, depth - 1)
        battle.rollback(mark)
    return found


@pytest.mark.parametrize("seed", range(8))
def test_journeys_lead_everywhere_that_three_dashes_do(seed):
    battle = Battle.begin(random_setup(Random(seed)), seed)
    mover, mark = battle.state().decider, battle.mark()
    reachable_paths = battle.reachable_paths(mover.id)
    assert set(reachable_paths) == reachable_by_trying(battle, 3) - {mover.position.square}
    for path in reachable_paths.values():
        for dash in Dash.along(path):
            battle.play(dash)
        assert battle.state()[mover.id].stride.metres == path.metres
        assert battle.sheet(mover.id).metres_left == path.metres_left
        battle.rollback(mark)


def test_two_dashes_go_round_a_corner_or_a_fire():
    for obstacle in "#^":
        path = staged(f"A{obstacle}.B ....").reachable_paths("A")[2, 0]
        assert (Dash.along(path), path.burns) == ((Dash(to=(1, 1)), Dash(to=(2, 0))), False)


def test_the_way_into_reach_is_the_shortest():
    battle = staged("A....B")
    assert battle.approach(PlainAttack(target="B"), battle.reachable_paths("A")).end == (4, 0)
    assert battle.approach(Charge(target="B"), battle.reachable_paths("A")) is None


def test_a_greyed_action_gives_the_refusal_that_moving_would_cure():
    battle = staged("AB..D", B={"mount": "horse"})
    assert battle.why_not(PlainAttack.built_in) is None
    assert battle.why_not(Trip.built_in).family == "out_of_reach"

from pathlib import Path
from random import Random

import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.charge import Charge
from game.battle.actions.dash import Dash
from game.battle.actions.trip import Trip
from game.battle.battle import Battle
from game.board.pathfinder import open_lines
from game.files.scenario.reader import find_scenario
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


def test_with_a_very_long_move_every_path_is_legal_and_few_lines_are_tried():
    """Trying every dash from every square would be some millions of lines."""
    fault = Path(__file__).parents[2] / "fixtures" / "faults" / "long-move.toml"
    battle = Battle.begin(find_scenario(str(fault)).setup, seed=1)
    mover, walked = battle.state().order.active, open_lines.cache_info().misses
    paths = battle.reachable_paths(mover)
    assert open_lines.cache_info().misses - walked < 3 * len(paths)
    assert {len(path.routes) for path in paths.values()} == {1, 2, 3}
    for square, path in Random(1).sample(sorted(paths.items()), 60):
        mark = battle.mark()
        for dash in Dash.along(path):
            battle.play(dash)
        assert battle.state()[mover].position.square == square
        battle.rollback(mark)


def test_a_very_long_move_still_goes_round_a_long_wall():
    rows = ["." * 41] * 41
    rows[20], rows[21] = "." * 20 + "A" + "." * 20, "." * 12 + "#" * 17 + "." * 12
    rows[0] = "B" + "." * 40
    rules = {
        "board": {"square": 1, "diagonal": 1},
        "movement": {"split": 1},
        "fighter": {"move": 24},
    }
    paths = staged(" ".join(rows), rules=rules).reachable_paths("A")
    assert all((x, y) in paths for x in range(12, 29) for y in range(22, 30))

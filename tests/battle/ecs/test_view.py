"""What a view has kept is always what it would read afresh."""

from random import Random

import pytest

from game.ai.players import plan_in
from game.battle.battle import Battle
from game.battle.ecs.view import Derived
from game.battle.edits import SetRules
from game.battle.lookahead.outcomes import chance_outcomes
from game.files.scenario.reader import find_scenario
from tests.staging import staged


def readings(world):
    views, found = [world, *world.fighters()], {}
    for view in views:
        for name, value in vars(type(view)).items():
            if isinstance(value, Derived) and name != "_stances":
                try:
                    found[view, name] = getattr(view, name)
                except KeyError:
                    assert view.out
    return found, [fighter.stance() for fighter in views[1:]]


def assert_nothing_is_stale(world):
    kept = readings(world)
    for view in (world, *world.fighters()):
        view.forget_all()
    assert kept == readings(world)


@pytest.mark.parametrize("scenario", ["cavalry", "burning_hall"])
def test_nothing_goes_stale_in_play_in_speculation_or_by_undoing(scenario):
    battle, rng = Battle.begin(find_scenario(scenario).setup, 1), Random(1)
    start = battle.mark()
    with battle.opened() as world:
        for _ in range(150):
            if world.result:
                break
            player = rng.choice(["plain", "plain", "random"])
            command = plan_in(world, player, rng.randrange(1000))[0]
            for _ in chance_outcomes(world, [command]):
                assert_nothing_is_stale(world)
            battle.play(command)
            assert_nothing_is_stale(world)
        battle.rollback(start)
        assert_nothing_is_stale(world)


def test_a_fighter_follows_an_edit_of_the_rules_and_its_undoing():
    battle = staged("AB")
    with battle.opened() as world:
        mark, usual = battle.mark(), world["A"].stance().track
        battle.play(SetRules(change={"fighter": {"health": [0, 1]}}))
        assert world["A"].stance().track == (0, 1) != usual
        battle.rollback(mark)
        assert world["A"].stance().track == usual

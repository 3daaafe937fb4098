"""A fire is priced by what it would do to this fighter."""

from pathlib import Path

import pytest

from game.ai.players import LEVELS, plan_in
from game.battle.battle import Battle
from game.battle.ecs.events import Wounded
from game.battle.state.goals import Goal
from game.files.scenario.reader import find_scenario
from tests.staging import staged

FAULTS = Path(__file__).parents[2] / "fixtures" / "faults"
each_level = pytest.mark.parametrize("level", LEVELS)


def play_out(battle, level):
    """The result, and who was burnt on the way."""
    burnt = []
    with battle.opened() as world:
        while not world.result:
            active = world.order.active
            for command in plan_in(world, level, seed=1):
                events = battle.play(command) if world.order.active == active else ()
                burnt += (e.fighter for e in events if isinstance(e, Wounded) and e.cause == "fire")
        return world.result, world.order.round, burnt


def fault(name):
    return Battle.begin(find_scenario(str(FAULTS / f"{name}.toml")).setup, seed=1)


@each_level
@pytest.mark.parametrize("name", ["ai-burns-for-goal", "ai-burns-from-idleness"])
def test_on_its_last_box_it_keeps_out_of_the_fire(name, level):
    result, _, burnt = play_out(fault(name), level)
    assert (result.winner, burnt) == (None, [])


@each_level
def test_where_the_short_way_would_kill_it_takes_the_long_one(level):
    result, rounds, burnt = play_out(fault("ai-stalls-at-fire"), level)
    assert (result.winner, result.reason, burnt) == ("red", "escape", []) and rounds <= 3


@each_level
@pytest.mark.parametrize("wounds", [0, 3, 5])
@pytest.mark.parametrize("kind", ["escape", "hold"])
def test_a_fire_that_it_can_survive_never_stalls_it(level, wounds, kind):
    goal = Goal(kind, "red", ((6, 0),))
    way_round = " .#####." * 5 + " ....... ####### B......"
    battle = staged(f"A..^...{way_round}", goals=[goal], A={"wounds": wounds})
    result, rounds, _ = play_out(battle, level)
    assert result.winner == "red" and rounds <= 6


@each_level
def test_it_does_not_charge_or_land_to_its_death(level):
    rules, last_box = {"battle": {"rounds": 4}}, {"wounds": 6, "initiative": 20}
    for battle in (
        staged("A..^....B", rules=rules, A=last_box, B={"weapon": "bow"}),
        staged(
            "A_B",
            rules=rules,
            A=last_box | {"flies": True, "height": "low", "terrain": "^"},
            B={"weapon": "unarmed"},
        ),
    ):
        assert "A" not in play_out(battle, level)[2]


@each_level
def test_once_burnt_this_turn_it_leaves_a_fire_through_more_of_it(level):
    battle = staged(
        "^A^^.._B",
        rules={"battle": {"rounds": 3}},
        A={"terrain": "^", "wounds": 5},
        B={"weapon": "unarmed"},
    )
    assert play_out(battle, level)[2] == []
    assert battle.state()["A"].health.wounds == 6

"""Components are all in one list, and a world answers for its own battle alone."""

import inspect

import pytest
from msgspec import Struct

from game.battle.actions.shove import Shove
from game.battle.edits import SetRules
from game.battle.state import components
from game.battle.state.snapshot import COMPONENTS
from game.model.position import Position
from tests.staging import picture, staged


def test_no_component_is_left_out_of_the_snapshots():
    classes = inspect.getmembers(components, inspect.isclass)
    defined = {each for _, each in classes if each.__module__ == components.__name__}
    assert defined - COMPONENTS == {components.GroundItem, components.TechniqueUse}, (
        "which are parts"
    )


def test_a_stray_component_is_refused():
    class Morale(Struct, frozen=True):
        points: int

    with staged("AB").opened() as world, pytest.raises(TypeError, match="Morale"):
        world["A"].put(Morale(3))


@pytest.mark.parametrize(
    "use",
    [
        lambda world: world.grid,
        lambda world: world.result,
        lambda world: world.taken(),
        lambda world: world["A"].out,
        lambda world: world["A"].put(Position((2, 0))),
        lambda world: world.rollback(0),
    ],
)
def test_a_world_fails_loudly_while_another_battle_is_open(use):
    first, second = staged("AB."), staged("A.B")
    with first.opened() as world:
        with second.opened(), pytest.raises(RuntimeError, match="not the one that is open"):
            use(world)
        assert world["B"].at == (1, 0)
    with pytest.raises(RuntimeError, match="not the one that is open"):
        use(world)
    assert (picture(first), picture(second)) == ("AB.", "A.B")


def test_what_is_supposed_is_taken_back():
    battle = staged("AB.")
    before = battle.state()
    with battle.opened() as world, world.speculate():
        world.suppose_at(world["B"], Position((2, 0)))
        world.suppose_turn(world["B"])
        assert (world.order.active, world["B"].at) == ("B", (2, 0))
    assert battle.state() == before


def test_nothing_is_supposed_for_real():
    with staged("AB.").opened() as world, pytest.raises(AssertionError):
        world.suppose_turn(world["B"])


def test_equal_commands_hash_alike():
    commands = {
        Shove(target="B", rolls={"attack": 7, "damage": (1, 2)}),
        Shove(target="B", rolls={"damage": (1, 2), "attack": 7}),
        Shove(target="B"),
        SetRules(change={"fighter": {"health": [0, 1]}}),
        SetRules(change={"fighter": {"health": [0, 1]}}),
    }
    assert len(commands) == 3

from random import Random

from game.ai.baselines.plain import play_plainly
from game.model.edges import Edge
from tests.staging import staged

DOOR = Edge("door", ((3, 0), (3, 1)))


def played_by_a(battle, turns=3):
    """Its commands in some turns, while the other only ends its own."""
    played = []
    while turns:
        with battle.opened() as world:
            commands = play_plainly(world, Random(0), frozenset())
            mine = world.order.active == "A"
        for command in commands if mine else [c for c in battle.legal() if c.do == "end"]:
            battle.play(command)
            played += [command.do] * mine
            turns -= mine and command.do == "end"
    return played


def test_plain_opens_the_door_that_is_its_way():
    played = played_by_a(staged("A.....B", edges=[DOOR]), 2)
    assert played[:2] == ["dash", "door"]
    assert "attack" in played


def test_plain_opens_a_door_with_the_enemy_just_behind_it():
    assert played_by_a(staged("..AB", edges=[DOOR]), 1) == ["door", "attack", "end"]


def test_plain_leaves_alone_a_door_that_is_not_its_way():
    assert "door" not in played_by_a(staged("B.A....", edges=[DOOR]))


def test_plain_never_jumps():
    assert played_by_a(staged("A_.B", rules={"movement": {"jumps": True}})) == ["end"] * 3

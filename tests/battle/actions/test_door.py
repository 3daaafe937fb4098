from game.battle.actions.attack import PlainAttack
from game.battle.actions.door import Door
from game.battle.actions.end import End
from game.battle.actions.hide import Hide
from game.battle.actions.hold import Hold
from game.battle.actions.shove import Shove
from game.model.edges import Edge
from tests.staging import picture, staged

SHUT = Edge("door", ((1, 0), (1, 2)))
AJAR = Edge("door", ((1, 0), (1, 2)), open=True)


def test_the_whole_door_opens_and_closes_again_and_is_undone():
    battle = staged("A. .B", edges=[SHUT])
    mark = battle.mark()
    assert battle.check(PlainAttack(target="B")).code == "out_of_reach.edge"
    battle.play(Door(to=(1, 0)))
    assert battle.check(PlainAttack(target="B")) is None
    battle.rollback(mark)
    assert battle.state().grid.edges == (SHUT,)
    for command in (Door(to=(1, 0)), End(), Door(to=(0, 1))):
        battle.play(command)
    assert battle.state().grid.edges == (SHUT,)


def test_each_door_is_offered_once_and_only_from_the_ground():
    battle = staged("A. .B", edges=[SHUT])
    assert battle.legal(Door.built_in) == [Door(to=(1, 0))]
    assert battle.check(Door(to=(0, 1))).code == "no_action.no_door"
    aloft = staged("A. .B", edges=[SHUT], A={"flies": True, "height": "low"})
    assert aloft.check(Door(to=(1, 0))).family == "no_action"


def test_a_door_closed_between_two_in_a_hold_ends_it():
    battle = staged("AB C.", edges=[AJAR], B={"mob": True, "initiative": 1})
    battle.play(Hold(target="B", rolls={"attack": 12}))
    assert battle.check(Door(to=(1, 0))).family == "held"
    battle.play(End())
    battle.play(Door(to=(1, 1)))
    assert not [s for each in battle.state().fighters for s in each.statuses.all if s.bond]


def test_a_door_bursts_even_with_somebody_behind_it():
    battle = staged("ABD.", edges=[Edge("door", ((2, 0), (2, 1)))])
    battle.play(Shove(target="B", rolls={"attack": 12, "damage": 0}))
    assert (picture(battle), battle.state().grid.edges[0].open) == ("ABD.", True)


def test_an_enemy_behind_a_closed_door_is_no_neighbour():
    assert staged("AB", edges=[SHUT], A={"terrain": "*"}).check(Hide()) is None
    assert staged("AB", edges=[AJAR], A={"terrain": "*"}).check(Hide()).family == "no_cover"

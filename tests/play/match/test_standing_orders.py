import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.actions.trip import Trip
from game.files.user.settings import StandingOrders
from game.play.match.standing_orders import standing_answer
from tests.staging import staged


def attacked(melee):
    battle = staged("AB", A={"initiative": 9, "wits": 9}, B={"initiative": 9, "melee": melee})
    battle.play(PlainAttack(target="B"))
    return battle


def test_the_player_is_asked_unless_there_is_an_order():
    assert standing_answer(attacked(4), StandingOrders()) is None


@pytest.mark.parametrize(("melee", "answer"), [(3, "none"), (4, "none"), (5, "clash")])
def test_when_favoured_clashes_only_with_the_larger_pool(melee, answer):
    assert standing_answer(attacked(melee), StandingOrders(clash="favoured")).answer == answer


@pytest.mark.parametrize(("melee", "answer"), [(2, "stand"), (12, "none")])
def test_when_favoured_stands_only_if_that_makes_a_miss_likely(melee, answer):
    battle = staged("ABC", B={"initiative": 5}, C={"initiative": 9, "melee": melee})
    battle.play(Trip(target="B", rolls={"attack": 9, "damage": 0}))
    battle.play(End())
    battle.play(PlainAttack(target="B"))
    assert standing_answer(battle, StandingOrders(stand="favoured")).answer == answer

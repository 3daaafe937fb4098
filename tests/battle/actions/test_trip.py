"""The corners of Trip."""

from tests.battle.playing import HIT, of, play
from tests.staging import staged


def test_switches_for_trip_prone_and_the_cooldown():
    rules = {"trip": {"damage": "none"}, "prone": {"covers": "attacks"}}
    battle = staged("AB", rules=rules | {"steady": {"after_standing": False}})
    assert "damage" not in play(battle, "trip", "B", rolls=HIT)
    play(battle, "end")
    assert play(battle, "feint", "A", rolls={"feint": 0})["feint"].pool.dice.total == 5
    rolls = play(battle, "attack", "A", rolls={"attack": 6})
    assert (rolls["attack"].pool.dice.total, rolls["damage"].pool.dice.total) == (6, 7)
    while battle.state().order.round == 1 or battle.state().order.active != "B":
        play(battle, "end")
    play(battle, "stand")
    assert "steady" not in of(battle, "B")["status"]

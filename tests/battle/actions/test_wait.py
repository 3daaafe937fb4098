"""The corners of Wait."""

from tests.battle.playing import play, turns
from tests.staging import staged


def test_waiters_go_last_in_the_named_tick_in_order_of_waiting():
    battle = staged("ABCD", D={"initiative": 6, "wits": 1})
    play(battle, "wait", "C")
    play(battle, "wait", "D")
    assert battle.track() == [("C", "D", "A", "B")]
    assert turns(battle, 4) == "CDAB"


def test_a_waiter_stays_in_its_tick_if_the_named_fighter_waits_too():
    battle = staged("ABCD")
    play(battle, "wait", "B")
    play(battle, "wait", "D")
    assert turns(battle, 4) == "ACDB"


def test_a_waiter_goes_next_if_the_named_fighter_goes_out():
    battle = staged("ACDBE")
    play(battle, "wait", "E")
    play(battle, "attack", "E", kind="decisive", rolls={"attack": 9, "damage": 7})
    assert turns(battle, 4) == "BACD"


def test_waiting_sets_up_a_clash():
    battle = staged("AB")
    play(battle, "wait", "B")
    assert "clash" in play(battle, "attack", "A", react="clash")

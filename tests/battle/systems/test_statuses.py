"""When statuses end."""

from tests.battle.playing import HIT, of, play
from tests.staging import staged


def test_what_a_fighter_timed_ends_when_it_goes_out():
    battle = staged("DAB.C", D={"initiative": 9}, A={"wounds": 6})
    play(battle, "shove", "B", rolls=HIT)
    play(battle, "end")
    assert of(battle, "B")["status"] == ["staggered"]
    play(battle, "attack", "A", kind="decisive", rolls={"attack": 9, "damage": 1})
    assert of(battle, "B")["status"] == []

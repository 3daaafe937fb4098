"""Whose turn it is."""

from tests.battle.playing import of, play
from tests.staging import staged


def test_a_fighter_that_burns_out_in_its_own_turn_passes_it_on_at_once():
    battle = staged("A^....BC", A={"wounds": 6})
    assert play(battle, "charge", "B") == {}
    assert (of(battle, "A")["status"], battle.state().order.active) == (["out"], "B")

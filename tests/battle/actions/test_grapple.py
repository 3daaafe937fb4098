"""The corners of Grapple."""

from tests.battle.playing import HIT, SEIZE, of, play, refusal, turns
from tests.staging import staged


def test_control_drops_once_for_a_shove_that_also_burns():
    battle = staged("DA^# ..B.", B={"initiative": 1})
    play(battle, "grapple", "B", rolls=SEIZE)
    play(battle, "savage", rolls={"damage": 0})
    play(battle, "end")
    play(battle, "shove", "A", rolls=HIT)
    assert (of(battle, "A")["wounds"], of(battle, "A")["control"]) == (1, 2)


def test_a_grapple_ends_when_the_two_are_parted_or_the_grappler_crashes():
    for do, damage in (("shove", 0), ("attack", 8)):
        battle = staged("DA.... .B....", B={"initiative": 1})
        play(battle, "grapple", "B", rolls=SEIZE)
        play(battle, "restrain")
        play(battle, "end")
        play(battle, do, "A", rolls={"attack": 9, "damage": damage})
        assert (of(battle, "A")["control"], of(battle, "B")["status"]) == (None, [])


def test_a_grappler_that_guards_must_release():
    battle = staged("AB", B={"initiative": 1})
    play(battle, "grapple", "B", rolls=SEIZE)
    play(battle, "savage", rolls={"damage": 0})
    turns(battle, 2)
    play(battle, "guard")
    assert (refusal(battle, "savage"), refusal(battle, "end")) == ("no_action", "must_choose")
    play(battle, "release")
    assert refusal(battle, "end") is None

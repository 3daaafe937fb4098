import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.concede import Concede
from game.battle.actions.end import End
from game.battle.actions.shove import Shove
from game.battle.ecs.events import Rolled
from game.play.analysis.luck import Luck
from game.play.analysis.summary import FighterTotals, summarise
from game.play.analysis.turning_point import TurningPoint
from tests.play.matches import comeback, played, random_match, staged_match


def test_the_turning_point_is_the_crash_and_not_the_last_blow():
    summary = summarise(comeback())
    assert summary.turning_point == TurningPoint(4, 1, "crash", "A", "B")
    assert (summary.turning_time, 0) in summary.fighter_lines["A"]


def test_a_swing_that_was_undone_is_not_the_turning_point():
    match = staged_match("AB", A={"initiative": 20}, B={"initiative": 19})
    for target, damage in (("B", 15), ("A", 20), ("A", 0), ("B", 8)):
        match.play(PlainAttack(target=target, rolls={"attack": 9, "damage": damage}))
        match.play(End())
    match.play(Concede(side="blue"))
    assert summarise(match).turning_point == TurningPoint(7, 2, "withered", "B", "A", 8)


def test_a_battle_of_one_blow_turns_on_it_and_one_given_up_on_nothing():
    match = staged_match("AB")
    match.play(PlainAttack(target="B", kind="decisive", rolls={"attack": 9, "damage": 10}))
    assert summarise(match).turning_point == TurningPoint(1, 1, "out", "B", "A")
    conceded = staged_match("AB")
    conceded.play(Concede(side="red"))
    assert summarise(conceded).turning_point is None


def test_each_fighters_totals_and_line():
    summary = summarise(comeback())
    assert summary.totals == {
        "A": FighterTotals(
            attacks=1, hits=1, withered=1, peak_initiative=12, metres=2, out_in_round=2
        ),
        "B": FighterTotals(
            attacks=2, hits=2, withered=12, crashes=1, wounds=7, put_out=1, peak_initiative=25
        ),
    }
    assert [value for _, value in summary.side_lines["blue"]] == [8, 7, 25, 3]
    assert [value for _, value in summary.fighter_lines["A"]] == [10, 12, 0]


def test_a_fall_into_a_chasm_is_the_shovers_doing():
    match = staged_match("AB__", B={"initiative": 1})
    match.play(Shove(target="B", rolls={"attack": 9, "damage": 6}))
    assert summarise(match).totals["A"].put_out == 1


def test_luck_is_measured_against_the_exact_dice():
    match = played("duel")
    luck = summarise(match).luck["red"]
    rolls = [
        beat.event.roll
        for ply in match.history
        for beat in ply.beats
        if isinstance(beat.event, Rolled)
        and match.state[beat.event.roll.pool.by].identity.side == "red"
    ]
    doubling = sum(len(roll.faces) for roll in rolls if roll.pool.doubles)
    plain = sum(len(roll.faces) for roll in rolls) - doubling
    assert luck.expected == pytest.approx(0.5 * doubling + 0.4 * plain)
    assert luck.variance == pytest.approx(0.45 * doubling + 0.24 * plain)
    assert luck.dice == doubling + plain
    assert luck.rolled == sum(roll.successes for roll in rolls)


def test_ten_dice_are_expected_to_beat_defence_four_57_times_in_100():
    match = staged_match("AB", B={"dodge": 4, "weapon": "unarmed", "armour": None})
    match.play(PlainAttack(target="B"))
    assert match.battle.sheet("B").defence.total == 3  # after onslaught
    assert summarise(match).luck["red"].expected_hits == pytest.approx(0.5719, abs=1e-4)


def test_forced_dice_are_no_luck():
    assert summarise(comeback()).luck["blue"] == Luck(forced=4)


@pytest.mark.parametrize(("rolled", "grade"), [(30, -2), (44, -1), (54, 0), (56, 1), (61, 2)])
def test_luck_is_graded_in_standard_deviations(rolled, grade):
    assert Luck(rolled=rolled, expected=50, variance=25).grade == grade


@pytest.mark.parametrize("seed", range(12))
def test_any_battle_has_a_summary_that_adds_up(seed):
    match = random_match(seed, 150)
    summary = summarise(match)
    for line in summary.side_lines.values():
        assert [time for time, _ in line] == sorted({time for time, _ in line})
    out = [fighter.id for fighter in match.state.fighters if not fighter.position]
    assert [name for name, totals in summary.totals.items() if totals.out_in_round] == out


def test_real_dice_that_were_typed_in_are_luck_too():
    match = staged_match("AB")
    match.play(PlainAttack(target="B", rolls={"attack": 2}, table=True))
    luck = summarise(match).luck["red"]
    assert (luck.rolled, luck.forced, luck.attacks) == (2, 0, 1)
    assert luck.expected > 2

import re
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.concede import Concede
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.actions.react import React
from game.battle.edits import Add, Remove, Set
from game.battle.state.agenda import Ask
from game.battle.state.components import Seed
from game.play.analysis.review import wording
from game.play.analysis.review.dice_luck import luck_of
from game.play.analysis.review.judgements import judge
from game.play.analysis.review.review import Review
from game.play.analysis.review.turns import turns_of
from game.play.match.match import Match
from game.play.match.saving import load_match
from game.rules.bonus import Bonus
from tests.play.matches import (
    missed_chance,
    played,
    random_match,
    staged_match,
    with_corrected_rule,
)

BLOW = PlainAttack(target="B", kind="decisive")
HIT, MISS = {"attack": 9, "damage": 20}, {"attack": 0}


def shapes(match):
    return [
        (turn.fighter, [[each.do for each in decision.commands] for decision in turn.decisions])
        for turn in turns_of(match)
    ]


def test_a_roll_ends_a_decision_and_an_edit_cuts_a_turn():
    match = staged_match("A.B")
    for command in (Dash(to=(1, 0)), PlainAttack(target="B", rolls=MISS), End()):
        match.play(command)
    for command in (PlainAttack(target="A", rolls=MISS), Set(fighter="A", wounds=1), End()):
        match.play(command)
    assert shapes(match) == [
        ("A", [["dash", "attack"], ["end"]]),
        ("B", [["attack"]]),
        ("B", [["end"]]),
    ]


def test_an_answer_belongs_to_the_fighter_who_gave_it():
    match = staged_match("AB", A={"initiative": 8}, B={"initiative": 8})
    first, second = match.state.order.tick
    for command in (PlainAttack(target=second, rolls=MISS), React(), End()):
        match.play(command)
    assert shapes(match) == [(first, [["attack"], ["end"]]), (second, [["react"]])]


def test_passing_up_a_winning_blow_is_a_mistake_and_the_blow_is_named():
    review = Review(missed_chance()).finish()
    (worst,) = review.costliest("red")
    assert worst.worst.is_mistake and worst.cost > 0.2
    assert BLOW.kind in [getattr(each, "kind", None) for each in worst.best]
    assert review.accounts()["red"].mistakes == 1


def test_the_rest_of_a_turns_cost_is_told_beside_its_worst_choice():
    (worst,) = Review(missed_chance()).finish().costliest("red")
    assert wording.other_costs(worst) == ""
    dearer = replace(worst, cost=worst.cost + 0.12)
    assert wording.other_costs(dearer) == "Other choices in this turn cost 12 points."


def test_a_small_cost_is_not_called_a_mistake():
    judgement = judge(staged_match("AB").state, [PlainAttack(target="B")])
    assert 0 < judgement.cost < judgement.margin and not judgement.is_mistake


def test_a_decision_costs_the_same_whatever_its_dice():
    state = missed_chance().state_at(1)
    hit, miss = (judge(state, [PlainAttack(target="B", rolls=each)]) for each in (HIT, MISS))
    assert hit == miss and hit.cost > 0


def test_the_suggestion_itself_costs_nothing():
    state = missed_chance().state_at(1)
    first = judge(state, [End()]).better[0]
    assert judge(state, [first]).cost == 0


@pytest.mark.parametrize("blow", [BLOW, PlainAttack(target="B", bonus=Bonus(attack=5))])
def test_luck_averages_zero_even_with_bonus_dice(blow):
    state = staged_match("AB", A={"initiative": 12}).state
    lucks = [luck_of(replace(state, seed=Seed(n)), [blow])["red"] for n in range(100)]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / 10


def test_dice_typed_at_the_table_are_luck_and_forced_ones_are_not():
    state = missed_chance().state_at(1)
    assert luck_of(state, [replace(BLOW, rolls=MISS)]) == {}
    luck = luck_of(state, [replace(BLOW, rolls=MISS, table=True)])
    assert luck["red"] < -0.2 and luck["blue"] == pytest.approx(-luck["red"])


def test_the_ledger_adds_up_as_it_is_read_and_has_the_enemys_errors():
    review = Review(played("duel", plies=8)).finish()
    red, blue = review.accounts().values()
    ledger = review.ledger("red")
    assert (ledger.own, ledger.enemies, ledger.luck) == pytest.approx(
        (-red.cost, blue.cost, red.luck)
    )
    line = wording.ledger_line(review, "red").replace("−", "-")
    *figures, end = map(int, re.findall(r"-?\d+", line))
    assert sum(figures) == end == round(100 * review.chances[8]["red"])


def test_the_verdict_tells_a_loss_by_choices_from_one_by_the_dice():
    forced = wording.verdict(Review(missed_chance()).finish(), "red")
    assert forced == "Red lost mostly by worse choices. But even more is unexplained."
    match = missed_chance()
    finish = match.history[-1].command
    match.rewind(1)
    match.play(replace(BLOW, rolls=MISS, table=True))
    while match.deciding_side != "blue":
        match.play(End())
    match.play(finish)
    review = Review(match).finish()
    assert wording.verdict(review, "red").startswith("Red lost mostly by the dice.")
    assert wording.verdict(review, "blue").startswith("Blue won mostly by the dice.")
    assert [turn.step for turn in review.swings("red")] == [1]


def test_an_answer_names_its_attack():
    state = missed_chance().state_at(1)
    assert wording.attack_answered(state) == ""
    asked = replace(state, pending=Ask("A", "B", (), BLOW.step()))
    assert wording.attack_answered(asked) == "Attack (decisive) by A"


def test_a_side_that_came_and_went_has_its_account():
    match = staged_match("A.B..")
    match.play(Add(id="C", side="green", at=(4, 0)))
    while match.deciding_side != "green":
        match.play(End())
    for command in (End(), Remove(fighter="C"), Concede(side="blue")):
        match.play(command)
    review = Review(match).finish()
    assert list(review.accounts()) == ["red", "blue", "green"]
    assert review.chances[len(match.history)] == {"red": 1, "blue": 0}


def test_an_empty_history_and_a_gap_have_nothing_to_judge():
    short = played("duel", plies=12)
    assert Review(Match(short.state, short.seats, short.info)).finish().judged == {}
    old = load_match(with_corrected_rule(short))
    assert old.has_gaps
    assert all(step < len(old.history) - 1 for step in Review(old).finish().judged)


@pytest.mark.parametrize("seed", range(3))
def test_every_turn_of_a_random_battle_is_judged(seed):
    review = Review(random_match(seed, 12)).finish()
    assert review.turns and len(review.judged) == len(review.turns)
    assert all(each.cost >= 0 for each in review.judged.values())

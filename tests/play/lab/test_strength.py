import pytest

from game.play.lab.strength import StrengthTest, verdict_of, verdict_words
from game.play.lab.teaching import holders
from game.play.sim.batch import Batch
from game.play.sim.tally import Comparison, Rate
from tests.battle.techniques.using import knowing

GIANT = 'action = "passive"\nmodifiers = { attack = 20, defence = 20 }'


def pairs(both, only_without, only_with, of=200):
    rates = Rate(both + only_without, of), Rate(both + only_with, of)
    return Comparison(*rates, only_without, only_with)


@pytest.mark.parametrize(
    ("comparison", "uses", "verdict"),
    [
        (pairs(90, 5, 70), 2, "too_strong"),
        (pairs(90, 5, 70), None, "too_strong"),
        (pairs(90, 1, 1), 0.05, "unused"),
        (pairs(90, 10, 40), 1, "unsure"),
        (pairs(2, 0, 2, of=6), 1, "unsure"),
        (pairs(90, 2, 16), 1, "helps"),
        (pairs(90, 12, 14), 1, "no_difference"),
        (pairs(90, 30, 5), 1, "harms"),
        (pairs(190, 0, 10), 1, "lopsided"),
        (pairs(2, 0, 6), 1, "lopsided"),
    ],
)
def test_the_verdict_claims_no_more_than_the_interval_allows(comparison, uses, verdict):
    assert verdict_of(comparison, uses) == verdict
    assert verdict_words(verdict)[0]


def test_only_one_team_gets_a_technique_that_is_for_everyone():
    state = knowing(f"{GIANT}\neveryone = true", "AB").state()
    (technique,) = state.repertoire.techniques
    a, b = StrengthTest.of(state, technique).experiment.matchups
    assert (holders(a.start, technique), holders(b.start, technique)) == ([], ["A"])


def test_twenty_dice_for_nothing_are_too_strong():
    state = knowing(GIANT, "AB", A={"initiative": 3}, B={"initiative": 2}).state()
    test = StrengthTest.of(state, *state.repertoire.techniques, player="plain")
    batch = Batch(test.experiment.matchups, 60, jobs=0).finish()
    assert test.verdict(batch) == "too_strong"
    assert "wins 100% of the battles with" in next(test.evidence(batch))

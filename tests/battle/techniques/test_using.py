import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.actions.feint import Feint
from game.battle.actions.flurry import Flurry
from game.battle.actions.hold import Hold
from game.battle.actions.react import React
from game.battle.actions.shove import Shove
from game.battle.actions.use import Use
from game.battle.ecs.events import Rolled, Struck
from game.battle.edits import Set
from game.play.script.json_report import odds_report, state_report
from game.rules.bonus import Bonus
from tests.battle.techniques.using import HIT, MISS, knowing, refused, scores, use, wounds
from tests.staging import picture

SHOVE = (
    "close = true; damage = 'half'; "
    "effects = [{ push = 'throw' }, { status = 'staggered', through = 'user' }]"
)
SWEEP = "target = 'self'; area = 3; roll = 'attack'; damage = 'full'"


def next_round(battle):
    number = battle.state().order.round
    while battle.state().order.round == number:
        battle.play(End())


@pytest.mark.parametrize("kind", ["withering", "decisive"])
@pytest.mark.parametrize("drawing", ["AB....", "AB_", "AB^.#", "ABD"])
@pytest.mark.parametrize("weapon", ["sword", "bow"])
def test_a_copy_of_shove_gives_its_odds_exactly(kind, drawing, weapon):
    rules = {"shove": {"collision": 2}}
    battle = knowing(SHOVE, drawing, A={"weapon": weapon}, B={"initiative": 3}, rules=rules)
    copy, shove = (
        battle.forecast(use("B", kind=kind)),
        battle.forecast(Shove(target="B", kind=kind)),
    )
    assert odds_report(copy) == odds_report(shove)
    assert [(b.chance, b.state["B"]) for b in copy.branches] == [
        (b.chance, b.state["B"]) for b in shove.branches
    ]


def test_a_miss_spends_the_cost_the_use_and_the_cooldown_and_changes_no_ground():
    battle = knowing("cost = 2; uses = 2; cooldown = 1; effects = [{ terrain = 'fire' }]", "AB")
    battle.play(use("B", rolls=MISS))
    assert (scores(battle), battle.state().grid.rows) == ([8, 8], ("..",))
    battle.play(Set(fighter="A", initiative=20))
    next_round(battle)
    assert battle.check(use("B")).code == "not_ready"
    next_round(battle)
    battle.play(use("B", rolls=HIT))
    assert battle.state().grid.rows == (".^",)
    next_round(battle)
    next_round(battle)
    assert battle.check(use("B")).code == "not_ready.spent"


def test_a_cost_leaves_at_least_one_but_no_cost_is_never_refused():
    assert refused(knowing("cost = 10", "AB"), use("B")) == "low_initiative"
    assert refused(knowing("cost = 9", "AB"), use("B")) is None
    crashed = knowing("", "AB", A={"initiative": -2}, B={"initiative": -5})
    assert refused(crashed, use("B")) is None


def test_a_decisive_one_rolls_the_initiative_that_is_left():
    battle = knowing("cost = 3; damage = 'full'; extra_damage = 1", "AB")
    assert battle.forecast(use("B", kind="decisive")).exchange.blow.damage.total == 8


def test_each_is_a_different_action_in_a_flurry():
    other = "[techniques.u]; target = 'self'; everyone = true"
    battle = knowing("target = 'self'", "AB", other)
    battle.play(Flurry())
    battle.play(use())
    assert (refused(battle, use()), refused(battle, Use(technique="u"))) == ("no_action", None)


def test_cover_counts_against_a_sword_at_range():
    battle = knowing("range = 8", "A.=B")
    assert (
        battle.forecast(use("B")).exchange.blow.bar.against.total
        == battle.sheet("B").defence.total + 1
    )


def test_a_short_range_still_reaches_where_melee_would():
    assert refused(knowing("range = 0", "A. .B"), use("B")) is None
    assert refused(knowing("range = 8", "A#B"), use("B")) == "no_sight"


@pytest.mark.parametrize(
    ("keys", "aim"),
    [("", "C"), ("", None), ("", (1, 0)), ("target = 'ally'", "A"), ("target = 'self'", "B")],
)
def test_it_is_aimed_as_it_says(keys, aim):
    assert refused(knowing(keys, "AB C."), use(aim)) == "wrong_target"


def test_an_attack_on_an_ally_gains_nothing_and_gives_no_break():
    battle = knowing(
        "target = 'ally'; roll = 'attack'; damage = 'full'", "AC.B", C={"initiative": 2}
    )
    battle.play(use("C", rolls=HIT))
    assert scores(battle) == [10, 8, -2]


def test_it_can_be_clashed_and_its_effects_follow_only_a_win():
    keys = "uses = 1; effects = [{ push = 4 }, { heal = 1, on = 'user' }]"
    for rolls, after, hurt in (
        ({"attack": 5, "clash": 1}, "A..B", 0),
        ({"attack": 1, "clash": 5}, "AB..", 1),
    ):
        battle = knowing(keys, "AB..", A={"wounds": 1}, rules={"tick": {"window": 3}})
        battle.play(use("B", react="ask"))
        battle.play(Set(fighter="B", name="Bo"))
        assert battle.state().pending.step == {"do": "use", "technique": "t", "target": "B"}
        battle.play(React(answer="clash", rolls=rolls))
        assert (picture(battle), wounds(battle)[0]) == (after, hurt)


def test_a_holder_uses_an_attack_only_on_the_one_held():
    battle = knowing(SWEEP, "DAB")
    battle.play(Hold(target="B", rolls=HIT))
    next_round(battle)
    assert refused(battle, use()) == "held"


def test_an_area_is_dealt_with_from_its_centre_and_rolls_for_four():
    battle = knowing(SWEEP, "BDF HAJ ...")
    struck = [
        each.exchange.blow.target
        for each in battle.play(use(rolls=HIT))
        if isinstance(each, Struck)
    ]
    assert struck == ["D", "H", "J", "B"]


def test_an_unrolled_area_takes_everyone_in_sight_but_its_user():
    keys = "target = 'self'; area = 4; affects = 'all'; effects = [{ wounds = 1 }]"
    battle = knowing(keys, "BDF.. HA#J. C....")
    battle.play(use())
    assert wounds(battle) == [0, 1, 1, 1, 1, 1, 0]


def test_an_area_finds_the_hidden_and_must_have_somebody_in_it():
    keys = "target = 'square'; range = 10; area = 2; effects = [{ wounds = 1 }]"
    battle = knowing(keys, "A...B", B={"terrain": "*", "statuses": ("hidden",)})
    assert (refused(battle, use((1, 0))), refused(battle, use((3, 0)))) == ("wrong_target", None)


def test_a_feint_counts_for_the_first_roll_of_an_area():
    battle = knowing(SWEEP, "BAD")
    battle.play(Feint(target="D", rolls={"feint": 5, "resist": 0}))
    rolled = (each.roll for each in battle.play(use(rolls=MISS)) if isinstance(each, Rolled))
    assert [roll.bar.against.total for roll in rolled] == [5, 5]


def test_an_area_reports_on_the_first_and_forecasts_each():
    battle = knowing(SWEEP, "BAD", D={"melee": 0, "dodge": 0})
    odds = battle.forecast(use())
    assert odds.affected == ("B", "D")
    for name in "BD":
        alone, among = battle.forecast(PlainAttack(target=name)), odds.about(name)
        assert (among.hit, among.crash) == pytest.approx((alone.hit, alone.crash))
        assert dict(among.damage.items()) == pytest.approx(dict(alone.damage.items()))
    assert odds.hit == odds.about("B").hit
    report = state_report(battle, battle.play(use(rolls={"attack": 4})))
    assert list(report["rolls"]) == ["attack"] and report["rolls"]["attack"]["against"] == 5


@pytest.mark.parametrize("drawing", ["A....B", "CA...B"])
def test_an_area_after_a_dash_reports_on_whom_it_holds_there(drawing):
    battle = knowing('target = "self"; area = 3; roll = "attack"; damage = "full"', drawing)
    foreseen = battle.forecast(Dash(to=(4, 0)), use())
    battle.play(Dash(to=(4, 0)))
    odds = battle.forecast(use())
    assert foreseen.target == odds.target == "B"
    assert foreseen.damage.mean(float) == odds.damage.mean(float) > 0


def test_a_crash_by_an_effect_after_the_damage_is_forecast_exactly():
    battle = knowing("damage = 'full'; effects = [{ initiative = -3 }]", "AB")
    odds = battle.forecast(use("B"))
    assert odds.crash == pytest.approx(odds.damage.of(lambda damage: damage >= 5))


def test_one_with_no_roll_is_certain():
    odds = knowing("roll = 'none'; effects = [{ wounds = 9 }]", "AB").forecast(use("B"))
    assert (odds.hit, odds.effect, odds.out) == (1, 1, 1)


def test_an_opposed_roll_takes_dice_and_a_bonus_and_is_no_attack():
    keys = "dice = 2; roll = { mine = ['strength'], theirs = ['stamina', 'athletics'] }"
    battle = knowing(keys, "AB")
    contest = battle.forecast(use("B", bonus=Bonus(technique=1))).contest
    assert contest.pool.dice.total == battle.state()["A"].traits.strength + 3
    battle.play(use("B"))
    assert battle.state()["B"].statuses.all == ()

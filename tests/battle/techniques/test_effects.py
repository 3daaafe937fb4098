import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.actions.hold import Hold
from game.battle.actions.savage import Savage
from game.battle.edits import Bind, GiveTurn, SetStatus
from tests.battle.techniques.using import HIT, knowing, refused, scores, statuses, use, wounds
from tests.staging import picture

FLYER = {"flies": True, "height": "low"}


def sure(effects, drawing, keys="", more="", **changes):
    return knowing(
        f"roll = 'none'; range = 20; effects = [{effects}]; {keys}", drawing, more, **changes
    )


def after(effects, drawing, aim="B", **changes):
    battle = sure(effects, drawing, **changes)
    battle.play(use(aim))
    return battle


@pytest.mark.parametrize(
    ("effect", "before", "now"),
    [
        ("push = 5", "AB...", "A..B."),
        ("pull = 4", "A...B", "A.B.."),
        ("pull = 20", "A...B", "AB..."),
        ("pull = 20", "A._.B", "A._B."),
        ("pull = 3", "A.. ..B", "AB. ..."),
        ("swap = true", "A...B", "B...A"),
    ],
)
def test_where_it_moves_its_target(effect, before, now):
    assert picture(after(f"{{ {effect} }}", before)) == now


def test_a_pull_that_stops_before_its_user_is_no_impact_but_one_into_another_is():
    rules = {"shove": {"impact": 1, "collision": 2}}
    gentle, hard = (after("{ pull = 20 }", each, rules=rules) for each in ("A..BD", "AD.B"))
    assert (wounds(gentle), scores(gentle)) == ([0, 0, 0], [10, 8, 4])
    assert (wounds(hard), scores(hard)) == ([0, 1, 0], [10, 6, 2])


def test_effects_follow_in_the_order_written():
    assert picture(after("{ initiative = -8 }, { push = 2 }", "AB_D")) == "A._D"
    assert picture(after("{ push = 2 }, { initiative = -8 }", "AB_D")) == "AB_D"


def test_an_area_pulls_onto_its_square():
    battle = after("{ pull = 10 }", "A.B...D", (4, 0), keys="target = 'square'; area = 4")
    assert picture(battle) == "A...BD."


def test_a_rider_is_moved_with_its_mount():
    battle = after("{ push = 2 }", "AB.", B={"mount": "horse"})
    assert (picture(battle), battle.state()["B"].riding.mount) == ("A.B", "horse")


def test_a_swap_is_refused_where_one_could_not_stop():
    battle = sure("{ swap = true }", "AB", B=FLYER | {"terrain": "_"})
    assert refused(battle, use("B")) == "blocked"


def test_those_in_a_hold_neither_swap_nor_leap_nor_push_each_other():
    for effects, keys, aim, code in (
        ("{ swap = true }", "", "B", "held"),
        ("{ leap = true }", "target = 'square'", (3, 0), "held"),
        ("{ push = 4 }", "", "B", None),
    ):
        battle = sure(effects, "AB..", f"action = 'extra'; {keys}")
        battle.play(Hold(target="B", rolls=HIT))
        assert refused(battle, use(aim)) == code
    battle.play(use("B"))
    assert picture(battle) == "AB.."


def test_a_leap_crosses_all_but_a_wall_and_comes_before_its_area():
    keys = "target = 'square'; area = 2"
    assert refused(sure("{ leap = true }", "A#.B", keys), use((2, 0))) == "blocked"
    battle = after("{ push = 2 }, { leap = true }", "A=D^.B.", (4, 0), keys=keys)
    assert (picture(battle), wounds(battle)) == (".=D^A.B", [0, 0, 0])


def test_lost_initiative_crashes_but_nobody_gains_and_a_grapple_ends():
    battle = sure("{ initiative = -8 }", "A.BC")
    battle.play(Bind(fighter="B", target="C", control=3))
    battle.play(use("B"))
    assert (scores(battle), statuses(battle, "B")) == ([10, 0, 6], ["crashed"])


def test_wounds_ignore_hardness_and_healing_stops_at_none():
    battle = after(
        "{ wounds = 2 }, { heal = 5, on = 'user' }", "AB", A={"wounds": 2}, B={"hardness": 20}
    )
    assert wounds(battle) == [0, 2]


def test_those_on_the_user_come_once_however_many_are_hit():
    battle = after("{ initiative = 2, on = 'user' }", "BAD", None, keys="target = 'self'; area = 2")
    assert scores(battle)[0] == 12


def test_what_cannot_apply_is_skipped():
    effects = "{ disarm = 4 }, { unhorse = true }, { status = 'prone' }, { lift = 'prone' }"
    battle = after(effects, "AB..", B=FLYER | {"weapon": "unarmed"})
    assert (statuses(battle, "B"), battle.state().ground.items) == ([], ())


def test_a_weapon_flies_away_from_the_user():
    (sword,) = after("{ disarm = 4 }", "AB...").state().ground.items
    assert sword.at == (3, 0)


def test_lifting_prone_is_standing_up():
    battle = after("{ lift = 'prone' }", "AB", B={"statuses": ("prone",)})
    assert statuses(battle, "B") == ["steady"]


def test_a_grapple_goes_straight_to_control_and_its_first_effect_is_free():
    battle = sure("{ pull = 6 }, { grapple = 2 }", "A..B")
    odds = battle.forecast(use("B"))
    assert odds.hit == pytest.approx(1) and 0.5 < odds.effect < 1
    assert odds.contest.pool.dice.total == odds.contest.opposition.dice.total + 2
    battle.play(use("B", rolls={"control": 5, "resist": 2}))
    assert (battle.state()["A"].control.turns, scores(battle)[0]) == (3, 10)
    assert refused(battle, Savage()) is None


@pytest.mark.parametrize(("drawing", "changes"), [("A.B", {}), ("AB", {"mount": "horse"})])
def test_there_is_no_grapple_from_afar_or_with_a_rider(drawing, changes):
    assert statuses(after("{ grapple = 0 }", drawing, B=changes), "B") == []


def test_new_water_takes_items_and_reveals_the_hidden_but_spares_walls():
    battle = after(
        "{ terrain = 'water' }",
        "A..B# ...._",
        (3, 0),
        keys="target = 'square'; area = 3",
        items=[("dagger", (2, 0)), ("horse", (2, 1))],
        B={"terrain": "*", "statuses": ("hidden",)},
    )
    state = battle.state()
    assert (state.grid.rows, statuses(battle, "B")) == (("..~~#", "..~~_"), [])
    assert [each.item.id for each in state.ground.items] == ["horse"]


def test_changed_terrain_is_undone_and_nobody_enters_by_it():
    battle = sure("{ terrain = 'fire' }", "AB")
    mark = battle.mark()
    battle.play(use("B"))
    assert (battle.state().grid.rows, wounds(battle)) == ((".^",), [0, 0])
    battle.rollback(mark)
    assert battle.state().grid.rows == ("..",)


@pytest.mark.parametrize(
    ("timing", "lasts"),
    [("", 2), (", until = 'target'", 1), (", until = 'user'", 2), (", through = 'user'", 3)],
)
def test_how_many_turns_end_before_a_status_does(timing, lasts):
    battle = after(f"{{ status = 's'{timing} }}", "AB", more="[statuses.s]")
    for _ in range(lasts):
        assert statuses(battle, "B") == ["s"]
        battle.play(End())
    assert statuses(battle, "B") == []


def test_a_status_changes_each_number_and_is_named_in_its_sum():
    modifiers = "{ attack = -1, action = -2, defence = 1, damage = 3, soak = -30, move = -30 }"
    battle = sure(
        "{ status = 's' }", "AB", more=f"[statuses.s]; name = 'Hexed'; modifiers = {modifiers}"
    )
    before = battle.sheet("B")
    battle.play(use("B"))
    now = battle.sheet("B")
    sums = ("withering_attack", "defence", "raw_damage", "decisive_damage")
    assert [getattr(now, each).total - getattr(before, each).total for each in sums] == [
        -3,
        1,
        3,
        3,
    ]
    assert (now.soak.total, now.move.total, now.defence.terms[-1].name) == (0, 0, "Hexed")


@pytest.mark.parametrize(
    ("word", "command"),
    [("move", Dash(to=(2, 0))), ("attack", PlainAttack(target="B")), ("techniques", use("B"))],
)
def test_what_a_status_forbids_is_held(word, command):
    battle = sure("", "BA.", more=f"[statuses.s]; forbids = ['{word}']")
    assert refused(battle, command) is None
    battle.play(SetStatus(fighter="A", status="s"))
    assert refused(battle, command) == "held"


def test_a_grappler_who_may_not_attack_cannot_savage():
    battle = sure("", "AB", more="[statuses.s]; forbids = ['attack']")
    for edit in (
        Bind(fighter="A", target="B"),
        SetStatus(fighter="A", status="s"),
        GiveTurn(fighter="A"),
    ):
        battle.play(edit)
    assert refused(battle, Savage()) == "held"


@pytest.mark.parametrize("status", ["s", "clipped"])
def test_a_status_that_forbids_flying_brings_a_flyer_down(status):
    battle = after(
        f"{{ status = '{status}' }}", "AB", more="[statuses.s]; forbids = ['fly']", B=FLYER
    )
    assert battle.state()["B"].position.height == "ground"

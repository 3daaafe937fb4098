import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.shove import Shove
from game.battle.actions.use import Use
from game.battle.battle import Battle
from game.battle.edits import Bind, Invent, SetRules, Teach
from game.battle.queries.paths import reachable_paths
from tests.battle.techniques.using import HIT, MISS, knowing, refused, scores, use, wounds
from tests.staging import picture, staged

STOUT = "action = 'passive'; modifiers = { defence = 1 }"


def gain(battle, fighter):
    return sum(
        term.value for term in battle.sheet(fighter).defence.terms if term.reason == "passive"
    )


def trigger(word, drawing="AB", effects="{ wounds = 1 }", owner="B", **changes):
    keys = f"action = 'passive'; trigger = '{word}'; effects = [{effects}]"
    return knowing(keys, drawing, owner=owner, **changes)


def test_a_passive_is_no_action():
    battle = knowing(STOUT, "AB")
    assert refused(battle, use("B")) == "no_action"
    assert "t" not in [action.id for action in battle.actions("A")]


@pytest.mark.parametrize(
    ("when", "drawing", "changes"),
    [
        ("mounted", "AB", {"mount": "horse"}),
        ("flying", "AB", {"flies": True, "height": "low"}),
        ("wounded", "AB", {"wounds": 1}),
        ("outnumbered", "DAB", {}),
    ],
)
def test_it_counts_only_when_its_condition_holds(when, drawing, changes):
    keys = f"{STOUT}; when = '{when}'"
    assert (gain(knowing(keys, "CAB"), "A"), gain(knowing(keys, drawing, A=changes), "A")) == (0, 1)


def test_grappling_is_said_of_the_grappler():
    battle = knowing(f"{STOUT}; when = 'grappling'; everyone = true", "AB")
    battle.play(Bind(fighter="A", target="B"))
    assert (gain(battle, "A"), gain(battle, "B")) == (1, 0)


def test_an_aura_goes_to_other_allies_in_range_and_does_not_stack():
    battle = knowing(f"{STOUT}; aura = 2", "BACE..G", E={"techniques": ("t",)})
    assert [gain(battle, each) for each in "ABCEG"] == [0, 0, 1, 0, 0]


def test_a_trigger_comes_after_the_attacks_own_effects():
    battle = trigger("hit", ".AB....", "{ pull = 2 }")
    battle.play(Shove(target="B", rolls=HIT))
    assert picture(battle) == "..A...B"


@pytest.mark.parametrize(
    ("word", "rolls", "fired"),
    [("hit", HIT, 1), ("hit", MISS, 0), ("missed", MISS, 1), ("missed", HIT, 0)],
)
def test_a_trigger_is_for_its_own_outcome(word, rolls, fired):
    battle = trigger(word)
    battle.play(PlainAttack(target="B", rolls=rolls))
    assert wounds(battle) == [fired, 0]


def test_a_shot_from_afar_sets_nothing_off():
    battle = trigger("missed", "A.B", A={"weapon": "bow"})
    battle.play(PlainAttack(target="B", rolls=MISS))
    assert wounds(battle) == [0, 0]


@pytest.mark.parametrize(("attack", "hurt"), [(1, [1, 0]), (3, [0, 0]), (5, [0, 1])])
def test_in_a_clash_the_loser_missed_and_a_tie_is_nothing(attack, hurt):
    battle = trigger("missed", A={"techniques": ("t",)}, rules={"tick": {"window": 3}})
    battle.play(PlainAttack(target="B", react="clash", rolls={"attack": attack, "clash": 3}))
    assert wounds(battle) == hurt


def test_only_a_crash_by_damage_counts_as_crashing_an_enemy():
    for damage, hurt in ((8, 1), (7, 0)):
        battle = trigger(
            "crashes_enemy", "AB#", owner="A", rules={"shove": {"collision": 5, "damage": "full"}}
        )
        battle.play(Shove(target="B", rolls={"attack": 7, "damage": damage}))
        assert (scores(battle)[1] <= 0, wounds(battle)[1]) == (True, hurt)


def test_triggers_wait_until_a_whole_area_is_dealt_with():
    sweep = "[techniques.u]; target = 'self'; area = 2; roll = 'attack'; everyone = true"
    keys = "action = 'passive'; trigger = 'missed'; effects = [{ wounds = 9 }]"
    battle = knowing(keys, "BAD", sweep, owner="B")
    battle.play(Use(technique="u", rolls=MISS))
    assert picture(battle) == "B.D" and battle.sheet("D").defence.total == 4


def test_a_crash_by_a_trigger_is_forecast_exactly():
    battle = trigger("hit", effects="{ initiative = -14 }")
    odds = battle.forecast(PlainAttack(target="B"))
    gains_little = odds.damage.of(lambda damage: damage <= 3) - (1 - odds.hit)
    assert odds.chance(lambda branch: branch.crashes("A")) == pytest.approx(gains_little)


def test_edits_and_their_undoing_change_who_has_what():
    battle = staged(
        "AB", known="[techniques.t]\n" + STOUT.replace("; ", "\n"), B={"signature": ("t",)}
    )
    mark, gains = battle.mark(), lambda: (gain(battle, "A"), gain(battle, "B"))
    battle.play(Teach(fighter="A", techniques=("t",)))
    assert gains() == (1, 0)
    battle.play(SetRules(change={"fighter": {"signatures": True}}))
    assert gains() == (1, 1)
    both = battle.mark()
    battle.play(Invent(forget=("t",)))
    assert gains() == (0, 0)
    battle.rollback(both)
    assert gains() == (1, 1)
    battle.rollback(mark)
    assert gains() == (0, 0)


def test_a_path_that_leaves_an_aura_of_speed_can_be_walked_to_its_end():
    known = '[techniques.haste]\nname = "Haste"\naction = "passive"\naura = 2\n'
    known += "modifiers = { move = 20 }"
    battle = staged(
        "CA....#... ......#... .......... #########B", known=known, C={"techniques": ("haste",)}
    )
    with battle.opened() as world:
        paths = reachable_paths(world, world["A"]).values()
    assert len(paths) > 10
    for path in paths:
        walker = Battle(battle.state())
        for dash in Dash.along(path):
            walker.play(dash)
        assert walker.state()["A"].position.square == path.end

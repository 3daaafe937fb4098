"""The computer's quick estimates are the exact forecast, whatever the rules and the fighters."""

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.ai.advice.threat_map import threat_map
from game.ai.evaluation.attack_value import PossibleAttack
from game.ai.evaluation.cache import StatsCache
from game.ai.evaluation.local_view import defence_at
from game.ai.evaluation.terrain_analysis import Occupancy, TerrainAnalysis
from game.ai.evaluation.units import unit_of
from game.battle.actions.attack import PlainAttack
from game.battle.actions.clip import Clip
from game.battle.actions.savage import Savage
from game.battle.actions.shove import Shove
from game.battle.actions.throw import Throw
from game.battle.actions.use import Use
from game.battle.edits import Bind, GiveTurn, SetStatus
from game.rules.estimates import Estimator
from tests.staging import staged

small = st.integers(0, 4)
shares = st.sampled_from(["full", "half", "none"])


def table(**keys):
    return st.fixed_dictionaries({}, optional=keys)


RULES = table(
    dice=table(success=st.integers(6, 8), double=st.integers(9, 11)),
    attack=table(ties=st.sampled_from(["defender", "attacker"])),
    board=table(cover=small),
    mount=table(dice=small, defence=small),
    range=table(short=st.integers(2, 10)),
    withering=table(bonus=small),
    decisive=table(reset=st.integers(1, 5), miss=small, high_miss=small),
    crash=table(break_bonus=small, self_cost=small),
    shove=table(damage=shares, penalty=small),
    clip=table(damage=shares, penalty=small),
    throw=table(small=small, penalty=small, close_accuracy=st.booleans()),
    prone=table(dice=small, covers=st.sampled_from(["all", "actions", "attacks"])),
)
FIGHTERS = st.fixed_dictionaries(
    {
        "weapon": st.sampled_from(["sword", "greataxe", "runeblade", "bow", "staff", "unarmed"]),
        "armour": st.sampled_from([None, "leather", "runemail"]),
        "mount": st.sampled_from([None, None, None, "horse", "carriage"]),
        "dexterity": st.integers(2, 7),
        "wounds": st.integers(0, 6),
        "initiative": st.integers(-2, 14),
        "statuses": st.sampled_from([(), (), ("prone",), ("staggered",)]),
    }
)


def near(value):
    """The estimates leave out the least likely rolls."""
    return pytest.approx(value, abs=0.005)


def duel(drawing, rules, a, b):
    battle = staged(drawing, rules=rules, A=a, B=b)
    battle.play(GiveTurn(fighter="A"))
    return battle


def possible_attack(world, held=None):
    """A's attack on B as the evaluator sees it: with the weapon in hand, or else one thrown."""
    cache, a, b = StatsCache.of(world), world["A"], world["B"]
    by, target = unit_of(world, cache, a, 1.0, at_once=True), unit_of(world, cache, b, 1.0)
    if held:
        mode = next(each for each in by.modes if each.held == held)
    elif by.grips:
        (mode,) = by.modes
    else:
        mode = next(m for m in by.modes if m.held == "wielded" and m.range == a.weapon.range)
        assume(mode is not by.stats.unarmed or not a.gear.wielded)
    access = TerrainAnalysis(world.grid, world.rules).access(
        by, a.position, b.position, mode.range, Occupancy(()), False
    )
    assert access.nearness == 1
    defence = defence_at(target, -1, {})
    return PossibleAttack(
        by, target, mode, defence, access.band, access.cover, high_ground=access.high_ground
    )


def assert_estimated(battle, attack, held=None):
    assume(battle.check(attack) is None)
    forecast, estimator = battle.forecast(attack), Estimator(battle.state().rules)
    with battle.opened() as world:
        possible, share = possible_attack(world, held), "full"
        if attack.section:
            maneuver = world.rules[attack.section]
            possible, share = replace(possible, penalty=maneuver.penalty), maneuver.damage
    by, target, blow = possible.by, possible.target, forecast.exchange.blow
    if blow.harm == "decisive":
        boxes = len(target.stats.values)
        for odds in (
            estimator.decisive(*possible.numbers(), share),
            estimator.planned_decisive(blow),
        ):
            assert odds.hit == near(forecast.hit)
            assert odds.mean_wounds(boxes) == near(forecast.wounds("B"))
            assert odds.puts_out(boxes) == near(forecast.out)
        after_hit, after_miss = estimator.after_decisive(by.initiative)
        after = odds.hit * after_hit + (1 - odds.hit) * after_miss
        assert after - by.initiative == near(forecast.swing("A"))
        return
    odds = estimator.withering(*possible.numbers(), share)
    assert odds.hit == near(forecast.hit)
    assert odds.hit * odds.mean == near(forecast.damage.mean(float))
    if blow.harm == "withering":
        assert estimator.planned_withering(blow) == odds
        hits = estimator.after_withering(odds, by.initiative, target.initiative, target.breakable)
        assert sum(h.chance * (h.attacker - by.initiative) for h in hits) == near(
            forecast.swing("A")
        )
        assert sum(h.chance * (h.target - target.initiative) for h in hits) == near(
            forecast.swing("B")
        )


KINDS = st.sampled_from(["withering", "decisive"])
RIDER = {"mount": "horse"}


@settings(max_examples=150)
@given(st.sampled_from(["AB", "AB", "A..=B", "A.......B"]), RULES, FIGHTERS, FIGHTERS, KINDS)
@example("A..=B", {"board": {"cover": 3}}, {"weapon": "bow"}, {}, "withering")
@example("AB", {"mount": {"dice": 3}}, RIDER, {}, "withering")
@example("AB", {"mount": {"defence": 3}}, {}, RIDER, "decisive")
def test_a_plain_attack(drawing, rules, a, b, kind):
    assert_estimated(duel(drawing, rules, a, b), PlainAttack(target="B", kind=kind))


@given(st.sampled_from(["10", "01", "30001", "10003"]), small, FIGHTERS, FIGHTERS, KINDS)
@example("10", 3, {}, {}, "decisive")
@example("30001", 2, {"weapon": "bow"}, {}, "withering")
def test_the_high_ground(levels, dice, a, b, kind):
    drawing, rules = "A".ljust(len(levels) - 1, ".") + "B", {"board": {"high_ground": dice}}
    battle = staged(drawing, levels=levels, rules=rules, A=a, B=b)
    battle.play(GiveTurn(fighter="A"))
    assert_estimated(battle, PlainAttack(target="B", kind=kind))


@given(RULES, FIGHTERS, FIGHTERS, KINDS)
@example({"shove": {"damage": "full"}}, {}, {}, "withering")
@example({"shove": {"damage": "none"}}, {}, {}, "withering")
def test_a_shove(rules, a, b, kind):
    battle = duel("AB..", rules, a | {"weapon": "sword"}, b | {"mount": None})
    assert_estimated(battle, Shove(target="B", kind=kind))


@given(RULES, FIGHTERS, KINDS)
def test_a_clip(rules, a, kind):
    battle = duel("AB", rules, a, {"flies": True, "height": "low"})
    assert_estimated(battle, Clip(target="B", kind=kind))


@given(st.sampled_from(["AB", "A.=B", "A..B"]), RULES, FIGHTERS, FIGHTERS, KINDS)
def test_a_throw(drawing, rules, a, b, kind):
    battle = duel(drawing, rules, a | {"weapon": "sword", "carries": ("dagger",)}, b)
    assert_estimated(battle, Throw(target="B", item="dagger", kind=kind), held="thrown")


@given(RULES, FIGHTERS, FIGHTERS, KINDS)
def test_a_grappler_savages_with_bare_hands(rules, a, b, kind):
    battle = duel("AB", rules, a | {"mount": None, "initiative": 9}, b | {"mount": None})
    battle.play(Bind(fighter="A", target="B"))
    assert_estimated(battle, Savage(kind=kind))


@given(st.sampled_from(["B", "D"]), KINDS)
def test_a_feint_counts_against_its_own_target_alone(feinted, kind):
    battle = staged("DAB")
    battle.play(SetStatus(fighter="A", status="opening", other=feinted))
    assert_estimated(battle, PlainAttack(target="B", kind=kind))


@given(st.sampled_from(["A#=B", "A_=B", "A__B", "A______B"]), RULES, FIGHTERS)
@example("A_=B", {"board": {"cover": 2}}, {})
def test_the_threat_map_shows_the_forecast(drawing, rules, b):
    """The archer has nowhere to go, so its best shot is the one that it has now."""
    battle = duel(drawing, rules, {"weapon": "bow"}, b)
    threat = threat_map(battle.state(), "blue").get(battle.state()["B"].position.square)
    if battle.check(PlainAttack(target="B")):
        assert threat is None
        return
    withering = battle.forecast(PlainAttack(target="B"))
    decisive = battle.forecast(PlainAttack(target="B", kind="decisive"))
    exact = withering.damage.mean(float), decisive.wounds("B"), decisive.out
    assert (threat.drain, threat.wounds, threat.out) == near(exact)


MODIFIERS = st.dictionaries(
    st.sampled_from(["attack", "action", "defence", "damage", "soak"]),
    st.integers(-3, 3).filter(bool),
    min_size=1,
)


def passive(name, modifiers, *keys):
    given = ", ".join(f"{stat} = {value}" for stat, value in modifiers.items())
    lines = f"[techniques.{name}]", f'name = "{name}"', 'action = "passive"', *keys
    return "\n".join([*lines, f"modifiers = {{ {given} }}", ""])


@given(MODIFIERS, MODIFIERS, st.sampled_from(["always", "wounded", "mounted"]), FIGHTERS, KINDS)
def test_passives_and_auras_count_once_and_only_where_they_reach(own, aura, when, a, kind):
    known = passive("own", own, f'when = "{when}"') + passive("aura", aura, "aura = 4")
    lends = {"techniques": ("aura",)}
    for drawing in ("CABD", "C..AB..D"):
        battle = staged(drawing, known=known, A=a | {"techniques": ("own",)}, C=lends, D=lends)
        battle.play(GiveTurn(fighter="A"))
        assert_estimated(battle, PlainAttack(target="B", kind=kind))


@pytest.mark.parametrize(
    "keys",
    [
        'range = 8\ndice = 5\ndamage = "full"\nextra_damage = 3',
        'range = 8\ndice = 2\ndamage = "half"\neffects = [{ initiative = -2 }, { wounds = 1 }]',
        'range = 8\nroll = "none"\neffects = [{ wounds = 9 }]',
        'range = 8\nroll = { mine = ["wits", "melee"], theirs = ["dodge"] }\ndice = -1\n'
        "effects = [{ initiative = -3 }, { wounds = 2 }]",
    ],
)
@pytest.mark.parametrize("drawing", ["A__B", "A_=B", "A__BC"])
def test_the_threat_map_shows_the_forecast_of_a_technique(drawing, keys):
    """Its user has nowhere to go, and no other way to strike. C lets it flank, and no more."""
    flank = passive("flank", {"attack": 2, "damage": 1}, 'when = "flanking"')
    known = f'{flank}[statuses.idle]\nname = "Idle"\nforbids = ["attack", "move"]\n'
    known += f'[techniques.t]\nname = "T"\n{keys}'
    user = {"techniques": ("t", "flank"), "strength": 1, "athletics": 0}
    battle = staged(drawing, known=known, A=user, B={"initiative": 9}, C={"statuses": ("idle",)})
    threat = threat_map(battle.state(), "blue")[battle.state()["B"].position.square]
    uses = (Use(technique="t", target="B", kind=kind) for kind in ("withering", "decisive"))
    odds = [battle.forecast(each) for each in uses]
    exact = -odds[0].swing("B"), max(o.wounds("B") for o in odds), max(o.out for o in odds)
    assert (threat.by, (threat.drain, threat.wounds, threat.out)) == (("A",), near(exact))


def test_the_threat_map_follows_a_leap_a_slowed_enemy_and_an_aura():
    known = passive("slow", {"move": -10}) + passive("ward", {"soak": 5}, "aura = 2")
    known += '[techniques.hop]\nname = "Hop"\naction = "extra"\ntarget = "square"\nrange = 10\n'
    known += "effects = [{ leap = true }]"

    def threats(drawing, **techniques):
        fighters = {name: {"techniques": (key,)} for name, key in techniques.items()}
        return threat_map(staged(drawing, known=known, **fighters).state(), "red")

    assert threats("B____...A") == {} and (6, 0) in threats("B____...A", B="hop")
    assert (max(threats("B" + "." * 12 + "A")), max(threats("B" + "." * 12 + "A", B="slow"))) == (
        (8, 0),
        (3, 0),
    )
    warded = threats("B....C.A", C="ward")
    assert warded[4, 0].drain < warded[3, 0].drain

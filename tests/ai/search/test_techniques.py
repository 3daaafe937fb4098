"""The computer uses techniques that it has never seen, and fears an enemy's."""

import pytest

from game.ai.advice.hints import hints
from game.ai.difficulty import HARD, NORMAL
from game.ai.players import LEVELS
from game.ai.search.bot import Bot
from game.battle.actions.end import End
from game.battle.actions.use import Use
from game.battle.edits import GiveTurn
from game.board.lines import steps_between
from game.model.traits import Modifiers
from game.text.catalog import languages, set_language
from game.text.say import say
from tests.ai.turns import SKILLED, blow, capabilities, turn_of, where
from tests.staging import staged

STATUSES = """
[statuses.numb]
name = "Numb"
forbids = ["attack", "move"]
[statuses.keen]
name = "Keen"
modifiers = { attack = 6, damage = 4 }
[statuses.bleeding]
name = "Bleeding"
each_turn = [{ wounds = 5 }]
[statuses.bare]
name = "Bare"
modifiers = { soak = -5 }
"""


def having(keys, drawing, who="A", rules=None, **fighters):
    """One fighter knows the technique `t`, whose keys are split at semicolons."""
    known = f'[techniques.t]\nname = "T"\n{keys.replace("; ", chr(10))}\n{STATUSES}'
    fighters[who] = {"techniques": ("t",), **fighters.get(who, {})}
    return staged(drawing, known=known, rules=rules, **fighters)


def use_in(commands):
    return next((each for each in commands if isinstance(each, Use)), None)


def value_to_a(battle):
    with battle.opened() as world:
        return Bot(NORMAL).evaluator(world).value()


@pytest.mark.parametrize("player", LEVELS)
@pytest.mark.parametrize(
    "keys",
    [
        'dice = 6; damage = "full"; extra_damage = 6',
        'roll = "none"; range = 8; effects = [{ wounds = 5 }]',
        'roll = { mine = ["wits", "melee"], theirs = ["stealth"] }; effects = [{ wounds = 6 }]',
        'target = "self"; area = 3; effects = [{ initiative = -15 }, { wounds = 3 }]',
        'target = "square"; range = 6; area = 2; effects = [{ wounds = 5 }]',
        'roll = "none"; action = "extra"; effects = [{ status = "bleeding" }]',
        'roll = "none"; action = "free"; effects = [{ status = "numb", until = "user" }]',
    ],
)
def test_it_walks_up_to_use_what_pays(player, keys):
    played = turn_of(player, having(keys, "A......B"))
    assert played[0].do == "dash" and use_in(played)


@pytest.mark.parametrize("player", LEVELS)
@pytest.mark.parametrize(
    "keys",
    [
        'dice = -3; damage = "half"',
        'roll = "none"; action = "free"; effects = [{ initiative = 5 }]',
        'target = "self"; action = "free"; effects = [{ status = "bleeding" }]',
        'target = "self"; action = "extra"; cost = 8; effects = [{ initiative = 1 }]',
        'target = "self"; action = "free"; uses = 1; effects = [{ heal = 3 }]',
    ],
)
def test_it_leaves_alone_what_does_not(player, keys):
    played = turn_of(player, having(keys, "AB", A=SKILLED))
    assert blow(played) and not use_in(played)


@pytest.mark.parametrize("player", LEVELS)
def test_a_blast_catches_two_enemies_and_spares_a_friend(player):
    keys = 'target = "square"; range = 20; area = 3; affects = "all"; effects = [{ wounds = 4 }]'
    battle = having(keys, "A.......C... ........B... ........D... ............")
    turn_of(player, battle)
    assert [battle.state()[name].health.wounds for name in "BCD"] == [4, 0, 4]


@pytest.mark.parametrize("player", LEVELS)
def test_it_lights_a_fire_under_an_enemy_and_not_under_a_friend(player):
    keys = (
        'target = "square"; action = "free"; range = 20; area = 2; effects = [{ terrain = "fire" }]'
    )
    battle = having(keys, "A_____..CB..", A={"strength": 1})
    turn_of(player, battle)
    assert [battle.state().grid.kind_at((x, 0)).burns for x in (8, 9)] == [False, True]


def test_a_sweep_is_made_from_between_two_enemies():
    keys = 'target = "self"; area = 3; roll = "attack"; damage = "full"'
    battle = having(keys, ".....B. A...... .....D.", A=SKILLED)
    played = turn_of("normal", battle)
    before = played[: played.index(use_in(played))]
    assert all(steps_between(before[-1].to, at) == 1 for at in [(5, 0), (5, 2)])


@pytest.mark.parametrize("player", LEVELS)
def test_it_walks_over_to_heal_a_friend(player):
    keys = 'target = "ally"; action = "extra"; effects = [{ heal = 5 }]'
    battle = having(keys, "C....A" + "." * 6 + "#B", C={"wounds": 5})
    turn_of(player, battle)
    assert battle.state()["C"].health.wounds == 0


@pytest.mark.parametrize("player", LEVELS)
@pytest.mark.parametrize(
    "keys",
    [
        'target = "self"; action = "extra"; effects = [{ status = "keen", until = "user" }]',
        'roll = "none"; action = "free"; effects = [{ status = "bare" }]',
    ],
)
def test_what_helps_an_attack_comes_before_it(player, keys):
    played = turn_of(player, having(keys, "AB", A={"initiative": 4}, B={"initiative": 3}))
    assert played.index(use_in(played)) < played.index(blow(played))


@pytest.mark.parametrize("player", ["easy", "normal"])
def test_it_leaps_a_chasm_and_strikes(player):
    keys = 'target = "square"; action = "extra"; range = 8; effects = [{ leap = true }]'
    played = turn_of(player, having(keys, "A__.B", A={"strength": 1, "athletics": 0, **SKILLED}))
    assert use_in(played).to == (3, 0) and blow(played)


def test_it_goes_to_where_a_pull_leads_over_the_edge():
    keys = 'roll = "none"; range = 8; effects = [{ pull = 4 }]'
    battle = having(keys, "....... ..._B.. ....... ....A..", B={"initiative": -1})
    turn_of("normal", battle)
    assert battle.state()["B"].position is None


def test_a_technique_that_grapples_is_followed_by_an_effect():
    keys = 'roll = "none"; effects = [{ grapple = 20 }]'
    played = capabilities(turn_of("normal", having(keys, "AB", A={"like": "wrestler"})))
    assert {"savage", "slam", "restrain"} & set(played[played.index("use") :])


def test_a_banned_technique_and_plain_use_none():
    keys = 'roll = "none"; effects = [{ wounds = 5 }]'
    assert not use_in(turn_of("normal", having(keys, "AB"), frozenset({"t"})))
    assert not use_in(turn_of("plain", having(keys, "AB")))


def test_it_does_not_attack_into_a_riposte_when_there_is_another_target():
    keys = 'action = "passive"; trigger = "missed"; effects = [{ wounds = 4 }]'
    equal = {"B": {"initiative": 5}, "D": {"initiative": 5}}
    for who, other in ("BD", "DB"):
        assert blow(turn_of("normal", having(keys, "BAD", who, **equal))).target == other


# Fear

BOLT = 'roll = "none"; range = 10; effects = [{ wounds = 5 }]'


@pytest.mark.parametrize(
    "keys",
    [
        BOLT,
        'dice = 8; damage = "full"',
        'roll = "none"; action = "extra"; effects = [{ status = "numb" }]',
        'action = "passive"; modifiers = { attack = 6 }',
        'action = "passive"; modifiers = { soak = 6 }',
        'action = "passive"; modifiers = { defence = 3 }',
    ],
)
def test_an_enemy_with_a_technique_makes_a_position_worse(keys):
    harmless = 'target = "ally"; effects = [{ heal = 1 }]'
    feared, usual = (value_to_a(having(each, "A..B", "B", A=SKILLED)) for each in (keys, harmless))
    assert feared < usual - 0.3


@pytest.mark.parametrize(
    ("limit", "feared"), [("", True), ("cooldown = 2", False), ("uses = 1", False)]
)
def test_one_that_is_not_ready_is_not_feared(limit, feared):
    def after_its_use(keys):
        battle = having(keys, "A..B..C", "B")
        for command in GiveTurn(fighter="B"), Use(technique="t", target="C"), End():
            battle.play(command)
        battle.play(GiveTurn(fighter="A"))
        return value_to_a(battle)

    spent = after_its_use(f"{BOLT}; cooldown = 9")
    assert (after_its_use(f"{BOLT}; {limit}") < spent - 1) == feared


def test_hard_keeps_out_of_the_range_of_a_technique():
    def ends_from_b(keys):
        rooted = {"statuses": ("prone",), "strength": 1, "athletics": 0}
        battle = having(keys, "A" + "." * 14 + "B", "B", B=rooted, A={"wounds": 3})
        turn_of("hard", battle, frozenset({"sprint"}))
        return 2 * steps_between(where(battle, "A"), where(battle, "B"))

    assert ends_from_b(BOLT.replace("10", "20")) > 22 >= ends_from_b(BOLT)


def test_standing_together_is_worse_against_an_area():
    keys = 'target = "square"; range = 30; area = 3; effects = [{ wounds = 3 }]'
    together, apart = "A.....B C...... ....... .......", "A.....B ....... ....... C......"
    loss = [
        value_to_a(having(each, apart, "B")) - value_to_a(having(each, together, "B"))
        for each in (keys, keys.replace("area = 3; ", ""))
    ]
    assert loss[0] > loss[1] + 0.5


# The switches


def test_it_does_not_feint_at_a_high_price():
    def feints(cost):
        battle = staged("AB", rules={"feint": {"cost": cost}}, A={"subterfuge": 9, **SKILLED})
        return "feint" in capabilities(turn_of("normal", battle))

    assert feints(0) and not feints(6)


def test_an_archer_does_not_pay_dearly_to_step_back():
    def steps_back(cost):
        archer = {"like": "archer", "initiative": 20}
        battle = staged("." * 12 + "AB", rules={"engage": {"cost": cost}}, A=archer)
        return "dash" in capabilities(turn_of("normal", battle, frozenset({"feint"})))

    assert steps_back(0) and not steps_back(18)


@pytest.mark.parametrize("player", ["normal", "hard"])
def test_a_shove_is_turned_aside_into_a_chasm(player):
    fan = {"shove": {"direction": "fan"}}
    battle = staged("##_ AB# ###".replace("#", "="), rules=fan, A=SKILLED, B={"initiative": -2})
    assert blow(turn_of(player, battle)).toward == "ne"


def test_it_fears_a_shove_that_is_turned_aside():
    def value(direction):
        rules = {"shove": {"direction": direction}, "board": {"chasm": "anyone"}}
        return value_to_a(staged("==_ BA= ===", rules=rules, B=SKILLED))

    assert value("fan") < value("ahead") - 1


def test_it_shoves_one_enemy_into_another_if_that_hurts():
    def attack(collision):
        rules = {"shove": {"collision": collision}}
        return blow(turn_of("normal", staged("ABD", rules=rules, A=SKILLED))).do

    assert (attack(0) != "shove", attack(8)) == (True, "shove")


def test_it_gives_up_a_maneuver_that_is_penalised():
    def attack(penalty):
        rules = {"shove": {"penalty": penalty}}
        return blow(turn_of("normal", staged("AB_", rules=rules, A=SKILLED, B={"initiative": -2})))

    assert attack(0).do == "shove" != attack(14).do


def test_a_technique_is_marked_down_for_the_clash_that_it_invites():
    def value(window):
        keys, champion = (
            'dice = 3; damage = "full"',
            {"initiative": 8, "modifiers": Modifiers(attack=12)},
        )
        battle = having(keys, "AB", rules={"tick": {"window": window}}, A=SKILLED, B=champion)
        with battle.opened() as world:
            bot = Bot(HARD)
            return bot.candidates(bot.evaluator(world), frozenset({"feint"}))[0].value

    assert value(3) < value(0) - 1


# Hints


@pytest.mark.parametrize(
    ("keys", "drawing", "reason"),
    [
        (BOLT, "A..B", "100% to wound B, whatever the armour."),
        (f"{BOLT}; area = 3", "A..BD", "It catches 2 enemies at once."),
        (
            'roll = "none"; action = "free"; effects = [{ status = "numb" }]',
            "AB",
            "100% to give B the Numb status.",
        ),
        (
            'target = "ally"; action = "free"; effects = [{ initiative = 9 }]',
            "CAB",
            "100% to give C more Initiative.",
        ),
        (
            'target = "square"; action = "extra"; range = 12; effects = [{ leap = true }]',
            "A____.B",
            "The leap takes you to a better place, and costs no metres.",
        ),
    ],
)
def test_a_hint_says_what_the_technique_does(keys, drawing, reason):
    first = hints(having(keys, drawing, A=SKILLED).state())[0]
    assert (first.commands[-1].action_id, say(first.reason)) == ("t", reason)
    for language in languages():
        set_language(language)
        assert "{" not in say(first.reason)

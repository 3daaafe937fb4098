"""For each action a position in which it clearly pays, and which every level must see."""

import pytest

from game.ai.players import LEVELS, choose
from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.actions.grapple import Grapple
from game.battle.actions.hold import Hold
from game.battle.actions.react import CLASHES
from game.battle.state.goals import Goal
from game.model.edges import Edge
from game.model.traits import Modifiers
from tests.ai.turns import SKILLED, capabilities, turn_of
from tests.staging import staged

each_level = pytest.mark.parametrize("level", LEVELS)
FAR = "." * 24
LOW = {"initiative": 4, **SKILLED}
DEADLY = {"initiative": 20, "modifiers": Modifiers(attack=3)}
ARMOURED = {"initiative": 3, "natural_soak": 15, "hardness": 25}
"""Hardly any damage gets through."""
WRESTLER = {"weapon": "unarmed", "strength": 8, "brawl": 9}


def seized(drawing, control, **changes):
    """A has just won so many turns of control over B, and has an effect to choose."""
    battle = staged(drawing, **changes)
    rolls = {"attack": 12, "gambit": 5, "control": control, "resist": 0}
    battle.play(Grapple(target="B", rolls=rolls))
    return battle


def with_a_friend_about_to_strike():
    """The others have had their turns, and C goes first next round. A Shove would end its reach."""
    foe = {"initiative": 9, "natural_soak": 15, "hardness": 9, "wounds": 3, "strength": 9}
    battle = staged(
        "#C######### AB.........",
        A={"initiative": 3, "melee": 11, "strength": 6},
        B=foe,
        C={"initiative": 25},
    )
    battle.play(End())
    battle.play(End())
    return battle


def held():
    battle = staged("AB", A={"strength": 8, "initiative": 4}, B={"initiative": 9})
    battle.play(Hold(target="A", rolls={"attack": 12}))
    battle.play(End())
    return battle


def holding_beside_the_way_out():
    goal = Goal("escape", "red", ((0, 0),), fighter="A")
    battle = staged("..AB", goals=[goal])
    battle.play(Hold(target="B", rolls={"attack": 12}))
    battle.play(End())
    battle.play(End())
    return battle


def facing_a_guard_that_only_a_clash_gets_past():
    """Whatever B's Defence, A has far more dice; and A has no Defence to speak of."""
    return staged(
        "AB",
        A={"initiative": 12, "modifiers": Modifiers(attack=10, defence=-4)},
        B={"initiative": 11, "modifiers": Modifiers(defence=16)},
    )


PAYS = {
    "end": lambda: staged("A#B"),
    "attack": lambda: staged("AB", A={"initiative": 22, **SKILLED}, B={"wounds": 5}),
    "dash": lambda: staged("A..B", A=SKILLED),
    "sprint": lambda: staged(f"A{FAR}B"),
    "jump": lambda: staged("A_.B", rules={"movement": {"jumps": True}}, A=SKILLED),
    "door": lambda: staged("A.B", edges=[Edge("door", ((2, 0), (2, 1)))], A=SKILLED),
    "fly": lambda: staged("A.__.B", A={"like": "harpy"}),
    "mount": lambda: staged(f"A{FAR}B", items=[("horse", (1, 0))]),
    "equip": lambda: staged(
        "AB", A={"weapon": "unarmed", "brawl": 0, "melee": 7}, items=[("sword", (0, 0))]
    ),
    "stand": lambda: staged(f"A{FAR}B", A={"statuses": ("prone",)}),
    "flurry": lambda: staged(
        "A...B", A={"statuses": ("prone",), "initiative": 22, "melee": 14}, B={"wounds": 5}
    ),
    "feint": lambda: staged("AB", A={"subterfuge": 12, "melee": 5}, B={"intellect": 1}),
    "charge": lambda: staged("A......B", A={"mount": "horse", **SKILLED}, B={"armour": "plate"}),
    "throw": lambda: staged("A_B", A={"like": "skirmisher"}),
    "shove": lambda: staged("AB_", A=SKILLED, B={"initiative": -2}),
    "trip": with_a_friend_about_to_strike,
    "disarm": lambda: staged(
        "AB___", A=LOW, B={**ARMOURED, "melee": 12, "brawl": 0, "dexterity": 1}
    ),
    "sunder": lambda: staged(
        "AB", A={**LOW, "strength": 9}, B={**ARMOURED, "like": "archer", "carries": ()}
    ),
    "unhorse": lambda: staged("AB", A=LOW, B={**ARMOURED, "mount": "horse"}),
    "clip": lambda: staged(
        "AB_", A=LOW, B={"initiative": -1, "flies": True, "height": "low", "terrain": "_"}
    ),
    "hold": lambda: staged(
        "AB....",
        goals=[Goal("escape", "blue", ((5, 0),), fighter="B")],
        A={"initiative": 4, "modifiers": Modifiers(attack=7)},
        B={**ARMOURED, "weapon": "unarmed"},
    ),
    "escape": held,
    "release": holding_beside_the_way_out,
    "guard": lambda: staged(
        "A___B", A={"initiative": 21, "wounds": 5}, B={**DEADLY, "weapon": "bow"}
    ),
    "hide": lambda: staged(
        "A*____________B",
        A={"initiative": 21, "stealth": 6, "wounds": 5},
        B={**DEADLY, "weapon": "bow"},
    ),
    "wait": facing_a_guard_that_only_a_clash_gets_past,
    "grapple": lambda: staged(
        "AB",
        A={"initiative": 16, **WRESTLER},
        B={
            "initiative": 3,
            "natural_soak": 15,
            "hardness": 16,
            "weapon": "unarmed",
            "strength": 1,
            "brawl": 0,
        },
    ),
    "savage": lambda: seized(
        "AB",
        8,
        A={"initiative": 9, "strength": 2},
        B={"statuses": ("prone",), "melee": 0, "dodge": 9},
    ),
    "slam": lambda: seized("AB", 4, A={"strength": 8, "initiative": 9}, B={"wounds": 3}),
    "restrain": lambda: seized("AB", 3, A={"initiative": 21, "wounds": 5}, B=ARMOURED | DEADLY),
}


def test_no_action_is_left_out():
    assert set(PAYS) == {action.id for action in BUILT_IN_ACTIONS}


@each_level
@pytest.mark.parametrize("action", PAYS)
def test_an_action_is_used_when_it_pays(level, action):
    assert action in capabilities(turn_of(level, PAYS[action]()))


@each_level
def test_having_waited_it_clashes(level):
    battle = facing_a_guard_that_only_a_clash_gets_past()
    turn_of(level, battle)
    battle.play(PlainAttack(target="A"))
    assert choose(level, battle.state(), 0).answer in CLASHES


@each_level
def test_it_waits_for_a_flyer_that_it_cannot_reach_to_dive(level):
    swordsman = {"initiative": 12, "modifiers": Modifiers(attack=10, defence=-2)}
    battle = staged("A..B", A=swordsman, B={"like": "harpy", "initiative": 9, "height": "high"})
    assert capabilities(turn_of(level, battle, frozenset({"throw", "clip"}))) == ["wait"]


@each_level
def test_it_does_not_wait_for_an_enemy_who_can_as_well_strike_a_friend(level):
    fighter = {"initiative": 12, "modifiers": Modifiers(attack=10)}
    battle = staged("ABC", A=fighter, B={"initiative": 11}, C={"initiative": 10, "melee": 0})
    assert "wait" not in capabilities(turn_of(level, battle))


@each_level
def test_it_does_not_wait_for_a_clash_that_is_banned(level):
    battle = facing_a_guard_that_only_a_clash_gets_past()
    assert "wait" not in capabilities(turn_of(level, battle, frozenset({"clash"})))


@pytest.mark.parametrize("level", LEVELS[1:])
def test_it_goes_into_the_brush_to_hide(level):
    archer = {**DEADLY, "weapon": "bow"}
    battle = staged("*.A____________B", A={"initiative": 21, "stealth": 6}, B=archer)
    assert capabilities(turn_of(level, battle))[:2] == ["dash", "hide"]

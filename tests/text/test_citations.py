"""The trace cites each term by its own origin, and never calls a ruling of ours the source's."""

import re
from pathlib import Path

import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.charge import Charge
from game.battle.actions.feint import Feint
from game.battle.actions.guard import Guard
from game.battle.actions.hold import Hold
from game.battle.actions.react import React
from game.battle.actions.shove import Shove
from game.battle.actions.trip import Trip
from game.files.content.rulesets import default_ruleset
from game.model.traits import Modifiers
from game.text import citations, terms
from game.text.citations import action_citation, status_citation
from game.text.narration import narrate, trace
from tests.staging import staged

HIT = {"attack": 9, "damage": 0}


def traced(battle, command):
    return trace(narrate(battle.play_in_beats(command), default_ruleset()))


def origins(lines, words):
    found = [re.search(r"\[[\d.]+, (.*)\]$", line) for line in lines if words in line]
    return {each[1] for each in found if each}


@pytest.mark.parametrize(
    ("command", "ours", "theirs"),
    [
        (Shove(target="B", rolls=HIT), "Who falls into a chasm", "hurls the target"),
        (Shove(target="B", rolls=HIT), "Through A's next turn", "−2 Defence"),
        (Trip(target="B", rolls=HIT), "−2 Defence", "−4 dice"),
        (Hold(target="B", rolls=HIT), "holder cannot move", "target cannot move"),
        (Feint(target="B", rolls={"feint": 5, "resist": 0}), "next attack", "−2 Defence"),
    ],
)
def test_a_ruling_is_cited_apart_from_the_rule_that_it_completes(command, ours, theirs):
    lines = traced(staged("AB.."), command)
    assert (origins(lines, ours), origins(lines, theirs)) == ({"our ruling"}, {"source rule"})


def test_a_summary_of_a_mixed_rule_says_that_it_is_mixed():
    assert action_citation("shove").origin == status_citation("prone").origin == "mixed"
    assert action_citation("throw").origin == "T"


def test_intellect_in_an_attack_is_our_ruling():
    lines = traced(staged("A.B", A={"weapon": "staff"}), PlainAttack(target="B", rolls=HIT))
    assert origins(lines, "Intellect stands in") == {"our ruling"}


@pytest.mark.parametrize(("table", "words"), [(True, "rolled at the table"), (False, "fixed")])
def test_dice_from_the_table_are_not_called_fixed(table, words):
    lines = traced(staged("AB"), PlainAttack(target="B", rolls=HIT, table=table))
    assert sum(words in line for line in lines) == 2
    assert sum("fixed" in line or "the table" in line for line in lines) == 2


def test_dice_from_the_table_stay_so_while_the_target_is_asked():
    battle = staged("AB", B={"initiative": 10, "wits": 1})
    battle.play(PlainAttack(target="B", rolls=HIT, table=True))
    assert any("rolled at the table" in line for line in traced(battle, React()))


def test_a_fighters_own_modifier_says_what_it_is():
    battle = staged(
        "AB", A={"modifiers": Modifiers(attack=4)}, B={"modifiers": Modifiers(defence=-1)}
    )
    told = "\n".join(traced(battle, PlainAttack(target="B", rolls=HIT)))
    assert "+ innate attack bonus 4" in told and "− innate Defence penalty 1" in told


@pytest.mark.parametrize(
    ("key", "value", "command", "words"),
    [
        ("prone.dice", 2, Trip(target="B", rolls=HIT), "−2 dice"),
        ("shove.defence", 3, Shove(target="B", rolls=HIT), "−3 Defence"),
        ("withering.bonus", 2, PlainAttack(target="B", rolls=HIT), "2 more for the hit"),
        ("dice.success", 6, PlainAttack(target="B"), "→ "),
        ("guard.cost", 2, Guard(), "The price of Guard"),
        ("charge.damage", 3, Charge(target="D", rolls=HIT), "Charge +3"),
    ],
)
def test_a_number_that_the_ruleset_changed_is_the_rulesets(key, value, command, words):
    section, name = key.split(".")
    battle = staged("D......AB..", rules={section: {name: value}})
    assert f"from the ruleset: {key}" in origins(traced(battle, command), words)


def test_the_rest_of_a_changed_rule_keeps_its_origin():
    battle = staged("AB", rules={"prone": {"dice": 2}}, B={"statuses": ("prone",)})
    lines = traced(battle, PlainAttack(target="B", rolls=HIT, react="none"))
    assert origins(lines, "Prone −2") == {"our ruling"}
    assert not any("ruleset" in line for line in lines)


def test_every_key_that_is_cited_is_a_key_of_the_ruleset():
    sources = "".join(
        path.read_text("utf-8") for path in Path(citations.__file__).parent.glob("*.py")
    )
    values = default_ruleset().values
    cited = re.findall(r'"\d[\d.]* [TPR] (\w+\.\w+)"', sources)
    cited += (key for keys in terms._KEYS.values() for key in keys)
    assert (
        cited and [key for key in cited if key.split(".")[1] not in values[key.split(".")[0]]] == []
    )

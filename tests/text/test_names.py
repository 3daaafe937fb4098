from typing import get_args

import pytest
from msgspec import inspect

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.charge import Charge
from game.battle.actions.throw import Throw
from game.battle.state.components import Result
from game.battle.state.goals import Goal, GoalKind
from game.battle.state.statuses import STATUS_KINDS
from game.model.ruleset import SECTIONS
from game.model.terrain import Terrain
from game.text import names
from game.text.catalog import languages, set_language
from game.text.goals import goal_sentence, goal_sentences, result_sentence
from game.text.say import has_message, say, translate_name
from tests.staging import staged


def test_a_rule_has_the_numbers_of_the_ruleset_in_force():
    state = staged("AB", rules={"prone": {"dice": 1}, "trip": {"damage": "none"}}).state()
    assert names.action_rule("trip", state).startswith(
        "Deals no damage, and the target is Prone: −1 die and −2 Defence"
    )


def test_a_switch_changes_the_words_of_its_rule():
    state = staged(
        "AB", rules={"feint": {"helps": "everyone"}, "hold": {"holder_moves": True}}
    ).state()
    assert "against everyone" in names.action_rule("feint", state)
    assert "Walking away" in names.status_effect("holding", state)


@pytest.mark.parametrize("language", languages())
def test_every_rule_status_and_goal_makes_a_whole_sentence(language):
    set_language(language)
    state = staged("AB").state()
    sentences = [
        *(names.action_rule(action.id, state) for action in BUILT_IN_ACTIONS),
        *(names.status_effect(kind, state) for kind in (*STATUS_KINDS, "crashed", "out")),
        *(names.status_end(kind, state) for kind in (*STATUS_KINDS, "crashed", "out")),
        *(names.terrain_effect(terrain, state.rules) for terrain in Terrain),
        *(goal_sentence(Goal(kind, fighter="A"), state) for kind in get_args(GoalKind)),
    ]
    assert [each for each in sentences if " " not in each or "{" in each] == []


def test_every_section_and_every_option_of_a_switch_has_words():
    assert [key for key in SECTIONS if names.section_name(key) == key] == []
    types = [field.type for each in SECTIONS.values() for field in inspect.type_info(each).fields]
    options = {v for s in types if isinstance(s, inspect.LiteralType) for v in s.values}
    assert "half" in options and all(has_message(f"option.{option}") for option in options)


def test_every_choice_of_every_action_has_a_label():
    battle = staged("AB.", A={"flies": True, "carries": ("dagger",)})
    with battle.opened() as world:
        choices = [action.choices(world, world["A"], "B") for action in BUILT_IN_ACTIONS]
    labels = {
        names.choice_label(field, value, battle.state())
        for each in choices
        for field, values in each.items()
        for value in values
    }
    assert {"away from you", "bare hands", "flying high", "north-east", "dagger"} <= labels
    assert [label for label in labels if "." in label] == []


def test_a_refusal_says_what_would_cure_it():
    refusal = staged("A...B").check(Charge(target="B"))
    assert say(refusal) == "Needs a run of 10 m: you would run 6 m"


def test_a_numbered_name_is_translated_and_a_users_own_is_not():
    set_language("it")
    assert [translate_name(name) for name in ("Archer 2", "Zog 2")] == [
        f"{translate_name('Archer')} 2",
        "Zog 2",
    ]
    assert translate_name("Archer") != "Archer"


def test_a_status_says_whose_turn_ends_it():
    state = staged("AB", A={"name": "Ada"}).state()
    status = STATUS_KINDS["staggered"].through("A")
    assert names.status_end(status, state) == "through Ada's next turn"


def test_a_command_is_named_with_its_choices():
    command = Throw(target="B", kind="decisive", item="barrel")
    assert names.command_name(command, staged("AB").state()) == "Throw (decisive, barrel)"


def test_a_result_names_the_winner_and_the_reason():
    state = staged("AB").state()
    assert result_sentence(Result("red", "hold"), state) == "Red wins by holding the ground"
    assert result_sentence(Result(None, "time"), state) == "A draw: time has run out"


@pytest.mark.parametrize(
    ("rounds", "drawing", "listed"), [(6, "A.B", False), (31, "A.B", True), (6, "A.B.C", True)]
)
def test_winning_on_health_is_not_listed_where_a_survivor_wins_first(rounds, drawing, listed):
    goals = (Goal("prevail"), Goal("survive", "red", rounds=rounds))
    state = staged(drawing, goals=goals, C={"side": "green"}).state()
    assert any("most health" in each for each in goal_sentences(state)) == listed

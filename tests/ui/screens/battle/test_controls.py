"""The bar, the choices that are remembered, and what every preview and tooltip must do."""

import pygame
import pytest

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.model.techniques import NO_TECHNIQUES
from game.text.names import action_name
from game.ui.kit import LEFT, Button
from game.ui.panels.action_info import TECHNIQUE_KEYS
from tests.ui.battle_driver import CHAMPION

STURDY = {"initiative": 9, "stamina": 30}
SAME_TICK = {"A": {"initiative": 9, "wits": 9}, "B": {"initiative": 9}}
MELEE = ["attack", "grapple", "feint", "disarm", "trip", "sunder", "hold", "shove"]


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_bar_shows_what_can_be_done_now_each_once_and_by_name(fight, language):
    game = fight("AB.", language=language)
    assert game.bar() == [*MELEE, "throw", "wait", "flurry", "sprint", "guard"]
    for action in game.bar():
        assert game.texts().count(action_name(action, NO_TECHNIQUES)) == 1
    game.key("a", "enter")
    assert game.bar() == []


def test_the_usual_actions_keep_their_places_while_others_come_and_go(fight):
    def places(game):
        return [game.widget(f"action.{each}").rect for each in (*MELEE, "flurry", "guard")]

    usual = places(fight("AB."))
    game = fight("AB.", A={"flies": True, "carries": ("dagger",)})
    assert {"fly", "equip"} < set(game.bar()) and places(game) == usual


def test_a_target_greys_what_it_rules_out_and_moves_nothing(fight):
    game = fight("BAD", D={"mount": "horse"})
    before = game.bar()
    game.click_on("B")
    assert game.bar() == before and "on foot" in game.tooltip("action.unhorse")


def test_a_short_bar_counts_what_it_leaves_out(fight):
    game = fight("AB.", text_scale=2)
    assert game.bar()[0] == "attack" and game.sees(f"{13 - len(game.bar())} more")


def test_the_key_of_an_action_that_is_not_on_the_bar_says_why(fight):
    game = fight("AB.")
    for action in BUILT_IN_ACTIONS:
        if action.id not in ("end", "dash"):
            game.key(action.listing.hotkey)
            preview = game.battle.picker.preview()
            assert preview.action == action and game.has("cost")
            assert bool(preview.refusal) == (action.id not in (*game.bar(), "equip"))


def test_no_key_of_a_technique_means_anything_else(fight):
    game = fight("AB.")
    game.key("a")
    taken = {each.hotkey for each in game.screen.layer.placed} | set(game.screen.hotkeys())
    assert len(set(TECHNIQUE_KEYS) - taken - set("789")) == 12


@pytest.mark.parametrize(
    ("keys", "cost"),
    [
        (["m"], "Main action"),
        (["f"], "Extra action"),
        (["w"], "Free action"),
        (["a", "shift+f"], "Extra action + Main action"),
    ],
)
def test_a_preview_says_which_action_it_spends(fight, keys, cost):
    game = fight("A.B", items=[("horse", (1, 0))])
    game.key(*keys)
    assert game.texts("cost") == [f" {cost}"]


def test_a_status_that_is_previewed_says_what_it_does(fight):
    game = fight("A.B")
    game.key("p")
    assert game.sees("Guarding: +2 Defence. Until A's next turn.")


def test_no_tooltip_of_the_battle_tells_where_a_rule_comes_from(fight):
    game = fight("AB.", A=CHAMPION, B=STURDY)
    assert game.tooltip("action.sprint").splitlines().count("Rule 3.11") == 1
    game.key("t", "enter")
    tips = [game.tooltip(id) for id in game.ids() if id.startswith("log.")]
    assert any("§8.4" in tip for tip in tips)
    assert not any(origin in tip for tip in tips for origin in ("ruling", "tabletop", "text"))


@pytest.mark.parametrize("text_scale", [1, 2])
def test_no_tooltip_takes_the_click_of_any_button(fight, text_scale):
    game = fight("AB", text_scale=text_scale, **SAME_TICK)
    game.key("a", "enter")
    for answer in ("answer.none", "answer.clash"):
        assert game.tooltip(answer)
        for button in (each for each in game.screen.layer.placed if isinstance(each, Button)):
            seen = button.rect.clip(button.clip)
            assert not (seen and game.window.tooltips.holds(seen.center))
    point = game.point("answer.none")
    for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        game.send(kind, pos=point, button=LEFT)
    assert game.played() == ["attack", "react"]


def test_feint_first_is_remembered_for_each_fighter(fight):
    game = fight("AB", A={"initiative": 40, "stamina": 30}, B=STURDY)
    game.key("a", "shift+f", "enter", "e", "a", "enter", "e", "a", "enter")
    assert game.played() == ["feint", "attack", "end", "attack", "end", "feint", "attack"]


def test_a_hinted_action_keeps_its_route_and_all_its_controls(fight):
    game = fight("A..B ....")
    game.battle.picker.suggest([Dash(to=(2, 1)), PlainAttack(target="B")])
    game.battle.refresh()
    game.click("first.feint")
    game.choose("field.weapon", "unarmed")
    game.click("commit.decisive")
    dash, feint, attack = (ply.command for ply in game.match.history)
    assert (dash.to, feint.do, attack.kind, attack.weapon) == (
        (2, 1),
        "feint",
        "decisive",
        "unarmed",
    )


def test_a_hint_offers_no_kind_that_is_not_legal_after_its_dash(fight):
    game = fight("A..B", A={"initiative": 0}, B={"initiative": -1})
    game.battle.picker.suggest([Dash(to=(2, 0)), PlainAttack(target="B")])
    game.battle.refresh()
    assert game.widget("commit.decisive").disabled and not game.widget("commit.withering").disabled

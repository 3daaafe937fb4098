"""Turns that end by themselves, and a computer that does not keep the player waiting."""

import pygame
import pytest

from game.ai.players import plan, rng_seed_for
from game.play.match.match import Seat
from game.ui.kit import LEFT
from tests.ui.battle_driver import staged_match

COMPUTER = {"blue": Seat("plain")}
FIRST = {"initiative": 40, "stamina": 30}


@pytest.mark.parametrize(
    ("auto_end", "drawing", "ends"),
    [
        ("spent", "AB", True),
        ("spent", ".AB", False),
        ("acted", ".AB", True),
        ("never", "AB", False),
    ],
)
def test_the_turn_ends_by_itself_as_the_setting_says(fight, auto_end, drawing, ends):
    game = fight(drawing, auto_end=auto_end)
    game.key("a", "enter")
    game.wait(100)
    assert game.played() == ["attack", *["end"] * ends]


def test_a_turn_stays_open_while_a_move_can_be_undone(fight):
    game = fight("AB", auto_end="acted")
    game.key("p", "enter")
    game.wait(100)
    assert game.played() == ["guard"] and not game.widget("undo").disabled


def test_a_turn_stays_open_while_a_weapon_can_be_drawn(fight):
    game = fight("AB", auto_end="spent", A={"carries": ("dagger",)})
    game.key("a", "enter")
    game.wait(100)
    assert game.played() == ["attack"] and game.bar() == ["equip"]


def test_an_end_turn_that_comes_just_too_late_does_not_end_the_next(fight):
    game = fight("A.......B", auto_end="acted", A={"weapon": "bow"}, B={"weapon": "unarmed"})
    game.key("a", "enter")
    game.wait(200)
    game.key("e")
    assert game.played() == ["attack", "end"]
    game.wait(1000)
    game.key("e")
    assert game.played() == ["attack", "end", "end"]


def test_the_computer_has_thought_before_the_player_ends_a_spent_turn(fight, monkeypatch):
    game = fight("AB.D", seats=COMPUTER, A=FIRST, animation="normal")
    game.key("a", "enter")
    game.wait(5000)
    assert game.played() == ["attack"]
    monkeypatch.setattr(game.app.ai_client, "poll", lambda: None)
    game.key("e")
    game.settle()
    assert game.played().count("end") == 3


@pytest.mark.parametrize("step_back", [False, True])
def test_thinking_ahead_changes_no_decision(fight, step_back):
    changes = {"seats": {"blue": Seat("easy")}, "A": FIRST}
    game = fight(".AB.D .....", animation="fast", **changes)
    game.key("a", "enter")
    game.wait(5000)
    if step_back:
        game.click_on((0, 1))
    game.key("e")
    on_the_spot = staged_match(".AB.D .....", **changes)
    for ply in game.match.history[: 2 + step_back]:
        on_the_spot.play(ply.command)
    while on_the_spot.deciding_side == "blue":
        state = on_the_spot.state
        on_the_spot.play_together(plan("easy", state, rng_seed_for(state)))
    game.settle()
    assert game.state == on_the_spot.state


def test_the_key_or_the_button_hurries_for_as_long_as_it_is_held(fight):
    game = fight("A.....B", seats=COMPUTER, animation="normal")
    playback = game.battle.board.playback
    game.key("e")
    assert game.sees("Hold to hurry") and not playback.hurrying
    with game.holding("space"):
        game.step()
        assert playback.hurrying
    point = game.point("hurry")
    assert not playback.hurrying
    game.send(pygame.MOUSEBUTTONDOWN, pos=point, button=LEFT)
    assert playback.hurrying
    game.send(pygame.MOUSEBUTTONUP, pos=point, button=LEFT)
    assert not playback.hurrying

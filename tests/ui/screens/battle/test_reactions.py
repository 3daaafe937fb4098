import pytest

from game.files.user.settings import StandingOrders
from game.play.match.match import Seat
from tests.ui.battle_driver import CHAMPION

SAME_TICK = {"A": {"initiative": 9, "wits": 9}, "B": {"initiative": 9}}


def attack(game, target="B"):
    game.click_on(target)
    game.click("commit.withering")


def test_the_attacker_sees_that_the_target_may_clash(fight):
    game = fight("AB", **SAME_TICK)
    game.point_at("B")
    assert game.sees("Withering clash") and "win 43%\nlose 43%" in game.texts("odds")
    assert game.misfits() == []


@pytest.mark.parametrize("answer", ["none", "clash", "clash-decisive"])
def test_the_prompt_names_the_player_and_gives_the_odds_of_each_answer(fight, answer):
    game = fight("AB", **SAME_TICK)
    attack(game)
    assert game.sees("Blue: how do you answer?") and game.misfits() == []
    assert "You are hit 39%" in game.texts("answer.none")
    assert "You win 43%, lose 43%" in game.texts("answer.clash")
    game.click(f"answer.{answer}")
    assert game.match.history[-1].command.answer == answer and not game.state.pending


def test_a_prone_target_may_stand(fight):
    game = fight("ABC", A=CHAMPION, B={"initiative": 5, "stamina": 30}, C={"initiative": 9})
    game.key("t", "enter")
    game.end_turn()
    attack(game)
    game.click("answer.stand")
    assert "prone" not in game.statuses("B")


def test_a_prone_fighter_stands_in_its_own_turn(fight):
    game = fight("AB", A=CHAMPION, B={"stamina": 30})
    game.key("t", "enter")
    game.end_turn()
    game.key("k", "enter")
    assert "prone" not in game.statuses("B")


def test_a_holder_may_let_go_when_attacked(fight):
    game = fight("AB", A=CHAMPION)
    game.key("h", "enter")
    game.end_turn()
    attack(game, "A")
    game.key("2")
    assert "holding" not in game.statuses("A")


@pytest.mark.parametrize(("order", "answer"), [("always", "clash"), ("never", "none")])
def test_a_standing_order_answers_without_asking(fight, order, answer):
    game = fight("AB", orders=StandingOrders(clash=order), **SAME_TICK)
    attack(game)
    game.settle()
    assert game.match.history[-1].command.answer == answer


def test_an_order_given_at_the_prompt_is_obeyed_and_is_only_that_side_s(fight):
    game = fight("AB", **SAME_TICK)
    attack(game)
    game.choose("order.clash", "never")
    game.wait(100)
    assert not game.state.pending
    assert [game.battle.controller.orders_of(side).clash for side in ("red", "blue")] == [
        "ask",
        "never",
    ]


def test_the_prompt_names_the_attacker_in_what_it_stands_to_lose(fight):
    game = fight("AB", **SAME_TICK)
    attack(game)
    assert game.sees("A crashes 12%") and game.sees("Initiative: you +1.0, A +1.0")


def test_your_own_attack_is_not_among_what_you_missed_once_the_computer_has_answered(fight):
    game = fight("AB", seats={"blue": Seat("plain")}, **SAME_TICK)
    attack(game)
    game.settle()
    assert game.played() == ["attack", "react"]
    assert not game.sees("Since you last decided") and game.has("log")

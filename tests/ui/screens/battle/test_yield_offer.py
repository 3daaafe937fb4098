import pytest

from game.battle.actions.concede import Concede
from game.battle.actions.end import End
from game.battle.edits import Remove, Set, SetSandbox
from game.files.scenario.reader import find_scenario
from game.play.launch import open_target
from game.play.match.match import Match, Seat
from game.play.match.saving import load_match, resume_match, save_named
from game.play.match.yielding import is_hopeless_against, side_to_yield_to
from game.play.post.excerpts import rounds_of
from game.play.post.text import post_text
from tests.ui.battle_driver import staged_match

HUMAN, COMPUTER = Seat(), Seat("normal")


def second_round(skirmish="bridge", **seats):
    """Nobody has moved, and a fighter of red's is about to."""
    match = Match.of(find_scenario(skirmish), {"red": HUMAN, "blue": COMPUTER} | seats, seed=1)
    while match.state.order.round < 2 or match.deciding_side != "red":
        match.play(End())
    return match


def all_but_won(skirmish="bridge", **seats):
    match = second_round(skirmish, **seats)
    last = {each.identity.side: each.id for each in match.state.fighters}
    for each in match.state.fighters:
        if each.identity.side == "red":
            match.play(Set(fighter=each.id, initiative=25))
        elif each.id in last.values():
            match.play(Set(fighter=each.id, initiative=-8, wounds=4))
        else:
            match.play(Remove(fighter=each.id))
    return match


def test_an_accepted_yield_is_a_victory_with_its_stars_and_is_told_as_a_yield(fight):
    game = fight(all_but_won())
    assert game.sees("Blue offers to yield")
    game.key("space", "enter")
    game.click("yield.yes")
    game.wait_until(lambda: game.has("charts"))
    told = "Red wins: the enemy yields"
    assert game.sees(told) and game.texts("stars")[0] == "2 new stars"
    game.click("charts")
    assert game.sees(told) and game.sees("gave up")
    game.key("w", "end")
    assert game.sees(told)
    saved = load_match(game.match.file)
    assert not saved.has_gaps
    assert post_text(rounds_of(saved.history, saved.state, saved.info)[2]).endswith(f"{told}.")


def test_enter_answers_nothing_until_a_button_is_tabbed_to(fight):
    game = fight(all_but_won())
    game.key("tab")
    offer = game.screen
    offer.close()
    game.window.push(offer)
    game.key("enter", "space")
    assert game.screen is offer
    game.key("tab", "enter")
    assert game.screen_name == "BattleScreen"


def test_it_offers_once_even_after_continue_but_an_unanswered_offer_stands(fight):
    game = fight(resume_match(fight(all_but_won()).match.file))
    assert game.has("yield.no")
    game.key("escape")
    game.end_turn()
    game.settle()
    assert game.screen is game.battle and not game.state.result
    assert not fight(resume_match(game.match.file)).has("yield.no")


def test_an_even_battle_has_no_offer(fight):
    assert not fight(second_round()).has("yield.no")


def test_two_beaten_enemies_yield_together(fight):
    game = fight(all_but_won("tavern", green=COMPUTER))
    assert game.sees("Blue and Green offer to yield")
    game.key("y")
    assert (game.state.result.winner, game.state.result.reason) == ("red", "yield")


def test_it_is_offered_to_a_person_whose_computer_ally_alone_still_stands(fight):
    strong, spent = (
        {"side": "green", "team": "red", "initiative": 30},
        {"initiative": -9, "wounds": 6},
    )
    seats = {"green": COMPUTER, "blue": COMPUTER}
    match = staged_match("A.C.E.....B", seats=seats, B=spent, C=strong, E=strong)
    while match.state.order.round < 2:
        match.play(End())
    match.play(Concede(side="red"))
    game = fight(match)
    game.key("y")
    assert (game.state.result.winner, game.state.result.reason) == ("red", "yield")


def test_one_beaten_enemy_of_two_does_not():
    assert not is_hopeless_against("red", {"red": 0.9, "blue": 0.01, "green": 0.09})


def test_a_game_master_can_undo_it_and_is_not_asked_again(fight):
    match = all_but_won()
    match.reseat({"red": Seat(typed_dice=True), "blue": Seat("normal", typed_dice=True)}, {}, True)
    before = match.state
    game = fight(match)
    game.key("y")
    game.wait_until(lambda: game.has("charts"))
    game.key("escape", "ctrl+z")
    assert game.state == before and game.screen is game.battle


def test_nobody_is_asked_in_the_first_round_a_sandbox_among_friends_or_with_no_person():
    sandbox, first_round = second_round(), second_round()
    sandbox.play(SetSandbox(on=True))
    first_round.rewind(1)
    friends = second_round("tavern", blue=HUMAN, green=COMPUTER)
    for match in (sandbox, first_round, friends, second_round(red=COMPUTER)):
        assert side_to_yield_to(match) is None
    assert side_to_yield_to(second_round()) == "red"


@pytest.mark.parametrize("language", ["en", "it"])
def test_it_fits_the_smallest_window(fight, language):
    game = fight(all_but_won(), language=language, text_scale=2)
    assert game.has("yield.yes") and game.misfits() == []


def test_a_battle_taken_over_at_a_won_moment_earns_no_star(fight):
    won = all_but_won()
    game = fight(won.branched(len(won.history), won.seats))
    assert game.widget("yield.no").rect.left > 900
    game.click("yield.yes")
    game.wait_until(lambda: game.has("charts"))
    assert not game.has("stars") and game.app.skirmish_record("bridge").beaten is None
    assert "totals" in str(game.tooltip("charts"))
    saved = load_match(game.match.file)
    assert saved.taken_over and not saved.rematch().taken_over and not saved.restarted().taken_over


@pytest.mark.parametrize(("player", "taken_over"), [("master", True), ("normal", False)])
def test_resuming_with_another_player_is_taking_over(player, taken_over):
    path = save_named(second_round(), "x")
    assert open_target(path, {"blue": player}).taken_over == taken_over

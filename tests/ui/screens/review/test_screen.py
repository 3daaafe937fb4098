import re

import pytest

from game.battle.actions.end import End
from game.battle.edits import Add, Remove
from game.play.jobs.workers import WorkerFailed
from game.play.match.match import Match, Seat
from tests.play.matches import ODD_NAME, missed_chance, staged_match


@pytest.fixture
def review(drive_app, monkeypatch):
    """Opened from the summary, and filled in."""

    def start(match, workers=0, **options):
        monkeypatch.setattr("game.ui.screens.review.screen.cores", lambda: workers)
        game = drive_app(**options)
        game.app.routes.show_summary(match)
        game.click("review")
        game.wait_until(lambda: not game.has("progress"))
        return game

    return start


def test_it_opens_on_the_costliest_turn_and_plays_on_from_there(review):
    match = missed_chance({"red": Seat(), "blue": Seat("normal")})
    game = review(match, workers=1)
    title, rating, played, better, why = game.texts("turn")
    assert (title, played) == ("Round 1, A", "Played: End turn")
    assert rating.endswith("A mistake") and "Attack (decisive) → B" in better
    assert re.search(r"to put B out\. It wins \d+%, against \d+% as played\.$", why)
    game.key("t", "enter")
    assert game.screen_name == "BattleScreen"
    assert (game.screen.match.state, game.screen.match.seats) == (match.state_at(1), match.seats)
    assert game.texts("hint.1")[0] == better.removeprefix("Better: ")
    assert game.texts("hint.1")[1].startswith("Chance of winning: ")
    game.key("7", "enter")
    assert len(game.screen.match.history) > 1


def test_the_board_follows_the_chart_by_mouse_and_by_keys(review):
    game = review(match := missed_chance())
    board, chart = game.screen.board, game.widget("chart").rect
    game.drag(chart.center, (chart.right - 2, chart.centery))
    assert board.state == match.state and "Blue 100%" in game.texts("chances")[0]
    game.key("t")
    assert game.screen_name == "ReviewScreen"
    game.key("left")
    assert board.state == match.state_at(2)
    game.key("1")
    assert board.state == match.state_at(1)


def test_each_friend_has_an_account(review):
    game = review(missed_chance())
    assert game.texts("account.red")[0] == "Ada"
    game.click("account.blue")
    assert game.texts("costly.1")[0] == game.texts("turn")[0] == "Round 1, B"
    game.key("s")
    assert game.texts("turn")[0] == "Round 1, A"


def test_a_computers_mistake_is_tried_again_by_a_person(review):
    game = review(missed_chance({"red": Seat("easy"), "blue": Seat()}))
    game.click("account.red")
    game.key("t", "enter")
    assert game.screen.match.seats["red"].is_human and game.has("hint.1")


def test_it_names_the_other_side_and_is_returned_to_from_its_replay(review):
    game = review(missed_chance())
    first = game.screen
    game.key("right")
    assert game.texts("turn")[0] == "Round 1, B (Blue)"
    game.key("w", "v")
    assert game.screen is first


def test_the_advice_is_in_sight_at_the_largest_text(review):
    game = review(missed_chance(), text_scale=2)
    assert game.widget("review").rect.contains(game.widget("turn").rect)


def test_no_figure_is_shown_and_nothing_moves_until_it_is_known(drive_app, monkeypatch):
    monkeypatch.setattr("game.ui.screens.review.screen.cores", lambda: 0)
    game = drive_app()
    game.app.routes.show_review(missed_chance())
    game.step()
    top = game.widget("turn").rect.top
    assert game.texts("account.red")[1:] == ["…", "…"] and not game.has("unluckiest")
    game.wait_until(lambda: not game.has("progress"))
    assert game.widget("turn").rect.top == top


def test_a_replay_leads_to_it(drive_app, monkeypatch):
    monkeypatch.setattr("game.ui.screens.review.screen.cores", lambda: 0)
    game = drive_app()
    game.app.routes.show_replay(missed_chance())
    game.key("v")
    assert game.screen_name == "ReviewScreen"


def test_an_empty_battle_and_a_side_that_came_and_went(review):
    match = staged_match("A.B..")
    assert review(Match(match.state, match.seats, match.info)).sees("Nothing was played here")
    match.play(Add(id="C", side="green", at=(4, 0)))
    while match.deciding_side != "green":
        match.play(End())
    match.play(End())
    match.play(Remove(fighter="C"))
    game = review(match)
    game.click("account.green")
    game.key("home", *["right"] * len(match.history))
    assert game.screen.board.state == match.state


def test_a_turn_that_a_worker_fails_on_is_said_to_be_unjudged(review, monkeypatch):
    def fail(*_):
        raise WorkerFailed

    monkeypatch.setattr("game.play.analysis.review.review.judge", fail)
    assert review(missed_chance()).sees("It could not be judged")


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("text_scale", [1, 2])
def test_it_fits(review, language, text_scale):
    match = missed_chance({"red": Seat(name=ODD_NAME), "blue": Seat("hard")})
    assert review(match, language=language, text_scale=text_scale).misfits() == []

from game.battle.actions.concede import Concede
from game.play.match.match import Seat
from tests.play.matches import comeback, staged_match


def summary_of(drive_app, match):
    game = drive_app(animation="off")
    game.app.routes.show_summary(match)
    game.step()
    return game


def test_it_tells_who_won_the_turning_point_and_the_luck_beside_each_result(drive_app):
    game = summary_of(drive_app, comeback())
    assert game.sees("Bo wins, with no one left to fight")
    assert game.sees("Round 1: B sends A into Crash.")
    for side, result in (("red", "Defeat"), ("blue", "Victory")):
        card = " ".join(game.texts(f"side.{side}"))
        assert result in card
        assert "Ordinary luck" in card
    assert game.texts("score") == ["Ada", "0", "Bo", "1"]


def test_the_turning_point_can_be_watched(drive_app):
    match = comeback()
    game = summary_of(drive_app, match)
    game.click("turning")
    assert game.screen.board.state == match.state_at(5)


def test_a_rematch_has_new_dice_and_keeps_the_score(drive_app):
    match = comeback()
    game = summary_of(drive_app, match)
    game.key("enter")
    rematch = game.screen.match
    assert (rematch.seats["blue"], rematch.state.result) == (Seat(name="Bo", wins=1), None)
    assert rematch.state.seed.value != match.state.seed.value


def test_unnamed_players_who_swap_sides_can_still_tell_whose_score_is_whose(drive_app):
    match = staged_match("A.B", seats={"red": Seat(), "blue": Seat()})
    match.play(Concede(side="blue"))
    game = summary_of(drive_app, match)
    assert game.sees("Red wins: Blue concedes")
    game.click("swap")
    seats = game.screen.match.seats
    assert seats == {"red": Seat(name="Player 2"), "blue": Seat(name="Player 1", wins=1)}

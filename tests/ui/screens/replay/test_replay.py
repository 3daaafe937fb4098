import pytest

from game.files.user.saves.folder import files_in
from game.play.lab.canonical_ids import with_canonical_ids
from game.play.match.match import Seat
from game.play.match.saving import load_match, save_named
from game.ui.screens.lab.screen import LabScreen
from tests.play.matches import comeback, played, with_corrected_rule


def replay_of(drive_app, match, animation="off"):
    game = drive_app(animation=animation)
    game.app.routes.show_replay(match)
    game.step()
    return game


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_it_steps_and_jumps_both_ways(drive_app, by):
    match = comeback()
    game = replay_of(drive_app, match)
    for button, key, position in [
        ("step.back", "left", 1),
        ("step.on", "right", 2),
        ("round.on", "pagedown", 6),
        ("step.back", "left", 5),
        ("end", "end", 7),
        ("step.on", "right", 7),
        ("round.back", "pageup", 6),
        ("start", "home", 1),
    ]:
        game.click(button) if by == "mouse" else game.key(key)
        assert game.screen.board.state == match.state_at(position)


def test_the_scrubber_goes_anywhere_and_the_log_tells_no_more_than_was_shown(drive_app):
    match = comeback()
    game = replay_of(drive_app, match)
    game.click("end")
    assert game.sees("Blue wins")
    game.click("scrubber")
    assert game.screen.board.state == match.state_at(4)
    assert not game.sees("Blue wins")


@pytest.mark.parametrize("animation", ["off", "normal"])
def test_it_plays_to_the_end_and_pauses(drive_app, animation):
    match = comeback()
    game = replay_of(drive_app, match, animation)
    game.key("space", "space")
    game.wait(3000, frame_ms=500)
    assert game.screen.board.state == match.state_at(2)
    game.key("space")
    game.wait(60_000, frame_ms=1000)
    assert (game.screen.board.state, game.screen.playing) == (match.state, False)


def test_play_from_here_is_a_new_battle_with_the_players_chosen(drive_app):
    match = comeback()
    path = save_named(match, "old")
    game = replay_of(drive_app, load_match(path))
    game.key("right", "p")
    game.choose("seat.blue", "hard")
    game.click("take.ok")
    taken = game.screen.match
    assert (taken.state, taken.seats["blue"].player) == (match.state_at(2), "hard")
    assert (files_in("unfinished"), load_match(path).state) == ([taken.file], match.state)


def test_the_position_in_sight_opens_in_the_lab(drive_app):
    match = comeback()
    game = replay_of(drive_app, match)
    game.key("pagedown", "l")
    assert isinstance(game.screen, LabScreen)
    fighters = game.screen.model.session.state.fighters
    assert fighters == with_canonical_ids(match.state_at(6)).fighters
    assert [(each.identity.id, each.identity.name) for each in fighters] == [("a", "A"), ("b", "B")]


def test_of_two_computers_the_side_to_move_is_offered(drive_app):
    match = played("duel", seats={"red": Seat("plain"), "blue": Seat("plain")})
    game = replay_of(drive_app, match)
    game.key("p", "enter")
    taken = game.screen.match
    assert taken.seats[taken.deciding_side].is_human
    assert sorted(seat.player for seat in taken.seats.values()) == ["human", "normal"]


def test_a_replay_with_a_gap_says_so_and_reaches_the_saved_state(drive_app):
    match = played("duel")
    game = replay_of(drive_app, load_match(with_corrected_rule(match)))
    assert game.sees("cannot be replayed")
    game.key("end", "left", "right")
    assert game.screen.board.state == match.state

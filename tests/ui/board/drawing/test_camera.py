import pygame
import pytest

from game.battle.actions.end import End
from game.battle.state.goals import Goal
from game.play.match.match import MatchInfo
from game.ui.board import BoardView
from game.ui.board.beacons import beacons_of
from game.ui.board.drawing.painter import BoardPainter
from tests.staging import staged


def field(goals=(), **squares):
    rows = [["."] * 24 for _ in range(14)]
    for name, (x, y) in squares.items():
        rows[y][x] = name
    return staged(" ".join(map("".join, rows)), goals=goals)


def two_melees(**more):
    return field(A=(3, 3), B=(4, 3), C=(20, 11), D=(21, 11), **more)


def view_of(game):
    return game.board.camera.origin, game.board.camera.size


def sees(game, *squares):
    camera = game.board.camera
    return all(camera.rect.contains(camera.rect_of(square)) for square in squares)


def end_turn(game, battle):
    game.board.playback.play(battle.play_in_beats(End()), battle.state())
    game.wait(1000, frame_ms=30)


def test_a_melee_is_framed_close_and_an_opening_whole(table):
    assert table(field(A=(3, 3), B=(4, 3)).state()).board.camera.size == 80
    assert sees(table(field(A=(0, 0), B=(23, 13)).state()), (0, 0), (23, 13))


def test_a_board_that_is_not_told_to_follow_the_fight_starts_whole(table):
    state = field(A=(3, 3), B=(4, 3)).state()
    game = table(state)
    game.board = game.screen.board = BoardView(state, MatchInfo(""))
    game.screen.refresh()
    game.wait(500)
    assert sees(game, (0, 0), (23, 13))


def test_the_view_holds_still_until_the_turn_passes_to_someone_out_of_it(table):
    battle = two_melees()
    game = table(battle.state())
    before = view_of(game)
    for corner in ((3, 3), (915, 300), (400, 575)):
        game.hover(corner)
        game.wait(300)
    end_turn(game, battle)
    assert view_of(game) == before and not sees(game, (20, 11))
    end_turn(game, battle)
    assert sees(game, (20, 11), (21, 11)) and game.step() is None


def test_the_players_own_zoom_and_pan_are_kept(table):
    battle = two_melees()
    game = table(battle.state())
    game.wheel((300, 300), -1)
    game.drag((400, 300), (360, 280))
    chosen = view_of(game)
    end_turn(game, battle)
    assert view_of(game) == chosen
    end_turn(game, battle)
    assert game.board.camera.size == chosen[1] and sees(game, (20, 11))


@pytest.mark.parametrize("ask", [lambda g: g.key("home"), lambda g: g.click("whole_board")])
def test_the_whole_board_is_one_key_or_click_away_and_stays(table, ask):
    battle = two_melees()
    game = table(battle.state())
    ask(game)
    end_turn(game, battle)
    assert sees(game, (0, 0), (23, 13))
    ask(game)
    game.wait(1000, frame_ms=30)
    assert sees(game, (4, 3)) and game.board.camera.size >= 66


def test_whoever_and_whatever_is_out_of_view_has_a_beacon_that_leads_to_it(table):
    game = table(two_melees(goals=[Goal("hold", squares=((22, 1),), rounds=3)]).state())
    painter = BoardPainter(game.window.surface, game.board.camera, game.window.scale)
    beacons = {each.square: each.rect for each in beacons_of(game.board.state, painter)}
    assert set(beacons) == {(22, 1), (20, 11), (21, 11)}
    assert not beacons[20, 11].colliderect(beacons[21, 11])
    game.click(beacons[20, 11].center)
    game.wait(1000, frame_ms=30)
    assert sees(game, (20, 11)) and game.screen.clicked == []


def test_a_high_flyer_is_picked_where_it_is_drawn(table):
    game = table(staged("B. A.", A={"like": "harpy", "height": "high"}).state())
    square = game.board.camera.rect_of((0, 1))
    game.click((square.centerx, square.top + square.h // 5))
    assert game.screen.clicked == [(0, 1)]


def test_a_trackpads_notch_is_a_whole_one_and_a_sideways_swipe_is_none(table):
    wheel, trackpad = table(two_melees().state()), table(two_melees().state())
    for game in (wheel, trackpad):
        game.key("home")
        game.wait(1000)
        game.hover((300, 300))
    trackpad.send(pygame.MOUSEWHEEL, x=1, y=0, precise_y=0.02)
    assert trackpad.board.camera.framing == "board"
    wheel.wheel((300, 300), 1)
    trackpad.send(pygame.MOUSEWHEEL, x=0, y=1, precise_y=0.05)
    assert view_of(trackpad) == view_of(wheel) and wheel.board.camera.framing != "board"

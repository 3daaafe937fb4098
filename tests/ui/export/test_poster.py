import pygame
import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.commands.command import command_from
from game.play.post.excerpts import rounds_of
from game.ui.board.animation.close_up import stage
from game.ui.board.drawing.dice import clearest_place
from game.ui.export import name_tags
from game.ui.export.poster import Poster
from game.ui.export.recording import ticks
from game.ui.export.rulers import ruler_numbers
from game.ui.kit import sound
from tests.play.matches import comeback, staged_match


def poster_of(match, caption="", number=1):
    excerpt = rounds_of(match.history, match.state, match.info)[number]
    return Poster(excerpt, caption, (480, 270))


def in_view(poster):
    camera, placed = poster.board.camera, (f for f in poster.board.state.fighters if f.position)
    return {f.id for f in placed if camera.rect.contains(camera.rect_of(f.position.square))}


def test_on_a_huge_map_it_frames_and_names_those_in_the_fight(monkeypatch):
    rows = ["." * 200] * 200
    rows[0], rows[150] = "D" + "." * 199, "." * 120 + "AB...C" + "." * 74
    match = staged_match(" ".join(rows))
    match.play(PlainAttack(target="B"))
    named, tag = [], name_tags.tag
    monkeypatch.setattr(
        name_tags, "tag", lambda text, *rest: named.append(text) or tag(text, *rest)
    )
    poster = poster_of(match)
    poster.draw()
    assert in_view(poster) == set(named) == {"A", "B", "C"}
    assert poster.board.camera.size >= 30


def test_the_caption_is_drawn():
    pictures = (poster_of(comeback(), caption).draw() for caption in ("One", "Two", "One"))
    one, two, again = (pygame.image.tobytes(each, "RGB") for each in pictures)
    assert one == again != two


def test_a_recording_is_silent_offers_nothing_to_click_and_ends_where_the_round_did(monkeypatch):
    monkeypatch.setattr(sound, "play", pytest.fail)
    written, draw = [], stage.outlined_text
    monkeypatch.setattr(stage, "outlined_text", lambda t, *r: written.append(t) or draw(t, *r))
    poster = poster_of(comeback())
    for tick, _ in enumerate(ticks(poster)):
        if tick % 20 == 0:
            poster.draw()
    assert written
    assert "Click to skip" not in written
    assert poster.board.state == poster.excerpt.end


def test_a_recording_goes_through_any_edit():
    match = staged_match("AB.C")
    for step in (
        {"do": "attack", "target": "B"},
        {"do": "remove", "fighter": "A"},
        {"do": "resize", "width": 60, "height": 40},
        {"do": "add", "id": "wolf", "side": "green", "at": [55, 35], "initiative": 20},
        {"do": "turn", "fighter": "wolf"},
        {"do": "dash", "to": [57, 35]},
    ):
        match.play(command_from(step))
    poster = poster_of(match)
    for tick, _ in enumerate(ticks(poster)):
        if tick % 8 == 0:
            poster.draw()
    assert in_view(poster) == {"wolf"}


def test_the_rulers_number_the_squares_as_the_rest_of_the_game_does():
    poster = Poster(poster_of(comeback()).excerpt, "", (480, 270), grid=True)
    middles = [poster.board.camera.rect_of((x, 0)).centerx for x in range(3)]
    assert list(ruler_numbers(poster.board, 0)) == list(enumerate(middles))


def test_the_dice_tray_finds_room_when_the_top_and_the_bottom_are_taken():
    figures = [pygame.Rect(420, y, 60, 60) for y in (0, 440)]
    place = clearest_place((400, 80), pygame.Rect(0, 0, 900, 500), figures)
    assert place.collidelist(figures) < 0

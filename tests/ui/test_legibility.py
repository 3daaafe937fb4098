"""Names, signs and painted ground, as they are read at a glance."""

import pygame

from game.model.grid import Grid
from game.text.catalog import set_language
from game.ui.art import TerrainPainter
from game.ui.board.drawing.appearance import sign_of
from tests.play.matches import staged_match


def test_the_track_cuts_a_name_only_for_want_of_room_and_keeps_its_number(drive_app):
    game = drive_app(animation="off")
    long = "The Devourer of All the Worlds That Ever Were 2"
    game.app.routes.start_battle(staged_match("AB", A={"name": "Mira Dawnblade"}, B={"name": long}))
    game.step()
    names = game.texts("track")
    assert "Mira Dawnblade" in names
    assert any(name.startswith("The Devourer of") and name.endswith("… 2") for name in names)


def test_a_sign_is_the_initial_of_the_name_that_is_shown():
    state = staged_match("AB.C", A={"name": "Sparring partner"}, C={"name": "Nina"}).state
    assert sign_of(state, state["A"]) == "S"
    set_language("it")
    assert sign_of(state, state["A"]) == "C"


def test_a_chasm_hides_the_picture_that_it_is_painted_on():
    def middle(colour):
        picture = pygame.Surface((48, 48))
        picture.fill(colour)
        TerrainPainter(Grid(("_",))).mark_squares(picture, (0, 0), 48, {(0, 0)})
        return picture.get_at((24, 30))

    assert max(abs(a - b) for a, b in zip(middle("white"), middle("black"), strict=True)) < 8

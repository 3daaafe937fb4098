import pygame
import pytest
from msgspec.structs import replace

from game.files.content.tokens import read_token
from game.ui import art
from tests.pictures import BLUE, RED, is_near, picture_file


@pytest.fixture
def look(tmp_path):
    return art.Look(side=2, token=read_token(picture_file(tmp_path / "a.png")))


def where(surface, colour):
    mask = pygame.mask.from_threshold(surface, colour, (20, 20, 20, 255)).connected_component()
    assert mask.count() > 20
    return pygame.Vector2(mask.centroid())


@pytest.mark.parametrize(
    "pose",
    [
        {},
        {"facing_left": True},
        {"crashed": True},
        {"wings": True},
        *({"mount": each} for each in art.ids_with_art("mount")),
    ],
)
def test_the_picture_stands_upright(look, pose):
    drawn = art.figure(replace(look, weapon="sword", **pose), 120)
    assert (where(drawn, BLUE) - where(drawn, RED)).normalize().y > 0.9


def test_a_prone_token_lies_on_its_side(look):
    drawn = art.figure(replace(look, prone=True), 120)
    assert (where(drawn, BLUE) - where(drawn, RED)).normalize().x > 0.9
    assert art.extent(replace(look, prone=True)).height < 0.6 * art.extent(look).height


def test_a_portrait_is_framed_in_its_sides_colour(look):
    drawn = art.portrait(look, 60)
    assert is_near(drawn.get_at((30, 1)), art.SIDE_COLOURS[2])
    assert is_near(drawn.get_at((30, 15)), RED)


def test_a_token_that_cannot_be_read_leaves_the_figure():
    spoilt, plain = (art.figure(art.Look(token=each), 40) for each in ("data:x", ""))
    assert pygame.image.tobytes(spoilt, "RGBA") == pygame.image.tobytes(plain, "RGBA")

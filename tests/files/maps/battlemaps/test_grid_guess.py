import pytest
from PIL import Image

from game.files.maps.battlemaps.grid_guess import guess_alignment, usual_square
from tests.files.maps.battlemaps.builders import quartered, ruled


@pytest.mark.parametrize(("square", "offset"), [(50, (0, 0)), (70, (21, -13)), (33.4, (9, 5))])
def test_faint_lines_give_the_size_and_the_offset(square, offset):
    guess = guess_alignment(ruled((800, 600), square, offset))
    assert guess.square == pytest.approx(square, abs=0.1)
    assert guess.offset == pytest.approx(offset, abs=2)


def test_the_guess_is_scaled_to_the_whole_picture():
    assert guess_alignment(ruled((800, 600), 50), scale=2).square == 100


@pytest.mark.parametrize(
    "image", [quartered((800, 600)), ruled((800, 600), 900), Image.new("RGB", (1, 1))]
)
def test_no_lines_no_guess(image):
    assert guess_alignment(image) is None


def test_without_lines_a_usual_size_that_divides_the_picture_is_offered():
    assert [usual_square(size) for size in ((1500, 1500), (4200, 2800), (901, 601))] == [
        50,
        140,
        30,
    ]

"""Levels and edges read as what they are, and cost no more than what changed."""

import pygame
import pytest

from game.model.edges import Edge
from game.model.grid import Grid
from game.ui.art import SETTINGS
from game.ui.art.relief import ReliefPainter, painter
from game.ui.art.relief.levels import pieces_for

GREY, SIZE = (128, 128, 128), 40


def hills(*levels):
    return Grid(("." * len(levels[0]),) * len(levels)).with_levels(levels)


def field(*edges, width=4, height=4):
    return Grid(("." * width,) * height).with_edges(edges)


def drawn(grid, setting="hall", size=SIZE):
    surface = pygame.Surface((grid.width * size, grid.height * size))
    surface.fill(GREY)
    ReliefPainter(grid, setting).draw(surface, (0, 0), size)
    return surface


def lightness(surface, x, y, width=0.1, height=0.1):
    area = [round(each * SIZE) for each in (x, y, width, height)]
    return sum(pygame.transform.average_color(surface, area)[:3])


def touched(surface):
    untouched = pygame.mask.from_threshold(surface, GREY, (2, 2, 2))
    untouched.invert()
    return untouched


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("size", [3, SIZE])
def test_higher_ground_is_lighter(setting, size):
    surface = drawn(hills("000111222333444"), setting, size)
    shades = [sum(surface.get_at((x * size + size // 2, size // 2))[:3]) for x in range(1, 15, 3)]
    assert shades == sorted(set(shades))


@pytest.mark.parametrize("setting", SETTINGS)
def test_shade_falls_away_from_the_top_left(setting):
    surface = drawn(hills("00000", "03330", "03330", "03330", "00000"), setting)
    assert lightness(surface, 4.25, 2.5) < lightness(surface, 0.65, 2.5) - 30
    assert lightness(surface, 2.5, 4.57, height=0.07) < lightness(surface, 2.5, 0.45) - 30


@pytest.mark.parametrize("setting", [*SETTINGS, None])
def test_a_slope_a_cliff_and_a_higher_cliff_all_differ(setting):
    # The same range of levels in each, so that the tints are the same.
    below = [drawn(hills(f"{top}{top}4", "000"), setting) for top in "0123"]
    assert len({pixels(each.subsurface(0, SIZE, SIZE, SIZE)) for each in below}) == 4


def test_a_shadow_is_as_deep_on_high_ground_as_on_low():
    surface = drawn(hills("999222", "777000", "777000"))
    high, low = (lightness(surface, x, 1.45) / lightness(surface, x, 2.5) for x in (1.2, 5.2))
    assert high < 0.9
    assert high == pytest.approx(low, abs=0.07)


def test_over_a_picture_raised_ground_is_a_little_lighter_and_the_lowest_is_left_alone():
    surface = drawn(hills("333", "000", "000"), None)
    (band,) = touched(surface).get_bounding_rects()
    assert (band.top, band.width) == (0, 3 * SIZE) and band.bottom < 1.75 * SIZE
    assert 30 < lightness(surface, 1.5, 0.5) - sum(GREY) < 100


@pytest.mark.parametrize("floor", ["#000000", "#ffffff", "#d9772f", "#b3122e"])
@pytest.mark.parametrize("kind", ["wall", "fence", "door"])
@pytest.mark.parametrize("size", [10, SIZE])
def test_over_a_picture_an_edge_stands_out_from_any_floor(floor, kind, size):
    surface = pygame.Surface((4 * size, 4 * size))
    surface.fill(floor)
    ReliefPainter(field(Edge(kind, ((0, 2), (4, 2)))), None).draw(surface, (0, 0), size)
    middle = surface.subsurface(size, 0, 2 * size, 4 * size)
    unlike = 8 * size * size - pygame.mask.from_threshold(middle, floor, (70, 70, 70)).count()
    assert unlike / (2 * size) >= size / 16


def test_the_two_highest_levels_differ_even_on_pale_stone():
    surface = drawn(hills("000111222333"))
    assert lightness(surface, 10.5, 0.5) - lightness(surface, 7.5, 0.5) > 80


def test_no_steps_are_drawn_on_water():
    assert {piece.part for piece in pieces_for("111AAAAAA")} == {"quay"}
    assert pieces_for("1AAAAAAAA") == ()
    assert pieces_for("BBB000000") == pieces_for("111000000")


def test_no_steps_lead_into_a_wall_or_a_chasm():
    surface = drawn(Grid(("#_", "..")).with_levels(("11", "00")), None)
    assert touched(surface.subsurface(0, SIZE, 2 * SIZE, SIZE)).count() == 0


@pytest.mark.parametrize("setting", ["tavern", None])
@pytest.mark.parametrize("size", [6, SIZE])
def test_a_slanting_wall_is_drawn_where_it_runs(setting, size):
    marks = touched(
        drawn(field(Edge("wall", ((0, 1), (20, 6))), width=20, height=8), setting, size)
    )
    for x in range(1, 20):
        y = round((1 + x / 4) * size)
        assert any(marks.get_at((x * size, y + off)) for off in (-1, 0, 1))
        assert not marks.get_at((x * size, y + size // 2 + 1))


@pytest.mark.parametrize("setting", [*SETTINGS, None])
@pytest.mark.parametrize("size", [8, SIZE])
def test_each_kind_of_edge_has_its_own_look(setting, size):
    line = ((1, 2), (2, 2))
    edges = Edge("wall", line), Edge("fence", line), Edge("door", line), Edge("door", line, True)
    assert len({pixels(drawn(field(edge), setting, size)) for edge in edges}) == 4


def test_an_open_door_leaves_its_doorway_clear():
    def covered(is_open):
        surface = drawn(field(Edge("door", ((1, 2), (3, 2)), is_open)))
        return touched(surface.subsurface(1.5 * SIZE, 1.8 * SIZE, SIZE, 0.4 * SIZE)).count()

    assert 0 < covered(True) < covered(False) / 4


def test_opening_a_door_redraws_only_the_chunk_that_it_is_in(monkeypatch):
    walls = (Edge("wall", ((0, y), (40, y))) for y in range(2, 40, 2))
    grid = field(Edge("door", ((3, 2), (3, 3))), *walls, width=40, height=40)
    closed, redrawn, draw_strokes = pixels(drawn(grid)), [], painter.draw_strokes
    monkeypatch.setattr(
        painter, "draw_strokes", lambda *given: (redrawn.append(given[3]), draw_strokes(*given))
    )
    opened = grid.with_doors((0,), True)
    assert pixels(drawn(opened)) != closed
    assert pixels(drawn(opened.with_doors((0,), False))) == closed
    assert redrawn == [(0, 0)]


@pytest.mark.parametrize("kind", ["wall", "fence", "door"])
def test_lines_of_no_length_or_from_far_away_are_drawn_safely(kind):
    assert touched(drawn(field(Edge(kind, ((1, 1), (1, 1)))))).count() == 0
    marks = touched(drawn(field(Edge(kind, ((-9000, 2), (9000, 2))))))
    assert all(marks.get_at((x, 2 * SIZE)) for x in range(0, 4 * SIZE, 7))

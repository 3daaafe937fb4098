import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.model.grid import Grid
from game.model.terrain import Terrain
from game.ui.art import SETTINGS, TerrainPainter, terrain_swatch, tiles
from game.ui.art.tiles import FRAME_MS, TILE_ID, E, N, S, W

GRID = Grid(("##..~~~..__.*.", "#.^.~~.:.__.=.", "..::.~..#...=.", "*...==..##.^^."))
CHARACTERS = "".join(Terrain)


def painted(grid=GRID, size=32, now=0, origin=(0, 0)):
    surface = pygame.Surface((grid.width * size, grid.height * size))
    TerrainPainter(grid, "hall").draw(surface, origin, size, now)
    return surface


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


@given(st.text(CHARACTERS, min_size=9, max_size=9), st.integers(0, 511), st.integers(0, 511))
def test_the_top_tile_with_a_meaning_means_the_squares_terrain(around, x, y):
    chosen = tiles.tiles_for(around, (x, y)).values()
    assert all(tile in TILE_ID for tile in chosen)
    meanings = [tiles.TERRAIN_OF[t.family] for t in chosen if t.family in tiles.TERRAIN_OF]
    assert meanings[-1] == around[4]


def test_edges_follow_the_neighbours():
    assert tiles.tiles_for(".~.~~....", (0, 0))["terrain"].mask == N | W


def test_a_wall_shades_the_square_below_it_and_not_the_one_above():
    assert tiles.tiles_for(".#.......", (0, 0))["shade"].mask == N
    assert "shade" not in tiles.tiles_for(".......#.", (0, 0))


def test_a_river_runs_off_the_map_but_a_fence_ends():
    def mask(character):
        around = tiles.neighbourhood((character * 2,), (0, 0))
        return tiles.tiles_for(around, (0, 0))["terrain"].mask & tiles.SIDES

    assert mask("~") == N | E | S | W
    assert mask("=") == E


@pytest.mark.parametrize("size", [24, 57, 130])
def test_chunks_show_what_single_squares_do(size):
    singly = pygame.Surface((GRID.width * size, GRID.height * size))
    TerrainPainter(GRID, "hall").draw_squares(singly, (0, 0), size, GRID.squares(), 400)
    assert pixels(singly) == pixels(painted(size=size, now=400))


@pytest.mark.parametrize("size", [5, 32])
def test_scrolling_moves_the_picture_and_no_more(size):
    whole = painted(size=size)
    expected = pygame.Surface(whole.size)
    expected.blit(whole, (-37, 3))
    assert pixels(painted(size=size, origin=(-37, 3))) == pixels(expected)


def test_a_repainted_square_changes_its_neighbour_in_the_next_chunk():
    def neighbour(grid):
        return pixels(painted(grid).subsurface(10 * 32, 2 * 32, 32, 32))

    assert neighbour(GRID.painted([(9, 2)], Terrain.WALL)) != neighbour(GRID)


def test_only_fire_and_water_move():
    assert TerrainPainter(Grid((".#_*",))).next_change(0) is None
    assert TerrainPainter(GRID).next_change(FRAME_MS + 1) == 2 * FRAME_MS
    assert pixels(painted(now=0)) == pixels(painted(now=FRAME_MS - 1))
    assert pixels(painted(now=0)) != pixels(painted(now=FRAME_MS))


@pytest.mark.parametrize("size", [1, 14, 64])
def test_the_far_corner_of_the_largest_map_is_painted_up_to_its_edge(size):
    surface = pygame.Surface((100, 100))
    corner = 50 - 512 * size
    TerrainPainter(Grid(("~" * 512,) * 512)).draw(surface, (corner, corner), size)
    assert surface.get_at((49, 49)).b > 100
    assert surface.get_at((50, 50)) == pygame.Color("black")


@pytest.mark.parametrize("setting", [*SETTINGS, "moon"])
def test_each_terrain_has_a_picture_of_its_own(setting):
    assert len({pixels(terrain_swatch(terrain, setting, 24)) for terrain in Terrain}) == 8

"""Painted squares lie over the map's picture, wherever the board is shown."""

import pygame
import pytest

from game.battle import edits
from game.files.scenario.reader import read_scenario
from game.model.edges import Edge
from game.model.terrain import Terrain
from game.play.lab.session import Session
from game.play.lab.sources import read_source
from game.play.launch import open_target
from game.play.match.replay import Replay
from game.play.match.saving import load_match, save_named
from game.resources import MAPS
from game.ui.board.drawing.backdrop import Backdrop
from game.ui.board.drawing.camera import Camera
from game.ui.screens.common.map_preview import MapPreview
from game.ui.screens.lab.png_export import write_png
from tests.own_files import written
from tools.make_map import Sketch, write_map

MAGENTA, SIZE = (255, 0, 255), 32
MAP = """<map orientation="orthogonal" width="6" height="4" tilewidth="32" tileheight="32">
<imagelayer id="1" name="Picture"><image source="cave.png" width="192" height="128"/></imagelayer>
</map>"""


@pytest.fixture
def session(tmp_path):
    picture = pygame.Surface((6 * SIZE, 4 * SIZE))
    picture.fill(MAGENTA)
    pygame.image.save(picture, tmp_path / "cave.png")
    session = Session(read_source(written(tmp_path / "cave.tmx", MAP)))
    session.play(edits.Add(id="ada", side="red", at=(0, 0)))
    session.play(edits.Add(id="bo", side="blue", at=(1, 0)))
    return session


def covered(state, info):
    """The squares in whose middle the picture does not show."""
    camera, surface = Camera((6, 4)), pygame.Surface((6 * SIZE, 4 * SIZE))
    camera.size = SIZE
    Backdrop(state.grid, info).draw(surface, camera, 0)
    middles = {(x, y): (x * SIZE + 16, y * SIZE + 16) for x, y in state.grid.squares()}
    return {square for square, at in middles.items() if surface.get_at(at)[:3] != MAGENTA}


def share_of_picture(surface):
    return pygame.mask.from_threshold(surface, MAGENTA, (9, 9, 9)).count() / (
        surface.width * surface.height
    )


@pytest.mark.parametrize("rows", [(3,), (1, 2, 3)])
def test_the_picture_stays_however_much_is_painted(session, tmp_path, rows):
    walls = {(x, y) for x in range(6) for y in rows}
    session.play(edits.Paint(terrain=Terrain.WALL, squares=tuple(walls)))
    session.save(path := tmp_path / "scenes" / "cave.toml", "Cave")
    match = open_target(path)
    stored = load_match(save_named(match, "Cave"))
    for each in (session, Session(read_source(path)), match, stored):
        assert covered(each.state, each.info) == walls
    assert covered(Replay(stored).state, stored.info) == walls


def test_previews_and_exports_show_both(drive_app, session, tmp_path):
    drive_app()
    shares = []
    for squares in (((5, 3),), tuple((x, 2) for x in range(6))):
        session.play(edits.Paint(terrain=Terrain.WALL, squares=squares))
        session.save(path := tmp_path / "cave.toml", "Cave")
        preview = pygame.Surface((6 * SIZE, 4 * SIZE))
        MapPreview(read_scenario(path)).canvas().paint(preview, preview.get_rect(), 1)
        reopened = Session(read_source(path))
        write_png(reopened.state, reopened.info, [], png := tmp_path / "board.png")
        shares.append((share_of_picture(preview), share_of_picture(pygame.image.load(png))))
    for before, after in zip(*shares, strict=True):
        assert 0.2 < after < before - 0.1


def ground(backdrop):
    camera = Camera((backdrop.grid.width, backdrop.grid.height))
    camera.size = SIZE
    surface = pygame.Surface((backdrop.grid.width * SIZE, backdrop.grid.height * SIZE))
    backdrop.draw(surface, camera, 0)
    return surface


@pytest.mark.parametrize("terrain", [each for each in Terrain if each is not Terrain.OPEN])
def test_painted_terrain_outweighs_somebody_elses_picture_but_for_walls_and_barriers(
    session, terrain
):
    session.play(edits.Paint(terrain=terrain, squares=((3, 2),)))
    marked = ground(Backdrop(session.state.grid, session.info)).subsurface(96, 64, SIZE, SIZE)
    red, green, blue, _ = pygame.transform.average_color(marked)
    assert share_of_picture(marked) == 0
    assert (min(red, blue) > green + 60) == (terrain in (Terrain.WALL, Terrain.BARRIER))


def test_levels_and_edges_leave_most_of_somebody_elses_picture_alone(session):
    grid = session.state.grid.levelled([(1, 1), (2, 1)], 3).levelled([(4, 1)], 1)
    grid = grid.with_edges([Edge("wall", ((0, 3), (6, 3)))])
    assert 0.55 < share_of_picture(ground(Backdrop(grid, session.info))) < 0.95


def test_a_maps_own_wall_lines_do_not_paint_the_squares_that_they_fill(session, tmp_path):
    wall = '<objectgroup name="walls"><object x="0" y="112"><polyline points="0,0 192,0"/>'
    text = MAP.replace("</map>", f"{wall}</object></objectgroup></map>")
    walled = Session(read_source(written(tmp_path / "walled.tmx", text)))
    assert walled.state.grid.rows[3] == "######"
    row = ground(Backdrop(walled.state.grid, walled.info)).subsurface(0, 96, 192, SIZE)
    assert 0.7 < share_of_picture(row) < 1


def test_the_ground_follows_its_doors_and_its_size():
    session = Session(read_source(MAPS / "template.tmx"))
    grid = session.state.grid
    backdrop, seen = Backdrop(grid, session.info), []
    for each in (grid, grid.with_doors_open, grid.resized(12, 6), grid):
        backdrop.set_grid(each)
        seen.append(pygame.image.tobytes(ground(backdrop), "RGB"))
    assert seen[0] == seen[3]
    assert len(set(seen)) == 3


def test_a_fire_painted_on_a_still_picture_of_our_tiles_burns(tmp_path):
    write_map(Sketch("Lawn", "meadow", " ".join(["...."] * 4)), tmp_path / "lawn.tmx")
    session = Session(read_source(tmp_path / "lawn.tmx"))
    assert Backdrop(session.state.grid, session.info).next_change(0) is None
    session.play(edits.Paint(terrain=Terrain.FIRE, squares=((3, 3),)))
    assert Backdrop(session.state.grid, session.info).next_change(0)


def test_many_wall_squares_on_a_picture_are_one_calm_area(session):
    squares = tuple((x, y) for x in range(2, 6) for y in range(4))
    session.play(edits.Paint(terrain=Terrain.WALL, squares=squares))
    inside = ground(Backdrop(session.state.grid, session.info)).subsurface(96, SIZE, 64, 64)
    alike = pygame.mask.from_threshold(inside, pygame.transform.average_color(inside), (40, 40, 40))
    assert alike.count() == 64 * 64

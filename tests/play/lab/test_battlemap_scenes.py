import shutil

import pytest

from game.battle.edits import DrawEdge
from game.files.io.warnings import collected_warnings
from game.files.maps import Alignment, read_map
from game.play.lab.session import Session
from game.play.lab.sources import read_source
from tests.files.maps.battlemaps.builders import foundry, picture, universal_vtt

ALIGNMENT = Alignment(40.5, (3, -4))


@pytest.mark.parametrize(
    ("name", "make"), [("a.jpg", picture), ("a.uvtt", universal_vtt), ("a.json", foundry)]
)
def test_a_scene_is_saved_with_its_battlemap_and_opens_at_a_friends(tmp_path, name, make):
    session = Session(read_source(make(tmp_path / "downloads" / name), ALIGNMENT))
    session.play(DrawEdge(kind="fence", line=((1, 0), (1, 2))))
    session.save(tmp_path / "mine" / "scene.toml", "Scene")
    shutil.rmtree(tmp_path / "downloads")
    (tmp_path / "mine").rename(tmp_path / "theirs")
    with collected_warnings() as warnings:
        theirs = Session(read_source(tmp_path / "theirs" / "scene.toml"))
    assert (theirs.state.grid, warnings) == (session.state.grid, [])
    assert theirs.info.alignment == (ALIGNMENT if make is picture else None)
    assert read_map(theirs.info.map_path, theirs.info.alignment).picture.layers


def test_another_picture_of_that_name_is_never_replaced_and_the_same_one_is_shared(tmp_path):
    scenes = tmp_path / "scenes"
    for name, size in (("one", (400, 250)), ("two", (500, 250)), ("three", (400, 250))):
        session = Session(read_source(picture(tmp_path / name / "a.png", size), ALIGNMENT))
        session.save(scenes / f"{name}.toml", name)
        assert read_source(scenes / f"{name}.toml").start.grid == session.state.grid
    assert sorted(each.relative_to(scenes).as_posix() for each in scenes.rglob("*.png")) == [
        "a.png",
        "two-1/a.png",
    ]

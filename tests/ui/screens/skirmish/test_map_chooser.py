import pytest
from PIL import Image

from game.files.content.search_paths import SCENES
from game.files.maps import Alignment
from game.files.user.settings import open_settings
from game.model.sections import MovementRules
from game.play.launch import open_target
from tests.files.maps.battlemaps.builders import ruled, universal_vtt


@pytest.fixture
def cellar(tmp_path):
    """A room between two black margins, with a dark spot in it."""
    image = Image.new("RGB", (280, 200))
    image.paste("brown", (40, 0, 240, 200))
    image.paste("black", (120, 80, 160, 120))
    image.save(path := tmp_path / "cellar [7x5].png")
    return path


@pytest.fixture
def two_floors(tmp_path):
    """The upper one is the larger."""
    image = Image.new("RGB", (300, 400))
    image.paste("brown", (50, 20, 250, 120))
    image.paste("brown", (50, 300, 250, 380))
    image.save(path := tmp_path / "inn [30x40].png")
    return path


def placed(game):
    game.click("place")
    state = game.screen.board.state
    game.key("escape")
    return state


def at(game, x, y):
    return game.screen.model.board.camera.at((x, y))


def raise_a_cliff_and_allow_jumps(game):
    for target in ("tool.levels", "level.2", at(game, 2, 1), "jumps.allow"):
        game.click(target)


def test_the_margin_starts_walled_off_and_its_switch_moves_nothing(drive_app, cellar):
    game = drive_app()
    game.drop(cellar)
    before = game.texts(), game.widget("map.margin").rect.copy()
    assert [edge.line for edge in placed(game).grid.edges] == [((1, 0), (1, 5)), ((6, 0), (6, 5))]
    game.click("map.margin")
    assert (game.texts(), game.widget("map.margin").rect) == before
    assert game.has("map.align") and not placed(game).grid.edges
    again = drive_app()
    again.click("custom")
    assert again.has("map.margin") and not placed(again).grid.edges
    assert not open_target(cellar).board.setup.grid.edges


def test_the_lab_walls_off_a_picture_unless_that_was_switched_off(drive_app, cellar):
    game = drive_app()
    game.click("lab")
    game.drop(cellar)
    assert len(game.screen.model.state.grid.edges) == 2
    game.key("escape", "escape")
    game.drop(cellar)
    game.click("map.margin")
    game.click("map.lab")
    game.key("ctrl+s", "enter", "ctrl+f")
    assert not placed(game).grid.edges


@pytest.mark.parametrize(
    ("language", "words"), [("en", "Fighters can jump: yes"), ("it", "Si può saltare: sì")]
)
@pytest.mark.parametrize("text_scale", [1, 2])
def test_rules_go_with_the_ground_and_with_its_file(drive_app, cellar, language, words, text_scale):
    game = drive_app(language=language, animation="off")
    game.drop(cellar)
    game.click("map.lab")
    raise_a_cliff_and_allow_jumps(game)
    assert game.sees(words) and not game.sees("movement.jumps")
    game.key("ctrl+f", "enter", "enter")
    assert game.sees(words) and placed(game).rules[MovementRules].jumps
    again = drive_app(language=language, text_scale=text_scale)
    again.click("custom")
    assert again.sees(words) and again.misfits() == []
    again.choose("map", "bridge")
    assert not again.has("rules.changes") and not placed(again).rules[MovementRules].jumps
    again.drop(*SCENES.own())
    again.key("enter", "enter")
    assert again.screen.match.state.rules[MovementRules].jumps


def test_a_blank_board_is_fought_on_and_listed_once_it_is_saved(drive_app):
    game = drive_app(animation="off")
    for id in ("lab", "open", "open.blank", "blank.ok"):
        game.click(id)
    raise_a_cliff_and_allow_jumps(game)
    drawn = game.screen.model.state.grid
    for id in ("fight", "unsaved.discard", "rules.heroic", "map.lab", "save", "save.ok", "back"):
        game.click(id)
    game.choose("map", "scene/blank_board.toml")
    game.click("place")
    game.click("fight")
    assert game.screen.match.state.grid == drawn
    assert open_target("blank_board").board.setup.grid == drawn


def test_a_scene_goes_back_to_its_own_file_in_one_step(drive_app, cellar):
    game = drive_app(animation="off")
    game.drop(cellar)
    game.click("map.lab")
    game.key("ctrl+s", "enter", "ctrl+f")
    [scene] = SCENES.own()
    game.click("map.lab")
    raise_a_cliff_and_allow_jumps(game)
    game.key("ctrl+s")
    assert game.screen_name == "LabScreen" and "jumps = true" in scene.read_text("utf-8")
    game.click("back")
    assert game.has("rules.changes")
    game.click("map.lab")
    game.click("tool.levels")
    game.click(at(game, 4, 4))
    game.key("ctrl+f", "enter")
    assert game.screen_name == "CustomSkirmishScreen" and SCENES.own() == [scene]
    assert open_target(scene).board.setup.grid.level_at((4, 4)) == 1


def test_a_file_that_is_being_edited_by_hand_is_not_saved_over_unasked(drive_app):
    game = drive_app(animation="off")
    game.click("lab")
    game.key("ctrl+s", "enter")
    [scene] = SCENES.own()
    scene.write_text("format = ", "utf-8")
    game.wait(600)
    game.key("ctrl+s", "enter")
    assert game.sees("Replace it?") and scene.read_text("utf-8") == "format = "


def test_recent_maps_and_the_folder_outlast_a_restart(drive_app, tmp_path):
    (folder := tmp_path / "downloads").mkdir()
    ruled((600, 400), 40).save(inn := folder / "inn.png")
    universal_vtt(tomb := folder / "tomb.dd2vtt")
    game = drive_app()
    game.click("custom")
    game.click("map.open")
    game.fill("browse.path", str(inn))
    game.fill("align.across", "12")
    game.click("align.done")
    game.drop(tomb)
    game.click("place")
    assert open_settings().value.folder == str(folder)
    tomb.unlink()
    again = drive_app()
    again.click("custom")
    assert again.sees("The Bridge")
    assert f"file/{tomb}" not in again.widget("map").options
    again.choose("map", f"file/{inn}")
    assert placed(again).grid.width == 12
    again.click("map.open")
    again.click("browse.file.inn.png")
    assert again.screen.alignment == Alignment(50)


def test_the_lab_shows_every_floor_and_the_fight_is_on_the_one_drawn_on(drive_app, two_floors):
    game = drive_app(animation="off")
    game.drop(two_floors)
    assert all(each.position.square[1] < 12 for each in placed(game).fighters)
    game.click("map.lab")
    view = game.widget("board").rect
    assert view.collidepoint(at(game, 5, 2)) and view.collidepoint(at(game, 24, 37))
    game.drag(at(game, 14.5, 31.5), at(game, 14.5, 34.5))
    game.click("fight")
    game.click("unsaved.discard")
    assert all(each.position.square[1] >= 30 for each in placed(game).fighters)


def test_comments_added_by_hand_are_not_saved_over_unasked(drive_app):
    game = drive_app(animation="off")
    game.click("lab")
    game.key("ctrl+s", "enter")
    [scene] = SCENES.own()
    scene.write_text("# For Friday\n" + scene.read_text("utf-8"), "utf-8")
    game.wait(600)
    game.key("ctrl+s")
    assert game.screen_name == "SaveScenarioDialog" and "Friday" in scene.read_text("utf-8")

import pytest
from PIL import Image

from game.files.maps import Alignment
from game.play.match.saving import load_match, save_named
from game.ui.screens.common.file_browser import FileBrowser
from tests.files.maps.battlemaps.builders import picture, ruled, universal_vtt


@pytest.fixture
def inn(tmp_path, monkeypatch):
    folder = tmp_path / "downloads"
    (folder / "maps").mkdir(parents=True)
    monkeypatch.setattr(FileBrowser, "_last_folder", folder)
    ruled((600, 400), 40, (10, 0)).save(folder / "maps" / "inn.png")
    return folder / "maps" / "inn.png"


def test_a_dropped_picture_is_three_keys_from_a_fight_whose_save_keeps_the_grid(drive_app, inn):
    game = drive_app(animation="off")
    game.drop(inn)
    assert game.sees("15 × 10 squares") and game.sees("follows the lines")
    guessed = game.screen.alignment
    game.key("enter", "enter", "enter")
    assert game.screen_name == "BattleScreen"
    info = load_match(save_named(game.screen.match, "Inn")).info
    assert (info.map_path, info.alignment, guessed.square) == (inn, guessed, 40)


def test_the_grid_is_set_by_its_fields_by_the_arrows_and_by_a_click(drive_app, inn):
    game = drive_app()
    game.drop(inn)
    guessed = game.screen.alignment
    game.fill("align.across", "12")
    assert game.screen.alignment == Alignment(50)
    game.tab_to("align.picture")
    game.key("right", "right", "up")
    assert game.screen.alignment == Alignment(50, (2, -1))
    game.click("align.picture")  # its middle, at [300, 200], which then stays a corner
    game.fill("align.square", "70")
    assert game.screen.alignment == Alignment(70, (20, -10))
    game.click("align.guess")
    assert game.screen.alignment == guessed


def test_a_map_is_found_by_mouse_alone_and_can_be_aligned_again(drive_app, inn):
    game = drive_app()
    for button in ("custom", "map.open", "browse.file.maps", "browse.file.inn.png", "align.done"):
        game.click(button)
    game.click("map.align")
    game.click("align.square.more")
    game.click("align.done")
    game.click("map.lab")
    assert game.screen.model.session.info.alignment.square == 40.1


def test_a_map_is_found_by_keyboard_alone_and_an_error_keeps_the_dialog(drive_app, inn):
    universal_vtt(inn.with_name("tomb.dd2vtt"))
    inn.with_name("torn.uvtt").write_text("{")
    game = drive_app()
    game.click("custom")
    game.tab_to("map.open")
    game.key("enter")
    for typed in ("maps", "torn"):
        game.type(typed)
        game.key("enter")
    assert game.sees("damaged")
    game.key("ctrl+a")
    game.type("tom")
    game.key("enter")
    assert game.screen_name == "CustomSkirmishScreen" and game.sees("tomb")


def test_a_picture_dropped_on_the_lab_is_aligned_and_opens_there(drive_app, inn):
    game = drive_app()
    game.app.routes.open_lab()
    game.step()
    game.drop(inn)
    game.click("align.done")
    assert (game.screen_name, game.screen.model.state.grid.width) == ("LabScreen", 15)


def test_a_picture_whose_pixels_are_damaged_says_so(drive_app, tmp_path):
    path = picture(tmp_path / "torn.webp")
    path.write_bytes(path.read_bytes()[:30] + b"\xff" * (path.stat().st_size - 30))
    game = drive_app()
    game.drop(path)
    assert game.sees("the picture is damaged")


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("text_scale", [1, 2])
def test_everything_fits(drive_app, inn, language, text_scale):
    game = drive_app(language=language, text_scale=text_scale)
    for button in ("custom", "map.open", "browse.file.maps", "browse.file.inn.png", "align.done"):
        game.click(button)
        assert game.misfits() == [], button


def test_the_blank_margin_can_be_walled_off_but_not_a_dark_spot_in_a_room(drive_app, tmp_path):
    image = Image.new("RGB", (280, 200))
    image.paste("brown", (40, 0, 240, 200))
    image.paste("black", (120, 80, 160, 120))
    image.save(path := tmp_path / "cellar [7x5].png")
    game = drive_app()
    game.drop(path)
    for lines in ([((1, 0), (1, 5)), ((6, 0), (6, 5))], []):
        game.click("map.margin")
        game.click("place")
        assert [edge.line for edge in game.screen.board.state.grid.edges] == lines
        game.key("escape")

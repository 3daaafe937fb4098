import pygame
import pytest

from game.files.maps import Alignment
from game.files.user.settings import open_settings
from game.play.match.saving import load_match, save_named
from tests.files.maps.battlemaps.builders import picture, ruled, universal_vtt


@pytest.fixture
def inn(tmp_path):
    folder = tmp_path / "downloads"
    (folder / "maps").mkdir(parents=True)
    open_settings().change(folder=str(folder))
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


def test_a_typed_path_is_listed_as_it_is_typed(drive_app, inn, tmp_path):
    open_settings().change(folder=str(tmp_path / "gone"))
    game = drive_app()
    game.click("custom")
    game.click("map.open")
    game.send(pygame.TEXTINPUT, text=str(inn.parent))
    assert game.has("browse.file.inn.png")
    game.type("/x")
    assert game.sees("Nothing here can be opened")
    game.key("backspace", "i", "enter")
    assert game.screen_name == "AlignmentScreen"

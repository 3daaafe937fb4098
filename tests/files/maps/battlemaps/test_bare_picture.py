import pytest
from PIL import ExifTags, Image

from game.files.content.search_paths import MAPS
from game.files.io.warnings import collected_warnings
from game.files.maps import Alignment, read_map
from game.files.scenario.reader import read_scenario
from game.model.message import BadInput
from game.text.say import explain, say
from tests.files.maps.battlemaps.builders import picture, universal_vtt
from tests.files.maps.tiled.builders import png_header, refusal
from tests.own_files import open_field, written


def squares(path, alignment=None):
    grid = read_map(path, alignment).grid
    return grid.width, grid.height


@pytest.mark.parametrize(
    "name",
    [
        "yard [8x5].png",
        "yard_8X5_night.JPG",
        "yard (8 × 5).webp",
        "yard 50ppi.jpeg",
        "yard_1920x1080_50PPI.png",
        "yard 400x250 [8x5].png",
        "2x2 set, yard 8x5.png",
    ],
)
def test_the_size_comes_from_the_name(tmp_path, name):
    path = picture(tmp_path / name)
    assert (squares(path), read_map(path).warnings) == ((8, 5), ())


@pytest.mark.parametrize("name", ["yard.png", "yard 1920x1080.png", "400x250.png", "0x0 0ppi.png"])
def test_with_no_size_the_error_says_how_to_give_one(tmp_path, name):
    assert "--square" in refusal(picture(tmp_path / name))


def test_a_size_that_does_not_fit_the_picture_is_kept_with_a_warning(tmp_path):
    read = read_map(picture(tmp_path / "yard [8x10].png"))
    assert (read.grid.height, "50 × 25" in say(read.warnings[0])) == (10, True)


@pytest.mark.parametrize(
    ("alignment", "size"),
    [(Alignment(25), (16, 10)), (Alignment(70.5), (6, 4)), (Alignment(50, (30, -20)), (7, 5))],
)
def test_an_alignment_beats_the_name_and_half_a_square_counts(tmp_path, alignment, size):
    assert squares(picture(tmp_path / "yard [8x5].png"), alignment) == size


def test_a_photograph_is_measured_upright(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert squares(picture(tmp_path / "table 50ppi.jpg", exif=exif)) == (5, 8)


def test_limits_are_refused_without_unpacking_the_picture(tmp_path):
    path = tmp_path / "vast 10ppi.png"
    path.write_bytes(png_header(16385, 100))
    assert "16384" in refusal(path)
    path.write_bytes(png_header(16384, 100))
    assert "1638 × 10 squares" in refusal(path)
    with path.open("ab") as file:
        file.truncate(65 << 20)
    assert "64" in refusal(path)


def test_a_scenario_aligns_its_picture(tmp_path):
    picture(tmp_path / "yard.png")
    text = 'map = "yard.png"\nsandbox = true\noffset = [10, 10]\n'
    scenario = read_scenario(written(tmp_path / "a.toml", text + "square = 40"))
    assert (scenario.map.alignment, scenario.setup.grid.width) == (Alignment(40, (10, 10)), 10)
    with pytest.raises(BadInput) as caught:
        read_scenario(written(tmp_path / "a.toml", text + "square = 0"))
    assert "square" in explain(caught.value)


def test_square_is_idle_over_any_other_map(tmp_path):
    text = 'map = "bridge"\nsandbox = true\nsquare = 40'
    with collected_warnings() as found:
        read_scenario(written(tmp_path / "a.toml", text))
    assert [each.cause.code for each in found] == ["idle.alignment"]


def test_the_data_folder_lists_a_picture_with_a_size_unless_another_map_has_its_id(home):
    for name in ("bare.png", "wide 1920x1080.png", "yard [8x5].png", "inn 8x5.webp"):
        picture(home / "maps" / name)
    universal_vtt(home / "maps" / "inn 8x5.dd2vtt")
    universal_vtt(home / "maps" / "field.uvtt")
    written(home / "maps" / "field.tmx", open_field())
    names = ["field.uvtt", "field.tmx", "inn 8x5.dd2vtt", "yard [8x5].png"]
    assert [path.name for path in MAPS.own()] == names
    assert [MAPS.find(each).name for each in ("field", "inn 8x5", "Yard [8x5]")] == names[1:]

import pytest

from game.files.maps import read_map
from game.model.message import BadInput
from game.play.launch import open_target
from game.text.say import explain
from tests.files.maps.battlemaps.builders import foundry, picture, universal_vtt


@pytest.mark.parametrize("opener", [read_map, open_target])
@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.pdf", b"%PDF-1.7\n\xe2\xe3", "a PDF"),
        ("a.dd2vtt", b"PK\x03\x04\0\0", "an archive"),
        ("a.docx", b"PK\x03\x04\0\0", "an office document"),
        ("a.gif", b"GIF89a\x01\0", "save it as PNG"),
        ("a.webm", b"\x1aE\xdf\xa3\x01", "a video"),
        ("a.png", b"<!DOCTYPE html><html>", "a web page"),
        ("a.dungeondraft_map", b'{"header": {}}', "export it"),
        ("a.tsx", b"<tileset/>", "a Tiled tileset"),
        ("a.json", b'{"name": "Goblin", "type": "npc"}', "a JSON file"),
        ("a.txt", b"Buy milk", "plain text"),
        ("a.bin", bytes(range(1, 256)) + b"\0\0\x81", "a binary file"),
    ],
)
def test_a_file_that_is_no_map_says_what_it_is_and_what_opens(tmp_path, opener, name, data, said):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(BadInput) as caught:
        opener(tmp_path / name)
    assert all(each in explain(caught.value) for each in (name, said, "Universal VTT files"))


def test_the_contents_decide_whatever_the_suffix(tmp_path):
    made = (
        picture(tmp_path / "a 8x5.png", format="JPEG"),
        picture(tmp_path / "b 8x5", format="WEBP"),
        universal_vtt(tmp_path / "c.dd2vtt.txt"),
        foundry(tmp_path / "d.json", flags={"module": {"layers": []}}),
    )
    formats = ["picture", "picture", "universal_vtt", "foundry"]
    assert [read_map(path).format for path in made] == formats


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scene_opens_in_any_usual_encoding(tmp_path, encoding):
    path = foundry(tmp_path / "a.json")
    path.write_text(path.read_text().replace("Yard", "Città"), encoding)
    assert read_map(path).name == "Città"

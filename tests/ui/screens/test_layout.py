import pytest

from game.files.content.search_paths import SCENARIOS
from game.ui.kit.layer import Layer
from tests.own_files import written
from tests.ui.app_driver import open_skirmishes


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize(
    ("size", "text_scale"), [((1280, 720), 1), ((1920, 1080), 1), ((1280, 720), 2)]
)
def test_everything_fits(drive_app, home, monkeypatch, language, size, text_scale):
    written(home / "rulesets" / "torn.toml", "[charge")
    monkeypatch.setattr(Layer, "draw", lambda *_: None)  # the layout is enough, and much quicker
    game = drive_app(size=size, language=language, text_scale=text_scale)

    def visit(*buttons):
        for button in buttons:
            game.click(button)
            assert game.misfits() == [], button

    assert game.misfits() == []
    open_skirmishes(game)
    for path in SCENARIOS.shipped_folders[0].glob("*.toml"):
        game.choose("card", path.stem)
        assert game.misfits() == [], path.stem
    visit("broken.rulesets/torn.toml", "notice.ok", "back")
    visit("drills", "back", "settings", "back", "keys", "back", "custom", "side.add", "side.add")
    game.choose("1.player", "human")
    visit("0.squad", "saved")
    game.fill("squad.name", "W" * 40)
    visit("squad.keep", f"delete.{'W' * 40}", "confirm.no", "squad.close", "done", "place")

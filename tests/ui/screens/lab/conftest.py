import pytest


@pytest.fixture
def open_lab(drive_app):
    """`open_lab(size=..., **settings)` goes from the title to the lab, and gives its driver."""

    def start(**options):
        game = drive_app(**{"animation": "off", "language": "en"} | options)
        game.click("lab")
        game.lab = game.screen
        game.at = lambda x, y: game.lab.model.board.camera.at((x, y))
        return game

    return start

"""Makes the pictures of docs/lab.md: `python -m tools.lab_screenshots`."""

import os
import tempfile
from pathlib import Path

import pygame

from game.battle.edits import SetRules
from game.play.lab.sources import find_source
from game.ui.app import App
from game.ui.lab.screen import LabScreen
from game.ui.window import Window

IMAGES = Path(__file__).parents[1] / "docs" / "images"
_FEWER_SHADES = bytes(min(255, value // 8 * 8 + 4) for value in range(256))
"""They halve the size of a PNG."""


def _shoot(window: Window, name: str) -> None:
    window.refresh()
    window.step([])
    pixels = pygame.image.tobytes(window.surface, "RGB").translate(_FEWER_SHADES)
    picture = pygame.image.frombytes(pixels, window.size, "RGB")
    pygame.image.save(picture, IMAGES / f"lab-{name}.png")


def _walk_through(app: App) -> None:
    window = app.window
    window.push(lab := LabScreen(app))
    _shoot(window, "odds")
    lab.panels.turn_to("compare")
    _shoot(window, "compare")
    lab.panels.turn_to("heat")
    lab.panels.heat.moving = True
    _shoot(window, "heat")
    window.push(lab := LabScreen(app, source=find_source("trip")))
    lab.bench.edit(SetRules(change={"prone": {"dice": 2}}))
    lab.panels.turn_to("rules")
    _shoot(window, "rules")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", CONTRASTO_HOME=home)
        app = App(Window())
        app.change_settings(language="en", animation="off")
        _walk_through(app)
        app.window.close()


if __name__ == "__main__":
    main()

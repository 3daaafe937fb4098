"""Draws generated skirmishes side by side on one sheet, to be judged by eye."""

import os
from pathlib import Path

import click
import pygame

from game.play.generator.skirmish import generate
from game.ui.kit.window import Window
from game.ui.screens.common.map_preview import MapPreview

_COLUMNS, _GAP = 5, 8


@click.command(help=__doc__)
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--first", default=1, help="The first seed.")
@click.option("-n", "count", default=30, type=click.IntRange(1))
@click.option("--square", default=26, type=click.IntRange(8), help="In pixels.")
def main(out: Path, first: int, count: int, square: int) -> None:
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    Window()
    scenarios = [generate(seed).scenario() for seed in range(first, first + count)]
    width = square * max(each.setup.grid.width for each in scenarios) + _GAP
    height = square * max(each.setup.grid.height for each in scenarios) + _GAP
    sheet = pygame.Surface((width * _COLUMNS, height * -(-count // _COLUMNS)))
    for index, scenario in enumerate(scenarios):
        row, column = divmod(index, _COLUMNS)
        cell = pygame.Rect(column * width, row * height, width - _GAP, height - _GAP)
        MapPreview(scenario).paint(sheet, cell, 1)
    pygame.image.save(sheet, out)


if __name__ == "__main__":
    main()

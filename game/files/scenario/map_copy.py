"""A battlemap copied beside a scenario, so that the two can be moved or given away together."""

import filecmp
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from game.files.io.reading import is_file, read_bytes
from game.files.io.writing import write_atomically
from game.files.maps import Alignment, read_map
from game.model import limits
from game.model.message import BadInput


def keep_beside(scenario: Path, map_path: Path, alignment: Alignment | None) -> Path:
    """Where the scenario is to find its map. Raises `BadInput` if a copy cannot be written.

    A Tiled map stays where it is, with its tilesets. No other file is ever replaced: if the name
    is taken, the copy goes into a folder of its own.
    """
    try:
        game_map = read_map(map_path, alignment)
    except BadInput:
        return map_path
    if game_map.format == "tiled" or map_path.resolve().is_relative_to(scenario.resolve().parent):
        return map_path
    files = [map_path, *filter(is_file, game_map.sources[1:])]
    numbered = (scenario.parent / f"{scenario.stem}-{number}" for number in count(1))
    folder = next(
        folder
        for folder in chain([scenario.parent], numbered)
        if not is_file(folder) and not any(_differs(folder / file.name, file) for file in files)
    )
    for file in files:
        if not is_file(folder / file.name):
            write_atomically(folder / file.name, read_bytes(file, limits.UNPACKED_BYTES))
    return folder / map_path.name


def _differs(copy: Path, original: Path) -> bool:
    with suppress(OSError):
        return not filecmp.cmp(copy, original, shallow=False)
    return is_file(copy)

"""The limits of a map, and a count of how much of each a map has used."""

from collections import Counter

from game.model.limits import MAP_SIDE, UNPACKED_BYTES
from game.model.message import BadInput, message

GROUP_DEPTH = 64
TILE_SIDE = 4096
NUMBER = 10**9

TOTALS = {
    "bytes": UNPACKED_BYTES,
    "unpacked": UNPACKED_BYTES,
    "squares": 64 * MAP_SIDE**2,
    "elements": 4_000_000,
    "layers": 1000,
    "objects": 100_000,
    "corners": 1_000_000,
    "outline": 500_000,
    "tiles": 250_000,
    "drawn": 128 * MAP_SIDE**2,
    "pixels": 128_000_000,
}
"""For a map together with its tilesets, templates and images."""


class Budget:
    def __init__(self) -> None:
        self._spent: Counter[str] = Counter()

    def spend(self, resource: str, amount: int = 1) -> None:
        """Call this before the work that it pays for."""
        self._spent[resource] += amount
        if self._spent[resource] > TOTALS[resource]:
            raise BadInput(message(f"tiled.limit.{resource}", limit=TOTALS[resource]))


def check_map_size(width: int, height: int) -> None:
    if max(width, height) > MAP_SIDE:
        raise BadInput(message("tiled.limit.side", width=width, height=height, limit=MAP_SIDE))

"""The shipped skirmishes in their order, and which one to fight after a victory."""

from collections.abc import Mapping
from pathlib import Path

from game.ai.players import LEVELS
from game.files.content.search_paths import SCENARIOS
from game.files.user.settings import SkirmishRecord

LISTED_FIRST = ("bridge", "duel")
LISTED_LAST = ("rooftops", "quarry", "inn", "keep")
"""Those with levels and edges, which ask more of a player."""


def shipped_skirmishes() -> list[Path]:
    shipped = (path for path in SCENARIOS.shipped() if path.parent == SCENARIOS.shipped_folders[0])
    places = dict.fromkeys(LISTED_FIRST, -1) | {key: n for n, key in enumerate(LISTED_LAST, 1)}
    return sorted(shipped, key=lambda path: places.get(path.stem, 0))


def stars(level: str | None) -> int:
    """What it is worth to have beaten that level."""
    return LEVELS.index(level) + 1 if level in LEVELS else 0


def next_skirmish(after: str | None, level: str, records: Mapping[str, SkirmishRecord]) -> Path:
    """Going round the list, the first that has not been won at this level; else simply the next."""
    paths = shipped_skirmishes()
    start = next((place for place, path in enumerate(paths, 1) if path.stem == after), 0)
    following = [path for path in paths[start:] + paths[:start] if path.stem != after]

    def is_won(path: Path) -> bool:
        return stars(records.get(path.stem, SkirmishRecord()).beaten) >= stars(level)

    return min(following, key=is_won)

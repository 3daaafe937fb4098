"""Plays the battles and keeps them as ordinary saves, so that only the missing ones cost time."""

from pathlib import Path

from msgspec.structs import replace

from game.play.sim.playout import simulate
from tools.chances.battles import Split, matchup


def saved_battle(folder: Path, split: Split, number: int) -> Path:
    path = folder / split / f"battle-{number:04}.json"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        simulate(replace(matchup(split, number), saves=path.parent), number)
    return path

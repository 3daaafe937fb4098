"""The maps that were last opened from outside the game's folders."""

from pathlib import Path

from game.files.content.search_paths import MAPS, SCENES
from game.files.maps import Alignment
from game.ui.app import App

_MOST_KEPT = 8


def remember_map(app: App, path: Path, alignment: Alignment | None) -> None:
    """One that is listed anyway is kept only for the sake of its alignment."""
    path = path.resolve()
    listed = (*MAPS.shipped(), *MAPS.own(), *SCENES.own())
    if alignment or all(each.resolve() != path for each in listed):
        others = [each for each in app.squads.value.recent_maps.items() if each[0] != str(path)]
        latest = [(str(path), alignment), *others][:_MOST_KEPT]
        app.change_store(app.squads, recent_maps=dict(latest))


def remembered_alignment(app: App, path: Path) -> Alignment | None:
    return app.squads.value.recent_maps.get(str(path.resolve()))

"""Universal VTT, which Dungeondraft, Dungeon Alchemist, DungeonFog and Arkenforge export."""

from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.files.io.error_location import at_key
from game.files.maps.battlemaps.json_document import read_document
from game.files.maps.battlemaps.painting import Painting, open_grid, painting_of, picture_of
from game.files.maps.map_edges import edge_along, with_map_edges
from game.files.maps.values import GameMap
from game.model.edges import Coordinate, Edge, EdgeKind
from game.model.message import message


class _Point(Struct, gc=False):
    x: Coordinate
    y: Coordinate


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: Annotated[list[_Point], Meta(min_length=2)]
    closed: bool | None = None


class _Export(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def read_universal_vtt(path: Path) -> GameMap:
    export = read_document(path, _Export)
    size = export.resolution.map_size.x, export.resolution.map_size.y
    with at_key("resolution.map_size"):
        grid = open_grid(size)
    grid = with_map_edges(grid, _edges(export))
    painting = _painting(export.image or "")
    warning = "battlemap.warn.bad_picture" if export.image else "battlemap.warn.no_picture"
    return GameMap(
        name=path.stem,
        format="universal_vtt",
        grid=grid,
        warnings=() if painting else (message(warning),),
        picture=picture_of(painting, grid, size),
        sources=(path.resolve(),),
    )


def _edges(export: _Export) -> Iterator[Edge]:
    origin = export.resolution.map_origin or _Point(0, 0)

    def edge(kind: EdgeKind, points: list[_Point], is_open: bool = False) -> Edge:
        return edge_along(kind, ((at.x - origin.x, at.y - origin.y) for at in points), is_open)

    for line in (*(export.line_of_sight or ()), *(export.objects_line_of_sight or ())):
        yield edge("wall", line)
    for portal in export.portals or ():
        yield edge("door", portal.bounds, not portal.closed)


def _painting(encoded: str) -> Painting | None:
    with suppress(ValueError):
        # Some exporters write a data URL, and some leave out the padding.
        return painting_of(b64decode(encoded.rpartition(",")[2] + "=="), "image")
    return None

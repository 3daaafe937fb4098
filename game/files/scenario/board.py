"""A scenario's board: its `grid` or its map, with any `levels` and `[[edge]]` over that."""

from collections.abc import Sequence
from pathlib import Path

from game.files.io.error_location import at_key, in_entry, warn_at
from game.files.io.toml_reader import TomlTable
from game.files.maps.battlemaps.bare_picture import alignment_for, is_picture
from game.files.maps.text_grid import grid_from, with_levels_from
from game.files.maps.values import Alignment, OffsetPixels, SquarePixels
from game.files.schema.coerce import convert_to, field
from game.model.edges import Edge, check_edges
from game.model.grid import Grid
from game.model.message import BadInput, message


def board_from(table: TomlTable, edge_entries: Sequence[object], of_map: Grid | None) -> Grid:
    grid = of_map
    if grid is None:
        drawn = _drawing(table, "grid")
        with at_key("grid"):
            grid = grid_from(drawn)
    if "levels" in table:
        drawn = _drawing(table, "levels")
        with at_key("levels"):
            grid = with_levels_from(drawn, grid)
    edges = [_edge(number, entry) for number, entry in enumerate(edge_entries, 1)]
    with at_key("edge"):
        if refusal := edges and check_edges((*grid.edges, *edges), grid.width, grid.height):
            raise BadInput(refusal)
    return grid.with_edges(edges) if edges else grid


def alignment_from(table: TomlTable, map_path: Path | None) -> Alignment | None:
    square, offset = field(table, "square", SquarePixels), field(table, "offset", OffsetPixels)
    given = [key for key in ("square", "offset") if key in table]
    if given and map_path and is_picture(map_path):
        return alignment_for(map_path, square, offset)
    for key in given:
        warn_at(key, message("idle.alignment"))
    return None


def _drawing(table: TomlTable, key: str) -> str:
    lines = field(table, key, str | tuple[str, ...])
    return lines if isinstance(lines, str) else "\n".join(lines)


def _edge(number: int, entry: object) -> Edge:
    with in_entry("edge", number):
        edge = convert_to(entry, Edge)
        if edge.open and edge.kind != "door":
            warn_at("open", message("idle.open"))
            return edge.closed()
        return edge

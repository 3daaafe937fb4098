"""`contrasto map`: check a map, draw it, or start a new one."""

import shutil
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import get_args

import click

from game.cli.exit_codes import BAD_INPUT
from game.cli.help import examples
from game.cli.map_options import alignment_of, offset_option, square_option
from game.cli.options import json_option, print_json
from game.files.content import search_paths
from game.files.io.error_location import located
from game.files.io.reading import is_file
from game.files.io.writing import check_writable, write_atomically, write_error
from game.files.maps import GameMap, read_map
from game.files.maps.battlemaps.bare_picture import needs_alignment
from game.model.edges import EdgeKind
from game.model.grid import Grid
from game.model.message import BadInput, Message, message
from game.model.terrain import Terrain
from game.resources import MAPS
from game.text.say import _, explain, sanitised, say

_TEMPLATE = "template.tmx"
_STARTER_KIT = (_TEMPLATE, "contrasto.tiled-project", "tilesets")


@click.group(
    "map",
    help=_("Check and draw maps, or start a new one in Tiled."),
    epilog=examples("map template my-maps", "map check my-maps/template.tmx"),
)
def command() -> None:
    pass


@command.command(
    short_help=_("Show what a map means to the game."),
    help=_(
        "Show a map's terrain, levels, edges, starts and items. MAP is a Tiled map, a picture, a"
        " Universal VTT file, a Foundry scene, or a map's id."
        " The exit status is 2 if the map cannot be used."
    ),
    epilog=examples(
        "map check cellar.tmx", "map check tomb.dd2vtt --json", "map check inn.jpg --square 70"
    ),
)
@click.argument("name", metavar="MAP")
@square_option
@offset_option
@json_option
def check(name: str, square: float | None, offset: str | None, as_json: bool) -> None:
    def read() -> GameMap:
        file = search_paths.MAPS.find(name)
        return read_map(file, alignment_of(file, square, offset))

    if not as_json:
        click.echo("\n".join(_describe(read())))
        return
    try:
        print_json(_report(read()))
    except BadInput as error:
        print_json({"ok": False, "error": explain(error)})
        raise click.exceptions.Exit(BAD_INPUT) from None


@command.command(
    short_help=_("Draw a map into a PNG file."),
    help=_("Draw a map's visible layers at its own size, with no grid, fighters or shapes."),
    epilog=examples(
        "map render cellar.tmx cellar.png", "map render cellar.tmx small.png --square 8"
    ),
)
@click.argument("name", metavar="MAP")
@click.argument("out", metavar="OUT.png", type=click.Path(path_type=Path))
@click.option(
    "--square",
    type=click.IntRange(1, 1024),
    metavar="PIXELS",
    help=_("Draw each square this wide instead. A picture with no size in its name needs it."),
)
@offset_option
def render(name: str, out: Path, square: int | None, offset: str | None) -> None:
    from game.ui.art import map_picture, relief  # lazy, for start-up

    file = search_paths.MAPS.find(name)
    game_map = read_map(file, alignment_of(file, square if needs_alignment(file) else None, offset))
    check_writable(out)
    if is_file(out) and any(
        is_file(source) and out.samefile(source) for source in game_map.sources
    ):
        raise BadInput(message("tiled.own_source"), out)
    with located(file):
        png, damaged = map_picture.render(game_map.picture, square, relief.relief_of(game_map))
    write_atomically(out, png)
    for line in _warnings((*game_map.warnings, *damaged)):
        click.echo(line, err=True)


@command.command(
    short_help=_("Copy a starting map and its tilesets to a folder."),
    help=_(
        "Copy a starting map, a Tiled project and the game's tilesets to FOLDER."
        " Files that are already there are kept."
    ),
    epilog=examples("map template my-maps"),
)
@click.argument("folder", type=click.Path(path_type=Path))
def template(folder: Path) -> None:
    shipped = [MAPS / name for name in _STARTER_KIT]
    for source in (file for top in shipped for file in (top, *sorted(top.rglob("*")))):
        target = folder / source.relative_to(MAPS)
        if source.is_file() and not _copy_if_missing(source, target):
            click.echo(_("Kept {file}, which was already there.", file=target))
    click.echo(_("Open {file} in Tiled and paint.", file=folder / _TEMPLATE))
    click.echo(_('Then fight on it: contrasto play "{file}"', file=folder / _TEMPLATE))


def _copy_if_missing(source: Path, target: Path) -> bool:
    try:
        if target.exists() or target.is_symlink():
            return False
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    except OSError as error:
        raise write_error(error, target) from None
    return True


def _report(game_map: GameMap) -> dict[str, object]:
    return {
        "ok": True,
        "width": game_map.grid.width,
        "height": game_map.grid.height,
        "terrain": game_map.grid.rows,
        "levels": game_map.grid.level_rows(),
        "edges": _cut_steps(game_map.grid),
        "collision_marks": [say(mark) for mark in game_map.collision_marks],
        "starts": [{"side": s.side, "at": s.at, "fighter": s.fighter} for s in game_map.starts],
        "items": [{"item": each.item, "at": each.at} for each in game_map.items],
        "warnings": [say(warning) for warning in game_map.warnings],
    }


def _cut_steps(grid: Grid) -> dict[str, list[tuple[int, ...]]]:
    """By kind, each once, and none to or from a wall square."""
    steps: dict[str, list[tuple[int, ...]]] = {kind: [] for kind in get_args(EdgeKind)}
    for y, x, y2, x2 in sorted((*start[::-1], *end[::-1]) for start, end in grid.cuts):
        if (y, x) < (y2, x2) and Terrain.WALL not in (grid.at((x, y)), grid.at((x2, y2))):
            steps[grid.cuts[(x, y), (x2, y2)].kind].append((x, y, x2, y2))
    return steps


def _describe(game_map: GameMap) -> list[str]:
    grid = game_map.grid
    counts = Counter("".join(grid.rows))
    lines = [
        _(
            "{name}: {width} × {height} squares",
            name=game_map.name,
            width=grid.width,
            height=grid.height,
        ),
        "",
        *grid.rows,
        "",
        "   ".join(
            f"{t} {say(f'tiled.legend.{t.word}')} {counts[t]}" for t in Terrain if counts[t]
        ),
    ]
    if grid.levels:
        lines += ["", _("Levels:"), *grid.levels, ""]
    if grid.edges:
        kinds = Counter(edge.kind for edge in grid.edges)
        lines.append(
            _(
                "Edges: {walls:thin wall|thin walls}, {fences:fence|fences}, {doors:door|doors}",
                walls=kinds["wall"],
                fences=kinds["fence"],
                doors=kinds["door"],
            )
        )
    if marks := game_map.collision_marks:
        lines.append(_("Walls were taken from collision marks: {marks}", marks=marks))
        lines.append(_('To turn this off, give the map the property walls = "named".'))
    for start in game_map.starts:
        line = _("Start of {side} at [{x}, {y}]", side=start.side, x=start.at[0], y=start.at[1])
        lines.append(f"{line}: {sanitised(start.fighter)}" if start.fighter else line)
    if not game_map.starts:
        lines.append(_("No starts: the players will place their fighters."))
    for each in game_map.items:
        lines.append(_("Item {item} at [{x}, {y}]", item=each.item, x=each.at[0], y=each.at[1]))
    return lines + _warnings(game_map.warnings)


def _warnings(warnings: Iterable[Message]) -> list[str]:
    return [_("Warning: {warning}", warning=warning) for warning in warnings]

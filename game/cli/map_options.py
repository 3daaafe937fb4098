"""The options that lay a grid over a picture."""

from pathlib import Path

import click
import msgspec

from game.files.io.error_location import quoted
from game.files.io.warnings import report_warnings
from game.files.maps.battlemaps.bare_picture import alignment_for, is_picture
from game.files.maps.values import SMALLEST_SQUARE, Alignment, MapPoint, OffsetPixels
from game.model.limits import IMAGE_SIDE
from game.model.message import BadInput, message
from game.text.say import _

square_option = click.option(
    "--square",
    type=float,
    metavar="PIXELS",
    help=_("For a map that is a picture: how wide one square is."),
)
offset_option = click.option(
    "--offset", metavar="X,Y", help=_("For a picture: the pixel where its first square begins.")
)


def alignment_of(path: Path, square: float | None, offset: str | None) -> Alignment | None:
    """What those options say. For anything but a picture they only earn a warning."""
    if square is None and offset is None:
        return None
    if not is_picture(path):
        option = "--offset" if square is None else "--square"
        report_warnings([BadInput(message("idle.alignment"), path, option)])
        return None
    if square is not None and not SMALLEST_SQUARE <= square <= IMAGE_SIDE:
        limits = {"least": SMALLEST_SQUARE, "most": IMAGE_SIDE}
        raise BadInput(message("tiled.range", key="--square", value=f"{square:g}", **limits))
    return alignment_for(path, square, None if offset is None else _point(offset))


def _point(typed: str) -> MapPoint:
    try:
        parts = [float(part) for part in typed.strip("[]() ").replace(",", " ").split()]
        point: MapPoint = msgspec.convert(parts, OffsetPixels)
    except ValueError:
        raise BadInput(message("option.offset", written=quoted(typed)), place="--offset") from None
    return point

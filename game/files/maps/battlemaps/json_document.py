"""A battlemap's JSON as checked structs."""

import json
import re
from pathlib import Path
from typing import TypeVar

import msgspec

from game.files.io.encoding import decode_text
from game.files.io.error_location import quoted
from game.files.io.reading import read_bytes
from game.model import limits
from game.model.message import BadInput, message

T = TypeVar("T")

_MOST_ELEMENTS = 20 * limits.EDGE_SEGMENTS
_WHERE = re.compile(r"`\$\.?(.*)`$")
_MISSING = re.compile(r"missing required field `([^`]*)`")


def read_document(path: Path, kind: type[T]) -> T:
    text = decode_text(read_bytes(path, limits.UNPACKED_BYTES), lenient=True).lstrip("\ufeff")
    if not text or text.isspace():
        raise BadInput(message("tiled.empty_file"))
    if text.count("{") + text.count("[") > _MOST_ELEMENTS:
        raise BadInput(message("edges.too_many", most=limits.EDGE_SEGMENTS))
    try:
        return msgspec.convert(json.loads(text), kind, strict=False)
    except msgspec.ValidationError as error:
        raise _wrong_value(str(error)) from None
    except json.JSONDecodeError as error:
        place = message("tiled.at.line", line=error.lineno, column=error.colno)
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        raise BadInput(message("battlemap.bad_json", reason=reason), place=place) from None
    except ValueError as error:  # a number of thousands of digits
        raise BadInput(message("battlemap.bad_json", reason=quoted(str(error)))) from None
    except RecursionError:
        raise BadInput(message("tiled.too_deep")) from None


def _wrong_value(error: str) -> BadInput:
    where, missing = _WHERE.search(error), _MISSING.search(error)
    place = message("place.key", key=quoted(where[1])) if where and where[1] else None
    if missing:
        return BadInput(message("battlemap.lacks", key=missing[1]), place=place)
    out_of_range = "<" in error or ">" in error
    return BadInput(message("battlemap.range" if out_of_range else "battlemap.value"), place=place)

"""Which format of map a file is in, or else what it is."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import msgspec

from game.files.io.encoding import decode_text
from game.files.io.reading import read_bytes, read_start
from game.files.maps.values import MapFormat
from game.model import limits
from game.model.message import BadInput, Message, message

TILED_SUFFIXES = (".tmx", ".tmj")
VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp")
MAP_SUFFIXES = (*PICTURE_SUFFIXES, *VTT_SUFFIXES, ".json", ".tmj", ".tmx")
"""Of two maps with one id, that with the later suffix wins."""

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_SIGNATURES = {
    "pdf": rb"%PDF-",
    "archive": rb"PK\x03\x04|Rar!|7z\xbc\xaf|\x1f\x8b",
    "picture": rb"GIF8[79]a|BM....\0\0|II\*\0|MM\0\*|8BPS\0|gimp xcf|....ftyp(avi|hei|mif)",
    "video": rb"\x1aE\xdf\xa3|....ftyp|RIFF....AVI ",
    "web_page": rb"(?i:\s*<(!doctype )?html)",
    "pointer": rb"version https://git-lfs",
}
_BY_SUFFIX = {
    "project": (".dungeondraft_map", ".wonderdraft_map", ".dam", ".ds", ".fcw", ".rpmap"),
    "tiled_part": (".tsx", ".tsj", ".tx", ".tj", ".world", ".tiled-project", ".tiled-session"),
    "picture": (".svg", ".tga", ".kra", ".ora"),
    "document": (".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".ods"),
}
_KEY = re.compile(r'"(\w{1,20})"\s*:')
_SAVE_KEYS = {"game", "state", "steps"}


def map_format(path: Path) -> MapFormat | None:
    """By its contents, or else its suffix. None if it may yet be a scenario or a save.

    Raises `BadInput` for what is known to be none of these.
    """
    start, suffix = read_start(path), path.suffix.lower()
    if _PICTURE.match(start):
        return "picture"
    for kind, suffixes in _BY_SUFFIX.items():
        if suffix in suffixes:
            raise BadInput(no_map(kind))
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            raise BadInput(no_map(kind))
    if suffix in PICTURE_SUFFIXES:
        return "picture"
    if suffix in TILED_SUFFIXES:
        return "tiled"
    if suffix in VTT_SUFFIXES:
        return "universal_vtt"
    try:
        text = decode_text(read_bytes(path, limits.UNPACKED_BYTES), lenient=suffix == ".json")
    except BadInput as error:
        if error.cause.code != "file.not_text":
            raise
        raise BadInput(no_map("binary")) from None
    if "\0" in text[:4096] and suffix != ".json":
        raise BadInput(no_map("binary"))
    text = text.lstrip("\ufeff \t\r\n")
    if text.startswith("<"):
        return "tiled"
    return _format_of_json(_keys_of(text)) if text.startswith("{") else None


def no_map(kind: str) -> Message:
    return message("no_map", what=message(f"no_map.{kind}"))


def _keys_of(text: str) -> Collection[str]:
    """Those at the top; or all that can be found, if it is damaged."""
    with suppress(ValueError, RecursionError):
        return msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    return set(_KEY.findall(text))


def _format_of_json(keys: Collection[str]) -> MapFormat | None:
    def has_any(*wanted: str) -> bool:
        return any(key in keys for key in wanted)

    if "game" in keys and has_any("format", "state", "steps"):
        return None
    if has_any("tilewidth", "tilesets", "layers"):
        return "tiled"
    if has_any("resolution", "line_of_sight"):
        return "universal_vtt"
    if has_any("width", "height") and has_any("grid", "gridType", "walls", "navigation"):
        return "foundry"
    return None


def what_else(path: Path) -> Message:
    """Why a file that has no `map_format` is no map."""
    text = decode_text(read_bytes(path, limits.UNPACKED_BYTES), lenient=True).strip()
    if not text:
        return message("tiled.empty_file")
    if not text.startswith(("{", "[{")) and path.suffix.lower() != ".json":
        return no_map("scenario" if path.suffix.lower() == ".toml" else "text")
    return message("tiled.is_save") if _SAVE_KEYS.issubset(_keys_of(text)) else no_map("json")

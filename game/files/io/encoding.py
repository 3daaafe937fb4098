"""Bytes as text, whichever editor saved them."""

import math
import re
from contextlib import suppress

from game.model.message import BadInput, message


def decode_text(data: bytes, declared: str | None = None, lenient: bool = False) -> str:
    """Text whose lines end in line feeds. If `lenient`, bytes that are no text stop nothing."""
    return re.sub(r"\r+\n?", "\n", _decode(data, declared or "utf-8", lenient)).rstrip("\0")


def _decode(data: bytes, declared: str, lenient: bool) -> str:
    """The detector gets only what is in doubt: it takes some short files for UTF-16."""
    if b"\0" in data[:2]:
        return _detect(data, ["utf_16_le", "utf_16_be", "utf_32"])
    for encoding in ("utf-8-sig", declared):
        with suppress(ValueError, LookupError):
            return data.decode(encoding)
    return _detect(data, ["utf_16", "utf_32", "cp1252", *(["latin_1"] if lenient else [])])


def _detect(data: bytes, encodings: list[str]) -> str:
    from charset_normalizer import from_bytes  # here, for start-up

    # No threshold, or a board drawn in punctuation would be turned away as noise.
    match = from_bytes(data, cp_isolation=encodings, threshold=math.inf).best()
    if match is None:
        raise BadInput(message("file.not_text"))
    return str(match)

"""Output that survives a terminal which cannot show every character."""

import codecs
import io
import sys
import unicodedata

_ASCII_FALLBACKS = {
    "−": "-",
    "–": "-",
    "×": "x",
    "→": "->",
    "▸": ">",
    "·": ".",
    "“": '"',
    "”": '"',
    "’": "'",
}


def _replace_with_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end


def _in_ascii(character: str) -> str:
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _ASCII_FALLBACKS.get(character) or unaccented or "?"


def make_output_safe() -> None:
    codecs.register_error("ascii_fallback", _replace_with_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="ascii_fallback")

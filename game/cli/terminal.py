"""Output that survives a terminal which cannot show every character, or a reader who has left."""

import codecs
import errno
import io
import os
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


def is_closed_pipe(error: Exception) -> bool:
    """On Windows, which has no better word for it than an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return is_invalid and sys.platform == "win32"


def discard_output() -> None:
    """Python flushes it once more as it exits, and would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

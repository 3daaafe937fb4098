"""Reading a TOML file as people really type and save it."""

import json
import re
from pathlib import Path
from typing import Any

import tomli

from game.files.io.encoding import decode_text
from game.files.io.error_location import located
from game.files.io.reading import read_bytes
from game.model import limits
from game.model.message import BadInput, message

TomlTable = dict[str, Any]

# A string that is never closed is taken whole too, or finding that out again would be quadratic.
_STRINGS_AND_COMMENTS = (
    r'"""(?:\\.|[^\\"]|"(?!""))*+"{0,5}',
    r"'''(?:[^']|'(?!''))*+'{0,5}",
    r'"(?:\\.|[^"\\\n])*+"?',
    r"'[^'\n]*+'?",
    r"#[^\n]*",
)
_TOKENS = {
    "path": r'\b(?i:map|base)[ \t]*=[ \t]*"(?!")[^"\n]*"',
    "kept": "|".join(_STRINGS_AND_COMMENTS),
    "curly": r'[“”„][^“”„"\n]*[“”"]|[‘’][^‘’\n]*[‘’]',
    "caseless": r"^[ \t]*\[\[?[A-Za-z_. ]+\]|(?<==)[ \t]*(?i:true|false)\b",
    "word": r"[\w\u0300-\u036f-]+",
    "stray": r"^```\w*$|[\u00a0\u2000-\u200b\u202f\u3000\ufeff\x1a−–]",
}
_TOKEN = re.compile(
    "|".join(f"(?P<{name}>{pattern})" for name, pattern in _TOKENS.items()),
    re.DOTALL | re.MULTILINE,
)
_PATH_SEPARATOR = re.compile(r"\\\\|\\(?!u[0-9a-fA-F]{4})")
# The parser's memory grows with the square of a dotted key's length.
_DEEP_KEY = re.compile(r"(?:\.[ \t]*k[ \t]*){32}")


def read_toml(path: Path) -> TomlTable:
    with located(path):
        return parse_toml(decode_text(read_bytes(path, limits.TOML_BYTES)))


def parse_toml(text: str) -> TomlTable:
    if not text.strip():
        raise BadInput(message("file.empty"))
    if _DEEP_KEY.search(_TOKEN.sub(_as_skeleton, text)):
        raise BadInput(message("file.too_deep"))
    try:
        return tomli.loads(_TOKEN.sub(_repair, text))
    except tomli.TOMLDecodeError as error:
        number = error.lineno if error.pos < len(error.doc) else _unclosed_line(text)
        written = "".join(text.split("\n")[number - 1 : number]).strip()
        cause = message(_syntax_code(error.msg), text=written[:80])
        raise BadInput(cause, place=message("place.line", line=number)) from None
    except RecursionError:
        raise BadInput(message("file.too_deep")) from None
    except ValueError:
        raise BadInput(message("file.long_number")) from None


def _unclosed_line(text: str) -> int:
    """Where the last token begins: a string that is never closed runs to the end of the file."""
    start = max((token.start() for token in _TOKEN.finditer(text)), default=0)
    return text.count("\n", 0, start) + 1


def _syntax_code(why: str) -> str:
    """The parser's English, as one of the few causes that a person can act on."""
    for words, code in (
        (("overwrite", "twice", "Duplicate", "redefine", "mutate"), "repeated"),
        (("Unescaped", "hex value", "Escaped character"), "backslash"),
        (
            ("Unclosed", "Unterminated", "Illegal character", 'Expected "', "Expected ']"),
            "unclosed",
        ),
        (("Invalid value",), "value"),
        (("Expected '='",), "equals"),
    ):
        if any(word in why for word in words):
            return f"syntax.{code}"
    return "syntax.other"


def _repair(token: re.Match[str]) -> str:
    """Repair what is plainly meant but is not TOML. Strings and comments stay as they are."""
    text = token[0]
    match token.lastgroup:
        case "path":
            return _PATH_SEPARATOR.sub("/", text)
        case "curly":
            return json.dumps(text[1:-1], ensure_ascii=False)
        case "caseless":
            return text.lower()
        case "word" if not text.isascii():
            return f'"{text}"'
        case "stray":
            return "-" if text in ("−", "–") else " "
    return text


def _as_skeleton(token: re.Match[str]) -> str:
    """Each word or string as one letter, so that the dots of keys can be counted."""
    return re.sub(r"\w+", "k", token[0]) if token.lastgroup == "caseless" else "k"

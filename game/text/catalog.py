"""The languages, their catalogs under `assets/locale/`, and which one is spoken now."""

import json
import locale
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from game.resources import ASSETS

ENGLISH = "en"
LOCALE = ASSETS / "locale"

Key = tuple[str | None, str]
"""An entry's `msgctxt` and `msgid`."""

_QUOTED = r'((?:".*"\n?)+)'
_ENTRY = re.compile(f"^(?:msgctxt {_QUOTED})?msgid {_QUOTED}msgstr {_QUOTED}", re.MULTILINE)


def languages() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in LOCALE.iterdir() if folder.is_dir()))


@cache
def catalog(language: str) -> dict[Key, str]:
    """All of a language's `.po` files as one table."""
    files = sorted((LOCALE / language).glob("*.po"))
    return {key: text for path in files for key, text in entries_of(path)}


def entries_of(path: Path) -> Iterator[tuple[Key, str]]:
    """Babel would add a tenth of a second to every start; a test checks that it reads the same."""
    for context, source, text in _ENTRY.findall(path.read_text(encoding="utf-8")):
        if english := _unquoted(source):
            yield (_unquoted(context) or None, english), _unquoted(text)


def _unquoted(lines: str) -> str:
    text = "".join(line.strip()[1:-1] for line in lines.split("\n"))
    return json.loads(f'"{text}"') if "\\" in text else text


def system_language() -> str:
    """The user's language if we have it, else English."""
    asked = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of those, and names its locales in full: "Italian_Italy".
    name = next(filter(None, asked), None) or locale.setlocale(locale.LC_CTYPE)
    code = name[:2].lower()
    return code if code in languages() else ENGLISH


def chosen_language(setting: str) -> str:
    """The language that the settings name, or else the system's."""
    return setting if setting in languages() else system_language()


class _Spoken:
    language = ENGLISH


def language() -> str:
    return _Spoken.language


def speak(new_language: str) -> None:
    _Spoken.language = new_language

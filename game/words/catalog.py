"""The languages, their catalogs under `assets/locale/`, and which one is spoken now."""

import locale
import os
from functools import cache

from game.resources import ASSETS

ENGLISH = "en"
LOCALE = ASSETS / "locale"

Key = tuple[str | None, str]
"""An entry's `msgctxt` and `msgid`."""


def languages() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in LOCALE.iterdir() if folder.is_dir()))


@cache
def catalog(language: str) -> dict[Key, str]:
    """All of a language's `.po` files as one table."""
    from babel.messages.pofile import read_po  # slow to import, and `--json` rarely needs it

    entries: dict[Key, str] = {}
    for path in sorted((LOCALE / language).glob("*.po")):
        with path.open(encoding="utf-8") as file:
            for entry in read_po(file):
                if entry.id:
                    entries[entry.context, str(entry.id)] = str(entry.string)
    return entries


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

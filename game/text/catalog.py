"""The languages, their catalogs under `assets/locale/`, and which one is in use."""

import gettext
import locale
import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import polib

from game.resources import ASSETS

ENGLISH = "en"
LOCALE = ASSETS / "locale"

CatalogKey = tuple[str | None, str]
"""An entry's `msgctxt` and `msgid`."""


def languages() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in LOCALE.iterdir() if folder.is_dir()))


@cache
def catalog(language: str) -> dict[CatalogKey, str]:
    """All of a language's `.po` files as one table."""
    files = sorted((LOCALE / language).glob("*.po"))
    return {key: text for path in files for key, text in entries_of(path)}


def entries_of(path: Path) -> Iterator[tuple[CatalogKey, str]]:
    for entry in polib.pofile(str(path), encoding="utf-8"):
        if not entry.obsolete:
            yield (entry.msgctxt, entry.msgid), entry.msgstr


@cache
def plural_rule(language: str) -> Callable[[int], int]:
    """Which plural form a count takes, by the `Plural-Forms` header of `language.po`."""
    header = polib.pofile(str(LOCALE / language / "language.po"), encoding="utf-8").metadata
    return gettext.c2py(header["Plural-Forms"].partition("plural=")[2].rstrip("; "))


def language_name(language: str) -> str:
    """In that language itself."""
    return catalog(language)[None, "language.name"]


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


class _Current:
    language = ENGLISH


def language() -> str:
    return _Current.language


def set_language(new_language: str) -> None:
    _Current.language = new_language

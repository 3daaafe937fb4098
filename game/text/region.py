"""What the system says of the user's language and region."""

import locale
import os
import plistlib
import sys
from contextlib import suppress
from pathlib import Path

from game.text.say import number

if sys.platform == "win32":
    import winreg

_MAC_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"


def adopt_mac_region() -> None:
    """The Finder, unlike a terminal, starts a program with no word of them in its environment."""
    if "LANG" in os.environ:
        return
    with suppress(OSError, ValueError, LookupError):
        chosen = plistlib.loads((Path.home() / _MAC_PREFERENCES).read_bytes())
        os.environ.setdefault("LANGUAGE", chosen["AppleLanguages"][0])
        os.environ.setdefault("LC_NUMERIC", chosen["AppleLocale"].partition("@")[0])


def splits_at_semicolons() -> bool:
    """Whether a spreadsheet here does. With no region to go by, the game's language decides."""
    if sys.platform == "win32":
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as region:
            return bool(winreg.QueryValueEx(region, "sList")[0] == ";")
    return "," in (_decimal_mark() or number(0.5))


def _decimal_mark() -> str | None:
    try:
        region = locale.setlocale(locale.LC_NUMERIC, "").partition(".")[0]
        return None if region in ("C", "POSIX") else locale.localeconv()["decimal_point"]
    except locale.Error:
        return None
    finally:
        locale.setlocale(locale.LC_NUMERIC, "C")

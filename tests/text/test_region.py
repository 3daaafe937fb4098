import locale
import os
import plistlib
from pathlib import Path

import pytest

from game.text.catalog import set_language, system_language
from game.text.region import adopt_mac_region, splits_at_semicolons


@pytest.mark.skipif(os.name == "nt", reason="Windows has a setting for it")
@pytest.mark.parametrize(
    ("region", "mark", "language", "semicolons"),
    [
        ("de_DE.UTF-8", ",", "en", True),
        ("en_GB.UTF-8", ".", "it", False),
        ("C.UTF-8", ".", "it", True),
        ("C", ".", "en", False),
    ],
)
def test_the_region_decides_or_else_the_language(monkeypatch, region, mark, language, semicolons):
    monkeypatch.setattr(locale, "setlocale", lambda *_: region)
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": mark})
    set_language(language)
    assert splits_at_semicolons() == semicolons


@pytest.mark.skipif(os.name != "nt", reason="it reads the registry")
@pytest.mark.parametrize("separator", ",;")
def test_windows_goes_by_its_list_separator(monkeypatch, separator):
    monkeypatch.setattr("winreg.QueryValueEx", lambda _key, name: {"sList": (separator, 1)}[name])
    assert splits_at_semicolons() == (separator == ";")


def test_a_macs_preferences_stand_in_for_the_environment(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    adopt_mac_region()
    assert os.environ == {}
    (folder := tmp_path / "Library" / "Preferences").mkdir(parents=True)
    chosen = {"AppleLanguages": ["it-CH", "en"], "AppleLocale": "it_CH@currency=EUR"}
    (folder / ".GlobalPreferences.plist").write_bytes(
        plistlib.dumps(chosen, fmt=plistlib.FMT_BINARY)
    )
    adopt_mac_region()
    assert (system_language(), os.environ["LC_NUMERIC"]) == ("it", "it_CH")

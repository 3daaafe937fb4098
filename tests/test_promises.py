"""What was written for a release, or stored with it, gives today what it gave then.

Each folder of fixtures/releases/ was recorded by `tools.record_release`, and is never remade.
"""

import json
import tomllib
from pathlib import Path

import pytest

from game.cli.main import contrasto
from game.play.match.match import Gap
from game.play.match.saving import load_match
from tools.record_release import options_of, result_of

ROOT = Path(__file__).parents[1]
RELEASES = sorted((ROOT / "tests" / "fixtures" / "releases").iterdir())
RECORDED = [
    pytest.param(release, result, id=f"{release.name}: {result['command']}")
    for release in RELEASES
    for result in map(json.loads, (release / "results.jsonl").read_text("utf-8").splitlines())
]
WORDS = ("name", "about")


def differences(then, now, place=""):
    """A table may gain keys; nothing else may change."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from differences(value, now.get(key, "(gone)"), f"{place}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif now != (pytest.approx(then, abs=1e-9) if isinstance(then, float) else then):
        yield f"{place}: {then!r} is now {now!r}"


def files(pattern):
    found = [(release, path) for release in RELEASES for path in sorted(release.glob(pattern))]
    return [
        pytest.param(release, path, id=f"{release.name}: {path.name}") for release, path in found
    ]


def test_a_difference_is_found_however_deep():
    then, now = {"a": [{"b": 1, "c": 0.5}], "d": [1]}, {"a": [{"c": 0.6, "new": 1}], "d": [1, 2]}
    assert [each.split(":")[0] for each in differences(then, now)] == [".a[0].b", ".a[0].c", ".d"]


@pytest.mark.parametrize(("release", "then"), RECORDED)
def test_a_command_gives_what_it_gave(release, then):
    now = {"command": then["command"], **result_of(then["command"], release)}
    assert list(differences(then, now)) == []


@pytest.mark.parametrize(("release", "save"), files("saves/*.json"))
def test_a_save_replays_whole(release, save):
    history = load_match(save).history
    assert len(history) == len(json.loads(save.read_bytes())["steps"])
    assert not any(isinstance(ply.command, Gap) for ply in history)


@pytest.mark.parametrize(("release", "path"), files("shipped/**/*.toml"))
def test_shipped_ids_keep_their_numbers(release, path):
    def numbers(table):
        kept = {key: value for key, value in table.items() if key not in WORDS}
        return {k: numbers(v) if isinstance(v, dict) else v for k, v in kept.items()}

    today = ROOT / "assets" / path.relative_to(release / "shipped")
    then, now = (tomllib.loads(each.read_text("utf-8")) for each in (path, today))
    assert list(differences(numbers(then), now)) == []


@pytest.mark.parametrize(("release", "path"), files("options.json"))
def test_every_command_keeps_its_flags(release, path):
    now = options_of(contrasto)
    for command, flags in json.loads(path.read_bytes()).items():
        assert set(flags) <= set(now[command])

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.files.user.settings import Settings, SkirmishRecord, StandingOrders, open_settings
from game.files.user.squads import CustomSide, Squads, open_squads
from game.model.message import BadInput

FIXTURES = Path(__file__).parents[2] / "fixtures" / "settings"
FORMAT_1 = (FIXTURES / "settings-1.json").read_bytes()


def put(home, data, name="settings.json"):
    home.mkdir(exist_ok=True)
    (home / name).write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    return home / name


def test_a_first_launch_has_the_defaults_and_writes_nothing(home):
    store = open_settings()
    assert (store.value, store.load_error, home.exists()) == (Settings(), None, False)


def test_settings_of_format_1_still_open(home):
    put(home, b"\xef\xbb\xbf" + FORMAT_1)
    store = open_settings()
    assert store.load_error is None
    assert store.value == Settings(
        language="it",
        text_scale=1.5,
        full_screen=True,
        volume=0.2,
        animation="reduced",
        orders=StandingOrders("favoured", "always", "never"),
        names=("Niccolò", "Ada"),
        opponent="hard",
        cards={"bridge": SkirmishRecord("blue", "hard", "tempered", "normal")},
        drills_passed=("shove",),
        offers_drill=False,
    )


def test_squads_of_format_1_still_open(home):
    put(home, (FIXTURES / "squads-1.json").read_bytes(), "squads.json")
    assert open_squads().value == Squads(
        saved={"Città alta": ("knight", "archer", "archer")},
        custom_sides=(CustomSide("human", 1, ("ogre",)), CustomSide("hard", 2, ("mage", "mob"))),
        points=60,
        map="duel",
        ruleset="tempered",
    )


def test_two_windows_keep_each_others_changes():
    one, other = open_settings(), open_settings()
    one.change(volume=0.1)
    other.change(animation="off")
    assert open_settings().value == Settings(volume=0.1, animation="off")


def test_what_is_valid_is_kept_and_the_damaged_file_is_backed_up(home):
    damaged = {"volume": 0.3, "text_scale": 40, "orders": {"clash": "always", "stand": 7}}
    before = put(home, damaged).read_bytes()
    store = open_settings()
    assert store.value == Settings(volume=0.3, orders=StandingOrders(clash="always"))
    assert store.load_error.cause.code == "store.damaged"
    store.change(language="it")
    assert (home / "settings.damaged.json").read_bytes() == before
    assert open_settings().load_error is None
    assert open_settings().value == store.value


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"\xff\xfe\x00", b'{"a":' * 100_000, FORMAT_1[:90]], ids=len
)
def test_unreadable_settings_fall_back_to_the_defaults(home, data):
    put(home, data)
    store = open_settings()
    assert (store.value, store.load_error.cause.code) == (Settings(), "store.damaged")


@given(at=st.integers(0, len(FORMAT_1)), junk=st.binary(max_size=4), cut=st.integers(0, 9))
def test_no_damage_stops_a_launch(home, at, junk, cut):
    put(home, FORMAT_1[:at] + junk + FORMAT_1[at + cut :])
    assert 1 <= open_settings().value.text_scale <= 2


def test_a_newer_versions_file_is_read_but_never_written(home):
    path = put(home, {"format": 2, "volume": 0.3, "weather": "rain"})
    before, store = path.read_bytes(), open_settings()
    with pytest.raises(BadInput) as refused:
        store.change(animation="off")
    assert refused.value.cause.code == "store.newer"
    assert store.value == Settings(volume=0.3, animation="off")
    assert path.read_bytes() == before


def test_a_change_that_could_not_be_written_goes_out_with_the_next(home):
    home.write_text("a file where the folder should be")
    store = open_settings()
    with pytest.raises(BadInput):
        store.change(volume=0.1)
    home.unlink()
    store.change(animation="off")
    assert open_settings().value == store.value == Settings(volume=0.1, animation="off")

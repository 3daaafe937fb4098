import copy
import json
from pathlib import Path
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect

from game.files.user.saves import format as saves
from game.files.user.saves.folder import files_in, find_save, folder_of, load_save_entry, named_file
from game.files.user.saves.format import Save, read_save
from game.model.message import BadInput
from game.play.analysis.summary import summarise
from game.play.match.saving import Recorder, load_match, save_named
from game.play.script.json_report import state_report
from game.text.say import explain
from tests.battle.playouts import random_command
from tests.play.matches import staged_match

FIXTURES = Path(__file__).parents[2] / "fixtures" / "saves"
RENAMED_CLASSES = {"Lying": "GroundItem", "Ground": "GroundItems"}
FORMAT_1 = FIXTURES / "format-1.json"
DOCUMENT = json.loads(FORMAT_1.read_bytes())
GONE = object()


def changed(document, place, value):
    document = table = copy.deepcopy(document)
    for key in place[:-1]:
        table = table[key]
    if value is GONE:
        del table[place[-1]]
    else:
        table[place[-1]] = value
    return document


def written(folder, document):
    path = folder / "battle.json"
    path.write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
    return path


def test_format_1_opens_with_its_reaction_grapple_and_mount():
    match = load_match(FORMAT_1)
    stored = json.loads((FIXTURES / "format-1.state.json").read_bytes())
    report = state_report(match.battle)
    for name, fighter in stored["fighters"].items():
        assert fighter.items() <= report["fighters"][name].items()
    assert all(report[key] == stored[key] for key in ("round", "turn", "asked", "ground"))
    assert (stored["asked"], stored["fighters"]["C"]["mount"]) == ("D", "horse")
    assert stored["fighters"]["B"]["status"] == ["grappled", "restrained"]
    assert (match.info.title, match.seats["red"].wins) == ("Città vecchia", 2)
    match.play(match.battle.legal()[-1])
    assert match.state.pending is None


def defaults_of(info):
    """Each field of each struct in a save, with the value that leaving it out stands for."""
    if isinstance(info, inspect.StructType):
        for field in info.fields:
            made = field.default_factory
            default = field.default if made is inspect.NODEFAULT else made()
            plain = "required" if field.required else msgspec.json.encode(default).decode()
            nested = isinstance(default, msgspec.Struct)
            yield f"{info.cls.__name__}.{field.encode_name}", "{}" if nested else plain
            yield from defaults_of(field.type)
    for name in ("type", "item_type", "value_type"):
        yield from defaults_of(getattr(info, name)) if hasattr(info, name) else ()
    for member in getattr(info, "types", ()):
        yield from defaults_of(member)


def renamed(field):
    """The fixture names each field by its class, which is no part of the format."""
    struct, _, name = field.partition(".")
    return f"{RENAMED_CLASSES.get(struct, struct)}.{name}"


def test_what_a_save_leaves_out_still_means_the_same():
    """If this fails, old saves would change or be refused: add a format and a migration."""
    then = json.loads((FIXTURES / "format-1.fields.json").read_bytes())
    then = {renamed(field): default for field, default in then.items()}
    now = dict(defaults_of(inspect.type_info(Save)))
    assert {field: now.get(field) for field in then} == then
    old_structs = {field.partition(".")[0] for field in then}
    added = (field for field in now.keys() - then.keys() if field.partition(".")[0] in old_structs)
    assert "required" not in [now[field] for field in added]


def structs_in(info):
    if isinstance(info, inspect.StructType):
        yield info
    inner = [field.type for field in getattr(info, "fields", ())]
    inner += (getattr(info, name, None) for name in ("type", "item_type", "value_type"))
    for each in filter(None, (*inner, *getattr(info, "types", ()))):
        yield from structs_in(each)


def test_every_struct_in_a_save_refuses_a_stray_key():
    structs = structs_in(inspect.type_info(Save))
    assert {each.cls for each in structs if not each.forbid_unknown_fields} == set()


def test_an_older_format_goes_through_its_migration(tmp_path, monkeypatch):
    monkeypatch.setattr(saves, "FORMAT", 2)
    monkeypatch.setitem(saves.MIGRATIONS, 1, lambda document: document | {"title": "Migrated"})
    assert read_save(written(tmp_path, DOCUMENT)).title == "Migrated"


def test_a_ruleset_keeps_its_numbers_and_gains_the_keys_it_lacks(tmp_path):
    document = changed(DOCUMENT, ("state", "rules", "values", "charge"), {"damage": 9})
    document = changed(document, ("state", "rules", "values", "feint"), GONE)
    values, full = (
        read_save(written(tmp_path, each)).state.rules.values for each in (document, DOCUMENT)
    )
    assert values == full | {"charge": full["charge"] | {"damage": 9}}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_notepad_has_written_again_opens(tmp_path, encoding):
    text = json.dumps(DOCUMENT, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert read_save(written(tmp_path, text.encode(encoding))) == read_save(FORMAT_1)


A, B, C = (("state", "fighters", index) for index in range(3))
RULES = "state", "rules", "values"


@pytest.mark.parametrize(
    ("place", "value", "mentions"),
    [
        (("format",), 2, "a newer version of Contrasto wrote this save (format 2"),
        (("format",), "1", "format has a value"),
        (("game",), GONE, "not a saved battle"),
        (("state", "grid"), GONE, "state.grid is missing"),
        (("state", "grid", "rows", 1), "..", "state.grid.rows[1] has a value"),
        (("state", "grid", "rows"), ["." * 513], "state.grid is larger"),
        ((*A, "traits", "strength"), 31, "state.fighters[0].traits.strength has a value"),
        ((*A, "woumds"), 1, "the key state.fighters[0].woumds is unknown"),
        ((*A, "position", "square"), [9, 0], "state.fighters[0].position is off the map"),
        ((*A, "position", "square"), [1, 0], "on one square"),
        ((*A, "initiative", "score"), 10**9, "state.fighters[0].initiative has a value"),
        ((*A, "health"), {"wounds": 7}, "state.fighters[0].health has a value"),
        ((*A, "gear", "wielded"), {"id": "horse"}, "state.fighters[0].gear names something"),
        ((*B, "identity", "id"), "A", "the same id twice"),
        ((*B, "statuses"), GONE, "state.fighters[0].statuses has a grapple or hold"),
        ((*C, "statuses"), {"all": [{"kind": "cursed"}]}, "fighters[2].statuses names something"),
        ((*C, "riding"), {"mount": "sword"}, "state.fighters[2].riding names something"),
        (("state", "order", "active"), None, "whose turn it is"),
        (("state", "pending", "step", "do"), "end", "state.pending has a value"),
        (("state", "pending", "target"), "F", "state.pending has a value"),
        ((*RULES, "dice", "success"), 0, "state.rules.values.dice has a value"),
        ((*RULES, "dice", "sides"), 6, "the key state.rules.values.dice.sides is unknown"),
        (("steps", 1, "command", "to"), json.loads("[" * 40 + "]" * 40), "nested too deeply"),
    ],
)
def test_damage_is_named_and_the_file_left_alone(tmp_path, place, value, mentions):
    path = written(tmp_path, changed(DOCUMENT, place, value))
    before = path.read_bytes()
    with pytest.raises(BadInput) as refusal:
        load_match(path)
    assert explain(refusal.value).startswith(str(path))
    assert mentions in explain(refusal.value)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "save.cut_short"),
        (FORMAT_1.read_bytes()[:900], "save.cut_short"),
        (b"format = 1", "save.foreign"),
        (b"[1]", "save.foreign"),
        (b"[" * 100_000, "file.too_deep"),
    ],
    ids=["empty", "cut", "toml", "list", "deep"],
)
def test_what_is_no_save_is_refused(tmp_path, data, code):
    assert load_save_entry(written(tmp_path, data)).error.cause.code == code


def places_in(value, place=()):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield (*place, key)
        yield from places_in(value[key], (*place, key))


PLACES = [p for p in places_in(DOCUMENT) if not ({"armoury", "rules"} & set(p)) or "sword" in p]
VALUES = [GONE, None, True, 0, 1, -1, 7, 10**30, 1.5, "", "A", "B", "F", "sword", "horse", "held"]
VALUES += ["high", "ended", "[red]{0}%s\0", [], [0, 0], ["A", "A"], [["D", "C"]], {}, {"id": "bow"}]


def opens_and_plays_or_is_refused(path, seed):
    try:
        match = load_match(path)
    except BadInput as error:
        assert error.file == path
        assert error.cause.code not in explain(error)
        return
    random = Random(seed)
    for _ in range(12):
        state_report(match.battle)
        if not match.state.result:
            match.play(random_command(match.battle, random))
    summarise(match)
    match.rematch(swap=True)
    saves.write_save(path, Recorder(match).save())
    assert read_save(path).state == match.state


@settings(max_examples=120)
@given(st.integers(0, len(PLACES) - 1), st.sampled_from(VALUES))
def test_a_save_with_a_wrong_value_opens_or_is_refused(tmp_path, index, value):
    document = changed(DOCUMENT, PLACES[index], value)
    opens_and_plays_or_is_refused(written(tmp_path, document), index)


@given(st.integers(0, 2**32), st.integers(0, 40), st.binary(max_size=4))
def test_a_save_with_wrong_bytes_opens_or_is_refused(tmp_path, seed, cut, put):
    data = FORMAT_1.read_bytes()
    at = Random(seed).randrange(len(data))
    opens_and_plays_or_is_refused(written(tmp_path, data[:at] + put + data[at + cut :]), seed)


NAMES = ["../../evil", "..\\evil", "/etc/x", "C:evil", "..", "CON", "nul.txt", "com¹", "a.", "a?"]
NAMES += ["a*", "città", "戦い", "युद्ध", "🗡", "[red]{0}%s", "a\0\n", "\udcff", "𠀀" * 300, "x" * 300]


def test_any_name_gets_a_file_of_its_own_in_the_folder_that_windows_would_take():
    match = staged_match("A.B")
    paths = [save_named(match, name) for name in NAMES]
    assert sorted(paths) == sorted(files_in("named"))
    for name, path in zip(NAMES, paths, strict=True):
        assert (path.parent, find_save(f" {name} ")) == (folder_of("named"), path)
        assert not set(path.stem) & set('<>:"/\\|?*.\0\n')
        assert path.stem not in ("con", "nul", "com¹")
        assert read_save(path).name == name.strip().encode(errors="replace").decode()


def test_a_folder_does_not_hide_a_save_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duels").mkdir()
    with pytest.raises(BadInput) as refusal:
        find_save("duels")
    assert refusal.value.cause.code == "file.folder"
    assert save_named(staged_match("A.B"), "duels") == find_save("duels")


def test_names_that_only_some_systems_tell_apart_are_one_name():
    assert named_file("CITTA\u0300") == named_file("città") == folder_of("named") / "città.json"

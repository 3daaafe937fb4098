import pytest
from msgspec.structs import replace

from game.files.content.repertoires import known_repertoire
from game.files.content.technique_files import is_technique_file, read_technique_file, templates
from game.files.user.own_techniques import keep_technique, own_techniques, remove_technique
from game.model.message import BadInput
from game.model.techniques import Repertoire, StatModifiers
from tests.own_files import SCENARIO, written

BLAST, DAZED = templates().techniques["blast"], templates().statuses["dazed"]


def refusal(act, *arguments):
    with pytest.raises(BadInput) as raised:
        act(*arguments)
    return raised.value.cause.code


def test_a_file_of_techniques_is_told_from_a_scenario_that_has_some(tmp_path):
    table = "\n[Tecniche.jab]\ndice = 1\n"
    assert is_technique_file(written(tmp_path / "a.toml", table))
    assert not is_technique_file(written(tmp_path / "b.toml", SCENARIO + table))
    only_status = written(tmp_path / "c.toml", "[statuses.sore]")
    assert refusal(read_technique_file, only_status) == "technique_file.empty"


def test_keeping_one_changes_no_other_that_has_a_status_of_the_same_id():
    keep_technique(BLAST, templates(), "first")
    worse = replace(DAZED, modifiers=StatModifiers(attack=-9))
    for _ in range(2):
        keep_technique(BLAST, Repertoire({}, {"dazed": worse}), "second")
    statuses = {key: each.repertoire.statuses for key, each in own_techniques().items()}
    assert statuses == {
        "first": {"dazed": DAZED},
        "second": {"dazed2": replace(worse, id="dazed2")},
    }


@pytest.mark.parametrize("word", ["earthshaker", "shove"])
def test_a_shipped_id_is_never_taken(word):
    shipped = known_repertoire()
    assert list(keep_technique(BLAST, templates(), word).techniques) == [f"{word}2"]
    assert shipped.differences(known_repertoire()) == Repertoire()


@pytest.mark.parametrize("more", ["[techniques.other]", '[weapons.pike]\nlike = "spear"', "[torn"])
def test_a_file_that_holds_more_is_neither_rewritten_nor_deleted(home, more):
    text = f"[techniques.jab]\n{more}\n"
    path = written(home / "fighters" / "technique_jab.toml", text)
    assert refusal(keep_technique, BLAST, templates(), "jab") == "technique_file.shared"
    if own := own_techniques().get("jab"):
        assert refusal(remove_technique, own) == "technique_file.shared"
    assert path.read_text() == text


def test_one_that_another_is_like_is_not_deleted(home):
    keep_technique(BLAST, templates(), "blast")
    written(home / "fighters" / "zap.toml", '[techniques.zap]\nlike = "blast"')
    assert refusal(remove_technique, own_techniques()["blast"]) == "technique_file.needed"
    remove_technique(own_techniques()["zap"])
    remove_technique(own_techniques()["blast"])
    assert own_techniques() == {}

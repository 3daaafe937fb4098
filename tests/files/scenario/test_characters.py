"""Natural soak, specialties, counters and tokens, from a file to a battle and back."""

import pytest

from game.battle.battle import Battle
from game.battle.edits import Set
from game.files.scenario.reader import read_scenario
from game.model.message import BadInput
from game.model.traits import CustomCounter, FreeSpecialty
from game.play.lab.session import Session
from game.play.lab.sources import read_source
from game.play.match.match import Match
from game.play.match.saving import load_match, save_named
from game.text.say import explain, say
from tests.own_files import written
from tests.pictures import picture_file

BOARD = """grid = "......"
[[fighter]]
id = "bo"
side = "blue"
like = "sparring"
at = [5, 0]
[[fighter]]
id = "livia"
side = "red"
at = [0, 0]
weapon = "sword"
"""
LIVIA = """melee = 3
natural_soak = 4
specialties = { melee = ["mounted", { when = "Against Giants" }], dodge = "unarmoured" }
counters = [{ name = "Motes", value = 10, most = 13 }, { name = "Arrows", value = 0 }]
token = 'Art\\LIVIA.png'
"""
STEPS = """[[step]]
do = "end"
[[step]]
do = "set"
fighter = "bo"
token = "art/livia.png"
traits = { natural_soak = 1 }
specialties = { dodge = { when = "In the rain", on = true } }
counters = [{ name = "Willpower", value = 5 }]
[[step]]
do = "add"
id = "cy"
side = "red"
at = [2, 0]
profile = { token = "art/livia.png", traits = { specialties = { melee = ["sword", "mounted"] } } }
"""


@pytest.fixture
def scene(tmp_path):
    picture_file(tmp_path / "art" / "livia.png")
    return lambda keys: written(tmp_path / "evening.toml", BOARD + keys)


def test_natural_soak_adds_to_stamina_and_armour(scene):
    battle = Battle(read_source(scene(LIVIA + 'armour = "leather"')).start)
    assert [(t.reason, t.value) for t in battle.sheet("livia").soak.terms] == [
        ("stamina", 2),
        ("natural_soak", 4),
        ("armour", 3),
    ]


@pytest.mark.parametrize(
    ("melee", "dice"),
    [
        ('["mounted", { when = "giants" }]', 2),
        ('["mounted", { when = "giants", on = true }]', 3),
        ('["mounted", "sword"]', 3),
        ('["always", "sword", { when = "giants", on = true }]', 3),
        ('{ when = "sword" }', 2),
    ],
)
def test_one_specialty_counts_if_any_applies(scene, melee, dice):
    battle = Battle(read_source(scene(f"specialties.melee = {melee}")).start)
    assert battle.sheet("livia").decisive_attack.total == dice


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('specialties.melee = ["always", "swrod"]', 'did you mean "sword"'),
        ('specialties.melee = "against giants"', 'write { when = "against giants" }'),
        ('specialties.melee = { wen = "giants" }', 'did you mean "when"'),
        ('counters = [{ name = "Motes", value = 14, most = 13 }]', "above its most of 13"),
        ('token = "nobody.png"', '"nobody.png" cannot be a token: there is no such file'),
        ('token = "data:image/webp;base64,AAAA"', "written here is damaged"),
    ],
)
def test_a_slip_is_refused_with_its_place(scene, keys, words):
    with pytest.raises(BadInput) as refusal:
        read_scenario(scene(keys))
    assert words in explain(refusal.value) and "fighter 2 (livia)" in explain(refusal.value)


def test_an_edit_is_checked_like_a_file_and_says_what_changed(scene):
    state = read_source(scene(LIVIA)).start
    livia, check = state["livia"], Battle(state).check
    assert (
        check(Set(fighter="livia", specialties={"melee": ("always", "swrod")})).code
        == "bad_edit.specialty"
    )
    assert (
        check(Set(fighter="livia", counters=(CustomCounter("Motes", 3, 2),))).code
        == "bad_edit.counter"
    )
    spent = livia.traits.with_counter(0, CustomCounter("Motes", 7, 13))
    ticked = spent.with_specialty("melee", 1, FreeSpecialty("Against Giants", on=True))
    assert say(Set.of_traits(livia, ticked).describe(state)) == (
        "Livia is changed: “Against Giants” applies, Motes from 10 to 7"
    )


def test_a_scene_and_a_save_carry_it_all_without_the_picture(scene, tmp_path):
    session = Session(read_source(scene(LIVIA + STEPS)))
    state = session.state
    assert len({each.identity.token for each in state.fighters} - {""}) == 1
    assert all(each.identity.token for each in state.fighters)
    assert state["bo"].traits.counters == (CustomCounter("Willpower", 5),)
    (tmp_path / "art" / "livia.png").unlink()

    session.save(tmp_path / "again.toml", "Again")
    assert Session(read_source(tmp_path / "again.toml")).state.fighters == state.fighters
    save = save_named(Match(state, {}, session.info), "tonight")
    assert load_match(save).state.fighters == state.fighters

    save.write_text(save.read_text().replace("base64,UklGR", "base64,AAAAA"))
    with pytest.raises(BadInput) as refusal:
        load_match(save)
    assert "identity.token" in explain(refusal.value)

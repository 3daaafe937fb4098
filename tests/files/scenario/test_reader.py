"""Scenarios and rulesets as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.files.content.reader import all_content
from game.files.content.rulesets import default_ruleset, find_ruleset, read_ruleset, ruleset_toml
from game.files.scenario.reader import find_scenario, read_scenario
from game.files.user import library
from game.model.message import BadInput
from game.model.ruleset import SECTIONS
from game.play.script.runner import run_script
from game.text.catalog import set_language
from game.text.say import explain

CLEAN = '''format = 1
name = "Sull'orlo è già"
seed = 7
grid = """
....#
..__."""

[rules]
charge.damage = 3

[[fighter]]
id = "ada"
side = "red"
like = "sparring"
at = [0, 0]
initiative = 10
strength = 4
stealth = 2
armour = "mail"
flies = true
modifiers = { defence = 1 }

[[fighter]]
id = "bo"
side = "blue"
like = "sparring"
at = [1, 0]
initiative = -2

[[item]]
item = "barrel"
at = [0, 1]

[[step]]
do = "shove"
target = "bo"
kind = "withering"
rolls = { attack = 7, damage = 2 }
expect = { attack.dice = 10, bo.at = [3, 0], bo.staggered = true, bo.mount = "none" }
'''

MAP = """<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
<objectgroup><object id="1" class="start" name="Red" x="8" y="8"/>
<object id="2" class="start" name="blue" x="40" y="8">
<properties><property name="fighter" value="Sparring"/></properties></object>
<object id="3" class="item" name="Barrel" x="24" y="8"/></objectgroup></map>"""


@pytest.fixture
def write(tmp_path):
    def written(text, name="s.toml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return written


def parsed(path):
    scenario = read_scenario(path)
    return scenario.name, scenario.seed, scenario.setup, scenario.steps


def error_of(read, path):
    with pytest.raises(BadInput) as caught:
        read(path)
    return explain(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_however_it_is_saved_it_reads_the_same(write, encoding, newline):
    saved = CLEAN.replace("\n", newline).encode(encoding)
    assert parsed(write(saved, "saved.toml")) == parsed(write(CLEAN))


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('[[fighter]]\nid = "ada"', '[[Fighter]]\nid = "ada"'),
        ('id = "ada"', 'ID = " Ada "'),
        ('"bo"', '"BO"'),
        ("bo.at", "Bo.AT"),
        ('"red"', '"Red"'),
        ('"sparring"', '"SPARRING"'),
        ("armour", "armor"),
        ("defence", "Defense"),
        ("strength = 4", 'forza = "4"'),
        ("strength = 4", "strength = 4.0"),
        ("stealth", "furtività"),
        ("stealth", "Furtivita"),
        ("= -2", "= −2"),
        ("[0, 1]", '["0", "1"]'),
        ("true", "True"),
        ("flies = true", 'flies = "sì"'),
        ('"shove"', '"Spintonare"'),
        ('"withering"', '"sfiancante"'),
        ("charge.damage = 3", 'Caricare.danno = "3"'),
        ('"mail"', "“mail”"),
        ("seed = 7", "seed\u00a0=\u00a07"),
        ("attack = 7", 'Attack = "7"'),
        ("....#", "  ….#  \n"),
        ("[[item]]", "[item]"),
        ("format = 1", "```toml\nformat = 1"),
        ('id = "ada"', 'id = "ａｄａ"'),
    ],
)
def test_however_it_is_typed_it_reads_the_same(write, clean, typed):
    assert clean in CLEAN
    assert parsed(write(CLEAN.replace(clean, typed), "typed.toml")) == parsed(write(CLEAN))


@pytest.mark.parametrize(
    ("clean", "typed", "mentions"),
    [
        ("strength", "strenght", ["fighter 1 (ada)", "strenght", '"strength"']),
        ("strength", "str", ['"strength"']),
        ('"shove"', '"decisive"', ["choices here", "dash"]),
        ('"withering"', '"decisiv"', ['"decisive"']),
        ("bo.staggered = true", 'turn = "adda"', ['key "expect.turn"', '"ada"']),
        ("bo.staggered = true", "bo.durability.swrod = 1", ['"sword"']),
        ('..__."""', "..__.", ["line 4", "not closed"]),
        ("flies = true", 'flies = true\nheight = "low"\nstatus = "prone"', ["in the air"]),
        ("strength", "froza", ['"forza"']),
        ('"mail"', '"male"', ["fighter 1 (ada)", 'key "armour"', '"mail"']),
        ('"sparring"', '"sparing"', ['"sparring"']),
        ('"shove"', '"shvoe"', ["step 1", 'key "do"', '"shove"']),
        ('target = "bo"', 'target = "bob"', ["step 1", 'key "target"', '"bo"']),
        ('target = "bo"', "", ["step 1", '"target" is missing']),
        ("expect =", "expct =", ["step 1", '"expect"']),
        ("attack = 7", "atack = 7", ['key "rolls"', '"attack"']),
        ("attack = 7", "attack = [11]", ['key "rolls.attack"', "1 to 10"]),
        ("bo.staggered", "bo.stagered", ['key "expect.bo"', '"staggered"']),
        ("charge.damage", "charge.damge", ['key "rules.charge"', '"damage"']),
        ("charge.damage = 3", "charge.damage = -1", ["rules.charge.damage", "0 to 30"]),
        ("defence = 1", "defnce = 1", ['key "modifiers"', '"defence"']),
        ('"barrel"', '"barel"', ["item 1", '"barrel"']),
        ("strength = 4", 'strength = "1,234"', ["whole number", "1,234"]),
        ("strength = 4", "strength = 4\nforza = 5", ["twice"]),
        ("at = [1, 0]", "at = [0, 0]", ["fighter 2 (bo)", "one square", "ada"]),
        ("at = [1, 0]", "at = [4, 0]", ["fighter 2 (bo)", "wall"]),
        ("at = [1, 0]", "at = [2, 1]", ["chasm"]),
        ("at = [1, 0]", "at = [9, 0]", ["off the map"]),
        ("at = [1, 0]", "", ['"at" is missing']),
        ('id = "bo"', 'id = "ADA"', ["two fighters have the id"]),
        ("initiative = -2", 'height = "low"', ['key "height"', "flies"]),
        ("initiative = -2", "wounds = 7", ["6 boxes"]),
        ("..__.", "..__", ["ragged", "row 2"]),
        ("..__.", "..x_.", ['"x" at [2, 1]']),
        ("format = 1", "format = 2", ["format 2"]),
        ("seed = 7", "seed 7", ["line 3", "seed 7"]),
        ("seed = 7", "a" + ".a" * 5000 + " = 1", ["nested"]),
        ("seed = 7", "[a" + ".a" * 5000 + "]", ["nested"]),
        ("seed = 7", "a = " + "[" * 5000, ["nested"]),
        ("seed = 7", "seed = " + "9" * 5000, ["too long"]),
        ("seed = 7", 'map = "duel"', ["either map or grid"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_named_with_its_file_and_place(write, clean, typed, mentions):
    error = error_of(read_scenario, write(CLEAN.replace(clean, typed, 1), "mine.toml"))
    assert [word for word in ("mine.toml", *mentions) if word not in error] == []


def test_braces_may_go_over_two_lines(write):
    path = write(CLEAN.replace("attack = 7, ", "attack = 7,\n"), "typed.toml")
    assert parsed(path) == parsed(write(CLEAN))


def test_errors_come_in_italian_too(write):
    set_language("it")
    error = error_of(read_scenario, write(CLEAN.replace("strength", "strenght")))
    assert error.endswith('chiave sconosciuta "strenght"; forse intendevi "strength"?')


def test_faces_of_the_wrong_number_name_their_step(write):
    scenario = read_scenario(write(CLEAN.replace("attack = 7", "attack = [7, 7]")))
    assert "s.toml: step 1, fighter ada: " in error_of(run_script, scenario)


def test_ids_in_other_scripts_work_as_bare_keys(write):
    run = run_script(read_scenario(write(CLEAN.replace("bo", "Бо"))))
    assert not run.failed
    assert list(run.start["fighters"]) == ["ada", "бо"]


@pytest.mark.parametrize("path", ["maps/bridge.tmx", "maps\\bridge.tmx", "Maps\\\\BRIDGE.tmx"])
def test_a_map_gives_its_starts_and_items_however_its_path_is_written(write, path):
    write(MAP, "maps/bridge.tmx")
    fighters = '[[fighter]]\nid = "bo"\nside = "blue"\n[[fighter]]\nid = "ada"\nside = "red"'
    setup = read_scenario(write(f'map = "{path}"\n{fighters}')).setup
    placed = [(e.id, e.position.square, e.profile.weapon) for e in setup.entrants]
    assert placed == [("bo", (2, 0), "sword"), ("ada", (0, 0), "unarmed")]
    assert setup.items == (("barrel", (1, 0)),)


def test_a_map_alone_is_a_skirmish_of_the_fighters_that_it_names(write):
    assert find_scenario(write(MAP, "yard.tmx")).sides == {"blue": 1}


def test_a_scenario_defines_its_own_gear_and_fighters(write):
    own = (
        '[weapons.Flail]\nlike = "sword"\ndamage = 12\n'
        '[roster.thug]\nlike = "sparring"\nweapon = "flail"\n[rules]'
    )
    text = CLEAN.replace("[rules]", own).replace('like = "sparring"\nat', 'like = "thug"\nat')
    run = run_script(read_scenario(write(text)))
    assert run.steps[0].report["rolls"]["damage"]["dice"] == 4 + 12 + 2 - 6


def test_the_default_ruleset_gives_every_key_a_valid_value():
    rules = default_ruleset()
    assert set(rules.values) == set(SECTIONS)
    for key, section in SECTIONS.items():
        assert set(rules.values[key]) == set(rules[section].__struct_fields__)
    assert find_ruleset("default").values == rules.values


def test_a_ruleset_names_only_what_it_changes_and_can_be_written_back(write):
    write('base = "tabletop"\nprone.dice = 1', "rules/base.toml")
    rules = read_ruleset(write('base = "rules\\base.toml"\n[Shove]\nimpact = "2"', "mine.toml"))
    changed = {"attack": {"ties": "attacker"}, "prone": {"dice": 1}, "shove": {"impact": 2}}
    assert rules.differences(default_ruleset()) == changed
    assert read_ruleset(write(ruleset_toml(rules), "again.toml")) == rules


def test_a_ruleset_cannot_be_its_own_base(write):
    write('base = "a.toml"', "b.toml")
    assert "its own base" in error_of(read_ruleset, write('base = "b.toml"', "a.toml"))


def test_a_broken_file_of_the_users_is_listed_and_stops_nothing(write):
    write(CLEAN, "home/scenarios/good.toml")
    write("grid = ", "home/scenarios/bad.toml")
    write("[roster.imp]\nflies = true", "home/fighters/a.toml")
    write("[weapons.sword]\ndamage = 1", "home/fighters/b.toml")
    own = {each.id: each.error is None for each in library.scenarios() if each.own}
    assert own == {"bad": False, "good": True}
    assert [each.error is None for each in library.fighter_files()] == [True, False]
    assert all_content().roster["imp"].traits.flies
    assert all_content().armoury.weapons["sword"].damage == 9
    assert find_scenario("Good").seed == 7


def test_an_unknown_fighter_leads_to_the_broken_file_that_may_hold_it(write):
    scenario = write('grid = ".."\nfighter = [{ like = "imp", side = "red", at = [0, 0] }]')
    assert "cannot be read" not in error_of(read_scenario, scenario)
    write("[roster.imp]\nfiles = true", "home/fighters/imps.toml")
    error = error_of(read_scenario, scenario)
    assert 'the roster has no "imp"' in error
    assert 'imps.toml, key "roster.imp": unknown key "files"; did you mean "flies"?' in error


JUNK = [
    "",
    "0",
    "-1",
    "1e999",
    "nan",
    '""',
    '"none"',
    "[]",
    "[[]]",
    "{}",
    "true",
    "[1]",
    "1979-05-27",
]


@settings(max_examples=400)
@given(st.data())
def test_a_damaged_scenario_gives_a_result_or_our_own_error(tmp_path, data):
    lines = CLEAN.split("\n")
    for _ in range(data.draw(st.integers(1, 2))):
        index = data.draw(st.integers(0, len(lines) - 1))
        line, junk = lines[index], data.draw(st.sampled_from(JUNK) | st.text(max_size=3))
        cut = data.draw(st.integers(0, len(line)))
        other = data.draw(st.sampled_from(lines))
        damaged = [f"{line.rpartition('=')[0]}= {junk}", line[:cut] + junk + line[cut:], other, ""]
        lines[index] = data.draw(st.sampled_from(damaged))
    path = tmp_path / "damaged.toml"
    path.write_text("\n".join(lines), encoding="utf-8")
    try:
        assert len(run_script(read_scenario(path)).start["fighters"]) > 0
    except BadInput as error:
        assert explain(error).startswith(str(path))

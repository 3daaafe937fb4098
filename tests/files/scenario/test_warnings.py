"""What loads, but does nothing or cannot be won, says so."""

import pytest

from game.files.content.reader import all_content, shipped_content
from game.files.content.rulesets import read_ruleset
from game.files.content.search_paths import FIGHTERS, MAPS, RULESETS, SCENARIOS
from game.files.content.stray_files import stray_files, unfiled_files
from game.files.content.writer import save_own_fighter
from game.files.io.warnings import collected_warnings
from game.files.scenario.reader import read_scenario, scenario_of_map
from game.model.message import BadInput
from game.model.profile import Profile
from game.resources import ASSETS
from game.text.say import explain
from tests.own_files import SCENARIO, open_field, written

WALLED = SCENARIO.replace('"......"', '"..#..."')
PAINT = '[[step]]\ndo = "paint"\nterrain = "{}"\nsquares = [[2, 0]]\n'
THIRD = '[[fighter]]\nid = "cy"\nside = "north"\nat = [4, 0]\n'


def goal(kind, **keys):
    return "".join([f'[[goal]]\nkind = "{kind}"\n', *(f"{k} = {v!r}\n" for k, v in keys.items())])


def warnings_of(read, *arguments):
    with collected_warnings() as found:
        read(*arguments)
    return [explain(each) for each in found]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (SCENARIO + 'figure = "ada.png"', 'fighter 2 (bo), key "figure": the picture "ada.png"'),
        (SCENARIO + 'figure = "knigt"', 'draws a plain one; did you mean "knight"?'),
        (SCENARIO + 'name = ""', 'fighter 2 (bo), key "name": it is empty'),
        (SCENARIO + "cost = 3", 'key "cost": it does nothing'),
        (SCENARIO.replace("Cellar [red] {0}", " "), 'key "name": it is empty'),
        ('setting = "desert"' + SCENARIO, 'key "setting": there is no setting "desert"'),
        ('kind = "drill"' + SCENARIO, 'key "kind": only the game\'s own drills'),
        (SCENARIO + "[drill]\norder = 1", 'key "drill": only the game\'s own drills'),
        (SCENARIO + '[rules]\nabout = "x"', 'key "rules.about": it does nothing'),
        (SCENARIO + '[rules]\nbase = ""', 'key "rules.base": it is empty'),
        (SCENARIO + "[rules]\nrange.medium = 1", 'key "rules.range": no distance is medium'),
        (SCENARIO + "[teams]\nus = []", 'key "teams.us": it is empty'),
        (SCENARIO + '[weapons.w]\nlike = "spear"\nrange = 4', '"weapons.w.range": it does nothing'),
        (SCENARIO + '[weapons.w]\nlike = "bow"\ndefence = 1', '"weapons.w.defence": it does'),
        (SCENARIO + '[weapons.w]\nlike = "stool"\nability = "melee"', "can only be thrown"),
        (SCENARIO + "[weapons.unarmed]\ndurability = 3", "bare hands cannot be broken"),
        (SCENARIO + '[mounts.m]\nfigure = "bow"', 'key "mounts.m.figure": the game has no figure'),
        (SCENARIO + '[armours.a]\nname = ""', 'key "armours.a.name": it is empty'),
        (SCENARIO + '[roster.r]\nlike = ""', 'key "roster.r.like": it is empty'),
        (SCENARIO + '[[step]]\ndo = "set"\nfighter = "bo"\nfigure = "x"', 'step 1, key "figure"'),
        (
            SCENARIO
            + '[[step]]\ndo = "define"\nweapon = {id="w", name="W", ability="melee", range=4}',
            'step 1, key "weapon.range"',
        ),
        (SCENARIO + goal("escape", squares=[[3, 0]], rounds=2), 'goal 1, key "rounds": it does'),
        (SCENARIO + goal("prevail", side="north"), 'key "side": it does nothing in a goal'),
        (SCENARIO + goal("protect", side="south", fighter="ada"), "own side that loses"),
        (
            WALLED + goal("escape", side="north", squares=[[2, 0]]),
            "goal 1 (escape): the goal cannot be met: nobody can stand on its only square, [2, 0]",
        ),
        (
            SCENARIO.replace("......", ".._=..") + goal("hold", area=[[2, 0], [3, 0]]),
            "any other of its squares",
        ),
        (SCENARIO + goal("hold", squares=[]), "it has no squares"),
        (WALLED + goal("hold", side="north", squares=[[3, 0]]), "walk to its squares for ada"),
        (WALLED + goal("escape", squares=[[1, 0]]), "walk to its squares for bo"),
        (WALLED + THIRD + goal("escape", side="north", area=[[0, 0], [1, 0]]), "all must escape"),
        (SCENARIO + THIRD + goal("escape", side="north", squares=[[1, 0]]), "on 1 square at once"),
        (SCENARIO + goal("escape", side="north", squares=[[0, 0]]), "before anyone moves"),
        (SCENARIO + goal("escape", side="south", fighter="ada", squares=[[1, 0]]), "not fight for"),
        (SCENARIO + goal("survive", side="north", rounds=31), "ends with round 30"),
        (SCENARIO + goal("hold", squares=[[1, 0]], rounds=31), "ends with round 30"),
        (SCENARIO + goal("survive", rounds=3), "only give a draw"),
        (
            SCENARIO
            + goal("hold", squares=[[1, 0]], rounds=5)
            + goal("survive", side="north", rounds=4),
            "goal 1 (hold): the goal cannot be met: goal 2 ends the battle first",
        ),
        (SCENARIO + goal("hold", squares=[[2, 0]]) + PAINT.format("wall"), "its only square"),
        ("sandbox = true" + SCENARIO + goal("prevail"), "nobody wins or loses"),
    ],
)
def test_a_fault_gets_one_warning_with_its_file_place_and_cause(tmp_path, text, told):
    path = written(tmp_path / "cellar.toml", text)
    (warning,) = warnings_of(read_scenario, path)
    assert warning.startswith(f"{path}: ")
    assert told in warning


@pytest.mark.parametrize(
    "text",
    [
        SCENARIO + 'figure = "ogre_chief"',
        WALLED + goal("hold", squares=[[2, 0]]) + PAINT.format("open"),
        SCENARIO + '[weapons.w]\nlike = "bow"\nability = "melee"',
        SCENARIO + goal("survive", fighter="ada", rounds=30),
        SCENARIO
        + goal("survive", side="north", rounds=3)
        + goal("hold", squares=[[1, 0]], rounds=3),
        WALLED + "flies = true\n" + goal("escape", side="south", squares=[[1, 0]]),
        WALLED + '[[item]]\nitem = "griffin"\nat = [4, 0]\n' + goal("hold", squares=[[1, 0]]),
        WALLED + THIRD + goal("hold", side="north", area=[[2, 0], [3, 0]]),
    ],
)
def test_what_works_gets_none(tmp_path, text):
    assert warnings_of(read_scenario, written(tmp_path / "cellar.toml", text)) == []


def test_no_shipped_file_warns():
    with collected_warnings() as found:
        shipped_content.__wrapped__()
        for path in (*SCENARIOS.shipped(), *(ASSETS / "scenes").glob("*.toml")):
            read_scenario(path)
        for path in RULESETS.shipped():
            read_ruleset(path)
        for path in MAPS.shipped():
            scenario_of_map(path)
    assert [explain(each) for each in found] == []


def test_a_fighter_kept_from_the_lab_with_no_art_does_not_warn():
    save_own_fighter("big_guy", Profile(name="Big Guy", figure="brute"), shipped_content().armoury)
    assert warnings_of(all_content) == []


def test_the_warnings_of_a_map_or_a_base_name_that_file(tmp_path):
    field = written(tmp_path / "field.tmx", open_field(("red", 40, 0, "")))
    base = written(tmp_path / "base.toml", 'name = ""')
    text = SCENARIO.replace('grid = "......"', 'map = "field.tmx"') + '[rules]\nbase = "base.toml"'
    found = warnings_of(read_scenario, written(tmp_path / "a.toml", text))
    assert [each.split(": ")[0] for each in found] == [str(base), str(field)]


def test_an_error_stands_alone(tmp_path):
    path = written(tmp_path / "a.toml", SCENARIO + 'name = ""\n[[item]]')
    with collected_warnings() as found, pytest.raises(BadInput):
        read_scenario(path)
    assert found == []


def test_files_that_are_never_read_are_named_and_their_companions_are_not(home):
    unread = ["fighters/a.json", "fighters/a.png", "rulesets/b.toml.txt", "scenarios/c.json"]
    unread += ["maps/d.toml", "e.toml"]
    fine = ["fighters/notes.txt", "fighters/.DS_Store", "scenarios/c.tmx", "scenarios/c.png"]
    fine += ["maps/tilesets/t.json", "maps/t.tsx", "settings.json"]
    for name in (*unread, *fine, "fighters/old/a.toml"):
        written(home / name, "{}")
    written(home / "scenarios/map.json", '{"tilewidth": 32}')
    found = stray_files(FIGHTERS, RULESETS, SCENARIOS, MAPS) + unfiled_files()
    assert {each.file for each in found} == {home / name for name in (*unread, "fighters/old")}


def test_an_unknown_fighter_may_be_in_a_file_that_is_not_read(home, tmp_path):
    written(home / "fighters/imp.json", "{}")
    with pytest.raises(BadInput) as refusal:
        read_scenario(written(tmp_path / "a.toml", SCENARIO.replace("ogre", "imp")))
    assert "imp.json: the file is not read" in explain(refusal.value)


def test_an_empty_name_gives_way_to_the_id(home):
    written(
        home / "fighters/a.toml", '[weapons.yew]\nlike = "bow"\nname = ""\n[roster.imp]\nname = " "'
    )
    content = all_content()
    assert (content.armoury["yew"].name, content.roster["imp"].name) == ("yew", "Imp")

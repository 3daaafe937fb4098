import pytest

from game.battle.actions.use import Use
from game.battle.battle import Battle
from game.files.content.rulesets import read_ruleset
from game.files.content.search_paths import FIGHTERS
from game.files.io.warnings import collected_warnings
from game.files.scenario.reader import read_scenario
from game.files.scenario.writer import ScenarioExport, scenario_toml
from game.model.message import BadInput
from game.model.techniques import Effect
from game.play.match.seating import with_ruleset
from game.play.script.runner import run_script
from game.text.say import explain

BOARD = """
[[fighter]]
id = "ada"
side = "red"
at = [0, 0]
initiative = 9
techniques = {listed}

[[fighter]]
id = "bo"
side = "blue"
at = [1, 0]
initiative = 3
"""


@pytest.fixture
def load(tmp_path):
    def load(toml, listed=("t",), under=()):
        path = tmp_path / "try.toml"
        text = f"grid = '..'\n{toml.replace('; ', chr(10))}\n{BOARD.format(listed=list(listed))}"
        path.write_text(text, encoding="utf-8")
        return read_scenario(path, under)

    return load


def known(scenario):
    return scenario.setup.repertoire.techniques


def own_file(text):
    FIGHTERS.own_folder.mkdir(parents=True, exist_ok=True)
    (FIGHTERS.own_folder / "mine.toml").write_text(text.replace("; ", "\n"), encoding="utf-8")


def ruleset(tmp_path, text):
    (tmp_path / "house.toml").write_text(text.replace("; ", "\n"), encoding="utf-8")
    return read_ruleset(tmp_path / "house.toml")


@pytest.mark.parametrize(
    ("keys", "place", "cause"),
    [
        ("damage = 'half'; roll = 'none'", "damage", "needs an attack roll"),
        ("action = 'extra'", "action", "must be a Main action"),
        ("effects = [{ leap = true }]", "effects", "a leap needs a square"),
        ("effects = [{ status = 'stagered' }]", "effects", "staggered"),
        ("effects = [{ status = 'grappled' }]", "effects", "unknown status"),
        ("effects = [{ on = 'user' }]", "effects", "must say what happens"),
        ("effects = [{ push = 2, on = 'user' }]", "effects", "cannot fall on the user"),
        ("effects = [{ push = 2, until = 'user' }]", "effects", "only with a status"),
        ("effects = [{ push = 201 }]", "effects.push", "200"),
        ("effects = [{ terrain = 'wall' }]", "effects.terrain", "brush"),
        ("effects = [" + "{ wounds = 1 }, " * 9 + "]", "effects", "8"),
        ("area = 2; effects = [{ swap = true }]", "effects", "cannot have an area"),
        ("target = 'self'; roll = 'attack'", "roll", "nobody to roll against"),
        ("dice = 31", "dice", "30"),
        ("dice = '1 + 1'", "dice", "whole number"),
        ("like = 't'", "like", "like itself"),
        ("like = 'u'; [techniques.u]; like = 't'", "like", "like itself"),
        ("aura = 3", "aura", "only a passive"),
        ("action = 'passive'; trigger = 'hit'", "trigger", "needs effects"),
        ("action = 'passive'; cost = 1; modifiers.soak = 1", "cost", "passive technique cannot"),
    ],
)
def test_a_contradiction_is_refused_with_the_file_the_entry_the_key_and_the_cause(
    load, keys, place, cause
):
    with pytest.raises(BadInput) as refusal:
        load(f"[techniques.t]; {keys}")
    words = explain(refusal.value)
    assert (
        "try.toml" in words and f".{place}" in words and "techniques." in words and cause in words
    )


@pytest.mark.parametrize(
    ("toml", "listed", "cause"),
    [
        ("[techniques.shove]", (), "built-in action"),
        ("[techniques.clash]", (), "built-in action"),
        ("[statuses.prone]", (), "built-in status"),
        ("[statuses.s]; each_turn = [{ push = 2 }]", (), "only initiative, wounds or heal"),
        ("[techniques.hook]", ("hok",), "hook"),
        ("; ".join(f"[techniques.t{n}]" for n in range(13)), [f"t{n}" for n in range(13)], "12"),
        ("; ".join(f"[techniques.t{n}]" for n in range(501)), (), "500"),
    ],
    ids=range(7),
)
def test_ids_and_limits(load, toml, listed, cause):
    with pytest.raises(BadInput) as refusal:
        load(toml, listed)
    assert cause in explain(refusal.value)


def test_it_is_read_as_people_type_it(load):
    toml = "[Techniques.T]; Range = '6'; Effects = { Pull = 4, Status = 'Dazed' }; [Statuses.DAZED]"
    technique = known(load(toml, ["T"]))["t"]
    assert (technique.range, technique.effects) == (6, (Effect(pull=4), Effect(status="dazed")))


def test_like_takes_the_keys_but_not_the_words(load):
    toml = (
        "[techniques.t]; like = 'u'; dice = 1; [techniques.u]; name = 'U'; about = 'Far'; range = 8"
    )
    technique = known(load(toml))["t"]
    assert (technique.name, technique.about, technique.range, technique.dice) == ("T", "", 8, 1)


def test_an_unknown_icon_is_a_warning(load):
    with collected_warnings() as warnings:
        load("[techniques.t]; icon = 'hook'; [techniques.u]; icon = 'hook.png'")
    assert ["techniques.u.icon" in explain(each) for each in warnings] == [True]


def test_a_scenario_wins_over_its_ruleset_and_that_over_the_data_folder(load, tmp_path):
    own_file(
        "[techniques.t]; dice = 1; cost = 1; [techniques.u]; dice = 1; [techniques.v]; dice = 1"
    )
    ruleset(tmp_path, "[techniques.t]; dice = 2; [techniques.u]; like = 'u'; cost = 2")
    scenario = load("rules.base = 'house.toml'; [techniques.t]; dice = 3", "tuv")
    assert [(each.dice, each.cost) for each in map(known(scenario).get, "tuv")] == [
        (3, 0),
        (1, 2),
        (1, 0),
    ]


def test_all_are_settled_under_a_ruleset_that_is_chosen_later(load, tmp_path):
    house = ruleset(tmp_path, "[techniques.u]; dice = 2; everyone = true; [techniques.t]; dice = 5")
    own_file("[techniques.u]; dice = 1")
    chosen = with_ruleset(house, load("[techniques.t]; like = 'u'; cost = 1"))
    assert [(each.dice, each.everyone) for each in map(known(chosen).get, "tu")] == [(2, True)] * 2
    assert chosen.setup.initial_state(0).rules.definitions == ()


def test_a_fighter_may_list_one_that_only_that_ruleset_has(load, tmp_path):
    house = ruleset(tmp_path, "[techniques.t]; dice = 2")
    assert known(load("", under=house.definitions))["t"].dice == 2


def test_a_battle_carries_only_what_it_uses(load):
    own_file(
        "[techniques.t]; effects = [{ status = 'a' }]; [techniques.u]; [statuses.a]; [statuses.b]"
    )
    repertoire = load("").setup.repertoire
    assert (list(repertoire.techniques), list(repertoire.statuses)) == (["t"], ["a"])


def test_a_broken_file_is_skipped_and_blamed(load):
    own_file("[techniques.t]; action = 'free'")
    with pytest.raises(BadInput) as refusal:
        load("[techniques.other]")
    assert "mine.toml" in explain(refusal.value)


def test_a_saved_position_keeps_techniques_cooldowns_and_statuses_without_their_file(
    load, tmp_path
):
    own_file(
        "[techniques.t]; roll = 'none'; cooldown = 2; effects = [{ status = 'a' }]; [statuses.a]"
    )
    battle = Battle.begin(load("").setup, 1)
    battle.play(Use(technique="t", target="bo"))
    path = tmp_path / "saved.toml"
    path.write_text(
        scenario_toml(ScenarioExport(name="Saved", start=battle.state()), path), "utf-8"
    )
    own_file("")
    assert run_script(read_scenario(path)).battle.state() == battle.state()

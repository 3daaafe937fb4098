"""Techniques in the lab, through the real screens."""

import pytest

from game.battle.actions.shove import Shove
from game.battle.actions.use import Use
from game.battle.battle import Battle
from game.files.content.technique_files import read_technique_file, templates
from game.files.scenario.reader import read_scenario
from game.files.user.own_techniques import own_techniques
from game.model.techniques import VERBS, Effect, OpposedRoll, StatModifiers
from game.play.lab.teaching import holders
from game.play.script.runner import run_script
from game.rules.bonus import Bonus
from game.text.say import percent
from game.ui.kit.layer import Layer
from game.ui.screens.lab.invent import strength
from tests.own_files import written

WHIP = """
[techniques.whip]
name = "Whip"
about = "Harmless."
range = 8
effects = [{ pull = 2 }, { status = "stung" }]

[statuses.stung]
modifiers = { defence = -1 }
"""


def inventing(open_lab, template, **options):
    game = open_lab(**options)
    game.key("f9")
    game.click(f"template.{template}")
    return game


def edited(game):
    return game.lab.model.state.repertoire.techniques[game.lab.model.technique]


def sentence(game):
    return game.texts("invent.sentence")[0]


def test_a_pull_is_built_previewed_played_kept_and_saved(open_lab, home):
    game = inventing(open_lab, "copy_of_trip")
    model = game.lab.model
    game.fill("form.name", "Chain")
    game.click("effect.0.remove")
    game.choose("effect.add", "pull")
    game.click("effect.0.pull.more")
    game.click("effect.0.pull.more")
    game.click("form.range.on")
    game.fill("form.range", "10")
    game.click("form.close")
    game.click("form.dice.less")
    assert sentence(game) == (
        "Attack an enemy within 10 m at −1 die, for half damage."
        " On a hit, the target is pulled 6 m toward you."
    )

    game.click(game.at(1, 4))
    odds = Battle(model.state).forecast(Use(technique=model.technique, target="ada"))
    assert game.texts("invent.odds")[0].startswith(f"Ada: {percent(odds.effect)} to take effect")
    landings = {each.state["ada"].position.square for each in model.picker.plan().forecast.branches}
    assert landings == {(6, 4), (3, 4)}

    game.click("invent.heat")
    game.wait_until(lambda: game.lab.tabs.heat.map.done)
    assert game.lab.tabs.heat.map.cells[0, 4].refusal
    game.fill("form.range", "12")
    game.wait_until(lambda: game.lab.tabs.heat.map.done)
    assert not game.lab.tabs.heat.map.cells[0, 4].refusal

    game.click("invent.keep")
    game.click("save.ok")
    kept = read_technique_file(home / "fighters" / "technique_chain.toml").techniques["chain"]
    assert (kept.range, kept.effects) == (12, (Effect(pull=6),))
    assert edited(game) == kept
    assert model.state["ogre"].traits.techniques == ("chain",)

    game.choose("dice", "hit")
    game.click("tab.compare")
    game.click("option.chain.withering")
    game.click("option.play")
    assert model.state["ada"].position.square == (3, 4)
    game.click("tab.trace")
    assert game.sees("uses Chain on Ada")

    game.key("ctrl+s")
    game.fill("save.name", "Chained")
    (home / "fighters" / "technique_chain.toml").unlink()
    run = run_script(read_scenario(home / "scenes" / "chained.toml"))
    assert not run.failed
    assert run.battle.state()["ada"].position.square == (3, 4)


def test_the_keyboard_alone_gets_from_a_template_to_a_kept_file(open_lab):
    game = open_lab()
    game.key("f9", "enter")
    assert game.focus == "invent.holder"
    game.tab_to("effect.0.pull")
    game.key("right")
    game.tab_to("invent.keep")
    game.key("enter", "enter")
    assert own_techniques()["pull"].technique.effects == (Effect(pull=5),)


def test_the_copy_of_shove_has_its_odds(open_lab):
    battle = Battle(inventing(open_lab, "copy_of_shove").lab.model.state)
    copy = battle.forecast(Use(technique="copy_of_shove", target="ada"))
    shove = battle.forecast(Shove(target="ada"))
    assert (copy.hit, copy.crash, copy.out) == pytest.approx((shove.hit, shove.crash, shove.out))


def test_a_contradiction_is_explained_in_place_and_reaches_no_battle(open_lab):
    game = inventing(open_lab, "pull")
    game.choose("form.action", "extra")
    assert "must be a Main action" in game.texts("form.action.wrong")[0]
    assert edited(game).action == "main"
    assert game.widget("invent.strength").disabled

    game.choose("form.roll", "opposed")
    assert not game.has("form.action.wrong")
    assert not game.has("form.damage")
    assert (edited(game).action, edited(game).damage) == ("extra", "none")
    game.choose("form.mine.2", "strength")
    game.choose("form.theirs.0", "")
    assert edited(game).roll == OpposedRoll(("wits", "subterfuge", "strength"), ("acumen",))

    game.choose("effect.add", "leap")
    assert "needs a square" in game.texts("effect.1.wrong")[0]
    assert not game.has("effect.0.wrong")
    game.click("effect.1.remove")
    game.choose("form.action", "main")
    game.choose("form.roll", "attack")
    assert edited(game).damage == "half"


def test_undo_takes_back_one_change_and_the_form_follows(open_lab):
    game = inventing(open_lab, "pull")
    game.click("form.range.more")
    game.click("form.range.more")
    game.click("form.cost.more")
    game.click("undo")
    assert (edited(game).range, game.texts("form.cost")) == (8, ["0"])
    game.click("undo")
    assert "within 6 m" in sentence(game)
    game.click("undo")
    game.click("undo")
    assert game.has("template.pull")


def test_a_status_of_ones_own(open_lab):
    game = inventing(open_lab, "pull")
    game.choose("effect.add", "status")
    game.choose("effect.1.status", "+")
    game.choose("effect.1.ends", "until.user")
    game.fill("own.new_status.name", "Snared")
    game.click("own.new_status.soak.less")
    game.click("own.new_status.forbids.move")
    game.choose("own.new_status.each_turn.add", "wounds")
    game.click("effect.1.up")
    status = game.lab.model.state.repertoire.statuses["new_status"]
    assert (status.modifiers, status.forbids) == (StatModifiers(attack=-2, soak=-1), ("move",))
    assert status.each_turn == (Effect(wounds=1),)
    assert edited(game).effects[0] == Effect(status="new_status", until="user")
    assert "gets the status Snared (" in sentence(game)

    game.key("f5")
    game.choose("status.add", "new_status")
    assert game.sees("Snared")


def test_it_is_given_to_one_fighter_or_to_everyone(open_lab):
    game = inventing(open_lab, "pull")
    model = game.lab.model
    assert holders(model.state, "pull") == ["ogre"]
    game.choose("invent.holder", "*")
    assert holders(model.state, "pull") == ["ogre", "ada"]
    game.choose("invent.holder", "ada")
    assert holders(model.state, "pull") == ["ada"]
    assert game.texts("invent.odds")[0].startswith("Ogre: ")

    game.key("f5")
    game.choose("page", "techniques")
    game.click("technique.pull.remove")
    game.choose("technique.add", "earthshaker")
    assert model.state["ada"].traits.techniques == ("earthshaker",)
    game.click("technique.earthshaker.edit")
    assert edited(game).name == "Earthshaker"


def test_the_verdict_comes_from_battles_with_and_without(open_lab, monkeypatch):
    monkeypatch.setattr(strength, "FIRST_BATTLES", 4)
    game = inventing(open_lab, "rally")  # with no ally to rally
    game.click("invent.strength")
    game.wait_until(lambda: game.has("strength.verdict"))
    assert game.texts("strength.played") == ["4 of 4"]
    assert game.texts("strength.verdict")[0] == "No answer: the computer hardly used it."
    assert game.sees("used it 0.00 times")
    assert game.misfits() == []

    game.click("strength.close")
    monkeypatch.setattr(strength, "FIRST_BATTLES", 10_000)
    game.click("invent.strength")
    game.click("strength.stop")
    assert game.lab.tabs.invent.strength.run.batch.done


def test_a_dropped_file_is_shown_tried_added_and_deleted(drive_app, tmp_path):
    game, path = drive_app(animation="off"), written(tmp_path / "whip.toml", WHIP)
    game.drop(path)
    assert game.sees("pulled 2 m toward you")
    game.click("dropped.try")
    assert "gets the status Stung" in sentence(game)
    assert own_techniques() == {}

    game.key("escape")
    game.drop(path)
    game.click("dropped.keep")
    game.click("here.whip.remove")
    game.click("own.whip")
    assert holders(game.screen.model.state, "whip") == ["ogre"]

    game.drop(written(path, WHIP.replace("range = 8", "range = 9")))
    assert game.sees("replaces your Whip")
    game.key("escape", "escape")
    game.click("own.whip.remove")
    game.click("confirm.yes")
    assert not game.has("own.whip")
    assert own_techniques() == {}


def test_a_broken_file_names_its_entry_and_key(open_lab, tmp_path):
    game = open_lab()
    game.drop(written(tmp_path / "bad.toml", "[techniques.hop]\neffects = [{ leap = true }]"))
    assert all(map(game.sees, ["bad.toml", "techniques.hop", "effects", "a leap needs a square"]))


def test_a_kept_fighter_takes_its_techniques_along(open_lab):
    game = inventing(open_lab, "blast")
    game.key("f5")
    game.click("fighter.save")
    game.fill("save.name", "Bombard")
    assert list(own_techniques()) == ["blast"]
    game.key("f9", "escape")
    game.click("own.blast.remove")
    game.click("confirm.yes")
    assert game.sees("a fighter in your roster has it: Bombard")


def test_a_technique_can_be_banned_in_a_simulation(open_lab):
    game = inventing(open_lab, "pull")
    game.click("tab.simulation")
    game.choose("simulation.mode", "ban")
    game.fill("simulation.count", "1")
    game.click("simulation.start")
    assert game.sees("Red without Pull")


def test_bonus_dice_are_a_term_of_one_roll(open_lab):
    game = open_lab()
    model = game.lab.model
    game.click("bonus")
    game.fill("bonus.attack", "3")
    game.click("bonus.damage.more")
    game.click("bonus.defence.less")
    bonus = Bonus(attack=3, damage=1, defence=-1)
    odds = Battle(model.state).forecast(Shove(target="ada", bonus=bonus))
    assert percent(odds.hit) in game.texts("odds")
    assert game.sees("bonus on this roll")
    assert game.sees("penalty on this roll")
    assert game.misfits() == []
    game.click("commit.withering")
    assert model.session.commands[-1].bonus == bonus
    assert model.bonus == Bonus()


def test_an_aimed_shove_has_a_row_for_each_direction(open_lab):
    game = open_lab()
    game.click("tab.rules")
    game.choose("rule.shove.direction", "fan")
    game.click("tab.compare")
    row = game.texts("option.shove.withering.ne")
    assert row[0] == "Shove (withering, north-east)"
    assert row[-1] != game.texts("option.shove.withering")[-1]
    game.click("option.shove.withering.ne")
    game.click("tab.heat")
    assert game.texts("heat.toward") == ["North-east"]


@pytest.mark.parametrize("template", templates().techniques)
def test_every_tab_takes_every_template(open_lab, monkeypatch, template):
    monkeypatch.setattr(Layer, "draw", lambda *_: None)  # the layout is enough, and much quicker
    game = inventing(open_lab, template)
    for ally in (False, True):
        if ally:
            game.click("tool.add")
            game.click(game.at(4, 4))
        for key in ("f9", "f4", "f3", "f6", "f7", "f2"):
            game.key(key)
            assert game.misfits() == [], key
    game.key("f3")
    has_row = any(id.startswith(f"option.{template}") for id in game.ids())
    assert has_row != edited(game).is_passive


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("text_scale", [1, 2])
def test_everything_fits(open_lab, monkeypatch, language, text_scale):
    monkeypatch.setattr(Layer, "draw", lambda *_: None)
    game = open_lab(language=language, text_scale=text_scale)

    def visit(*ids):
        for id in ids:
            game.click(id)
            assert game.misfits() == [], id

    visit("bonus")
    game.key(*["escape"] * (text_scale - 1), "f9")
    assert game.misfits() == []
    visit("template.blast", "invent.looks", "invent.heat")
    game.choose("form.roll", "opposed")
    for verb in VERBS:
        game.choose("effect.add", verb)
        assert game.misfits() == [], verb
        game.click("effect.2.remove")
    visit("invent.keep", "save.ok")
    game.choose("form.action", "passive")
    assert game.misfits() == []
    game.key("f5")
    visit("page.techniques", "technique.invent")


def test_a_pull_with_no_room_says_so_and_its_heat_map_has_a_key(open_lab):
    game = inventing(open_lab, "pull")
    assert "No room for the pull" in game.texts("invent.odds")[0]
    game.click("invent.heat")
    game.wait_until(lambda: game.lab.tabs.heat.map.done)
    assert game.sees("Each square is where its user stands.")


def test_the_tabs_that_leave_a_bonus_out_say_so(open_lab):
    game = open_lab()
    game.click("bonus")
    game.click("bonus.attack.more")
    assert not game.sees("counts only under Odds")
    game.key("f3")
    assert game.sees("The bonus (Attack +1) counts only under Odds.")


def test_a_ruleset_leads_to_the_rules_that_it_changes(open_lab):
    game = open_lab()
    game.key("f6")
    assert not game.has("rules.changed.feint")
    game.choose("rules.set", "literal")
    game.click("rules.changed.feint")
    assert game.has("rule.feint.cost")

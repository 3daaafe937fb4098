"""A scene that the lab saved, by each way in."""

import shutil

import pytest
from click.testing import CliRunner

from game.battle import edits
from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.actions.shove import Shove
from game.cli.main import contrasto
from game.files.content.rulesets import find_ruleset
from game.files.content.search_paths import SCENES
from game.files.scenario.reader import find_scenario, read_scenario
from game.play.lab.scenario_export import PlayOptions
from game.play.lab.session import Session
from game.play.lab.sources import blank_board, find_source, read_source
from game.play.launch import BareMap, ShippedDrill, open_target
from game.play.match.match import Match, Seat
from game.play.match.saving import load_match, save_named
from game.play.match.seating import with_ruleset
from game.play.script.runner import run_script
from tests.own_files import open_field, written

SEATS = {"red": Seat(), "blue": Seat()}
FELL = PlainAttack(target="ada", kind="decisive", react="none", rolls={"attack": 9, "damage": 30})


def saved(*commands, name="edge", **options):
    session = Session(find_source("shove"))
    for command in commands:
        session.play(command)
    session.save(SCENES.own_folder / f"{name}.toml", "Edge", PlayOptions(**options))
    return session


def in_round_two(**options):
    session = saved(PlainAttack(target="ada", react="none"))
    while session.state.order.round < 2:
        session.play(End())
    session.save(session.source.path, "Edge", PlayOptions(**options))
    return session


def test_it_plays_on_from_where_it_was_saved_with_new_dice_and_can_be_won():
    session = in_round_two()
    first, second = open_target("edge"), open_target("edge")
    for match in (first, second, first.restarted(), first.rematch()):
        assert (match.state.fighters, match.state.order) == (
            session.state.fighters,
            session.state.order,
        )
        assert not match.state.goals.sandbox
    assert first.state.seed != second.state.seed
    first.play(FELL)
    assert first.state.result.winner == "red"
    assert not load_match(save_named(first, "Won")).has_gaps


def test_its_author_may_fix_the_dice_and_leave_it_endless():
    session = in_round_two(sandbox=True, fixed_dice=True)
    match = open_target("edge")
    assert match.state == match.restarted().state == session.state


def test_a_seed_that_is_asked_for_changes_the_dice_to_come_and_not_the_position():
    session = in_round_two()
    state = open_target("edge", seed=7).state
    assert (state.fighters, state.seed.value) == (session.state.fighters, 7)
    assert run_script(find_scenario("edge"), 7).battle.state().seed.value == 7


def test_the_commands_find_it_by_id_and_its_expectations_hold():
    in_round_two()
    assert "expect = " in (SCENES.own_folder / "edge.toml").read_text(encoding="utf-8")
    for arguments in (["run", "edge"], ["odds", "edge"], ["odds", "trip"]):
        assert CliRunner().invoke(contrasto, arguments).exit_code == 0
    assert "Edge (scene)" in CliRunner().invoke(contrasto, ["list"]).stdout
    assert 'did you mean "edge"' in CliRunner().invoke(contrasto, ["play", "egde"]).stderr


def test_an_id_that_led_elsewhere_still_does(home):
    saved()
    for name in ("duel", "drill-trip", "field", "dawn"):
        shutil.copy(SCENES.own_folder / "edge.toml", SCENES.own_folder / f"{name}.toml")
    written(home / "maps" / "field.tmx", open_field())
    save_named(open_target("bridge"), "Dawn")
    assert open_target("duel").info.scenario == find_scenario("duel").path.stem == "duel"
    assert find_scenario("duel").name != "Edge"
    assert open_target("drill-trip") == ShippedDrill("drill-trip")
    assert isinstance(open_target("field"), BareMap)
    assert open_target("dawn").info.scenario == "bridge"


@pytest.mark.parametrize("path", SCENES.shipped(), ids=lambda path: path.stem)
def test_a_ready_scene_is_a_battle_that_stands_before_its_question(path):
    match, source = open_target(path.stem), read_source(path)
    assert match.state.fighters == Session(source).state.fighters
    assert match.battle.check(source.featured_action) is None
    assert not (match.state.goals.sandbox or match.seed_given)


@pytest.mark.parametrize("after", [(), (End(),)])
def test_a_scene_whose_steps_end_the_battle_is_played_from_before_them(after):
    saved(edits.Set(fighter="ada", initiative=4), FELL, *after)
    assert not run_script(find_scenario("edge")).failed
    state = open_target("edge").state
    assert (state["ada"].initiative.score, state["ada"].health.wounds) == (4, 0)
    assert not (state.result or state.goals.sandbox)


def test_a_fighter_brought_back_in_the_sandbox_does_not_end_the_saved_battle():
    session = saved(FELL, End(), edits.Place(fighter="ada", at=(0, 0)))
    assert not run_script(find_scenario("edge")).failed
    state = open_target("edge").state
    assert (state.fighters, state.goals.sandbox) == (session.state.fighters, False)


def test_a_side_that_the_steps_bring_in_is_seated():
    saved(End(), edits.Add(id="bo", side="green", at=(0, 0)))
    assert open_target("edge", {"green": "hard"}).seats["green"] == Seat("hard")


def test_a_tie_stays_settled_under_new_dice(tmp_path):
    text = """grid = ".."
    fighter = [
      { id = "a", side = "red", at = [0, 0], initiative = 5 },
      { id = "b", side = "blue", at = [1, 0], initiative = 5 },
    ]"""
    session = Session(read_source(written(tmp_path / "tie.toml", text)))
    session.save(path := tmp_path / "saved.toml", "Tie")
    assert {open_target(path, seed=seed).state.order for seed in range(8)} == {session.state.order}


def test_another_ruleset_applies_from_the_position_on():
    session = saved(Shove(target="ada", react="none", rolls={"attack": 9, "damage": 4}))
    rules = find_ruleset("default").changed({"attack": {"onslaught": 3}}, "Mine")
    state = Match.of(with_ruleset(rules, find_scenario("edge")), SEATS).state
    assert (state.rules, state.fighters) == (rules, session.state.fighters)


def test_a_drill_starts_at_its_start():
    path = in_round_two().source.path
    written(path, 'kind = "drill"\n' + path.read_text(encoding="utf-8"))
    assert Match.of(read_scenario(path), SEATS).state.order.round == 1


def test_a_board_saved_before_it_had_enemies_can_be_won_once_it_has(tmp_path):
    session, path = Session(blank_board("Lair", 3, 3)), tmp_path / "lair.toml"
    for x, side in enumerate(("red", "blue")):
        session.play(edits.Add(id=side, side=side, at=(x, 0)))
        session.save(path, "Lair")
        session = Session(read_source(path))
        assert session.state.result is None
    assert not open_target(path).state.goals.sandbox

import os
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.battle import edits
from game.battle.actions.attack import PlainAttack
from game.battle.actions.react import React
from game.battle.actions.shove import Shove
from game.battle.state.components import GroundItems
from game.files.content.reader import all_content
from game.files.content.writer import profile_of, save_own_fighter, save_own_gear
from game.files.maps import read_map
from game.files.scenario.reader import read_scenario
from game.files.user.own_characters import character_id
from game.model.gear import Weapon
from game.model.message import BadInput
from game.model.terrain import Terrain
from game.play.lab.options_table import headings, option_rows
from game.play.lab.scenario_export import PlayOptions
from game.play.lab.session import Session
from game.play.lab.sources import blank_board, find_source, read_source, scenes, source_from_state
from game.play.script.runner import run_script

FIXED = PlayOptions(fixed_dice=True)


def rewrite(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    os.utime(path, ns=(0, path.stat().st_mtime_ns + 10**9))


def test_there_is_a_scene_for_each_maneuver_whose_featured_action_can_be_played():
    found = scenes()
    assert {scene.path.stem for scene in found} == {
        *("disarm", "unhorse", "clip", "trip", "feint", "sunder", "charge", "hold", "throw"),
        *("shove", "split", "clash", "grapple"),
    }
    for scene in found:
        assert 0.05 < Session(scene).battle.forecast(scene.featured_action).effect < 0.99


def test_a_saved_scenario_reads_like_one_written_by_hand(tmp_path):
    session = Session(find_source("shove"))
    session.play(edits.Set(fighter="ada", initiative=9))
    session.play(Shove(target="ada", rolls={"attack": 9, "damage": 4}))
    session.save(path := tmp_path / "edge.toml", "Edge", FIXED)
    text = path.read_text(encoding="utf-8")
    assert 'like = "duellist"\nat = [6, 4]\ninitiative = 9\n' in text
    assert "resume" not in text
    assert text.count("[[step]]") == 1
    assert "ada.initiative = 7, ada.at = [9, 4]" in text.splitlines()[-1]
    assert not session.unsaved
    rewrite(path, 'like = "ogre"', 'like = "ogre"\nstrength = 1')
    assert run_script(read_scenario(path)).failed


def test_an_attack_and_its_reaction_are_one_step(tmp_path):
    session = Session(find_source("clash"))
    session.play(PlainAttack(target=session.source.featured_action.target))
    session.play(React(answer="clash", rolls={"clash": 3}, table=True))
    session.save(path := tmp_path / "clash.toml", "Clash", FIXED)
    assert [(s.command.react, s.command.table) for s in read_scenario(path).steps] == [
        ("clash", True)
    ]


def test_a_changed_file_is_read_again_under_what_was_done_since(tmp_path):
    session = Session(find_source("shove"))
    session.save(path := tmp_path / "edge.toml", "Edge")
    session.play(edits.Place(fighter="ogre", at=(0, 0)))
    assert not session.changed_on_disk()
    rewrite(path, "initiative = 3", "initiative = 5")
    assert session.changed_on_disk()
    assert session.reload() == 0
    assert session.state["ada"].initiative.score == 5
    assert session.state["ogre"].position.square == (0, 0)

    good = session.state
    rewrite(path, "initiative = 5", "initiative = ")
    with pytest.raises(BadInput):
        session.reload()
    assert session.state == good


def test_own_fighters_and_gear_are_saved_for_skirmishes():
    session = Session(find_source("shove"))
    flail = Weapon("flail", "flail", "melee", 1, 10, durability=8)
    session.play(edits.Define(weapon=flail))
    session.play(edits.SetGear(fighter="ada", weapon="flail"))
    profile = replace(profile_of(session.state["ada"]), name="Ogre")
    save_own_fighter(character_id("Ogre"), profile, session.state.armoury)
    content = all_content()
    assert content.armoury["flail"] == flail
    assert (content.roster["ogre2"].traits, content.roster["ogre2"].weapon) == (
        profile.traits,
        "flail",
    )
    with pytest.raises(BadInput):
        save_own_gear(Weapon("sword", "sword", "melee"))


def test_the_table_gives_the_odds_or_the_reason_for_every_action():
    rows = {row.name: row for row in option_rows(Session(find_source("shove")).battle, "ada")}
    shove = rows["Shove (withering)"]
    assert len(shove.cells) == len(headings()) - 1
    assert shove.cells[-1].startswith("(9, 4) ")
    assert "chasm" in shove.cells[-1]
    assert "on foot" in rows["Unhorse (withering)"].refused


def test_a_saved_scenario_names_its_map_and_the_squares_painted_over_it(tmp_path):
    session = Session(find_source("bridge"))
    session.save(path := tmp_path / "bridge.toml", "Bridge")
    assert 'map = "bridge"' in path.read_text(encoding="utf-8")
    assert "[[item]]" not in path.read_text(encoding="utf-8")
    assert run_script(read_scenario(path)).battle.state() == session.state
    session.play(edits.Paint(terrain=Terrain.FIRE, squares=((0, 0),)))
    session.save(path, "Bridge")
    assert 'map = "bridge"' in path.read_text(encoding="utf-8")
    assert 'do = "paint"\nterrain = "^"\nsquares = [[0, 0]]' in path.read_text(encoding="utf-8")
    assert run_script(read_scenario(path)).battle.state() == session.state


def test_the_map_stays_under_a_fighter_on_a_wall_painted_away_and_under_nobody(tmp_path):
    session, path = Session(find_source("bridge")), tmp_path / "bridge.toml"
    first = session.state.fighters[0].id
    session.play(edits.Paint(terrain=Terrain.OPEN, squares=((0, 0),)))
    session.play(edits.Place(fighter=first, at=(0, 0)))
    for _ in range(2):
        session.save(path, "Bridge")
        reopened = Session(read_source(path))
        assert (reopened.state, reopened.info.map_path) == (session.state, session.info.map_path)
        for fighter in session.state.fighters:
            session.play(edits.Remove(fighter=fighter.id))


@pytest.mark.parametrize(
    "newcomer",
    [
        edits.Add(id="bo", side="blue", at=(1, 0), initiative=5),
        edits.Copy(fighter="ada", id="bo", at=(1, 0)),
    ],
)
def test_fighters_added_at_equal_initiative_can_clash_when_reopened(tmp_path, newcomer):
    session = Session(blank_board("Two", 3, 3))
    session.play(edits.Add(id="ada", side="red", at=(0, 0), initiative=5))
    session.play(newcomer)
    session.play(edits.Set(fighter="bo", side="blue"))
    session.play(edits.Add(id="slow", side="blue", at=(2, 2), initiative=1))
    session.save(path := tmp_path / "two.toml", "Two")
    for each in (session, Session(read_source(path))):
        assert each.state.order.tick == ("ada", "bo")
        each.play(PlainAttack(target="bo"))
        assert "clash" in each.state.pending.offers


def test_a_save_whose_ids_are_capitals_is_saved_with_its_names(tmp_path):
    session = Session(read_source(Path(__file__).parents[2] / "fixtures/saves/format-1.json"))
    session.save(path := tmp_path / "old.toml", "Old")
    reopened = Session(read_source(path)).state
    assert (reopened.fighters, reopened.order) == (session.state.fighters, session.state.order)
    assert [each.identity.name for each in reopened.fighters] == list("ABCDEF")


def test_a_position_from_a_battle_follows_its_map_unless_someone_would_be_walled_in(tmp_path):
    bridge = find_source("bridge")
    folder = shutil.copytree(bridge.info.map_path.parent, tmp_path / "maps")
    info = replace(bridge.info, map_path=folder / "bridge.tmx")
    session = Session(source_from_state(bridge.start, info))
    shutil.copy(folder / "template.tmx", info.map_path)
    with pytest.raises(BadInput):
        session.reload()
    assert session.state == bridge.start

    for fighter in bridge.start.fighters:
        session.play(edits.Remove(fighter=fighter.id))
    empty = Session(source_from_state(replace(session.state, ground=GroundItems()), info))
    empty.reload()
    assert empty.state.grid == read_map(folder / "template.tmx").grid


def test_edits_can_be_typed_as_steps(tmp_path):
    (path := tmp_path / "typed.toml").write_text(
        """
        grid = "......"
        fighter = [{ id = "ada", side = "red", like = "sparring", at = [0, 0], initiative = 9 }]
        sandbox = true
        step = [
          { do = "add", id = "bo", side = "blue", at = [1, 0], profile = { weapon = "dagger" } },
          { do = "paint", terrain = "wall", squares = [[3, 0]] },
          { do = "define", weapon = { id = "maul", name = "maul", ability = "melee" } },
          { do = "drop", item = "maul", at = [0, 0] },
          { do = "equip", item = "maul" },
          { do = "set", fighter = "ada", traits = { strength = 5 }, health = "ruleset" },
          { do = "rules", change = { shove.impact = 1 } },
          { do = "shove", target = "bo", rolls.attack = "hit", expect.bo.at = [2, 0] },
          { do = "repair", fighter = "bo", expect.bo.wounds = 1 },
          { do = "place", fighter = "bo", at = [3, 0], expect.refused = "bad_edit" },
        ]
        """,
        encoding="utf-8",
    )
    assert not run_script(read_scenario(path)).failed

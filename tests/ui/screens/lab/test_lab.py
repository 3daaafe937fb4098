import os

import pygame
import pytest

from game.battle.actions.concede import Concede
from game.files.content.reader import all_content
from game.files.content.rulesets import find_ruleset
from game.files.io.data_folder import data_folder
from game.files.scenario.reader import find_scenario, read_scenario
from game.play.jobs.inline import InlineExecutor
from game.play.jobs.workers import WorkerDied
from game.play.match.match import Match, Seat
from game.play.script.runner import run_script
from game.play.sim import batch
from game.ui.kit import RIGHT
from game.ui.screens.lab.tabs.tab_panel import TAB_KEYS


def state(game):
    return game.lab.model.state


def square(game, fighter):
    return state(game)[fighter].position.square


def test_a_drag_moves_a_fighter_and_undo_crosses_dice(open_lab):
    game = open_lab()
    start = state(game)
    game.drag(game.at(5, 4), game.at(6, 5))
    assert square(game, "ogre") == (6, 5)
    game.click("commit.withering")
    rolled = state(game)
    assert rolled.seed != start.seed
    game.key("ctrl+z", "ctrl+z")
    assert state(game) == start
    game.key("ctrl+y", "ctrl+y")
    assert state(game) == rolled
    game.click("last.again")
    assert [each.do for each in game.lab.model.session.commands] == ["place", "seed", "shove"]


def test_real_dice_are_typed_in_roll_by_roll_and_explained(open_lab):
    game = open_lab()
    pool = game.lab.model.session.battle.sheet("ogre").withering_attack.total
    game.choose("dice", "typed")
    game.click("commit.withering")
    game.fill("dice.faces", "10 11")
    assert game.sees("A d10 has no face “11”")
    game.fill("dice.faces", "0 " * pool)
    for button in ("more",) * 5 + ("less", "use"):
        game.click(f"dice.{button}")
    assert game.lab.model.session.commands[0].rolls == {"attack": (10,) * pool, "damage": 4}
    assert state(game)["ada"].initiative.score == 1
    game.click("tab.trace")
    assert game.sees(f"{pool} dice = Dexterity")
    assert game.sees("our ruling")


def test_a_lone_number_and_enter_is_the_successes(open_lab):
    game = open_lab()
    game.choose("dice", "typed")
    game.click("commit.withering")
    game.fill("dice.faces", "99")
    assert game.sees("cannot give more than")
    game.fill("dice.faces", "9")
    game.type("0")
    game.key("enter")
    assert game.lab.model.session.commands[0].rolls == {"attack": 9, "damage": 0}
    game.click("tab.trace")
    assert game.sees("at the table")


@pytest.mark.parametrize("typed", ["-0 -1 -1 -2 -4", "-0 -1 -1 -2 -4 Inc", "0 1 1 2 4"])
def test_a_health_track_is_typed_as_on_a_character_sheet(open_lab, typed):
    game = open_lab()
    game.click("tab.fighter")
    game.click("page.traits")
    game.fill("set.health.ogre", "-0 bad")
    assert not game.lab.model.session.history
    game.fill("set.health.ogre", typed)
    assert state(game)["ogre"].traits.health == (0, 1, 1, 2, 4)


def test_the_author_chooses_how_a_scene_plays_and_is_not_asked_twice(open_lab):
    game = open_lab()
    game.click("save")
    game.fill("save.name", "Duel")
    path = data_folder() / "scenes" / "duel2.toml"
    assert (read_scenario(path).setup.goals.sandbox, read_scenario(path).seed) == (False, None)
    for id in ("save_as", "save.ending.sandbox", "save.dice.fixed"):
        game.click(id)
    game.fill("save.name", "Fixed")
    game.drop(data_folder() / "scenes" / "fixed.toml")
    game.key("ctrl+shift+s")
    game.fill("save.name", "Again")
    again = find_scenario("again")
    assert (again.setup.goals.sandbox, again.seed) == (True, 1)


def test_a_scene_dropped_on_the_title_is_fought_to_its_end_and_again(open_lab):
    game = open_lab()
    for id in ("end", "end", "save"):
        game.click(id)
    game.fill("save.name", "Edge")
    saved = state(game)
    game.click("back")
    game.drop(data_folder() / "scenes" / "edge.toml")
    match = game.screen.match
    assert (match.state.order.round, match.state.fighters) == (2, saved.fighters)
    game.screen.controller.play([Concede(side="red")])
    game.wait_until(lambda: game.has("rematch"))
    game.click("rematch")
    assert game.screen.match.state.fighters == saved.fighters


def test_a_value_is_refused_where_it_is_typed(open_lab):
    game = open_lab()
    game.click(game.at(6, 4), RIGHT)
    game.fill("set.wounds", "99")
    assert game.sees("Must be from 0 to")
    game.choose("set.height", "high")
    assert any("Ada has neither wings" in text for text in game.texts("panel"))
    assert not game.lab.model.session.history


def test_a_position_is_built_on_a_blank_board_by_keyboard_alone(open_lab):
    game = open_lab()
    game.key("ctrl+o")
    for id in ("open.blank", "blank.ok"):
        game.tab_to(id)
        game.key("enter")
    game.key("ctrl+3", "right", "enter", "right", "enter")
    first, second = state(game).fighters
    assert (first.identity.side, second.identity.side) == ("red", "blue")
    game.key("ctrl+2", "enter", "down", "enter")
    assert square(game, second.id) == (first.position.square[0] + 1, first.position.square[1] + 1)
    game.key(
        "ctrl+4", "down", "enter", "ctrl+5", "down", "enter", "ctrl+6", "enter", "up", "up", "up"
    )
    assert game.texts("hint") == ["6 m, 3 squares, out of sight"]
    assert [lying.item.id for lying in state(game).ground.items] == ["barrel"]
    game.key("t", "enter")
    assert game.lab.model.session.commands[-1].do == "trip"


def test_own_gear_fighters_and_rules_are_saved(open_lab):
    game = open_lab()
    game.click("tab.fighter")
    game.click("page.gear")
    game.click("gear.weapon.edit")
    game.fill("gear_editor.name", "Oak trunk")
    game.fill("gear_editor.damage", "13")
    game.click("gear_editor.ok")
    game.click("fighter.save")
    game.fill("save.name", "Grendel")
    content = all_content()
    assert content.armoury[content.roster["grendel"].weapon].damage == 13

    game.click("tool.add")
    game.choose("add.like", "grendel")
    game.click(game.at(2, 2))
    assert state(game)["grendel"].gear.wielded.id == "oak_trunk"

    game.click("tab.rules")
    game.click("rule.shove.impact.more")
    game.click("rules.save")
    game.fill("save.name", "Hard walls")
    assert find_ruleset("hard_walls").values["shove"]["impact"] == 1
    game.click("rules.reset")
    assert state(game).rules.values["shove"]["impact"] == 0


def test_leaving_asks_first_and_what_is_saved_replays_and_is_watched(open_lab):
    game = open_lab()
    game.click("commit.withering")
    game.close_window()
    game.click("unsaved.cancel")
    game.click("save")
    game.fill("save.name", "Edge")
    path = data_folder() / "scenes" / "edge.toml"
    assert run_script(read_scenario(path)).battle.state().fighters == state(game).fighters

    for tick, (old, new) in enumerate(
        [('name = "Ada"', 'name = "Eva"'), ("format = 1", "format = ")]
    ):
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        os.utime(path, (tick, tick))
        game.wait(600)
    assert state(game)["ada"].identity.name == "Eva"
    assert game.sees("The last good file is kept")

    game.click("end")
    game.click("back")
    game.click("unsaved.discard")
    assert game.lab not in game.window.screens


def test_the_board_is_exported_whole(open_lab):
    game = open_lab()
    game.click("export")
    game.fill("save.name", "Edge")
    assert pygame.image.load(data_folder() / "exports" / "edge.png").size == (16 * 72, 10 * 72)


@pytest.mark.parametrize(
    ("size", "language", "text_scale"),
    [((1280, 720), "it", 1), ((1280, 720), "it", 2), ((1280, 720), "en", 1.25)],
)
def test_every_panel_tool_and_dialog_fits(open_lab, size, language, text_scale):
    game = open_lab(size=size, language=language, text_scale=text_scale)

    def fits(*ids):
        for id in ids:
            game.click(id)
            assert game.misfits() == [], id

    game.key("ctrl+2", "ctrl+3", "ctrl+1")
    tools = (f"ctrl+{number}" for number in (3, 4, 5, 7, 8, 9, 1))
    for key in (*TAB_KEYS.values(), "shift+j", *tools, TAB_KEYS["fighter"]):
        game.key(key)
        assert game.misfits() == [], key
    game.choose("status.add", "onslaught")
    fits("page.state", "page.traits", "page.gear", "gear.weapon.edit", "gear_editor.cancel")
    fits("open", "open.blank", "open.own", "open.close", "save", "save.cancel")
    fits("fighter.save", "save.cancel", "export", "save.cancel", "back", "unsaved.cancel")
    game.key(TAB_KEYS["rules"])
    fits("rules.save", "save.cancel")
    game.key(TAB_KEYS["simulation"])
    for mode in ("rules", "ban"):
        game.choose("simulation.mode", mode)
        assert game.misfits() == [], mode
    game.key(TAB_KEYS["odds"], "s")
    game.choose("dice", "typed")
    fits("commit.withering", "dice.hit", "dice.roll")
    game.key(TAB_KEYS["trace"])
    assert game.misfits() == []


def test_a_battle_opens_in_the_lab_and_is_left_as_it_was(drive_app):
    game = drive_app(animation="off", language="en")
    match = Match.of(find_scenario("duel"), {"red": Seat(), "blue": Seat()}, seed=1)
    game.app.routes.start_battle(match)
    battle, before = game.screen, match.state
    game.click("menu")
    game.click("lab")
    assert game.screen.model.state == before
    game.click("end")
    game.click("back")
    game.click("unsaved.discard")
    assert battle in game.window.visible()
    assert match.state == before


def test_a_simulation_says_which_battles_it_lost_to_a_dead_worker(open_lab, monkeypatch):
    def fatal_second(matchup, number, simulate=batch.simulate):
        if number == 2:
            raise WorkerDied
        return simulate(matchup, number)

    monkeypatch.setattr(batch, "simulate", fatal_second)
    monkeypatch.setattr(batch, "WorkerPool", lambda jobs: InlineExecutor())
    game = open_lab()
    game.click("tab.simulation")
    game.choose("simulation.player", "plain")
    game.fill("simulation.count", "3")
    game.click("simulation.start")
    game.wait_until(lambda: game.has("simulation.again"))
    assert game.sees("2 of 3") and game.sees("leave out 1 battle")


def test_the_trace_marks_what_the_ruleset_changed(open_lab):
    game = open_lab()
    game.click("tab.rules")
    game.fill("rule.shove.defence", "3")
    game.click("tab.odds")
    game.click("commit.withering")
    game.click("tab.trace")
    assert game.sees("from the ruleset 8.10")


def test_no_action_is_on_show_twice(open_lab):
    game = open_lab()
    game.lab.model.picker.clear()
    game.window.refresh()
    game.step()
    assert [game.texts().count(name) for name in ("Sprint", "Wait", "Guard")] == [1, 1, 1]

"""The lab's "Is it fair?", through the real screens."""

import pygame
import pytest

from game.battle import edits
from game.battle.ecs.events import WentOut
from game.files.io.data_folder import data_folder
from game.play.jobs.inline import InlineExecutor
from game.play.match.match import MatchInfo
from game.play.sim import batch
from game.play.sim.notable_battles import typical_battle, worst_battle
from game.text.say import percent
from game.ui.screens.lab.tabs import simulation_replay
from game.ui.screens.lab.tabs.simulation_map import CAUSE_LOOKS
from tests.ai.turns import SKILLED
from tests.staging import staged

PIT = (2, 0)


def brink():
    """A shoves B into the pit at once."""
    rules = {"board": {"chasm": "anyone"}}
    return staged("AB_ ... ..C", rules=rules, A={"melee": 12, "initiative": 12}, C={"side": "red"})


@pytest.fixture
def lab_on(drive_app, monkeypatch):
    """The × 1000 tab on a staged battle, with no workers to wait for."""
    for module in (batch, simulation_replay):
        monkeypatch.setattr(module, "WorkerPool", lambda jobs: InlineExecutor())

    def start(battle, **options):
        game = drive_app(**{"animation": "off", "language": "en"} | options)
        game.app.routes.open_lab(battle.state(), MatchInfo("Tonight"))
        game.lab, game.model = game.screen, game.screen.model
        game.key("f7")
        return game

    return start


def play_out(game, count, player=None):
    if player:
        game.choose("simulation.player", player)
    game.fill("simulation.count", str(count))
    return finish(game, "simulation.start")


def finish(game, button):
    game.click(button)
    game.wait_until(lambda: game.has("simulation.again"))
    game.wait(1000)
    return game.lab.tabs.simulation.report


def edit(game, *changes):
    assert game.model.edit_all(changes)
    game.lab.refresh()


def marked(game):
    discs, *_tags = game.lab.tabs.simulation.marks()
    return {place.square: place.share for place in discs.places}


def test_a_win_by_the_pit_is_told_first_and_marked_on_the_board(lab_on):
    game = lab_on(brink())
    assert game.sees("Is it fair?")
    report = play_out(game, 12)
    fallen = sum(each.cause == "chasm" for one in report.batch.records() for each in one.casualties)
    share = percent(fallen / 12)
    texts = game.texts("simulation.results")
    verdict = texts.index("One-sided: Red wins 100%.")
    assert texts[verdict + 2] == (
        f"B ends in the chasm in {share} of the battles, mostly after Shove, typically in round 1,"
        " most often at (2, 0)."
    )
    assert game.texts("simulation.fighter.b")[:2] == ["B", "100%"]
    assert "Red wins, with no one left" in game.texts("simulation.endings")[0]

    assert marked(game)[PIT] == fallen / 12
    game.hover(game.model.board.camera.at(PIT))
    assert "Out of the fight at (2, 0)" in game.texts("caption")[-1]
    assert game.texts("caption")[-1].endswith(f"the chasm {share}")
    game.hover("simulation.fighter.a")
    assert marked(game) == {}
    game.click("simulation.fighter.b")
    game.hover("back")
    assert PIT in marked(game) and game.sees("The chasm deals no wounds.")

    game.click("export")
    game.fill("save.name", "pit")
    picture = pygame.image.load(data_folder() / "exports" / "pit.png")
    assert pygame.mask.from_threshold(picture, CAUSE_LOOKS["chasm"][1], (2, 2, 2)).count() > 500
    game.key("f2")
    assert list(game.lab.tabs.simulation.marks()) == []


def test_the_last_result_stays_beside_the_new_one_whoever_comes_and_goes(lab_on):
    game = lab_on(staged("AB. ..C", A=SKILLED, C={"side": "red", **SKILLED}))
    first = play_out(game, 12, "plain")
    assert not game.has("simulation.rerun") and not game.has("simulation.change")
    edit(
        game,
        edits.Remove(fighter="c"),
        edits.Copy(fighter="a", id="d", name="D", at=(0, 1)),
        edits.Copy(fighter="a", id="e", name="E", at=(1, 1)),
        *(edits.Set(fighter=each, side="blue", initiative=20) for each in "de"),
    )
    assert game.sees("The position has changed")
    second = finish(game, "simulation.rerun")
    was, now = (percent(each.now.tally.wins("blue").share) for each in (first, second))
    change = [f"Blue went from {was} to {now}, which is more than noise."]
    assert game.texts("simulation.change") == change
    assert "→" in game.texts("simulation.fighter.a")[1]
    assert "→" not in game.texts("simulation.fighter.d")[1]
    assert game.sees("how often they went out: C (")

    game.click("simulation.again")
    game.wait(1000)
    finish(game, "simulation.start")
    assert game.texts("simulation.change") == change, "the same again is no new 'before'"

    edit(game, edits.Set(fighter="a", name="Aldo"))
    finish(game, "simulation.rerun")
    assert game.texts("simulation.change")[0].endswith("wins 0%, as before.")


@pytest.mark.parametrize("team", [None, "red", "blue"])
def test_the_battle_that_is_watched_is_the_one_that_was_counted(lab_on, team):
    game = lab_on(staged("A..B", A=SKILLED, B=SKILLED))
    report, position = play_out(game, 8, "plain"), game.model.state
    records, shown = report.batch.records(), game.texts("panel")
    record = worst_battle(position, records, team) if team else typical_battle(records)
    game.click(f"simulation.worst.{team}" if team else "simulation.typical")
    game.wait_until(lambda: game.screen_name == "ReplayScreen")
    match = game.screen.replay.match
    events = [beat.event for ply in match.history for beat in ply.beats]
    assert [(each.fighter, each.at) for each in events if isinstance(each, WentOut)] == [
        (each.fighter, each.at) for each in record.casualties
    ]
    end = match.state
    assert (end.result.winner, end.order.round) == (record.winner, record.rounds)
    assert {each.id: each.health.wounds for each in end.fighters} == record.wounds
    game.key("escape")
    assert game.screen is game.lab and game.model.state == position
    assert game.texts("panel") == shown


def test_playing_on_from_a_watched_battle_does_not_lose_the_labs_work(lab_on):
    game = lab_on(staged("A..B", A=SKILLED, B=SKILLED))
    edit(game, edits.Place(fighter="b", at=(2, 0)))
    play_out(game, 1, "plain")
    game.click("simulation.typical")
    game.wait_until(lambda: game.screen_name == "ReplayScreen")
    game.click("take")
    game.click("take.ok")
    game.click("unsaved.cancel")
    assert game.lab in game.window.screens
    game.click("take.ok")
    game.click("unsaved.discard")
    assert game.screen_name == "BattleScreen"


def test_a_blank_board_is_played_to_a_win_with_a_level_for_each_side(open_lab):
    """With real workers, and by the keyboard once the fighters stand."""
    game = open_lab()
    game.click("open")
    game.click("open.blank")
    game.click("blank.ok")
    game.key("f7")
    assert game.sees("This needs two fighters of different sides")
    game.model = game.lab.model
    edit(
        game, *(edits.Add(id=side, side=side, at=(x, 1)) for x, side in enumerate(["red", "blue"]))
    )
    assert game.model.state.goals.sandbox
    game.click("simulation.by_side")
    game.choose("simulation.level.red", "plain")
    game.choose("simulation.level.blue", "easy")
    game.fill("simulation.count", "2")
    game.tab_to("simulation.start")
    game.key("enter")
    game.wait_until(lambda: game.has("simulation.again"))
    assert game.sees("Red: plain, Blue: Easy")
    assert game.sees("wins, with no one left") and not game.sees("time has run out")
    game.tab_to("simulation.typical")
    game.key("enter")
    game.wait_until(lambda: game.screen_name == "ReplayScreen")
    assert game.screen.replay.match.state.result.reason == "defeat"


def test_a_crowd_is_cut_to_those_who_go_out_most(lab_on):
    sides = {name: {"side": ("red", "blue")[n // 7]} for n, name in enumerate("ABCDEFGHIJKLMN")}
    game = lab_on(staged("ABCDEFG HIJKLMN", rules={"battle": {"rounds": 1}}, **sides))
    play_out(game, 1, "plain")
    rows = [each for each in game.ids() if each.startswith("simulation.fighter.")]
    game.click("simulation.all")
    assert len(rows) == 12 and all(game.has(f"simulation.fighter.{each.lower()}") for each in sides)


def test_a_comparison_warns_of_a_maneuver_given_up_and_leaves_the_report_alone(lab_on):
    game = lab_on(staged("AB_", A={"melee": 12, "initiative": 12}, B={"initiative": 1}))
    edit(game, edits.SetRules(change={"shove": {"penalty": 30}}))
    play_out(game, 1, "plain")
    verdict = game.texts("simulation.verdict")
    game.choose("simulation.mode", "rules")
    play_out(game, 4, "normal")
    assert game.sees("In B the computer all but stopped using Shove")
    game.choose("simulation.mode", "fair")
    assert game.texts("simulation.verdict") == verdict


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize(("size", "text_scale"), [((1280, 720), 1), ((1280, 720), 2)])
def test_it_fits(lab_on, language, size, text_scale):
    game = lab_on(brink(), language=language, size=size, text_scale=text_scale)
    assert game.misfits() == []
    play_out(game, 2, "plain")
    edit(game, edits.Set(fighter="b", name="Bartolomea degli Ubaldini della Carda"))
    assert game.misfits() == []
    finish(game, "simulation.rerun")
    game.click("simulation.fighter.b")
    assert game.misfits() == []


def test_when_a_batch_ends_the_focus_stays_on_its_button_and_the_battles_are_in_view(
    lab_on, monkeypatch
):
    game = lab_on(staged("AB CD EF"))
    game.choose("simulation.player", "plain")
    game.fill("simulation.count", "2")
    with monkeypatch.context() as waiting:
        waiting.setattr(batch.Batch, "poll", lambda self: [])
        game.click("simulation.start")
        assert game.focus == "simulation.stop"
    game.wait_until(lambda: game.has("simulation.again"))
    assert game.focus == "simulation.again"
    assert game.widget("simulation.results").rect.contains(game.widget("simulation.typical").rect)

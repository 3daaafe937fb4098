"""A company's run, through the real screens."""

import shutil

import pytest
from msgspec.structs import replace

from game.battle.edits import SetGear
from game.files.user.company_runs import Chapter, RunStore, Spare, run_files
from game.play.company.runs import new_run, open_run, shared_out
from game.ui.kit.layer import Layer
from tests.own_files import written
from tests.ui.screens.company.runs import begin, fight, retreat, spend, to_battle, wait_for_turn


@pytest.fixture
def after_a_kill(drive_app, home, monkeypatch):
    """A launch on a copy of the data folder as it is now, so nothing is saved on the way out."""
    copies = []

    def launch():
        copies.append(shutil.copytree(copies[-1] if copies else home, f"{home}{len(copies)}"))
        monkeypatch.setenv("CONTRASTO_HOME", copies[-1])
        game = drive_app()
        game.wait_until(lambda: game.has("continue"))
        game.click("continue")
        return game

    return launch


def resumed(game, run):
    store = RunStore(run)
    store.change()
    game.app.routes.show_run(store)
    game.step()
    return store


def test_a_whole_run_with_kills_in_the_middle(drive_app, after_a_kill):
    game = drive_app(animation="off")
    begin(game, seed=2)
    battle = to_battle(game)
    fight(game, decisions=3)
    left_at = wait_for_turn(game, battle).match.state

    game = after_a_kill()
    assert game.screen.match.state == left_at
    fight(game)
    assert game.screen_name == "ReportScreen"
    counted = game.screen.run
    assert len(counted.chapters) == 1

    game = after_a_kill()
    assert (game.screen_name, game.screen.run) == ("ReportScreen", counted)
    game.click("onward")
    spend(game)
    in_camp = game.screen.run
    assert in_camp.coin < counted.coin

    game = after_a_kill()
    assert (game.screen_name, game.screen.run) == ("CampScreen", in_camp)
    while game.screen_name == "CampScreen":
        battle = to_battle(game)
        if game.screen is battle and battle.store.value.battle_number < 7:
            retreat(game)
        else:
            fight(game)
        game.click("onward")
    assert game.screen_name == "StoryScreen"
    assert len(game.screen.run.chapters) == 7
    assert all(game.sees(each.title) for each in game.screen.run.chapters)
    assert game.sees("Best blow")
    game.click("back")
    game.wait(200)
    assert not game.has("continue")


def test_the_company_is_placed_on_its_own_ground_and_stays_there(drive_app, after_a_kill):
    game = drive_app(animation="off")
    begin(game)
    game.click("contracts")
    game.click("take.1")
    screen = game.screen
    before = screen.placement.squares
    free = next(at for at in screen.placement.yards["red"] if at not in before.values())
    enemy = screen.board.state.fighters[-1].position.square
    screen.click(enemy)
    screen.click(before["isotta"])
    screen.click(enemy)
    assert screen.placement.squares == before
    screen.click(free)
    game = after_a_kill()
    game.click("fight")
    assert game.screen.match.state_at(0)["isotta"].position.square == free


def test_a_battle_cannot_be_restarted_and_the_lab_gets_other_dice(drive_app):
    game = drive_app(animation="off")
    store = begin(game)
    battle = to_battle(game)
    kept = store.path.read_bytes()
    game.click("menu")
    assert not any(map(game.has, ("restart", "save", "concede", "game_master")))
    game.click("lab")
    assert game.screen.model.state.seed.value != battle.match.state.seed.value
    assert store.path.read_bytes() == kept


def test_friends_share_out_the_fighters(drive_app):
    game = drive_app(animation="off", names=("Ada", "Bo"))
    game.click("company")
    game.click("friends")
    game.click("begin")
    game.choose("player.silvia", "Bo")
    match = to_battle(game).match
    assert [match.seat_of(each).name for each in match.human_fighters] == ["Ada", "Bo", "Bo"]
    assert game.screen.controller.has_friends
    assert game.sees(f"{match.seat_of(match.state.decider).name} (Red) decides")


def test_a_choice_shows_its_effect_before_it_is_made(drive_app):
    game, run = drive_app(), new_run("rose", "easy", 1)
    run = run.with_member(replace(run["berto"], injuries=("bad_knee",)))
    store = resumed(game, replace(run, wagon=(Spare("mail"),)))
    game.hover("cure.berto.bad_knee")
    assert game.sees("Defence 4 → 5")
    game.click("spare.0")
    assert game.sees("Soak 6 → 8")
    assert store.value.members == run.members
    game.click("offer.1")
    assert open_run(store.path).value["berto"].armour == "mail"
    game.key("ctrl+z")
    assert open_run(store.path).value.members == run.members


def test_a_retreat_says_who_and_what_is_at_stake(drive_app):
    game = drive_app(animation="off")
    begin(game)
    battle = to_battle(game)
    battle.match.play(SetGear(fighter="berto", weapon="unarmed"))
    game.click("menu")
    game.click("retreat")
    assert game.sees("forfeit 30 florins. Left on the field: spear.")


def test_a_damaged_run_is_listed_with_its_fault_and_a_new_one_leaves_it_alone(drive_app, home):
    torn = written(home / "companies" / "torn.json", '{"game": "contrasto", "comp')
    game = drive_app()
    game.wait(200)
    assert not game.has("continue")
    game.click("company")
    assert game.sees("torn.json")
    game.click("begin")
    assert (torn.read_text(), len(run_files())) == ('{"game": "contrasto", "comp', 2)


def test_a_run_that_cannot_be_written_goes_on_and_is_written_later(drive_app, home):
    blocker = written(home / "companies", "")
    game = drive_app()
    store = begin(game)
    game.click("back")
    game.wait_until(lambda: game.has("continue"))
    blocker.unlink()
    game.wait(4000)
    assert open_run(store.path).value == store.value


def test_a_win_opens_another_company(drive_app):
    game = drive_app()
    chapters = (Chapter(title="A Long Night", outcome="won", rounds=5),) * 7
    resumed(game, replace(new_run("rose", "easy", 1), chapters=chapters, over=True))
    assert game.sees("Now open: The Company of the Star")
    game.click("again")
    assert [bool(game.widget(f"company.{key}").disabled) for key in ("star", "menagerie")] == [
        False,
        True,
    ]


@pytest.mark.parametrize(("language", "text_scale"), [("en", 2), ("it", 1), ("it", 2)])
def test_everything_fits(drive_app, monkeypatch, language, text_scale):
    monkeypatch.setattr(Layer, "draw", lambda *_: None)  # the layout is enough, and much quicker
    game = drive_app(language=language, text_scale=text_scale, animation="off")

    def visit(*buttons):
        for button in buttons:
            game.click(button)
            assert game.misfits() == [], button

    visit("company", "friends", "begin", "back")
    run = shared_out(new_run("star", "hard", 4), ["W" * 20, "Bo"])
    hurt = replace(run["cecco"], wounds=2, injuries=("fever", "bad_knee"), renown=9)
    resumed(game, replace(run.with_member(hurt), wagon=(Spare("bow", True), Spare("horse"))))
    visit("learn.cecco", "offer.0", "spare.1", "offer.cancel", "techniques.cecco", "offer.cancel")
    visit("contracts", "take.2", "fight")
    wait_for_turn(game, game.screen)
    retreat(game)
    assert game.misfits() == []
    visit("onward", "disband", "confirm.yes", "again")
    chapters = (Chapter(title="A Long Night", outcome="won", rounds=5),) * 6
    resumed(game, replace(run, chapters=chapters))
    visit("contracts")

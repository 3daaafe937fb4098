"""A game master's whole evening, through the real screens, as docs/lab.md tells it."""

import shutil

import pygame

from game.play.jobs.inline import InlineExecutor
from game.play.sim import batch
from tests.files.maps.battlemaps.builders import picture
from tests.pictures import picture_file

PARTY = {"Livia": (1, 1), "Marco": (1, 2), "*Nina*": (1, 3)}


def new_character(game, name, ratings, weapon):
    """Attributes and then abilities, in the order of the sheet."""
    game.key("ctrl+3", "ctrl+n")
    game.type(name)
    for rating in ratings:
        game.key("tab", rating)
    game.choose("gear.weapon", weapon)


def keep_and_place(game, side, square):
    game.key("ctrl+s")
    game.choose("add.side", side)
    game.click(game.screen.model.board.camera.at(square))


def prepare(game, tmp_path):
    game.click("lab")
    game.drop(picture(tmp_path / "crypt [8x5].png"))
    for name, square in PARTY.items():
        new_character(game, name, "34332004", "sword")
        if name == "Livia":
            game.click("counter.add")
            game.type("Motes")
            game.key("tab", "9")
        keep_and_place(game, "red", square)
    new_character(game, "Gorgo", "53522004", "sword")
    game.fill("body.natural_soak", "4")
    game.drop(token := picture_file(tmp_path / "gorgo.png"))
    keep_and_place(game, "blue", (2, 2))
    token.unlink()


def ask_if_it_is_fair(game):
    game.key("f7")
    game.choose("simulation.player", "plain")
    game.fill("simulation.count", "12")
    game.click("simulation.start")
    game.wait_until(lambda: game.has("simulation.again"))
    game.wait(1000)
    assert "Red" in " ".join(game.texts("simulation.verdict"))
    assert "%" in " ".join(game.texts("simulation.fighter.gorgo"))


def start_at_the_table(game):
    game.key("f10")
    game.choose("seat.blue", "easy")
    game.click("game_master")
    game.choose("typed_dice", "red")
    game.click("encounter.play")
    game.click("unsaved.save")
    game.click("save.ok")
    enter(game, "6", "5", "4")  # Join Battle


def enter(game, *rolls):
    for typed in rolls:
        game.type(typed)
        game.key("enter")


def strike(game, *rolls, stunt=0):
    battle = game.screen
    boss = battle.board.camera.at(battle.match.state["gorgo"].position.square)
    game.click(boss)
    if stunt:
        game.click("bonus")
        game.fill("bonus.attack", str(stunt))
    game.click(boss)
    enter(game, *rolls)


def test_the_evening(drive_app, tmp_path, home, monkeypatch):
    monkeypatch.setattr(batch, "WorkerPool", lambda jobs: InlineExecutor())
    monkeypatch.setattr("secrets.randbelow", lambda _limit: 1)
    game = drive_app(animation="off", language="en")
    prepare(game, tmp_path)
    ask_if_it_is_fair(game)
    start_at_the_table(game)
    game.fill("at_hand.livia.counter.0", "4")
    strike(game, "10 10 9 8 7 1 1 1 1 1 1 1", "2", stunt=2)
    game.click("end")
    strike(game, "0")
    before = game.screen.match.state

    # A killed process leaves only what is on the disk at that moment.
    monkeypatch.setenv("CONTRASTO_HOME", str(shutil.copytree(home, tmp_path / "after")))
    game.window.close()
    game = drive_app()
    game.click("continue")
    match = game.screen.match
    assert match.state == before and match.info.map_path.name.startswith("crypt")
    assert match.state["gorgo"].identity.token
    assert match.state["livia"].traits.counters[0].value == 4

    game.click("end")
    strike(game, "6", "1")
    game.click("end")
    game.wait_until(lambda: match.state.order.round == 2)
    game.click("yield.no")  # Three against one: the boss has had enough.
    game.click("gm.post")
    game.choose("post.part", "1")
    game.click("post.copy")
    posted = pygame.scrap.get_text()
    assert (
        "Livia attacks Gorgo: 7 successes" in posted
        and "Marco attacks Gorgo: 0 successes" in posted
    )
    assert r"\*Nina\* attacks Gorgo: 6 successes" in posted and "Gorgo attacks" in posted

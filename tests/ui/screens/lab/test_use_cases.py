"""A game master's three questions, answered through the screens."""

import csv
from unittest.mock import patch

import click

from game.battle.actions.shove import Shove
from game.battle.battle import Battle
from game.files.io.data_folder import data_folder
from game.text.say import percent


def shove_odds(game):
    return Battle(game.lab.model.state).forecast(Shove(target="ada"))


def test_if_the_ogre_shoves_her_from_here_where_does_she_land_and_how_likely_is_it(open_lab):
    game = open_lab()
    odds = shove_odds(game)
    falls, stops = percent(odds.out), percent(odds.hit - odds.out)
    texts = game.texts("panel")
    assert texts[texts.index("crashes and falls into the chasm") - 1] == falls
    assert texts[texts.index("stops at the edge") - 1] == stops

    game.click("tab.compare")
    assert game.texts("option.shove.withering")[-1] == f"(9, 4) {stops} · chasm {falls}"
    assert "on foot" in game.texts("option.unhorse.withering")[-1]

    game.choose("dice", "hit")
    game.click("option.shove.decisive")
    game.click("option.play")
    assert game.lab.model.state["ada"].position.square == (9, 4)


def test_from_which_square_is_that_shove_best(open_lab):
    game = open_lab()
    odds = shove_odds(game)
    game.click("tab.heat")
    assert game.sees(f"From where it stands: {percent(odds.out)} into the chasm")
    assert game.texts("heat.best")[1:] == [
        f"(5, 4)  {percent(odds.out)} into the chasm",
        f"(6, 5)  {percent(odds.hit)} through fire, 0.4 wounds on average",
    ]
    game.hover(game.at(6, 5))
    assert game.sees(f"(6, 5): {percent(odds.hit)} through fire, 0.4 wounds on average")

    game.hover(game.at(2, 4))
    assert game.sees("Ada is 8 m away")
    game.click("heat.move_first")
    game.hover(game.at(2, 4))
    assert game.sees(f"{percent(odds.out)} into the chasm, after moving to (5, 4)")

    game.click("tool.paint")
    game.click("paint.wall")
    game.click(game.at(6, 2))
    assert not game.has("heat.best.6.5")
    assert game.has("heat.best.5.4")


def test_is_trip_too_strong_and_what_if_it_were_minus_two(open_lab):
    game = open_lab()
    game.click("open")
    game.click("scene.trip")
    game.click("tab.rules")
    game.fill("rule.prone.dice", "2")
    odds = game.texts("rules.odds")
    usual, now = odds[odds.index("Its attack dice once hit") + 1 :][:2]
    assert int(now) == int(usual) + 2
    assert game.sees("Default: 4")

    game.click("tab.simulation")
    game.choose("simulation.mode", "rules")
    game.choose("simulation.player", "plain")
    game.fill("simulation.count", "12")
    game.click("simulation.start")
    game.wait_until(lambda: game.has("simulation.again"))
    assert game.texts("simulation.played") == ["12 of 12"]
    assert game.texts("simulation.verdict") == [
        "No difference: all 12 battles ended alike in both."
    ]
    assert game.sees("Red: plain")
    assert game.sees("almost never chose Trip")
    assert game.misfits() == []

    game.click("simulation.csv")
    with patch.object(click, "launch", return_value=0) as launch:
        game.click("save.folder")
    launch.assert_called_once_with(str(data_folder() / "exports"))
    game.choose("save.separator", "semicolon")
    game.fill("save.name", "trips")
    with (data_folder() / "exports" / "trips.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file, delimiter=";"))
    assert [row["trial"] for row in rows] == ["A"] * 12 + ["B"] * 12
    assert game.app.settings.separator == "semicolon"

import json

import pytest
from click.testing import CliRunner

from game.battle.battle import Battle
from game.battle.commands.command import command_from
from game.cli import main
from game.play.match.saving import save_named
from tests.play.matches import missed_chance, played


def run(monkeypatch, *arguments, cores=1):
    monkeypatch.setattr("game.cli.review.cores", lambda: cores)
    return CliRunner().invoke(main.contrasto, ["review", *map(str, arguments)])


def test_the_json_has_its_keys_and_is_the_same_with_workers(monkeypatch):
    match = played("duel", plies=8)
    path = save_named(match, "x")
    output = run(monkeypatch, path, "--json").stdout
    assert run(monkeypatch, path, "--json", cores=2).stdout == output
    document = json.loads(output)
    assert list(document) == ["chances", "turns", "sides"]
    assert list(document["chances"][0]) == ["step", "round", "teams"]
    assert list(document["sides"]["red"]) == ["cost", "luck"]
    assert document["sides"]["red"]["luck"] == pytest.approx(-document["sides"]["blue"]["luck"])
    for turn in document["turns"]:
        assert list(turn) == ["step", "side", "fighter", "cost", "played", "best"]
        assert command_from(turn["played"][0]) == match.history[turn["step"]].command
        assert Battle(match.state_at(turn["step"])).check(command_from(turn["best"][0])) is None
    quick = json.loads(run(monkeypatch, path, "--json", "--quick").stdout)
    assert quick == {"chances": document["chances"]}


def test_the_report_names_the_mistake(monkeypatch):
    output = run(monkeypatch, save_named(missed_chance(), "x")).stdout
    assert "1 mistake\n" in output and "Played: End turn" in output
    assert "At the end: Red 0%, Blue 100%" in output and "Red lost mostly by" in output
    assert "Better: " in output and "to put B out." in output


def test_a_missing_save_is_bad_input(monkeypatch):
    assert run(monkeypatch, "nowhere").exit_code == 2

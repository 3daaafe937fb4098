import csv
import json
import os

import pytest
from click.testing import CliRunner

from game.cli import main
from game.model.message import BadInput, message
from game.play.jobs.workers import WorkerDied
from game.play.match.saving import load_match
from game.play.sim import batch
from game.text.catalog import set_language
from tests.own_files import SCENE, written

PLAIN = ("--side", "red=plain", "--side", "blue=plain")


def sim(*arguments, scenario="duel"):
    return CliRunner().invoke(
        main.contrasto, ["sim", *map(str, (scenario, "--jobs", 1, *arguments))]
    )


def json_report(*arguments):
    document = json.loads(sim(*arguments, "--json").stdout)
    assert document.pop("seconds") >= 0
    return document


def test_the_json_adds_up_and_is_the_same_for_any_number_of_jobs():
    arguments = "-n", 8, "--seed", 3, "--side", "red=plain", "--side", "blue=random"
    one = json_report(*arguments)
    assert one == json_report(*arguments, "--jobs", 2) != json_report(*arguments, "--seed", 4)
    assert one["battles"] == one["wins"]["red"] + one["wins"]["blue"] + one["draws"] == 8
    assert one["actions"]["red"]["attack"] > 8 and 0.3 < one["hit_rate"] < 1
    assert {"timeouts", "intervals"} < set(one) and set(one["rounds"]) == {"mean", "median"}


def test_a_ban_holds_for_its_side_alone():
    players = "--side", "red=random", "--side", "blue=random"
    used = json_report(
        "-n", 2, "--seed", 1, *players, "--ban", "red=guard,split", "--ban", "red=equip"
    )
    assert not {"guard", "split", "equip"} & set(used["actions"]["red"])
    assert {"guard", "split", "equip"} <= set(used["actions"]["blue"])


def test_another_ruleset_is_played_by(tmp_path):
    (rules := tmp_path / "short.toml").write_text("format = 1\n[battle]\nrounds = 1\n")
    assert json_report("-n", 3, *PLAIN, "--rules", rules)["timeouts"] == 3


def test_each_battle_has_a_row_and_a_save_that_agree(tmp_path):
    sim("-n", 3, *PLAIN, "--csv", tmp_path / "new" / "out.csv", "--saves", tmp_path / "saves")
    rows = list(csv.DictReader((tmp_path / "new" / "out.csv").read_text().splitlines()))
    ends = [load_match(path).state for path in sorted((tmp_path / "saves").iterdir())]
    output = [(row["winner"], int(row["rounds"]), int(row["seed"])) for row in rows]
    assert output == [(end.result.winner, end.order.round, end.seed.value) for end in ends]
    assert len(rows) == 3


def test_the_report_follows_the_language_and_the_csv_the_region(tmp_path, monkeypatch):
    set_language("it")
    monkeypatch.setattr("game.play.sim.csv_export.splits_at_semicolons", lambda: True)
    output = sim("-n", 2, *PLAIN, "--csv", tmp_path / "out.csv").stdout
    assert "2 battaglie" in output and "Intervallo al 95%" in output
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfbattle;seed;")
    sim("-n", 2, *PLAIN, "--csv", tmp_path / "out.csv", "--separator", "comma")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"battle,seed,")


@pytest.mark.skipif(os.name != "nt", reason="only Windows keeps an open file from being replaced")
def test_a_csv_that_is_open_elsewhere_is_refused_before_the_batch(tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "simulate", None)
    with written(tmp_path / "out.csv", "old").open():
        result = sim("-n", 2, "--csv", tmp_path / "out.csv")
    assert result.exit_code == 2 and "another program has this file open" in result.stderr


@pytest.mark.parametrize(
    ("spoilt", "spare"), [("new/out.csv/file", "new/out-2.csv"), ("new", "home/exports/out.csv")]
)
def test_rows_go_elsewhere_if_their_file_is_spoilt_meanwhile(tmp_path, monkeypatch, spoilt, spare):
    simulate = batch.simulate
    monkeypatch.setattr(
        batch, "simulate", lambda *a: written(tmp_path / spoilt, "") and simulate(*a)
    )
    result = sim("-n", 2, *PLAIN, "--csv", tmp_path / "new" / "out.csv")
    assert result.exit_code == 2 and f"The results are in {tmp_path / spare}" in result.stderr
    assert len((tmp_path / spare).read_text().splitlines()) == 3


def test_names_stay_text(tmp_path):
    (file := tmp_path / "odd.toml").write_text(
        'format = 1\nname = "[bold]{0} :smile:\\u001b[2J"\ngrid = ".."\n'
        '[[fighter]]\nid = "a"\nside = "[/red]"\nat = [0, 0]\n'
        '[[fighter]]\nid = "b"\nside = "blue"\nat = [1, 0]\n'
    )
    output = sim("-n", 1, "--side", "[/red]=plain", "--side", "blue=plain", scenario=file).stdout
    assert output.startswith("[bold]{0} :smile:\ufffd[2J: 1 battle") and "[/red]" in output


@pytest.mark.parametrize("played", [0, 2])
def test_an_interrupt_shows_what_there_is(monkeypatch, played):
    simulate = batch.simulate

    def interrupted(matchup, number):
        if number > played:
            raise KeyboardInterrupt
        return simulate(matchup, number)

    monkeypatch.setattr(batch, "simulate", interrupted)
    document = json_report("-n", 50, *PLAIN)
    assert (document["battles"], document["interrupted"]) == (played, True)
    assert "Stopped before all 50" in sim("-n", 50, *PLAIN).stdout


def failing(monkeypatch, error, numbers):
    simulate = batch.simulate

    def fail(matchup, number):
        if number in numbers:
            raise error
        return simulate(matchup, number)

    monkeypatch.setattr(batch, "simulate", fail)


def test_a_battle_that_keeps_killing_its_worker_is_left_out_and_named(monkeypatch):
    failing(monkeypatch, WorkerDied(), {2})
    result = sim("-n", 4, "--json", *PLAIN)
    document = json.loads(result.stdout)
    (seed,) = document["lost"]
    assert (result.exit_code, document["battles"], document["interrupted"]) == (0, 3, True)
    assert "leave out 1 battle," in result.stderr and str(seed) in result.stderr


def test_compare_leaves_it_out_of_both(monkeypatch):
    failing(monkeypatch, WorkerDied(), {2})
    line = "compare", "duel", "--set", "prone.dice=2", "-n", "3", "--jobs", "1", *PLAIN
    result = CliRunner().invoke(main.contrasto, line)
    assert "2 battles of each" in result.stdout and "leave out 1 battle," in result.stderr


def test_a_batch_gives_up_when_every_worker_dies(monkeypatch):
    failing(monkeypatch, WorkerDied(), range(2, 10**6))
    document = json_report("-n", 100_000, *PLAIN)
    assert (document["battles"], len(document["lost"])) == (1, 5)


@pytest.mark.parametrize("error", [BadInput(message("file.missing"), "x"), KeyError("ghost")])
def test_an_error_comes_after_the_results_so_far(monkeypatch, tmp_path, error):
    failing(monkeypatch, error, {3})
    result = sim("-n", 9, "--csv", tmp_path / "out.csv", *PLAIN)
    assert "2 battles" in result.stdout and (tmp_path / "out.csv").read_text().count("\n") == 3
    assert result.exit_code == 2 if isinstance(error, BadInput) else result.exception is error


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--side", "red=hadr"), 'did you mean "hard"'),
        (("--side", "rde=hard"), 'did you mean "red"'),
        (("--side", "red=human"), "only the computer"),
        (("--side", "hard"), "as in blue=hard"),
        (("--ban", "red=shvoe"), '--ban: unknown action "shvoe"; did you mean "shove"'),
        (("--ban", "red=end"), "unknown action"),
        (("--rules", "nowhere"), "nowhere"),
        (("--csv", "."), "a folder, not a file"),
        (("--csv", f"{__file__}/duel.csv"), "cannot be written"),
        (("--saves", __file__, *PLAIN), "test_sim.py"),
    ],
)
def test_bad_input_gets_one_message(arguments, cause):
    result = sim("-n", 1, *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.parametrize("rules", [(), ("--rules", "tempered")])
def test_a_scene_is_played_on_from_where_it_was_saved(home, tmp_path, rules):
    written(home / "scenes" / "cellar.toml", SCENE)
    assert sim("-n", 1, "--saves", tmp_path, *PLAIN, *rules, scenario="cellar").exit_code == 0
    start = load_match(tmp_path / "battle-0001.json").state_at(0)
    assert (start.order.round, [each.id for each in start.fighters]) == (2, ["ada", "bo", "cy"])

import json
import sys

import pytest
from click.testing import CliRunner

from game.cli import main, replay
from game.play.match.saving import save_named
from game.play.script.json_report import state_report
from tests.play.matches import played, staged_match, with_corrected_rule


def run(*arguments):
    return CliRunner().invoke(main.contrasto, ["replay", *map(str, arguments)])


def test_the_json_is_the_last_state():
    match = played("duel")
    state = json.loads(run(save_named(match, "x"), "--json").stdout)
    assert state == state_report(match.battle, [beat.event for beat in match.history[-1].beats])
    assert (state["winner"], state["turn"]) == (match.state.result.winner, None)


def test_a_named_save_is_printed_with_its_names_as_text():
    save_named(staged_match("A.B", title="\x1b[2J{0}", A={"name": "[red]%s"}), "My Battle")
    output = run("my battle").stdout
    assert output.startswith("\ufffd[2J{0}\nRed: Ada · Blue: Bo\n")
    assert output.endswith("Unfinished: [red]%s decides next.\n")


def test_a_battle_that_cannot_all_be_replayed_says_so_and_still_ends_as_it_did():
    match = played("duel")
    output = run(with_corrected_rule(match)).stdout
    assert "cannot be replayed" in output
    assert f"{match.seats[match.state.result.winner].name} wins" in output


@pytest.mark.parametrize("content", [None, "{"])
def test_a_missing_or_damaged_save_is_bad_input(tmp_path, content):
    path = tmp_path / "battle.json"
    if content:
        path.write_text(content)
    result = run(path, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f"{path}: ")


def test_an_unexpected_error_ends_in_a_report_and_no_traceback(monkeypatch, capsys, home):
    monkeypatch.setattr(replay, "find_battle", lambda *_: 1 / 0)
    monkeypatch.setattr(sys, "argv", ["contrasto", "replay", "x"])
    with pytest.raises(SystemExit, match="3"):
        main.main()
    (report,) = (home / "reports").glob("*.txt")
    output = capsys.readouterr().err
    assert str(report) in output
    assert "Traceback" in report.read_text(encoding="utf-8")
    assert "Traceback" not in output

import shutil

import pytest

from game.battle.actions.dash import Dash
from game.battle.setup import Opening
from game.files.scenario.reader import scenario_of_map
from game.files.user.saves.format import read_save
from game.play.analysis.summary import summarise
from game.play.match.match import Gap, MatchInfo, Seat
from game.play.match.saving import load_match, save_named, write_battle
from game.resources import MAPS
from tests.play.matches import HOTSEAT, played, random_match, staged_match, with_corrected_rule


@pytest.mark.parametrize("seed", range(6))
def test_a_battle_saved_at_any_moment_opens_as_it_was(seed):
    def reopen(match):
        assert read_save(save_named(match, "now")).state == match.state

    match = random_match(seed, 40, reopen)
    again = load_match(save_named(match, "now"))
    assert (again.history, again.state, again.seats) == (match.history, match.state, match.seats)


def test_undo_survives_a_save():
    match = staged_match("A...B .....")
    start = match.state
    match.play_together([Dash(to=(1, 1)), Dash(to=(2, 1))])
    again = load_match(save_named(match, "moved"))
    again.undo()
    assert again.state == start


def test_a_shipped_map_is_named_by_its_id():
    match = played(plies=3)
    save = read_save(path := save_named(match, "x"))
    assert (save.map, save.map_file, load_match(path).info) == ("bridge", None, match.info)


def test_a_save_opens_the_same_after_its_map_has_gone(tmp_path):
    own = shutil.copytree(MAPS, tmp_path / "maps") / "bridge.tmx"
    match = played(plies=9)
    match.info = MatchInfo("Mine", None, scenario_of_map(own).map_path)
    path = save_named(match, "x")
    assert load_match(path).info.map_path == own.resolve()
    own.unlink()
    assert (load_match(path).state, load_match(path).info.map_path) == (match.state, None)


def test_after_a_rule_is_corrected_a_save_opens_at_its_state_and_replays_what_it_can():
    match = played(plies=40)
    again = load_match(with_corrected_rule(match))
    *shown, gap = again.history
    assert (again.state, again.can_undo, summarise(again).partial) == (match.state, False, True)
    assert 1 < len(shown) < 40 == len(shown) + len(gap.command.steps)
    assert [ply.command for ply in shown] == [ply.command for ply in match.history[: len(shown)]]


def test_play_goes_on_past_a_gap_and_no_step_is_lost():
    whole = played(plies=50)
    again = load_match(with_corrected_rule(whole.branched(40, HOTSEAT)))
    for ply in whole.history[40:]:
        again.play(ply.command)
    third = load_match(path := save_named(again, "new"))
    assert (third.state, third.history[-10:]) == (whole.state, whole.history[-10:])
    assert isinstance(third.history[-11].command, Gap)
    assert len(read_save(path).steps) == 50


def test_a_battle_whose_very_first_step_is_lost_can_still_be_restarted():
    path = save_named(played("duel", plies=5), "x")
    path.write_bytes(path.read_bytes().replace(b'"opening"', b'"forgotten"'))
    again = load_match(path).restarted()
    assert isinstance(again.history[0].command, Opening)
    assert again.state == played("duel", plies=1).state


def test_a_player_that_this_version_lacks_becomes_the_default_one():
    match = staged_match("A.B", seats={"red": Seat("oracle")})
    assert load_match(save_named(match, "x")).seats == {"red": Seat("normal"), "blue": Seat()}


def test_a_battle_played_without_a_match_is_written_whole(tmp_path):
    match, path = played("duel"), tmp_path / "out" / "1.json"
    commands = [ply.command for ply in match.history]
    write_battle(path, match.state_at(0), commands, match.seats, match.info)
    again = load_match(path)
    assert (again.history, again.file) == (match.history, None)

import json

import pytest

from game.ai.players import choose
from game.battle.actions.dash import Dash
from game.files.user.saves.format import read_save
from game.model.message import BadInput
from game.play.analysis.summary import summarise
from game.play.lab.sources import read_source
from game.play.launch import open_target
from game.play.match import saving
from game.play.match.autosave import autosave
from game.play.match.saving import load_match, resume_match, save_named
from tests.play.matches import played, staged_match, with_corrected_rule


@pytest.fixture(autouse=True)
def replayed(monkeypatch):
    """The steps that have been played again. The checkpoint is five from the end."""
    steps, replay = [], saving._try_replay
    monkeypatch.setattr(saving, "RECENT_PLIES", 5)
    monkeypatch.setattr(saving, "_try_replay", lambda m, s: steps.append(s) or replay(m, s))
    return steps


def test_a_resumed_battle_is_played_on_and_saved_whole_without_its_past(replayed):
    whole = played(plies=50)
    match = resume_match(save_named(whole.branched(40, whole.seats), "x"))
    autosave(match, pytest.fail)
    for ply in whole.history[40:]:
        match.play(ply.command)
    assert match.history[-15:] == whole.history[-15:] and len(match.history) == 50
    assert len(replayed) == 5 + 1  # and Join Battle, for the start
    assert read_save(match.file).steps == read_save(save_named(whole, "whole")).steps
    assert match.history == whole.history == load_match(match.file).history


@pytest.mark.parametrize("kept", [38, 35, 34, 3])
def test_it_can_be_rewound_to_either_side_of_its_checkpoint(kept):
    match = resume_match(save_named(played(plies=40), "x"))
    autosave(match, pytest.fail)
    match.rewind(kept)
    assert resume_match(match.file).history == played(plies=kept).history == match.history


def test_undo_goes_on_past_the_checkpoint(monkeypatch):
    monkeypatch.setattr(saving, "RECENT_PLIES", 1)
    match = staged_match("A...B .....")
    start = match.state
    match.play_together([Dash(to=(1, 1)), Dash(to=(2, 1))])
    again = resume_match(save_named(match, "x"))
    again.undo()
    assert (again.state, len(again.history)) == (start, 1)


def test_a_past_that_no_longer_replays_keeps_its_length_and_its_steps():
    match = resume_match(path := with_corrected_rule(played(plies=40)))
    autosave(match, pytest.fail)
    assert summarise(match).partial and len(match.history) == 40
    match.play(choose("plain", match.state, 1))
    before, after = (read_save(each).steps[:40] for each in (path, match.file))
    assert [step.command for step in after] == [step.command for step in before]
    assert resume_match(match.file).history[-6:] == match.history[-6:]


def edited(path, change):
    document = json.loads(path.read_bytes())
    change(document["steps"][-5])
    path.write_text(json.dumps(document))
    return path


@pytest.mark.parametrize(
    "change",
    [lambda step: step.pop("checkpoint"), lambda step: step["checkpoint"]["seed"].update(thrown=1)],
)
def test_without_a_checkpoint_that_leads_to_its_state_it_is_replayed_from_the_start(change):
    match = played(plies=40)
    assert resume_match(edited(save_named(match, "x"), change)).history == match.history


def test_a_checkpoint_is_checked_like_any_state():
    path = edited(save_named(played(plies=40), "x"), lambda s: s["checkpoint"].update(fighters=[]))
    with pytest.raises(BadInput) as caught:
        resume_match(path)
    assert "steps[35].checkpoint" in str(caught.value.cause.facts["place"])


def test_a_save_opened_by_its_file_replays_only_its_end_and_in_the_lab_nothing(replayed):
    match = played(plies=40)
    path = save_named(match, "x")
    assert read_source(path).start == match.state and not replayed
    assert open_target(path).state == match.state and len(replayed) == 5

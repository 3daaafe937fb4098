"""Any position that edits and play reach is sound, and survives a scenario file.

`python -m tests.play.lab.test_round_trip 2000` tries that many; the test suite tries a few.
"""

import sys
import tempfile
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from game.battle.battle import Battle
from game.battle.state.goals import Goal, Goals
from game.files.scenario.reader import read_scenario
from game.play.lab.session import Session
from game.play.lab.sources import Source, read_source
from game.play.match.match import MatchInfo
from game.play.script.runner import run_script
from game.text.narration import narrate
from tests.battle.edits.random_edits import random_edit
from tests.battle.playouts import check_invariants, random_command, random_setup


def play_randomly(session, random, steps):
    for _ in range(steps):
        state = session.state
        edits = not state.decider or random.random() < (0.6 if state.pending else 0.4)
        command = random_edit(state, random) if edits else random_command(session.battle, random)
        if session.battle.check(command) is None:
            assert narrate(session.play(command)) or not edits
        if any(fighter.position for fighter in session.state.fighters):
            check_invariants(session.state)


def round_trip(seed, folder):
    random = Random(seed)
    setup = random_setup(random)
    entrants = tuple(replace(each, id=each.id.lower()) for each in setup.entrants)
    goals = random.choice(
        [(), (Goal("protect", "red", fighter="a"), Goal("hold", None, ((0, 0),)))]
    )
    setup = replace(setup, entrants=entrants, goals=Goals(goals, sandbox=random.random() < 0.5))
    earlier = Session(Source(Battle.begin(setup, seed).state(), MatchInfo("Earlier")))
    play_randomly(earlier, random, random.randrange(30))

    session = Session(Source(earlier.state, MatchInfo("Lab")))
    play_randomly(session, random, random.randrange(25))
    session.save(path := folder / f"{seed}.toml", "Shared")
    run = run_script(read_scenario(path))
    assert [step.mismatches for step in run.steps if step.mismatches] == []
    assert run.battle.state() == session.state
    assert Session(read_source(path)).state == session.state

    end = session.state
    while session.history:
        session.undo()
    assert session.state == earlier.state
    while session.undone:
        session.redo()
    assert session.state == end


@pytest.mark.parametrize("seed", range(30))
def test_random_edits_and_play_survive_a_scenario_file_and_undo(seed, tmp_path):
    round_trip(seed, tmp_path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for each in range(int(sys.argv[1])):
            round_trip(each, Path(scratch))

"""Any position that edits and play reach is sound, and survives a scenario file.

`python -m tests.play.lab.test_round_trip 2000` tries that many; the test suite tries a few.
"""

import sys
import tempfile
from functools import cache
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from game.battle.battle import Battle
from game.battle.state.goals import Goal, Goals
from game.files.content.search_paths import MAPS, SCENARIOS, SCENES
from game.files.content.writer import unshipped_techniques
from game.files.scenario.reader import read_scenario
from game.play.lab.scenario_export import PlayOptions, can_be_won
from game.play.lab.session import Session
from game.play.lab.sources import Source, blank_board, read_source, source_from_state
from game.play.match.match import MatchInfo
from game.play.match.saving import load_match
from game.play.script.runner import run_script
from game.text.narration import narrate
from tests.battle.edits.random_edits import random_edit
from tests.battle.playouts import check_invariants, random_command, random_setup

FIXTURES = Path(__file__).parents[2] / "fixtures"
SAVES = [FIXTURES / "saves" / "format-1.json", *sorted(FIXTURES.glob("releases/*/saves/*.json"))]
stored_match = cache(load_match)


def play_randomly(session, random, steps):
    for _ in range(steps):
        state = session.state
        edits = not state.decider or random.random() < (0.6 if state.pending else 0.4)
        command = random_edit(state, random) if edits else random_command(session.battle, random)
        if session.battle.check(command) is None:
            assert narrate(session.play(command)) or not edits
        if any(fighter.position for fighter in session.state.fighters):
            check_invariants(session.state)


def random_position(random):
    setup = random_setup(random)
    goals = random.choice(
        [(), (Goal("protect", "red", fighter="A"), Goal("hold", None, ((0, 0),)))]
    )
    setup = replace(setup, goals=Goals(goals, sandbox=random.random() < 0.5))
    return source_from_state(Battle.begin(setup, random.randrange(3)).state(), MatchInfo("Random"))


def blank_position(random):
    return blank_board("Blank", random.randint(2, 5), random.randint(2, 4))


def shipped_position(random):
    return read_source(random.choice([*SCENES.shipped(), *SCENARIOS.shipped(), *MAPS.shipped()]))


def saved_position(random):
    """Any moment of a battle that a release stored."""
    match = stored_match(random.choice(SAVES))
    return source_from_state(match.state_at(random.randint(0, len(match.history))), match.info)


def comparable(state):
    """The author chooses the sandbox, and a file knows all of today's gear and signatures."""
    used = (each.id for fighter in state.fighters for each in state.techniques_of(fighter))
    repertoire = unshipped_techniques(state.repertoire) | state.repertoire.only(used)
    goals = replace(state.goals, sandbox=False)
    return replace(state, goals=goals, armoury=None, repertoire=repertoire)


def round_trip(seed, folder):
    random = Random(seed)
    source = POSITIONS[seed % len(POSITIONS)](random)
    earlier = Session(source)
    play_randomly(earlier, random, random.randrange(30))

    session = Session(Source(earlier.state, source.info))
    play_randomly(session, random, random.randrange(25))
    options = PlayOptions(sandbox=random.random() < 0.3, fixed_dice=random.random() < 0.3)
    session.save(path := folder / f"{seed}.toml", "Shared", options)
    scenario, end = read_scenario(path), session.state
    run = run_script(scenario)
    assert [step.mismatches for step in run.steps if step.mismatches] == []
    reopened = Session(read_source(path))
    assert reopened.state == run.battle.state()
    assert reopened.info.map_path == source.info.map_path
    assert (scenario.seed is not None) == options.fixed_dice
    assert reopened.state.goals.sandbox == (options.sandbox or not can_be_won(end))
    for each in end.armoury.ids():
        gear = reopened.state.armoury[each]
        assert end.armoury[each] in (gear, replace(gear, figure=""))  # as an old save has it
    if bool(reopened.state.result) == bool(end.result):
        assert comparable(reopened.state) == comparable(end)
    else:
        assert reopened.state.goals.sandbox != end.goals.sandbox
        assert [f.position for f in reopened.state.fighters] == [f.position for f in end.fighters]

    while session.history:
        session.undo()
    assert session.state == earlier.state
    while session.can_redo:
        session.redo()
    assert session.state == end


POSITIONS = (random_position, blank_position, random_position, shipped_position, saved_position)


@pytest.mark.parametrize("seed", range(40))
def test_random_edits_and_play_survive_a_scenario_file_and_undo(seed, tmp_path):
    round_trip(seed, tmp_path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for each in range(int(sys.argv[1])):
            round_trip(each, Path(scratch))

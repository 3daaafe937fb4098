"""What holds of any valid technique."""

import re
from collections import Counter
from math import sqrt
from random import Random

import pytest
from msgspec.structs import replace

from game.battle.battle import Battle
from game.battle.state.components import Seed
from game.files.content.definitions import definitions_in, repertoire_toml
from game.files.content.settling import settle
from game.files.io.toml_reader import parse_toml
from game.play.match.saving import load_match
from game.play.sim.playout import Matchup, simulate
from game.text.catalog import languages, set_language
from game.text.narration import narrate
from game.text.outcomes import possibilities
from game.text.techniques import custom_status_effect, technique_sentences
from tests.battle.playouts import check_invariants, outline, play_out, random_command, random_setup
from tests.battle.techniques.inventing import with_random_techniques


def random_battle(seed):
    random = Random(seed)
    return with_random_techniques(random_setup(random), random), random


def test_playouts_hold_the_invariants_and_are_undone_and_saved_whole():
    used = Counter()
    for seed in range(16):
        play_out(seed, used, techniques=True)
    assert used["use"] > 50


def rolled_uses(seed):
    battle = Battle.begin(random_battle(seed)[0], seed)
    uses = (each for each in battle.legal() if each.do == "use")
    rolled = (each for each in uses if len(battle.forecast(each).branches) > 1)
    return battle, next(rolled, None)


def test_the_forecast_equals_the_roll():
    """Each outline comes up within 4.5 standard errors of its chance."""
    rolls, tried = 250, 0
    for battle, command in map(rolled_uses, range(16)):
        if command is None:
            continue
        tried += 1
        state, forecast, expected = battle.state(), battle.forecast(command), Counter()
        for branch in forecast.branches:
            expected[repr(outline(branch.state, forecast))] += branch.chance
        seen = Counter()
        for seed in range(rolls):
            copy = Battle(replace(state, seed=Seed(seed)))
            copy.play(replace(command, react="none"))
            seen[repr(outline(copy.state(), forecast))] += 1
        assert seen.keys() <= expected.keys()
        for key, chance in expected.items():
            spread = sqrt(rolls * chance * max(0, 1 - chance))
            assert abs(seen[key] - rolls * chance) <= 4.5 * spread + 1
    assert tried >= 5


@pytest.mark.parametrize("player", ["random", "plain", "easy", "normal", "hard"])
def test_the_computer_is_never_stuck_and_its_battles_replay(player, tmp_path):
    for seed in range(2):
        setup, _ = random_battle(seed)
        players = dict.fromkeys(("red", "blue"), player)
        record = simulate(Matchup(start=setup, players=players, saves=tmp_path), 1)
        end = load_match(tmp_path / "battle-0001.json").state
        check_invariants(end)
        assert (end.result.winner, end.repertoire) == (record.winner, setup.repertoire)


def test_a_file_gives_back_what_was_written():
    for seed in range(30):
        repertoire = random_battle(seed)[0].repertoire
        assert settle(definitions_in(parse_toml(repertoire_toml(repertoire)), None)) == repertoire


@pytest.mark.parametrize("language", languages())
def test_every_technique_and_all_that_it_does_can_be_put_in_words(language):
    set_language(language)
    for seed in range(30):
        setup, random = random_battle(seed)
        known, battle = setup.repertoire, Battle.begin(setup, seed)
        words = [technique_sentences(each, known) for each in known.techniques.values()]
        words += (custom_status_effect(each, known) for each in known.statuses.values())
        for _ in range(12):
            if not battle.result:
                command = random_command(battle, random)
                words += (each.phrase for each in possibilities(battle.forecast(command)))
                lines = narrate(battle.play_in_beats(command))
                words += (each.text for line in lines for each in (line, *line.why))
        assert [each for each in words if not each or re.search(r"[{}]|[a-z]\.[a-z]", each)] == []

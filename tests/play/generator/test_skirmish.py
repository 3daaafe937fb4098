"""Whatever the seed, a generated skirmish can be played."""

from functools import cache

import pytest

from game.board.reachability import Reachability
from game.board.steps import fighter_at
from game.files.io.warnings import collected_warnings
from game.files.scenario.reader import read_scenario
from game.model.position import GROUND
from game.model.sections import BoardRules, FighterRules
from game.play.generator.battlefield import IDEAS, is_at_a_brink
from game.play.generator.document import toml_of
from game.play.generator.skirmish import generate
from game.play.generator.squads import red_lead
from game.play.generator.tables import generator_tables
from game.play.sim.playout import Matchup, simulate
from game.ui.art.tiles import SETTINGS
from tests.own_files import written
from tests.staging import setup_of

SEEDS = (*range(60), -1, 2**63 - 1)


@cache
def made():
    with collected_warnings() as warnings:
        found = [(each := generate(seed), each.scenario()) for seed in SEEDS]
    assert warnings == []
    return found


def test_everyone_can_walk_to_the_enemy_and_to_every_marked_square_without_crossing_a_fire():
    for skirmish, scenario in made():
        state = scenario.setup.initial_state(0)
        walker = fighter_at(GROUND, state.rules[BoardRules])
        ways = Reachability(state.grid.with_doors_open, walker, shunned={"^"})
        marked = [at for each in (*state.goals.all, *state.goals.bonuses) for at in each.squares]
        squares = [each.position.square for each in state.everyone] + marked
        assert all(ways.connects(squares[0], {each}) for each in squares), skirmish.seed


def test_nobody_starts_at_a_brink():
    for skirmish, scenario in made():
        state = scenario.setup.initial_state(0)
        starts = (each.position.square for each in state.everyone)
        assert not any(is_at_a_brink(state.grid, each) for each in starts), skirmish.seed


def test_a_brink_is_a_chasm_a_fire_or_a_cliff_one_step_away():
    grid = setup_of("_..^.... ........", levels="00000002 00000122").grid
    assert [is_at_a_brink(grid, (x, 0)) for x in (1, 2, 5, 6, 7)] == [
        True,
        True,
        False,
        False,
        True,
    ]


def test_seeds_in_a_row_bring_every_idea_setting_goal_and_event():
    skirmishes = [each for each, _ in made()]
    assert {each.field.idea for each in skirmishes[: len(IDEAS)]} == set(generator_tables().grounds)
    assert {each.field.setting for each in skirmishes} == set(SETTINGS)
    assert {each.twists.mission for each in skirmishes} == {"rout", "hold", "leaders", "survive"}
    setups = [each.setup for _, each in made()]
    assert any(s.events for s in setups) and any(s.reinforcements for s in setups)
    assert {b.kind for s in setups for b in s.goals.bonuses} == {"seize", "swift", "unbroken"}
    assert all(s.rules[FighterRules].signatures and s.items for s in setups)
    assert len({s.grid for s in setups}) == len(SEEDS)


def test_squads_are_of_their_themes_and_unlike_but_even_on_paper():
    leads = []
    for each, _ in made():
        for side, squad in each.squads.items():
            assert set(squad) <= set(generator_tables().themes[each.themes[side]].fighters)
        assert sorted(each.squads["red"]) != sorted(each.squads["blue"])
        leads.append(abs(red_lead(each.field.idea, each.twists, each.squads)))
    assert sum(leads) / len(leads) < 2


@pytest.mark.parametrize("seed", range(0, 24, 2))
def test_its_file_is_the_same_skirmish(seed, tmp_path):
    skirmish, scenario = made()[seed]
    path = written(tmp_path / "made.toml", toml_of(skirmish.document()))
    assert read_scenario(path).setup == scenario.setup


def test_the_users_own_techniques_stay_out_of_it(home):
    shared = '[techniques.kick]\neveryone = true\ndamage = "half"'
    written(home / "fighters" / "kick.toml", shared)
    assert generate(0).scenario().setup == made()[0][1].setup


@pytest.mark.parametrize("seed", range(12))
def test_it_can_be_played_out(seed):
    players = {"red": "plain", "blue": "plain"}
    record = simulate(Matchup(start=made()[seed][1].setup, players=players), 1)
    assert record.withering_rolls > 0

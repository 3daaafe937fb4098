"""Whatever the map, the fighters, the rules and what has gone before, a plan can be played."""

from random import Random

import pytest

from game.ai.advice.hints import hints
from game.ai.advice.threat_map import threat_map
from game.ai.bans import BANNABLE
from game.ai.players import PLAYERS, plan
from game.battle.battle import Battle
from game.board.distances import Distances
from game.model.grid import Grid
from game.text.say import has_message
from tests.battle.playouts import random_command, random_setup, with_random_relief
from tests.battle.techniques.inventing import with_random_techniques
from tools.cheap_tactics import mustering


def try_everything(seed, commands=60, every=10, techniques=False, relief=False):
    rng = Random(seed)
    setup = with_random_relief(random_setup(rng), rng) if relief else random_setup(rng)
    battle = Battle.begin(with_random_techniques(setup, rng) if techniques else setup, seed)
    for step in range(commands):
        if (state := battle.state()).result:
            return
        if step % every == 0 or state.pending or state.decider.control:
            for player in PLAYERS:
                banned = frozenset(rng.sample(BANNABLE, rng.choice((0, 0, 3, len(BANNABLE)))))
                trial = Battle(state)
                for command in plan(player, state, step, banned):
                    if trial.state().order.active == state.order.active:
                        trial.play(command)
            assert all(has_message(hint.reason.code) for hint in hints(state))
            assert all(each.by for each in threat_map(state, state.decider.identity.side).values())
        battle.play(random_command(battle, rng))


@pytest.mark.parametrize("seed", range(4))
def test_every_player_plays_legally(seed):
    try_everything(seed)


@pytest.mark.parametrize("seed", range(3))
def test_every_player_plays_legally_with_random_techniques(seed):
    try_everything(seed, commands=30, techniques=True)


@pytest.mark.parametrize("seed", range(3))
def test_every_player_plays_legally_among_levels_and_edges(seed):
    try_everything(seed, commands=30, techniques=seed == 0, relief=True)


@pytest.mark.parametrize("player", ["plain", "normal"])
def test_with_armies_at_far_corners_a_turn_takes_two_searches_at_most(player, monkeypatch):
    near = [(x, y) for x in range(5) for y in range(4)]
    armies = [("red", "sparring", at) for at in near]
    armies += [("blue", "sparring", (199 - x, 199 - y)) for x, y in near]
    battle, searches = Battle.begin(mustering(Grid(("." * 200,) * 200), armies), seed=1), set()
    search = Distances._search
    monkeypatch.setattr(Distances, "_search", lambda *all: searches.add(all[0]) or search(*all))
    commands = plan(player, battle.state(), seed=1)
    assert 1 <= len(searches) <= 2 and "dash" in [command.do for command in commands]

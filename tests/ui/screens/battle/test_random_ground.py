import random

import pytest

from game.battle.ecs.events import Fell
from game.model.edges import Edge

YARD = "A..._..B ..^._... C......D ........"
LEVELS = "44100000 44100033 22000033 00000000"
EDGES = (
    Edge("door", ((5, 2), (5, 3))),
    Edge("wall", ((5, 3), (5, 4))),
    Edge("door", ((2, 3), (3, 4)), open=True),
    Edge("fence", ((3, 0), (3, 2))),
)
KEYS = "r", "shift+j", "s", "n", "a", "c", "enter", "left", "right", "down", "backspace", "f3", "."


@pytest.mark.parametrize("seed", range(3))
def test_random_input_never_takes_a_fall_that_was_not_in_preview(fight, seed):
    rng, rules = random.Random(seed), {"movement": {"jumps": True}}
    game = fight(YARD, levels=LEVELS, edges=EDGES, rules=rules, language=("en", "it")[seed % 2])
    picker, played = game.battle.picker, set()
    for _ in range(120):
        if game.state.result:
            break
        if game.screen is not game.battle:
            game.key("escape")
        spot, plies = (rng.uniform(-0.45, 7.45), rng.uniform(-0.45, 3.45)), len(game.match.history)
        was_chosen = picker.has_selection
        if (roll := rng.random()) < 0.55:
            game.click_on(spot)
        elif roll < 0.92:
            game.key(rng.choice(KEYS))
        else:
            game.end_turn()
        new = game.match.history[plies:]
        fell = any(isinstance(beat.event, Fell) for ply in new for beat in ply.beats)
        assert was_chosen or not fell
        played.update(ply.command.do for ply in new)
    assert {"dash", "end"} <= played

"""Whatever a technique does, the screens preview it and play it."""

import pytest

from game.battle.actions.end import End
from game.battle.battle import Battle
from game.play.match.match import Match, MatchInfo, Seat
from tests.battle.techniques.test_random import random_battle

TURNS = 4


def try_each_technique(game, random):
    picker = game.battle.picker
    for action in [each for each in picker.planner.actions if each.technique]:
        if not picker.choosing_action or action not in picker.planner.actions:
            return
        picker.select_action(action)
        game.point_at(random.choice(list(game.state.grid.squares())))
        assert game.misfits() == []
        plan, played = picker.plan(), len(game.match.history)
        if plan and plan.refusal:
            assert not game.match.battle.approach(plan.commands[-1], picker.planner.reachable_paths)
        picker.commit()
        assert (len(game.match.history) > played) == bool(plan and plan.forecast)
        game.wait_until(lambda: not game.battle.board.playback.busy, frame_ms=150)
        game.step()


@pytest.mark.parametrize("seed", range(3))
def test_a_random_technique_is_played_exactly_when_it_has_a_forecast(fight, seed):
    setup, random = random_battle(seed)
    state = Battle.begin(setup, seed).state()
    match = Match(state, {side: Seat() for side in state.sides}, MatchInfo("Random"))
    game = fight(match, animation="fast", language=("en", "it")[seed % 2])
    for _ in range(TURNS):
        game.settle()
        try_each_technique(game, random)
        if game.state.result:
            break
        game.battle.picker.play(
            [game.match.battle.legal(None if game.state.pending else End.built_in)[0]]
        )

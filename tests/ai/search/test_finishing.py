"""Initiative is worth nothing once the battle is won, so nobody hoards it over a beaten enemy."""

import pytest

from game.ai.players import LEVELS, plan
from tests.staging import staged


def last_enemy_at_their_mercy(initiative):
    rich = {"like": "duellist", "initiative": initiative}
    beaten = {"like": "ogre", "initiative": -14, "wounds": 7, "statuses": ("prone",)}
    return staged(".A.. CB.. ...E", A=rich, C=rich | {"wits": 1}, E={"like": "archer"}, B=beaten)


def is_nearly_sure_to_win(battle, commands):
    return battle.forecast(*commands).chance(lambda branch: branch.state.result) > 0.8


@pytest.mark.parametrize("initiative", [22, 40])
@pytest.mark.parametrize("player", LEVELS)
def test_a_nearly_sure_victory_is_taken(player, initiative):
    battle = last_enemy_at_their_mercy(initiative)
    while not is_nearly_sure_to_win(battle, planned := plan(player, battle.state(), 1)):
        for command in planned:
            battle.play(command)
        assert not battle.state()["A"].turn.mains, planned
        assert battle.state().order.active == "A"

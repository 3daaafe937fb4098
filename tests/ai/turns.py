"""Letting a computer player take its turn in a staged battle."""

from game.ai.players import plan, rng_seed_for
from game.battle.actions.react import React
from game.model.traits import Modifiers

SKILLED = {"modifiers": Modifiers(attack=4)}
"""With these dice a `sparring` fighter hits another about as often as the roster's do."""


def turn_of(player, battle, banned=frozenset()):
    """The commands of the active fighter's turn, as played. Its targets never react."""
    played, order = [], battle.state().order
    while (state := battle.state()).order.active == order.active:
        if state.order.round != order.round:
            break
        if state.pending:
            battle.play(React())
            continue
        command = plan(player, state, rng_seed_for(state), banned)[0]
        battle.play(command)
        played.append(command)
    return played


def capabilities(commands):
    return [command.do for command in commands]


def blow(commands):
    """The first of them with an attack roll."""
    return next((command for command in commands if command.has_attack_roll), None)


def where(battle, fighter):
    return battle.state()[fighter].position.square


def play_out(battle, players, most=3000):
    """Every command of a battle between the players of each side."""
    played = []
    while not (state := battle.state()).result:
        assert len(played) < most
        played.append(plan(players[state.decider.identity.side], state, rng_seed_for(state))[0])
        battle.play(played[-1])
    return played

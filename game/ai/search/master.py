"""The strongest level: it plays the opening of the best whole turn, and then looks again."""

from random import Random

from game.ai.bans import Bans
from game.ai.difficulty import MASTER
from game.ai.search.turn_search import TurnSearch
from game.battle.commands.command import Command
from game.battle.ecs.world import World
from game.battle.lookahead.legal import legal_commands


def play_masterfully(world: World, _rng: Random, banned: Bans) -> tuple[Command, ...]:
    return TurnSearch(world, MASTER, banned).choice() or (next(legal_commands(world)),)

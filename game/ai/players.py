"""The computer players, by name."""

from collections.abc import Callable
from hashlib import blake2b
from random import Random
from typing import Final

import msgspec

from game.ai.bans import NO_BANS, Bans
from game.ai.baselines.plain import play_plainly
from game.ai.baselines.random import play_at_random
from game.ai.difficulty import EASY, HARD, NORMAL
from game.ai.search.bot import Bot
from game.ai.search.master import play_masterfully
from game.battle.battle import Battle
from game.battle.commands.command import Command
from game.battle.ecs.world import World
from game.battle.state.snapshot import BattleState

PlannedCommands = tuple[Command, ...]
"""Commands to play one after another. Only the last may roll dice or hand over the decision."""

Player = Callable[[World, Random, Bans], PlannedCommands]

_PLAYERS: dict[str, Player] = {
    "easy": Bot(EASY),
    "normal": Bot(NORMAL),
    "hard": Bot(HARD),
    "master": play_masterfully,
    "random": play_at_random,
    "plain": play_plainly,
}
PLAYERS = tuple(_PLAYERS)
LEVELS = PLAYERS[:4]
"""The opponents, weakest first. The other players are baselines."""
DEFAULT_PLAYER: Final = "normal"


def plan(
    player: str | Player, state: BattleState, seed: int, banned: Bans = NO_BANS
) -> PlannedCommands:
    """What a player does next for whoever decides."""
    with Battle(state.without_dice()).opened() as world:
        return plan_in(world, player, seed, banned)


def plan_in(
    world: World, player: str | Player, seed: int, banned: Bans = NO_BANS
) -> PlannedCommands:
    """As `plan`, in a battle that is open. The dice are off the table while the player thinks."""
    play = _PLAYERS[player] if isinstance(player, str) else player
    with world.speculate():
        world.suppose_dice_unknown()
        return play(world, Random(seed), banned)


def choose(player: str, state: BattleState, seed: int, banned: Bans = NO_BANS) -> Command:
    return plan(player, state, seed, banned)[0]


def rng_seed_for(battle: BattleState | World) -> int:
    """A seed for a player's `rng` that is new at each decision and tells nothing of the dice."""
    active = battle.order.active
    moment = battle.seed, battle.order, active and battle[active].turn.done, bool(battle.pending)
    return int.from_bytes(blake2b(msgspec.json.encode(moment), digest_size=6).digest())

"""The `random` baseline: any legal action, and then any legal form of it."""

from random import Random

from game.ai.bans import Bans, allowed_actions, allowed_answers, would_split
from game.battle.commands.command import Command
from game.battle.ecs.world import World
from game.battle.lookahead.legal import legal_commands, legal_forms


def play_at_random(world: World, rng: Random, banned: Bans) -> tuple[Command, ...]:
    if asked := world.pending:
        return (rng.choice(list(allowed_answers(asked, banned))),)
    assert world.order.active
    me = world[world.order.active]
    actions = [
        action
        for action in allowed_actions(world, me, banned)
        if not would_split(action, me, banned)
    ]
    rng.shuffle(actions)
    for action in actions:
        if forms := list(legal_forms(world, action)):
            return (rng.choice(forms),)
    # The bans have left a grappler nothing to choose.
    return (next(legal_commands(world)),)

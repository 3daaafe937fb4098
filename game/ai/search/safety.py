"""A bot never does what is certain to put its own fighter out, unless that wins."""

from collections.abc import Sequence

from game.ai.search.candidates import Candidate, having_played
from game.battle.actions.end import End
from game.battle.commands.command import Command
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.lookahead.outcomes import chance_outcomes
from game.model.position import GROUND
from game.model.sections import BoardRules


def without_suicides(world: World, me: Fighter, candidates: list[Candidate]) -> list[Candidate]:
    """Best first, those that it might survive. If there is none, they are all kept.

    The evaluator cannot be trusted with this: a fighter who is out is no longer idle or late.
    """
    if me.stance().wounds_to_out > 2 * world.rules[BoardRules].fire:
        return candidates
    return [each for each in candidates if not _is_fatal(world, me, each.commands)] or candidates


def _is_fatal(world: World, me: Fighter, commands: Sequence[Command]) -> bool:
    """At once, or as its next turn starts in the fire in which this one ends."""
    *moves, last = commands
    with having_played(world, moves):
        if world.order.active != me.id:
            return _is_lost(world, me)
        if isinstance(last, End):
            in_fire = me.height == GROUND and world.grid.kind_at(me.at).burns
            return in_fire and me.stance().wounds_to_out <= world.rules[BoardRules].fire
        fates = [_is_lost(world, me) for _ in chance_outcomes(world, (last,))]
        return all(fates)


def _is_lost(world: World, me: Fighter) -> bool:
    return me.out and not (world.result and world.result.winner == me.team)

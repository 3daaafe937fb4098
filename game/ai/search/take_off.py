"""A flyer does not walk where it could as well have flown."""

from game.ai.bans import Bans
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.candidates import ACTION_COST, Candidate, having_played
from game.battle.actions.charge import Charge
from game.battle.actions.dash import Dash
from game.battle.actions.fly import Fly
from game.battle.commands.command import Command
from game.battle.ecs.world import World
from game.battle.execution import submit
from game.battle.queries.movement import metres_left
from game.model.position import GROUND, LOW
from game.model.sections import FlightRules


def by_air(evaluator: Evaluator, walk: Candidate, banned: Bans) -> Candidate | None:
    """The same plan after taking off, if the metres allow it and it is better so.

    The generators look less widely after a take-off, and so may find a plan only on foot.
    """
    world, me, take_off = evaluator.world, evaluator.me, Fly(height=LOW)
    if me.height != GROUND or not me.stance().has_wings or Fly.do in banned:
        return None
    if not isinstance(walk.commands[0], Dash | Charge):
        return None
    if not _is_legal(world, (take_off, *walk.commands)):
        return None
    dashes = [each for each in walk.commands if isinstance(each, Dash)]
    with having_played(world, dashes):
        # Height changes once a turn, and the climb out of reach may be worth more.
        if dashes and metres_left(world, me) >= world.rules[FlightRules].high:
            return None
        on_foot = evaluator.value()
    with having_played(world, (take_off, *dashes)):
        gain = evaluator.value() - on_foot - ACTION_COST
    return walk.after((take_off,), -gain) if gain > 0 else None


def _is_legal(world: World, commands: tuple[Command, ...]) -> bool:
    active = world.order.active
    with world.speculate():
        for command in commands[:-1]:
            if world.order.active != active or command.refusal(world):
                return False
            submit(world, command)
        return world.order.active == active and not commands[-1].refusal(world)

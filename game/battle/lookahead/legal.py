"""What the fighter whose turn it is may do, and why not."""

from collections.abc import Iterator

from game.battle.actions import ACTIONS
from game.battle.actions.react import React
from game.battle.commands.command import Action, Command
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.paths import moving_might_cure
from game.board.sight import distance
from game.model.message import Message, message


def candidates(world: World, action: type[Action], actor: Fighter) -> Iterator[Action]:
    """Every form of an action, legal or not, against the nearest targets first."""
    targets = action.targets(world, actor)
    if targets is None:
        yield from action.candidates(world, actor, None)
        return
    targets.sort(key=lambda target: distance(actor.position, target.position, world.rules))
    for target in targets:
        yield from action.candidates(world, actor, target)


def legal_forms(world: World, action: type[Action]) -> Iterator[Action]:
    """The forms of an action that the active fighter may play now."""
    if action.check_turn(world, None) or not world.order.active:
        return
    actor = world[world.order.active]
    if not action.check_actor(world, actor):
        yield from (
            each for each in candidates(world, action, actor) if not each.check(world, actor)
        )


def legal_commands(world: World) -> Iterator[Command]:
    """Everything that the decider may play, action by action."""
    if asked := world.pending:
        yield React()
        yield from (React(answer=offer) for offer in asked.offers)
    else:
        for action in ACTIONS:
            yield from legal_forms(world, action)


def why_not(world: World, action: type[Action]) -> Message | None:
    """None if some form of the action is legal; else the refusal that is nearest to a cure."""
    if refusal := action.check_turn(world, None):
        return refusal
    assert world.order.active
    actor = world[world.order.active]
    if refusal := action.check_actor(world, actor):
        return refusal
    refusals = []
    for candidate in candidates(world, action, actor):
        if (refusal := candidate.check(world, actor)) is None:
            return None
        refusals.append(refusal)
    curable = (refusal for refusal in refusals if moving_might_cure(refusal))
    return next(curable, refusals[0] if refusals else message(f"nothing_for.{action.do}"))

"""The move generator: what the fighter whose turn it is may do, and why not."""

from collections.abc import Iterable, Iterator

from game.battle.actions import BUILT_IN_ACTIONS, actions_of
from game.battle.actions.react import React
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.command import Command
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.movement import moving_might_cure
from game.battle.queries.paths import MovePath, suppose_arrival
from game.board.sight import distance
from game.model.message import Message, message


def all_forms(world: World, action: ActionSpec, actor: Fighter) -> Iterator[Action]:
    """Every form of an action, legal or not, against the nearest fighters first."""
    if action.targeting == "none":
        yield from action.forms(world, actor, None)
    targets = action.targets(world, actor)
    if action.aims_at_fighter:
        targets.sort(
            key=lambda each: distance(actor.position, world[str(each)].position, world.rules)
        )
    for target in targets:
        yield from action.forms(world, actor, target)


def legal_forms(world: World, action: ActionSpec) -> Iterator[Action]:
    """The forms of an action that the active fighter may play now."""
    if action.check_turn(world) or not world.order.active:
        return
    actor = world[world.order.active]
    if not action.check_actor(world, actor):
        forms = all_forms(world, action, actor)
        yield from (each for each in forms if not each.check(world, actor))


def legal_commands(world: World) -> Iterator[Command]:
    """Everything that the decider may play, action by action."""
    if asked := world.pending:
        yield React()
        yield from (React(answer=offer) for offer in asked.offers)
    elif active := world.order.active:
        for action in actions_of(world, world[active]):
            yield from legal_forms(world, action)


def why_not(world: World, action: ActionSpec) -> Message | None:
    """None if some form of the action is legal; else the refusal that is nearest to a cure."""
    if refusal := action.check_turn(world):
        return refusal
    assert world.order.active
    actor = world[world.order.active]
    if refusal := action.check_actor(world, actor):
        return refusal
    refusals = []
    for form in all_forms(world, action, actor):
        if (refusal := form.check(world, actor)) is None:
            return None
        refusals.append(refusal)
    curable = (refusal for refusal in refusals if moving_might_cure(refusal))
    return next(curable, refusals[0] if refusals else nothing_to_act_on(action))


def nothing_to_act_on(action: ActionSpec) -> Message:
    """The refusal for an action that has no form at all."""
    if action in BUILT_IN_ACTIONS:
        return message(f"nothing_for.{action.id}")
    return message("nothing_for.ally" if action.targeting == "ally" else "nothing_for.it")


def approach(world: World, action: Action, among: Iterable[MovePath]) -> MovePath | None:
    """The best of these paths after which the action is legal."""
    actor = action.actor(world)
    for path in sorted(among, key=MovePath.drawbacks):
        with world.speculate():
            suppose_arrival(world, actor, path)
            if action.refusal(world) is None:
                return path
    return None

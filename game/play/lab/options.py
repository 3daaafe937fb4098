"""Every action of the fighter whose turn it is against one target, side by side."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from math import dist

from msgspec import Struct

from game.battle.actions import actions_of
from game.battle.actions.shove import Shove
from game.battle.battle import Battle
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.command import Command, Target
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.lookahead.forecast import Forecast
from game.battle.lookahead.legal import nothing_to_act_on
from game.model.grid import Square
from game.model.message import Message


def comparable_actions(actions: Iterable[ActionSpec]) -> list[ActionSpec]:
    """The hostile actions and the techniques, in the order of the comparison table."""
    groups = ("attack", "technique", "maneuver", "grapple")
    listed = (each for each in actions if each.listing.group in groups)
    kept = (each for each in listed if each.technique or each.targeting in ("enemy", "none"))
    return sorted(kept, key=lambda each: groups.index(each.listing.group))


def is_selectable(action: ActionSpec) -> bool:
    """Whether the lab's tabs can be about it: it is aimed at an enemy, or is a technique."""
    return action.targeting == "enemy" or action.technique is not None


def selectable_actions(actions: Iterable[ActionSpec]) -> list[ActionSpec]:
    return [each for each in comparable_actions(actions) if is_selectable(each)]


def aim_for(world: World, action: ActionSpec, actor: Fighter, enemy: Fighter) -> Target | None:
    """Where an action is aimed, with that enemy in mind. None if it has nobody to be aimed at.

    It is the enemy; the nearest ally that it is allowed on; or the square nearest to the enemy
    that it is allowed on.
    """
    if action.targeting in ("enemy", "none"):
        return enemy.id if action.aims_at_fighter else None
    aims = action.targets(world, actor)
    if action.targeting == "square":
        aims = [*sorted(action.command.squares(action, world, actor), key=partial(dist, enemy.at))]
    else:
        aims.sort(key=lambda ally: dist(world[str(ally)].at, actor.at))
    allowed = (
        aim for aim in aims if next(action.forms(world, actor, aim)).check(world, actor) is None
    )
    return next(allowed, enemy.at if action.targeting == "square" else next(iter(aims), None))


class Option(Struct, frozen=True):
    """An action with its forecast, or else the reason why it is refused."""

    command: Action
    forecast: Forecast | None = None
    refusal: Message | None = None


def options(battle: Battle, target: str) -> list[Option]:
    """Withering and decisive each have a row, unless both are refused for one reason.

    So has each way that a Shove may be aimed. An area's forecast is about the target.
    """
    with battle.opened() as world:
        if world.order.active is None:
            return []
        actor = world[world.order.active]
        actions = comparable_actions(actions_of(world, actor))
        checked = [pair for action in actions for pair in _forms(world, action, actor, target)]
    return [
        Option(command, None if refusal else _about(battle.forecast(command), target), refusal)
        for command, refusal in checked
    ]


def _about(forecast: Forecast, target: str) -> Forecast:
    return forecast.about(target) if target in forecast.affected[1:] else forecast


def manner_of(command: Command) -> tuple[str, ...]:
    """What tells apart the rows of one action."""
    toward = command.toward if isinstance(command, Shove) else None
    return tuple(filter(None, (getattr(command, "kind", None), toward)))


def _forms(
    world: World, action: ActionSpec, actor: Fighter, target: str
) -> Iterator[tuple[Action, Message | None]]:
    """Of each kind, the first form that is legal, or else the usual one."""
    by_kind: dict[object, tuple[Action, Message | None]] = {}
    aim = aim_for(world, action, actor, world[target])
    if aim is None and action.targeting != "none":
        yield action.aimed(), nothing_to_act_on(action)
        return
    for form in action.forms(world, actor, aim):
        kind = manner_of(form)
        if kind not in by_kind or (by_kind[kind][1] and not form.refusal(world)):
            by_kind[kind] = form, form.refusal(world)
    first, *others = by_kind.values()
    yield first
    yield from (pair for pair in others if pair[1] is None or pair[1] != first[1])


def landing_squares(forecast: Forecast) -> list[tuple[Square, float]]:
    """The other squares that the target may end up on, likeliest first."""
    chances: dict[Square, float] = defaultdict(float)
    start = forecast.before[forecast.target].position if forecast.target else None
    for branch in forecast.branches if start else ():
        end = branch.state[forecast.target or ""].position
        if start and end and end.square != start.square:
            chances[end.square] += branch.chance
    return sorted(chances.items(), key=lambda pair: -pair[1])

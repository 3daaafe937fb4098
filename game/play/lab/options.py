"""Every action of the fighter whose turn it is against one target, side by side."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from game.battle.actions import actions_of
from game.battle.battle import Battle
from game.battle.commands.action import Action, ActionSpec
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.lookahead.forecast import Forecast
from game.model.grid import Square
from game.model.message import Message


def comparable_actions(actions: Iterable[ActionSpec]) -> list[ActionSpec]:
    """The hostile actions, in the order of the comparison table."""
    groups = ("attack", "maneuver", "grapple")
    listed = (each for each in actions if each.listing.group in groups)
    hostile = (each for each in listed if each.targeting in ("enemy", "none"))
    return sorted(hostile, key=lambda each: groups.index(each.listing.group))


def targeted_actions(actions: Iterable[ActionSpec]) -> list[ActionSpec]:
    """The comparable actions that take an enemy as their target."""
    return [each for each in comparable_actions(actions) if each.targeting == "enemy"]


class Option(Struct, frozen=True):
    """An action with its forecast, or else the reason why it is refused."""

    command: Action
    forecast: Forecast | None = None
    refusal: Message | None = None


def options(battle: Battle, target: str) -> list[Option]:
    """Withering and decisive each have a row, unless both are refused for one reason."""
    with battle.opened() as world:
        if world.order.active is None:
            return []
        actor = world[world.order.active]
        actions = comparable_actions(actions_of(world, actor))
        checked = [pair for action in actions for pair in _forms(world, action, actor, target)]
    return [
        Option(command, None if refusal else battle.forecast(command), refusal)
        for command, refusal in checked
    ]


def _forms(
    world: World, action: ActionSpec, actor: Fighter, target: str
) -> Iterator[tuple[Action, Message | None]]:
    """Of each kind, the first form that is legal, or else the usual one."""
    by_kind: dict[object, tuple[Action, Message | None]] = {}
    for form in action.forms(world, actor, target if action.aims_at_fighter else None):
        kind = getattr(form, "kind", None)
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

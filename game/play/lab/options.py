"""Every action of the fighter whose turn it is against one target, side by side."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from game.battle.actions import ACTIONS
from game.battle.battle import Battle
from game.battle.commands.command import Action
from game.battle.ecs.world import World
from game.battle.lookahead.forecast import Forecast
from game.model.grid import Square
from game.model.message import Message

COMPARED = tuple(
    action
    for group in ("attack", "maneuver", "grapple")
    for action in ACTIONS
    if action.listing.group == group
)
AIMED = tuple(action for action in COMPARED if "target" in action.__struct_fields__)


class Option(Struct, frozen=True):
    """It has a forecast, or else the reason why it is refused."""

    command: Action
    forecast: Forecast | None = None
    refusal: Message | None = None


def options(battle: Battle, target: str) -> list[Option]:
    """Withering and decisive each have a row, unless both are refused for one reason."""
    with battle.opened() as world:
        if world.order.active is None:
            return []
        checked = [pair for action in COMPARED for pair in _forms(world, action, target)]
    return [
        Option(command, None if refusal else battle.forecast(command), refusal)
        for command, refusal in checked
    ]


def _all_forms(world: World, action: type[Action], target: str) -> list[Action]:
    assert world.order.active
    actor = world[world.order.active]
    aimed = action.targets(world, actor) is not None
    return list(action.candidates(world, actor, world[target] if aimed else None))


def _forms(
    world: World, action: type[Action], target: str
) -> Iterator[tuple[Action, Message | None]]:
    """Of each kind, the first form that is legal, or else the usual one."""
    by_kind: dict[object, tuple[Action, Message | None]] = {}
    for form in _all_forms(world, action, target):
        kind = getattr(form, "kind", None)
        if kind not in by_kind or (by_kind[kind][1] and not form.refusal(world)):
            by_kind[kind] = form, form.refusal(world)
    first, *others = by_kind.values()
    yield first
    yield from (pair for pair in others if pair[1] is None or pair[1] != first[1])


def landings(forecast: Forecast) -> list[tuple[Square, float]]:
    """The other squares that the target may end up on, likeliest first."""
    chances: dict[Square, float] = defaultdict(float)
    start = forecast.before[forecast.target].position if forecast.target else None
    for branch in forecast.branches if start else ():
        end = branch.state[forecast.target or ""].position
        if start and end and end.square != start.square:
            chances[end.square] += branch.chance
    return sorted(chances.items(), key=lambda pair: -pair[1])

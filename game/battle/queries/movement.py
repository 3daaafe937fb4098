"""A fighter's metres for the turn, and the board as it finds it."""

from collections.abc import Sequence

from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.state.components import Stride
from game.battle.state.statuses import STATUS_KINDS
from game.board.pathfinder import Pathfinder, Route
from game.model.message import Message, message
from game.model.position import HIGH
from game.model.sections import BoardRules, MovementRules

_CURED_BY_MOVING = ("out_of_reach", "no_sight", "too_short", "too_far", "blocked", "no_cover")


def allowance(move: int, dashes: int, rules: MovementRules) -> int:
    """The metres of a turn with so many dashes in it."""
    return move if dashes <= 1 else move // rules.split


def next_dash(move: int, stride: Stride, rules: MovementRules) -> int:
    """The metres that one more dash may take."""
    if stride.dashes >= rules.dashes:
        return 0
    return max(0, allowance(move, stride.dashes + 1, rules) - stride.metres)


def metres_left(world: World, fighter: Fighter) -> int:
    """What its next dash may really take, statuses and split movement considered."""
    if fighter.forbidden("act", "move"):
        return 0
    return next_dash(stats.move(fighter).total, fighter.stride, world.rules[MovementRules])


def check_dashes_left(world: World, fighter: Fighter) -> Message | None:
    most = world.rules[MovementRules].dashes
    return message("too_many_dashes", dashes=most) if fighter.stride.dashes >= most else None


def check_distance(world: World, fighter: Fighter, routes: Sequence[Route]) -> Message | None:
    """The refusal, if none of these fits into the next dash."""
    metres, left = min(route.metres for route in routes), metres_left(world, fighter)
    if metres <= left:
        return None
    return message(
        "too_far.split" if fighter.stride.dashes else "too_far", metres=metres, left=left
    )


def pathfinder_for(world: World, fighter: Fighter) -> Pathfinder:
    high, team = fighter.height == HIGH, fighter.team
    others = [(o.team, o.position) for o in world.standing() if o is not fighter]
    return Pathfinder(
        world.grid,
        world.rules[BoardRules],
        fighter.height,
        blockers={at.square for of, at in others if of != team and (at.height == HIGH) == high},
        taken={at.square for _, at in others},
        hidden=any("exposed" in STATUS_KINDS[status.kind].ended_by for status in fighter.statuses),
        dragging=fighter.bond("holder") is not None,
        straight=world.rules[MovementRules].dash == "line",
    )


def moving_might_cure(refusal: Message) -> bool:
    return refusal.family in _CURED_BY_MOVING

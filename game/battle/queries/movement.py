"""A fighter's metres for the turn, and the board as it finds it."""

from collections.abc import Sequence
from itertools import pairwise

from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.state.components import Stride
from game.board.lines import Line
from game.board.pathfinder import Pathfinder, Route
from game.board.sight import in_close_reach
from game.model.message import Message, message
from game.model.position import GROUND, HIGH, Position
from game.model.sections import BoardRules, EngageRules, MovementRules

_CURED_BY_MOVING = ("out_of_reach", "no_sight", "too_short", "too_far", "blocked", "no_cover")
_JUMPS_ARE_OFF = message("no_action.no_jumps")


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
        hidden=any(status.is_ended_by("exposed") for status in fighter.statuses),
        dragging=fighter.control is not None,
        straight=world.rules[MovementRules].dash == "line",
        jump=None if check_can_jump(world, fighter) else fighter.stance().jump,
    )


def check_can_jump(world: World, fighter: Fighter) -> Message | None:
    if not world.rules[MovementRules].jumps:
        return _JUMPS_ARE_OFF
    if fighter.bond():
        return message("held.in_a_grip", fighter=fighter.name)
    if fighter.height != GROUND or fighter.riding or _is_prone(fighter):
        return message("no_action.jump", fighter=fighter.name)
    return None


def moving_might_cure(refusal: Message) -> bool:
    return refusal.family in _CURED_BY_MOVING or refusal.code == "no_action.no_door"


def cost_to_disengage(world: World, fighter: Fighter, squares: Line) -> int:
    """The Initiative that it would pay to cross these squares, from where it is."""
    cost = min(world.rules[EngageRules].cost, fighter.initiative.score - 1)
    if cost <= 0 or fighter.turn.disengaged:
        return 0
    way = [Position(square, fighter.height) for square in (fighter.at, *squares)]
    for enemy in filter(_guards_its_reach, world.enemies_of(fighter)):
        in_reach = (in_close_reach(world.grid, enemy.position, each) for each in way)
        if (True, False) in pairwise(in_reach):
            return cost
    return 0


def _guards_its_reach(enemy: Fighter) -> bool:
    return enemy.weapon.is_close and not (enemy.crashed or _is_prone(enemy) or enemy.bond())


def _is_prone(fighter: Fighter) -> bool:
    return any(status.kind == "prone" for status in fighter.statuses)

"""What a technique can reach, and whom and which squares it then covers."""

from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.reach import Arms, check_close_reach, check_in_reach, check_shot
from game.board.lines import lines, offsets_within, plain_length
from game.board.sight import distance, in_close_reach, in_sight, passes
from game.board.steps import LEAPER, can_stop_on
from game.model.grid import Square
from game.model.message import Message, message
from game.model.position import GROUND, Position
from game.model.sections import BoardRules
from game.model.techniques import Technique

MOST_ROLLED = 4
"""How many of those in an area are rolled against."""


def check_reaches(
    world: World, user: Fighter, target: Fighter, technique: Technique, arms: Arms
) -> Message | None:
    if technique.range is None and technique.target == "enemy":
        return check_in_reach(world, user, target, arms)
    if (too_far := check_close_reach(world, user, target)) is None:
        return None
    return too_far if technique.range is None else check_shot(world, user, target, technique.range)


def aimed_position(user: Fighter, square: Square, technique: Technique) -> Position:
    """A leap keeps its user's height. Anything else is aimed at the ground."""
    return Position(square, user.height if technique.has("leap") else GROUND)


def check_square(
    world: World, user: Fighter, square: Square, technique: Technique
) -> Message | None:
    grid, here, there = world.grid, user.position, aimed_position(user, square, technique)
    if square not in grid:
        return message("blocked.square")
    close = in_close_reach(grid, here, there)
    metres = distance(here, there, world.rules)
    if not close and technique.range is None:
        return message("out_of_reach.next_square")
    if not close and metres > (technique.range or 0):
        return message("out_of_reach.square", metres=metres, range=technique.range)
    if not technique.has("leap"):
        return None if close or in_sight(grid, here, there) else message("no_sight.square")
    if square in world.taken() or not can_stop_on(grid.kind_at(square), here.height):
        return message("blocked.square")
    clear = (passes(grid, here.square, line, LEAPER) for line in lines(here.square, square))
    return None if any(clear) else message("blocked.leap")


def squares_within(world: World, centre: Square, metres: int) -> list[Square]:
    """The centre, and then the others of the map from the nearest on."""
    (x, y), grid = centre, world.grid
    near = ((x + dx, y + dy) for dx, dy, _ in offsets_within(metres, world.rules[BoardRules]))
    return [centre, *(square for square in near if square in grid)]


def area_squares(world: World, centre: Position, technique: Technique) -> tuple[Square, ...]:
    """Without an area, just the one that it is aimed at."""
    near = squares_within(world, centre.square, technique.area or 0)
    return (near[0], *(each for each in near[1:] if in_sight(world.grid, centre, Position(each))))


def affected(world: World, user: Fighter, centre: Position, technique: Technique) -> list[Fighter]:
    """Of an area or a square, in the order in which they are dealt with."""
    rules, found = world.rules, []
    for other in world.standing():
        allied = other.team == user.team
        if other is user or technique.affects == ("enemies" if allied else "allies"):
            continue
        there = other.position
        if technique.area is None:
            inside = there.square == centre.square
        else:
            near = plain_length(centre.square, there.square, rules[BoardRules]) <= technique.area
            near = near and distance(centre, there, rules) <= technique.area
            inside = near and in_sight(world.grid, centre, there)
        if inside:
            found.append(other)
    found.sort(key=lambda each: (distance(centre, each.position, rules), each.at[::-1]))
    return found if technique.rolls == "none" else found[:MOST_ROLLED]

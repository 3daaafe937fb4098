"""What bars the way between two squares, so that a refusal can name it."""

from collections.abc import Container
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.battle.state.snapshot import BattleState
from game.board.lines import Line, lines
from game.board.sight import passes
from game.board.steps import HAND, LEAPER, SIGHT, SLOPE, Mover, fighter_at, step
from game.model.edges import Step
from game.model.grid import Grid, Square
from game.model.message import Message, message
from game.model.sections import BoardRules

ObstructionKind = Literal["wall", "fence", "door", "cliff", "hill", "enemy"]

# Terrain is plain to see, and a chasm before a cliff must not hide that there is no way up.
_HEEDLESS_OF_TERRAIN = replace(HAND, stopped_by=HAND.stopped_by | {"fence"})


class Obstruction(NamedTuple):
    kind: ObstructionKind
    step: Step

    @property
    def name(self) -> Message:
        return message(f"obstruction.{self.kind}")

    def named_in(self, refusal: Message) -> Message:
        """The refusal, reworded."""
        facts = refusal.facts | {"obstruction": self.name}
        if refusal.family == "blocked" or "target" not in facts:
            return Message("blocked.obstructed", facts)
        if refusal.family == "no_sight":
            return Message("no_sight.obstructed", facts)
        return Message("out_of_reach.obstructed", facts)


def obstruction_for(state: BattleState, aim: Square, refusal: Message) -> Obstruction | None:
    """Between the active fighter and a square, if that is what the refusal is about."""
    grid, actor = state.grid, state[state.order.active or ""]
    if not actor.position or aim not in grid:
        return None
    start, height = actor.position.square, actor.position.height
    match refusal.code:
        case "no_sight" | "no_sight.square":
            return _hiding(grid, start, aim)
        case "out_of_reach.edge":
            return obstruction_on(grid, start, aim, HAND)
        case "out_of_reach.melee" | "blocked.lane" if not grid.is_plain:
            return obstruction_on(grid, start, aim, fighter_at(height, state.rules[BoardRules]))
        case "blocked.leap":
            return obstruction_on(grid, start, aim, LEAPER)
        case "blocked.jump":
            others = (each for each in state.fighters if each.identity.team != actor.identity.team)
            enemies = {each.position.square for each in others if each.position}
            return _stopping_a_jump(grid, start, aim, enemies)
    return None


def stopping_a_dash(grid: Grid, start: Square, end: Square) -> Obstruction | None:
    """An edge or a cliff, on the ground."""
    return obstruction_on(grid, start, end, _HEEDLESS_OF_TERRAIN)


def obstruction_on(grid: Grid, start: Square, end: Square, mover: Mover) -> Obstruction | None:
    """None if a line is clear. A door is named only if nothing else bars that line."""
    every = lines(start, end)
    if any(passes(grid, start, line, mover) for line in every):
        return None
    unlocked = grid.with_doors_open
    for line in every:
        if passes(unlocked, start, line, mover):
            return _first_on(grid, start, line, mover)
    return _first_on(unlocked, start, every[0], mover)


def _first_on(grid: Grid, start: Square, line: Line, mover: Mover) -> Obstruction | None:
    barred = next(each for each in pairwise((start, *line)) if step(grid, *each, mover) is None)
    if (edge := grid.edge_between(*barred)) and edge in mover.stopped_by:
        return Obstruction(edge, barred)
    if grid.kind_at(barred[1]).stops_missiles:
        return Obstruction("wall", barred)
    if not -mover.most_down <= grid.rise(*barred) <= mover.most_up:
        return Obstruction("cliff", barred)
    return None


def _hiding(grid: Grid, start: Square, end: Square) -> Obstruction | None:
    """None for a wall, which the refusal names already."""
    every = lines(start, end)
    if line := next((each for each in every if passes(grid, start, each, SIGHT)), None):
        steps = list(pairwise((start, *line[:-1])))
        crest = max(steps, key=lambda each: grid.level_at(each[1]), default=None)
        return Obstruction("hill", crest) if crest else None
    found = obstruction_on(grid, start, end, SIGHT)
    return found if found and found.kind == "door" else None


def _stopping_a_jump(
    grid: Grid, start: Square, end: Square, enemies: Container[Square]
) -> Obstruction | None:
    if found := obstruction_on(grid, start, end, LEAPER):
        return found
    for each in pairwise((start, *lines(start, end)[0])):
        if grid.rise(start, each[1]) > SLOPE:
            return Obstruction("cliff", each)
        if each[1] in enemies:
            return Obstruction("enemy", each)
    return None

"""Marks that show where a fighter can go, and what the way there costs."""

from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise

from msgspec.structs import replace

from game.battle.battle import Battle
from game.battle.queries import stats
from game.battle.queries.movement import allowance, cost_to_disengage
from game.battle.queries.paths import MovePath
from game.battle.state.snapshot import BattleState
from game.board.lines import neighbours, plain_length
from game.board.steps import SLOPE, can_stop_on
from game.model.grid import Square
from game.model.position import GROUND
from game.model.sections import BoardRules, EngageRules, MovementRules
from game.text.say import _
from game.ui.board.drawing.appearance import look_of
from game.ui.board.marks.mark_shapes import rim_of
from game.ui.board.marks.marks import Area, Ghost, Mark, Reach, Tag, Trail
from game.ui.board.marks.technique_marks import shift_tag
from game.ui.board.picking.preview_marks import fall_tag, jump_marks
from game.ui.kit import theme
from game.ui.kit.graphics.theme import Color

REACH: Color = (96, 190, 255)


def reach_marks(
    state: BattleState, reachable_paths: Mapping[Square, MovePath], faint: bool
) -> Iterator[Mark]:
    """Squares that leave a further dash have a pip, and those that hurt to reach are striped.

    Those that are reached by a jump down a cliff have an arrowhead.
    """
    reached = frozenset(reachable_paths)
    holes = _islands(state, reached)
    yield Reach(reached, REACH, 0.4 if faint else 0.7, outlined=not faint, holes=holes)
    if not faint:
        further = frozenset(
            square for square, path in reachable_paths.items() if _leaves_a_dash(state, path)
        )
        hurting = frozenset(square for square, path in reachable_paths.items() if path.hurts)
        legend = _("Stop on a pip, and you can dash again this turn") if further else ""
        below = frozenset(
            square for square, path in reachable_paths.items() if _goes_down_a_cliff(state, path)
        )
        if below:
            warning = _("A jump down a cliff")
            yield Area(below, theme.WARNING, 0.12, "drop", outlined=False, legend=warning)
        yield Area(further, REACH, 0, "pip", outlined=False, legend=legend)
        yield Area(hurting, theme.WARNING, 0.14, "stripes", outlined=False)


def _goes_down_a_cliff(state: BattleState, move_path: MovePath) -> bool:
    mover = state.decider
    if not (state.grid.levels and mover and mover.position):
        return False
    starts = mover.position.square, *(route.end for route in move_path.routes)
    return any(
        route.jump and state.grid.rise(start, route.end) < -SLOPE
        for start, route in zip(starts, move_path.routes, strict=False)
    )


def _islands(state: BattleState, reached: frozenset[Square]) -> frozenset[Square]:
    """The fighters, and the lone obstacles within reach. An edge round each would be clutter."""
    mover = state.decider
    height = mover.position.height if mover and mover.position else GROUND
    taken = frozenset(each.position.square for each in state.fighters if each.position)
    rim = {(x + dx, y + dy) for (x, y), (dx, dy) in rim_of(reached, taken)}
    inside = reached | taken
    lone = (at for at in rim if len(inside.intersection(neighbours(at))) > 6)
    return taken.union(at for at in lone if not can_stop_on(state.grid.kind_at(at), height))


def _leaves_a_dash(state: BattleState, move_path: MovePath) -> bool:
    return move_path.metres_left >= plain_length((0, 0), (1, 0), state.rules[BoardRules])


def route_marks(state: BattleState, fighter: str, move_path: MovePath) -> Iterator[Mark]:
    position = state[fighter].position
    assert position
    facing_left = move_path.end[0] < position.square[0]
    yield from _legs(state, position.square, move_path)
    yield Ghost(move_path.end, look_of(state, state[fighter], facing_left), position.height)
    words = [_("{metres} m", metres=move_path.metres)]
    if len(move_path.routes) > 1:
        words.append(_("{count:dash|dashes}", count=len(move_path.routes)))
    further = _("can dash {metres} m more", metres=move_path.metres_left)
    leaves_a_dash = _leaves_a_dash(state, move_path)
    words.append(further if leaves_a_dash else _("no further dash"))
    icon, note = "rhombus" if leaves_a_dash else None, _split_note(state, fighter, move_path)
    yield Tag(move_path.end, " · ".join(words), icon=icon, note=note)
    if position.height == GROUND and (slopes := _slopes_climbed(state, position.square, move_path)):
        metres = slopes * state.rules[BoardRules].level
        uphill = _(
            "{metres} m of it for climbing {count:level|levels}", metres=metres, count=slopes
        )
        yield Tag(move_path.end, uphill, icon="slope-uphill")
    if move_path.fall:
        tag = fall_tag(state, fighter, move_path.end, move_path.fall, jumped=True)
        yield replace(tag, note=f"{tag.note} · {_('It takes a second click')}")
    if move_path.burns:
        yield Tag(move_path.end, _("Fire: a wound"), theme.WARNING, "fire")
    if cost := _cost_to_leave(state, fighter, move_path):
        yield shift_tag(move_path.end, -cost, "disengage")


def _legs(state: BattleState, start: Square, move_path: MovePath) -> Iterator[Mark]:
    """One arrow for each run of dashes, and an arc for each jump."""
    for jumps, routes in groupby(move_path.routes, key=lambda route: route.jump):
        if jumps:
            for route in routes:
                yield from jump_marks(state, start, route.end, route.metres)
                start = route.end
        else:
            stops = start, *(route.end for route in routes)
            yield Trail(stops)
            start = stops[-1]


def _slopes_climbed(state: BattleState, start: Square, move_path: MovePath) -> int:
    count = 0
    for route in move_path.routes:
        if not route.jump:
            count += sum(state.grid.rise(*step) > 0 for step in pairwise((start, *route.squares)))
        start = route.end
    return count


def _cost_to_leave(state: BattleState, fighter: str, move_path: MovePath) -> int:
    if not state.rules[EngageRules].cost:
        return 0
    crossed = tuple([square for route in move_path.routes for square in route.squares])
    with Battle(state).opened() as world:
        return cost_to_disengage(world, world[fighter], crossed)


def _split_note(state: BattleState, fighter: str, move_path: MovePath) -> str:
    """Why so little is left for a further dash (rule 5.4)."""
    if move_path.fall:  # It ends the move, whatever metres are left.
        return ""
    rules, stride = state.rules[MovementRules], state[fighter].stride
    if stride.dashes + len(move_path.routes) >= rules.dashes:
        return _("At most {count:dash|dashes} in a turn", count=rules.dashes)
    with Battle(state).opened() as world:
        move = stats.move(world[fighter]).total
    shared, spent = allowance(move, 2, rules), stride.metres + move_path.metres
    if rules.split == 1 or spent >= move:
        return ""
    if spent > shared:
        return _(
            "Split movement allows only {move} ÷ {split} = {shared} m in all",
            move=move,
            split=rules.split,
            shared=shared,
        )
    if shared - spent != move_path.metres_left:  # Its Move will be another there.
        return ""
    sum_left = _(
        "Split movement: {move} ÷ {split} = {shared} m, less {spent} leaves {left}",
        move=move,
        split=rules.split,
        shared=shared,
        spent=spent,
        left=shared - spent,
    )
    if _leaves_a_dash(state, move_path) or not move_path.metres_left:
        return sum_left
    return _("{sum}: too little for a step", sum=sum_left)

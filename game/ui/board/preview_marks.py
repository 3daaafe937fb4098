"""Marks that show where a fighter can go, and where a forecast puts everyone and everything."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from game.battle.actions.react import CLASHES
from game.battle.actions.use import Use
from game.battle.battle import Battle
from game.battle.ecs import events as e
from game.battle.lookahead.forecast import Branch, Forecast
from game.battle.queries import stats
from game.battle.queries.movement import allowance, cost_to_disengage
from game.battle.queries.paths import MovePath
from game.battle.state.snapshot import BattleState
from game.board.lines import neighbours, plain_length, steps_between
from game.board.steps import can_stop_on
from game.model.grid import Square
from game.model.position import GROUND
from game.model.sections import BoardRules, EngageRules, MovementRules
from game.text import names
from game.text.outcomes import is_possible
from game.text.say import _, percent
from game.ui.art import gear_figure
from game.ui.board.appearance import look_of
from game.ui.board.marks import (
    Arc,
    Area,
    Ghost,
    Mark,
    Reach,
    Reticle,
    Spotlight,
    Tag,
    Trail,
    edges_of,
)
from game.ui.board.pose import chest
from game.ui.board.technique_marks import effect_marks, shift_tag, status_tag
from game.ui.kit import theme
from game.ui.kit.graphics.theme import Color

REACH: Color = (96, 190, 255)
_CERTAIN = 1 - 1e-9


def reach_marks(
    state: BattleState, reachable_paths: Mapping[Square, MovePath], faint: bool
) -> Iterator[Mark]:
    """Squares that leave a further dash have a pip, and those reached through fire are striped."""
    reached = frozenset(reachable_paths)
    holes = _islands(state, reached)
    yield Reach(reached, REACH, 0.4 if faint else 0.7, outlined=not faint, holes=holes)
    if not faint:
        further = frozenset(
            square for square, path in reachable_paths.items() if _leaves_a_dash(state, path)
        )
        burning = frozenset(square for square, path in reachable_paths.items() if path.burns)
        legend = _("Stop on a pip, and you can dash again this turn") if further else ""
        yield Area(further, REACH, 0, "pip", outlined=False, legend=legend)
        yield Area(burning, theme.WARNING, 0.14, "stripes", outlined=False)


def _islands(state: BattleState, reached: frozenset[Square]) -> frozenset[Square]:
    """The fighters, and the lone obstacles within reach. An edge round each would be clutter."""
    mover = state.decider
    height = mover.position.height if mover and mover.position else GROUND
    taken = frozenset(each.position.square for each in state.fighters if each.position)
    rim = {(x + dx, y + dy) for (x, y), (dx, dy) in edges_of(reached, taken)}
    inside = reached | taken
    lone = (at for at in rim if len(inside.intersection(neighbours(at))) > 6)
    return taken.union(at for at in lone if not can_stop_on(state.grid.kind_at(at), height))


def _leaves_a_dash(state: BattleState, move_path: MovePath) -> bool:
    return move_path.metres_left >= plain_length((0, 0), (1, 0), state.rules[BoardRules])


def route_marks(state: BattleState, fighter: str, move_path: MovePath) -> Iterator[Mark]:
    position = state[fighter].position
    assert position
    facing_left = move_path.end[0] < position.square[0]
    yield Trail((position.square, *(route.end for route in move_path.routes)))
    yield Ghost(move_path.end, look_of(state, state[fighter], facing_left), position.height)
    words = [_("{metres} m", metres=move_path.metres)]
    if len(move_path.routes) > 1:
        words.append(_("{count:dash|dashes}", count=len(move_path.routes)))
    further = _("can dash {metres} m more", metres=move_path.metres_left)
    leaves_a_dash = _leaves_a_dash(state, move_path)
    words.append(further if leaves_a_dash else _("no further dash"))
    icon, note = "rhombus" if leaves_a_dash else None, _split_note(state, fighter, move_path)
    yield Tag(move_path.end, " · ".join(words), icon=icon, note=note)
    if move_path.burns:
        yield Tag(move_path.end, _("Fire: a wound"), theme.WARNING, "fire")
    if cost := _cost_to_leave(state, fighter, move_path):
        yield shift_tag(move_path.end, -cost, "disengage")


def _cost_to_leave(state: BattleState, fighter: str, move_path: MovePath) -> int:
    if not state.rules[EngageRules].cost:
        return 0
    crossed = tuple([square for route in move_path.routes for square in route.squares])
    with Battle(state).opened() as world:
        return cost_to_disengage(world, world[fighter], crossed)


def _split_note(state: BattleState, fighter: str, move_path: MovePath) -> str:
    """Why so little is left for a further dash (rule 5.4)."""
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
    return _(
        "Split movement: {move} ÷ {split} = {shared} m, less {spent} leaves {left}",
        move=move,
        split=rules.split,
        shared=shared,
        spent=spent,
        left=shared - spent,
    )


def bystander_marks(forecast: Forecast | None) -> Iterator[Mark]:
    """Where a dash would put the fighters that it drags along."""
    for branch in forecast.branches[:1] if forecast else ():
        for moved in branch.all(e.Moved):
            if moved.how != "dash":
                yield Ghost(moved.path[-1], look_of(branch.state, branch.state[moved.fighter]))


def outcome_marks(forecast: Forecast) -> Iterator[Mark]:
    """Each mark once, and each tag with the chance of all the branches that have it."""
    chances: dict[Mark, float] = defaultdict(float)
    for branch in forecast.branches:
        for mark in dict.fromkeys(_marks_of(forecast, branch)):
            chances[mark] += branch.chance
    for mark, chance in chances.items():
        if not is_possible(chance):
            continue
        if isinstance(mark, Tag) and chance < _CERTAIN:
            yield Tag(mark.spot, f"{percent(chance)} {mark.text}", mark.color, mark.icon)
        else:
            yield mark


def _marks_of(forecast: Forecast, branch: Branch) -> Iterator[Mark]:
    before = forecast.before
    squares = {each.id: each.position.square for each in before.fighters if each.position}
    moved: dict[str, e.Moved | e.ChangedHeight] = {}
    subject, is_technique = forecast.target, _is_technique(branch)
    for index, event in enumerate((*branch.lead_up, *branch.events)):
        own = index >= len(branch.lead_up)
        match event:
            case e.Affected():
                subject = event.fighter
            case e.Moved(how="swapped"):
                # Tags stay by each figure: on its new square they would seem to be the other's.
                moved[event.fighter] = event
                yield Arc(event.start, event.path[-1])
                if event.fighter == subject:
                    yield Tag(event.start, _("changes places"), theme.WARNING, "swap-horizontal")
            case e.Moved():
                squares[event.fighter] = event.path[-1] if event.path else event.start
                moved[event.fighter] = event
                yield from _move_marks(event, lane=own)
            case e.ChangedHeight():
                moved[event.fighter] = event
            case e.Struck():
                yield from _blow_marks(event, branch, forecast, squares)
            case e.Contested(won=True) if own and not (
                is_technique and event.contest.pool.name == "control"
            ):
                yield Tag(squares[subject or event.contest.pool.by], _("succeeds"))
            case e.ItemFlew():
                yield from _item_flight_marks(event, before)
            case e.ItemDamaged(left=0):
                broken = _("{item:name} breaks", item=before.armoury[event.item].name)
                yield Tag(squares[event.owner], broken, theme.WARNING, "hammer")
            case e.Unhorsed():
                yield Tag(squares[event.fighter], _("unhorsed"), theme.WARNING, "horse")
            case e.Wounded(cause="fire"):
                yield Tag(squares[event.fighter], _("burns"), theme.WARNING, "fire")
            case e.Wounded(cause="blow") if not branch.all(e.Struck):
                words = _("{count:wound|wounds}", count=event.wounds)
                yield Tag(squares[event.fighter], words, theme.BAD, "water")
            case e.WentOut():
                words = _("falls and is out") if event.cause == "chasm" else _("out")
                yield Tag(event.at, words, theme.BAD, "skull")
                yield Reticle(event.at, theme.BAD)
            case e.TookEffect() if forecast.target and not is_technique:
                yield from _effect_status_tags(forecast.target, branch, squares)
            case e.StatusGained() | e.StatusLost() if own and is_technique:
                if _is_its_effect(event, branch):
                    yield status_tag(event, branch.state, squares[event.fighter])
            case _:
                yield from effect_marks(event, before, squares)
    if not is_technique and not any(
        isinstance(event, e.Struck | e.Contested) for event in branch.events
    ):
        yield from _unrolled_status_tags(forecast.target, branch, squares)
    for name, last in moved.items():
        fighter = branch.state[name]
        if fighter.position:
            x, y = fighter.position.square
            yield Ghost((x, y), look_of(branch.state, fighter), fighter.position.height)
            if words := _arrival_text(last):
                yield Tag((x, y), words, theme.WARNING)


def _is_technique(branch: Branch) -> bool:
    return any(isinstance(each.command, Use) for each in branch.all(e.Declared))


def _is_its_effect(event: e.StatusGained | e.StatusLost, branch: Branch) -> bool:
    """Unlike the onslaught of its attack, or the Guard that it ends."""
    technique = branch.state.repertoire.techniques[branch.all(e.Declared)[0].command.action_id]
    if isinstance(event, e.StatusLost):
        return any(each.lift == event.status.kind for each in technique.effects)
    given = any(each.status == event.status.kind for each in technique.effects)
    return given or event.status.bond == "victim"


def _move_marks(event: e.Moved, lane: bool) -> Iterator[Mark]:
    if event.how == "leapt":
        yield Arc(event.start, event.path[-1])
    elif event.path:
        color = theme.FOCUS if event.how == "dash" else theme.WARNING
        yield Trail((event.start, event.path[-1]), color)
        if lane:
            yield Area(frozenset(event.path), color, 0.22)


def _arrival_text(event: e.Moved | e.ChangedHeight) -> str:
    if isinstance(event, e.ChangedHeight):
        return _("falls here") if event.fell else names.height_name(event.now)
    if event.hurled:
        if not event.path:
            return _("does not budge")
        if event.stopped:
            return _("stops here")
        pulled = _("pulled {metres} m", metres=event.metres)
        return pulled if event.how == "pulled" else _("slides {metres} m", metres=event.metres)
    words = {"landed": _("falls here"), "dragged": _("dragged here"), "leapt": _("leaps here")}
    return words.get(event.how, "")


def _blow_marks(
    event: e.Struck, branch: Branch, forecast: Forecast, squares: Mapping[str, Square]
) -> Iterator[Mark]:
    blow = event.exchange.blow
    start, end = squares[blow.by], squares[blow.target]
    yield Spotlight(end, theme.BAD)
    if steps_between(start, end) > 1 and not (event.thrown or branch.all(e.AreaCovered)):
        yield Arc(start, chest(forecast.before[blow.target]), lobbed=False)
    if landed := event.exchange.blow_by(event.outcome.winner):
        yield Tag(squares[landed.target], _("hit"), theme.TEXT, "sword")
        if branch.crashes(landed.target):
            yield Tag(squares[landed.target], _("crash"), theme.GOLD, "flash")
    if any(offer in CLASHES for offer in forecast.offers):
        yield Tag(end, _("may clash"), theme.WARNING, "sword-cross")


def _item_flight_marks(event: e.ItemFlew, state: BattleState) -> Iterator[Mark]:
    name = state.armoury[event.item].name
    yield Arc(event.start, event.end, theme.WARNING)
    if event.lost:
        yield Tag(event.end, _("{item:name} is lost", item=name), theme.BAD)
    if event.how == "disarmed":
        yield Ghost(event.end, gear_figure(state.armoury[event.item]))
        yield Reticle(event.end, theme.WARNING)
        if not event.lost:
            yield Tag(event.end, _("{item:name} lands here", item=name), theme.WARNING)


def _effect_status_tags(
    target: str, branch: Branch, squares: Mapping[str, Square]
) -> Iterator[Mark]:
    if any(isinstance(x, e.Moved | e.ChangedHeight) and x.fighter == target for x in branch.events):
        return
    after_effect = branch.events[branch.events.index(branch.all(e.TookEffect)[0]) :]
    yield from _status_tags(target, after_effect, squares, branch.state)


def _unrolled_status_tags(
    target: str | None, branch: Branch, squares: Mapping[str, Square]
) -> Iterator[Mark]:
    """Those that an action with no roll gives to whoever it was aimed at."""
    if any(declared.command.target_id for declared in branch.all(e.Declared)) and target:
        yield from _status_tags(target, branch.events, squares, branch.state)


def _status_tags(
    target: str, events: Sequence[e.Event], squares: Mapping[str, Square], state: BattleState
) -> Iterator[Mark]:
    for gained in (event for event in events if isinstance(event, e.StatusGained)):
        if gained.fighter == target and gained.status.listed:
            yield status_tag(gained, state, squares[target])

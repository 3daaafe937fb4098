"""Marks that show where a forecast puts everyone and everything."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from game.battle.actions.react import CLASHES
from game.battle.actions.use import Use
from game.battle.ecs import events as e
from game.battle.lookahead.forecast import Branch, Forecast
from game.battle.state.snapshot import BattleState
from game.board.lines import steps_between
from game.board.steps import SLOPE
from game.model.grid import Square
from game.model.sections import BoardRules
from game.text import names
from game.text.outcomes import fall_phrase, is_possible
from game.text.say import _, percent, say
from game.ui.art import gear_figure
from game.ui.board.drawing.appearance import look_of
from game.ui.board.drawing.pose import chest
from game.ui.board.drawing.tween import between
from game.ui.board.marks.marks import (
    Arc,
    EdgeLine,
    Ghost,
    JumpArc,
    Lane,
    Mark,
    Reticle,
    Spotlight,
    Tag,
    Trail,
)
from game.ui.board.marks.technique_marks import effect_marks, status_tag
from game.ui.kit import theme

_CERTAIN = 1 - 1e-9
_WORTH_A_TAG = 0.01
"""What is less likely is left to the panel, unless it is grave."""


def jump_marks(state: BattleState, start: Square, end: Square, metres: int) -> Iterator[Mark]:
    yield (arc := JumpArc(start, end))
    yield Tag(arc.spot_at(0.5), _("jump {metres} m", metres=metres), icon="debug-step-over")
    if (levels := -state.grid.rise(start, end)) > SLOPE:
        drop = levels * state.rules[BoardRules].level
        if state.decider and state.decider.traits.flies:
            words = _("{metres} m down", metres=drop)
        else:
            words = _("{metres} m down, no way back up here", metres=drop)
        yield Tag(end, words, theme.WARNING, "triangle-down")


def fall_tag(state: BattleState, fighter: str, square: Square, levels: int, jumped: bool) -> Tag:
    words = fall_phrase(levels, state.rules, bool(state[fighter].riding))
    note = jump_fall_note(state, levels) if jumped else ""
    return Tag(square, words, theme.BAD, "arrow-down-bold", note)


def jump_fall_note(state: BattleState, levels: int) -> str:
    """Why a jump falls fewer `levels` than its cliff has."""
    level = state.rules[BoardRules].level
    return _(
        "A jump falls one level less: {cliff} − {level} = {fall} m",
        cliff=(levels + 1) * level,
        level=level,
        fall=levels * level,
    )


def out_marks(event: e.WentOut) -> Iterator[Mark]:
    words = _("falls and is out") if event.cause == "chasm" else _("out")
    yield Tag(event.at, words, theme.BAD, "skull")
    yield Reticle(event.at, theme.BAD)


def bystander_marks(forecast: Forecast | None) -> Iterator[Mark]:
    """Where a dash would put the fighters that it drags along."""
    for branch in forecast.branches[:1] if forecast else ():
        for moved in branch.all(e.Moved):
            if not moved.is_dash:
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
            if chance >= _WORTH_A_TAG or mark.color == theme.BAD:
                yield replace(mark, text=f"{percent(chance)} {mark.text}")
        else:
            yield mark


def _marks_of(forecast: Forecast, branch: Branch) -> Iterator[Mark]:
    before = forecast.before
    squares = {each.id: each.position.square for each in before.fighters if each.position}
    moved: dict[str, e.Moved | e.ChangedHeight] = {}
    fallen: set[str] = set()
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
                yield from _move_marks(event, before, lane=own)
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
                yield from out_marks(event)
            case e.Fell():
                fallen.add(event.fighter)
                last = moved.get(event.fighter)
                jumped = isinstance(last, e.Moved) and last.how == "jump"
                yield fall_tag(before, event.fighter, squares[event.fighter], event.levels, jumped)
            case e.DoorSwung():
                yield from _door_marks(event, before)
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
            if name not in fallen and (words := _arrival_text(last)):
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


def _move_marks(event: e.Moved, state: BattleState, lane: bool) -> Iterator[Mark]:
    if event.how == "leapt":
        yield Arc(event.start, event.path[-1])
    elif event.how == "jump":
        yield from jump_marks(state, event.start, event.path[-1], event.metres)
    elif event.path:
        color = theme.FOCUS if event.how == "dash" else theme.WARNING
        yield Trail((event.start, event.path[-1]), color)
        if lane:
            yield Lane(frozenset(event.path), color, 0.22)


def _door_marks(event: e.DoorSwung, state: BattleState) -> Iterator[Mark]:
    burst, words = event.how == "burst", say(f"door.{event.how}.phrase")
    color = theme.WARNING if burst else theme.GOLD
    yield from (EdgeLine(state.grid.edges[door].line, color) for door in event.doors)
    icon = "door-closed" if event.how == "closed" else "door-open"
    note = "" if burst else _("It spends the Extra action")
    yield Tag(between(*event.step, 0.5), words, color, icon, note)


def _arrival_text(event: e.Moved | e.ChangedHeight) -> str:
    if isinstance(event, e.ChangedHeight):
        return _("falls here") if event.fell else names.height_name(event.now)
    if event.hurled:
        if event.stopped_by == "brink":
            return _("stops at the edge")
        if not event.path:
            return _("can come no nearer") if event.how == "pulled" else _("has no room behind")
        if event.stopped:
            return _("stops here")
        pulled = _("pulled {metres} m", metres=event.metres)
        return pulled if event.how == "pulled" else _("hurled {metres} m", metres=event.metres)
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
        # Where a hurled fighter ends up has a tag, with the chance.
        if not any(each.hurled and each.fighter == landed.target for each in branch.all(e.Moved)):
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

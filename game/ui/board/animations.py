"""How each event looks and sounds."""

import math
from collections.abc import Callable, Mapping
from functools import singledispatch
from typing import NamedTuple

from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.commands.action import Action
from game.battle.ecs import events as e
from game.battle.state.snapshot import BattleState
from game.battle.state.statuses import STATUS_KINDS
from game.model.position import GROUND
from game.text import names
from game.text.say import _, number
from game.ui.art import gear_figure
from game.ui.board.camera import Spot
from game.ui.board.effects import Effect, impact, initiative_flow, missile, ripple, spinning_item
from game.ui.board.pose import LIFT, Pose, chest
from game.ui.board.tween import between
from game.ui.kit import theme
from game.ui.kit.graphics.theme import Color


class FloatingText(NamedTuple):
    """Text that floats over a fighter."""

    fighter: str
    text: str
    color: Color = theme.TEXT
    size: float = 1


class Animation(NamedTuple):
    """One step in showing an event. `poses` and `effect` take its progress, from 0 to 1."""

    ms: int = 0
    sound: str | None = None
    poses: Callable[[float], Mapping[str, Pose]] | None = None
    effect: Effect | None = None
    texts: tuple[FloatingText, ...] = ()
    focus: tuple[Spot, ...] = ()
    """What the camera keeps in view."""
    shake: float = 0
    delays_state: bool = False
    """Whether the state from before the event is shown until this is over."""
    delays_items: bool = False
    """The same, for the items on the ground alone."""


def _spots(state: BattleState, *fighters: str | None) -> tuple[Spot, ...]:
    return tuple(chest(state[each]) for each in fighters if each and state[each].position)


@singledispatch
def animations_for(event: e.Event, before: BattleState) -> list[Animation]:
    """The steps that show an event, in order. `before` is the state just before it."""
    return []


@animations_for.register
def _turn(event: e.TurnStarted | e.TurnResumed, before: BattleState) -> list[Animation]:
    spots = _spots(before, event.fighter)
    return [Animation(260, effect=ripple(spot), focus=spots) for spot in spots]


@animations_for.register
def _declared(event: e.Declared, before: BattleState) -> list[Animation]:
    action = type(event.command)
    if not issubclass(action, Action) or action in (Dash, End):
        return []
    text = FloatingText(event.by, names.action_name(event.command.action_id))
    return [Animation(280, texts=(text,), focus=_spots(before, event.by, event.target))]


@animations_for.register
def _reacted(event: e.Reacted, before: BattleState) -> list[Animation]:
    text = FloatingText(event.fighter, names.reaction_name(event.reaction), theme.WARNING, 1.15)
    return [] if event.reaction == "none" else [Animation(380, texts=(text,))]


@animations_for.register
def _rolled(event: e.Rolled, before: BattleState) -> list[Animation]:
    return [Animation(430, "dice")] if before.order.round else []


@animations_for.register
def _moved(event: e.Moved, before: BattleState) -> list[Animation]:
    if not event.path:
        return []
    start, end, walking = event.start, event.path[-1], event.how == "dash"
    facing = end[0] < start[0] if walking and end[0] != start[0] else None

    def poses(progress: float) -> dict[str, Pose]:
        if walking:
            hop = -abs(math.sin(progress * len(event.path) * math.pi)) * 0.08
            return {
                event.fighter: Pose(between(start, end, progress), (0, hop), facing_left=facing)
            }
        tilt = math.copysign(22, start[0] - end[0]) * (1 - progress)
        return {event.fighter: Pose(between(start, end, 1 - (1 - progress) ** 3), tilt=tilt)}

    ms = min(700, 110 + 60 * len(event.path)) if walking else 480
    sound = "shove" if event.how == "shoved" else "step"
    return [Animation(ms, sound, poses, focus=(start, end), shake=0.06 * event.stopped)]


@animations_for.register
def _flew(event: e.ChangedHeight, before: BattleState) -> list[Animation]:
    start, end = LIFT[event.before], LIFT[event.now]

    def poses(progress: float) -> dict[str, Pose]:
        tilt = 35 * math.sin(progress * math.pi) if event.fell else 0
        return {event.fighter: Pose(rise=(start - end) * (1 - progress**2), tilt=tilt)}

    if event.fell and event.now == GROUND:
        return [Animation(420, "wings", poses), Animation(200, "fall", shake=0.1)]
    return [Animation(320, "wings", poses)]


@animations_for.register
def _struck(event: e.Struck, before: BattleState) -> list[Animation]:
    exchange, blow = event.exchange, event.exchange.blow
    at = {name: chest(before[name]) for name in (blow.by, blow.target)}
    ends = at[blow.by], at[blow.target]
    ability = before.armoury.weapons[event.weapon].ability

    def towards(name: str, other: str, reach: float) -> Spot:
        (x, y), (to_x, to_y) = at[name], at[other]
        length = math.dist((x, y), (to_x, to_y)) or 1
        return (to_x - x) / length * reach, (to_y - y) / length * reach

    def lunge(progress: float) -> dict[str, Pose]:
        reach = 0.9 * progress**3 - 0.4 * progress
        return {
            each.by: Pose(
                lean=towards(each.by, each.target, reach),
                facing_left=at[each.target][0] < at[each.by][0],
            )
            for each in exchange.blows
        }

    if ability in ("ranged", "magic") and not event.thrown:
        shot = missile("bolt" if ability == "magic" else "arrow", *ends)
        swing = Animation(260, "magic" if ability == "magic" else "shoot", effect=shot)
    elif event.thrown:
        swing = Animation(
            420,
            "throw",
            effect=spinning_item(gear_figure(before.armoury[event.weapon]), *ends, lost=False),
        )
    else:
        swing = Animation(200, "clash" if exchange.counter else "swing", lunge)
    landed = exchange.blow_by(event.outcome.winner)
    struck = landed or blow

    def recoil(progress: float) -> dict[str, Pose]:
        lean = towards(struck.target, struck.by, -0.28 * math.sin(math.sqrt(progress) * math.pi))
        return {struck.target: Pose(lean=lean, flash=1 - progress if landed else 0)}

    if landed is None:
        text = FloatingText(blow.target, _("Tie") if exchange.counter else _("Miss"), theme.MUTED)
        return [swing, Animation(320, "miss", recoil, texts=(text,))]
    ends = at[landed.by], at[landed.target]
    if landed.harm == "decisive":
        burst = impact("burst", *ends, 2.4)
        return [swing, Animation(520, "decisive", recoil, burst, shake=0.16)]
    sound = "grab" if landed.gambit else "hit"
    return [swing, Animation(240, sound, recoil, impact("slash", *ends, 1.4), shake=0.03)]


@animations_for.register
def _contested(event: e.Contested, before: BattleState) -> list[Animation]:
    words, color = (_("Success"), theme.GOOD) if event.won else (_("Failure"), theme.MUTED)
    return [Animation(320, texts=(FloatingText(event.contest.pool.by, words, color),))]


@animations_for.register
def _shifted(event: e.InitiativeShifted, before: BattleState) -> list[Animation]:
    shift = event.shift
    if not before.order.round or not shift.amount:
        return []
    texts = (FloatingText(shift.fighter, number(shift.amount, "+"), theme.INITIATIVE, 1.25),)
    ends = _spots(before, shift.other, shift.fighter)
    if shift.amount < 0 or len(ends) < 2:
        return [Animation(140, texts=texts)]
    flow = initiative_flow(shift.amount, *ends)
    return [Animation(480, effect=flow, delays_state=True), Animation(120, texts=texts)]


@animations_for.register
def _crashed(event: e.Crashed, before: BattleState) -> list[Animation]:
    texts = (FloatingText(event.fighter, _("Crash!"), theme.BAD, 1.7),)
    return [
        Animation(620, "crash", effect=ripple(spot, theme.BAD, 2.6), texts=texts, shake=0.2)
        for spot in _spots(before, event.fighter)
    ]


@animations_for.register
def _recovered(event: e.Recovered, before: BattleState) -> list[Animation]:
    return [Animation(200, texts=(FloatingText(event.fighter, _("Recovers"), theme.GOOD),))]


@animations_for.register
def _wounded(event: e.Wounded, before: BattleState) -> list[Animation]:
    text = FloatingText(
        event.fighter, _("{count:wound|wounds}", count=event.wounds), theme.BAD, 1.4
    )
    return [Animation(420, "burn" if event.cause == "fire" else None, texts=(text,))]


@animations_for.register
def _went_out(event: e.WentOut, before: BattleState) -> list[Animation]:
    falls = event.cause == "chasm"

    def poses(progress: float) -> dict[str, Pose]:
        if falls:
            return {
                event.fighter: Pose(
                    tilt=300 * progress, shrink=1.01 - progress, opacity=0.99 - progress**3
                )
            }
        return {
            event.fighter: Pose(
                None, (0, progress / 5), tilt=85 * progress**2, opacity=0.99 - progress**3
            )
        }

    text = FloatingText(event.fighter, _("Out!"), theme.FOCUS, 1.7)
    return [Animation(750, "fall" if falls else "out", poses, texts=(text,), delays_state=True)]


@animations_for.register
def _gained(event: e.StatusGained, before: BattleState) -> list[Animation]:
    text = FloatingText(event.fighter, names.status_name(event.status.kind), theme.WARNING)
    return [Animation(240, texts=(text,))] if STATUS_KINDS[event.status.kind].listed else []


@animations_for.register
def _item_flew(event: e.ItemFlew, before: BattleState) -> list[Animation]:
    if event.how == "thrown":
        return []
    flight = spinning_item(
        gear_figure(before.armoury[event.item]), event.start, event.end, event.lost
    )
    return [
        Animation(620, "throw", effect=flight, focus=(event.start, event.end), delays_items=True)
    ]


@animations_for.register
def _item_damaged(event: e.ItemDamaged, before: BattleState) -> list[Animation]:
    words = _("Durability {left}", left=event.left) if event.left else _("Broken!")
    text = FloatingText(event.owner, words, theme.WARNING, 1 if event.left else 1.4)
    return [
        Animation(
            400, None if event.left else "break", texts=(text,), shake=0.08 * (not event.left)
        )
    ]


@animations_for.register
def _unhorsed(event: e.Unhorsed, before: BattleState) -> list[Animation]:
    def poses(progress: float) -> dict[str, Pose]:
        return {event.fighter: Pose(lean=(0, (progress**2 - 1) / 2), tilt=50 * (1 - progress))}

    return [Animation(380, "fall", poses)]

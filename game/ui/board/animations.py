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
from game.ui.board import effects
from game.ui.board.camera import Spot
from game.ui.board.effects import Flourish
from game.ui.board.pen import between
from game.ui.board.pieces import LIFT, Pose, chest
from game.ui.kit import theme
from game.ui.kit.graphics.theme import Color


class FloatingText(NamedTuple):
    """Words that float over a fighter."""

    fighter: str
    text: str
    color: Color = theme.TEXT
    size: float = 1


class Animation(NamedTuple):
    """A stretch of animation. With `before`, the event's result is not shown until it is over."""

    ms: int = 0
    sound: str | None = None
    poses: Callable[[float], Mapping[str, Pose]] | None = None
    flourish: Flourish | None = None
    cries: tuple[FloatingText, ...] = ()
    watch: tuple[Spot, ...] = ()
    shake: float = 0
    before: bool = False
    unlanded: bool = False
    """Whether the things on the ground are still those from before the event."""


def _spots(state: BattleState, *fighters: str | None) -> tuple[Spot, ...]:
    return tuple(chest(state[each]) for each in fighters if each and state[each].position)


@singledispatch
def clips_of(event: e.Event, before: BattleState) -> list[Animation]:
    return []


@clips_of.register
def _turn(event: e.TurnStarted | e.TurnResumed, before: BattleState) -> list[Animation]:
    spots = _spots(before, event.fighter)
    return [Animation(260, flourish=effects.ripple(spot), watch=spots) for spot in spots]


@clips_of.register
def _declared(event: e.Declared, before: BattleState) -> list[Animation]:
    action = type(event.command)
    if not issubclass(action, Action) or action in (Dash, End):
        return []
    cry = FloatingText(event.by, names.action_name(event.command.action_id))
    return [Animation(280, cries=(cry,), watch=_spots(before, event.by, event.target))]


@clips_of.register
def _reacted(event: e.Reacted, before: BattleState) -> list[Animation]:
    cry = FloatingText(event.fighter, names.reaction_name(event.reaction), theme.WARNING, 1.15)
    return [] if event.reaction == "none" else [Animation(380, cries=(cry,))]


@clips_of.register
def _rolled(event: e.Rolled, before: BattleState) -> list[Animation]:
    return [Animation(430, "dice")] if before.order.round else []


@clips_of.register
def _moved(event: e.Moved, before: BattleState) -> list[Animation]:
    if not event.path:
        return []
    start, end, walking = event.start, event.path[-1], event.how == "dash"
    facing = end[0] < start[0] if walking and end[0] != start[0] else None

    def poses(time: float) -> dict[str, Pose]:
        if walking:
            hop = -abs(math.sin(time * len(event.path) * math.pi)) * 0.08
            return {event.fighter: Pose(between(start, end, time), (0, hop), facing_left=facing)}
        tilt = math.copysign(22, start[0] - end[0]) * (1 - time)
        return {event.fighter: Pose(between(start, end, 1 - (1 - time) ** 3), tilt=tilt)}

    ms = min(700, 110 + 60 * len(event.path)) if walking else 480
    sound = "shove" if event.how == "shoved" else "step"
    return [Animation(ms, sound, poses, watch=(start, end), shake=0.06 * event.stopped)]


@clips_of.register
def _flew(event: e.ChangedHeight, before: BattleState) -> list[Animation]:
    start, end = LIFT[event.before], LIFT[event.now]

    def poses(time: float) -> dict[str, Pose]:
        tilt = 35 * math.sin(time * math.pi) if event.fell else 0
        return {event.fighter: Pose(lift=start + (end - start) * time**2, tilt=tilt)}

    if event.fell and event.now == GROUND:
        return [Animation(420, "wings", poses), Animation(200, "fall", shake=0.1)]
    return [Animation(320, "wings", poses)]


@clips_of.register
def _struck(event: e.Struck, before: BattleState) -> list[Animation]:
    exchange, blow = event.exchange, event.exchange.blow
    at = {name: chest(before[name]) for name in (blow.by, blow.target)}
    ends = at[blow.by], at[blow.target]
    ability = before.armoury.weapons[event.weapon].ability

    def towards(name: str, other: str, reach: float) -> Spot:
        (x, y), (to_x, to_y) = at[name], at[other]
        length = math.dist((x, y), (to_x, to_y)) or 1
        return (to_x - x) / length * reach, (to_y - y) / length * reach

    def lunge(time: float) -> dict[str, Pose]:
        reach = 0.9 * time**3 - 0.4 * time
        return {
            each.by: Pose(
                lean=towards(each.by, each.target, reach),
                facing_left=at[each.target][0] < at[each.by][0],
            )
            for each in exchange.blows
        }

    if ability in ("ranged", "magic") and not event.thrown:
        shot = effects.missile("bolt" if ability == "magic" else "arrow", *ends)
        swing = Animation(260, "magic" if ability == "magic" else "shoot", flourish=shot)
    elif event.thrown:
        swing = Animation(420, "throw", flourish=effects.spinning(event.weapon, *ends, lost=False))
    else:
        swing = Animation(200, "clash" if exchange.counter else "swing", lunge)
    landed = exchange.blow_by(event.outcome.winner)
    struck = landed or blow

    def recoil(time: float) -> dict[str, Pose]:
        lean = towards(struck.target, struck.by, -0.28 * math.sin(math.sqrt(time) * math.pi))
        return {struck.target: Pose(lean=lean, flash=1 - time if landed else 0)}

    if landed is None:
        cry = FloatingText(blow.target, _("Tie") if exchange.counter else _("Miss"), theme.MUTED)
        return [swing, Animation(320, "miss", recoil, cries=(cry,))]
    ends = at[landed.by], at[landed.target]
    if landed.harm == "decisive":
        burst = effects.impact("burst", *ends, 2.4)
        return [swing, Animation(520, "decisive", recoil, burst, shake=0.16)]
    sound = "grab" if landed.gambit else "hit"
    return [swing, Animation(240, sound, recoil, effects.impact("slash", *ends, 1.4), shake=0.03)]


@clips_of.register
def _contested(event: e.Contested, before: BattleState) -> list[Animation]:
    words, color = (_("Success"), theme.GOOD) if event.won else (_("Failure"), theme.MUTED)
    return [Animation(320, cries=(FloatingText(event.contest.pool.by, words, color),))]


@clips_of.register
def _shifted(event: e.InitiativeShifted, before: BattleState) -> list[Animation]:
    shift = event.shift
    if not before.order.round or not shift.amount:
        return []
    cries = (FloatingText(shift.fighter, number(shift.amount, "+"), theme.INITIATIVE, 1.25),)
    ends = _spots(before, shift.other, shift.fighter)
    if shift.amount < 0 or len(ends) < 2:
        return [Animation(140, cries=cries)]
    flow = effects.flowing(shift.amount, *ends)
    return [Animation(480, flourish=flow, before=True), Animation(120, cries=cries)]


@clips_of.register
def _crashed(event: e.Crashed, before: BattleState) -> list[Animation]:
    cries = (FloatingText(event.fighter, _("Crash!"), theme.BAD, 1.7),)
    return [
        Animation(
            620, "crash", flourish=effects.ripple(spot, theme.BAD, 2.6), cries=cries, shake=0.2
        )
        for spot in _spots(before, event.fighter)
    ]


@clips_of.register
def _recovered(event: e.Recovered, before: BattleState) -> list[Animation]:
    return [Animation(200, cries=(FloatingText(event.fighter, _("Recovers"), theme.GOOD),))]


@clips_of.register
def _wounded(event: e.Wounded, before: BattleState) -> list[Animation]:
    cry = FloatingText(event.fighter, _("{count:wound|wounds}", count=event.wounds), theme.BAD, 1.4)
    return [Animation(420, "burn" if event.cause == "fire" else None, cries=(cry,))]


@clips_of.register
def _went_out(event: e.WentOut, before: BattleState) -> list[Animation]:
    falls = event.cause == "chasm"

    def poses(time: float) -> dict[str, Pose]:
        if falls:
            return {
                event.fighter: Pose(tilt=300 * time, shrink=1.01 - time, opacity=0.99 - time**3)
            }
        return {event.fighter: Pose(None, (0, time / 5), tilt=85 * time**2, opacity=0.99 - time**3)}

    cry = FloatingText(event.fighter, _("Out!"), theme.FOCUS, 1.7)
    return [Animation(750, "fall" if falls else "out", poses, cries=(cry,), before=True)]


@clips_of.register
def _gained(event: e.StatusGained, before: BattleState) -> list[Animation]:
    cry = FloatingText(event.fighter, names.status_name(event.status.kind), theme.WARNING)
    return [Animation(240, cries=(cry,))] if STATUS_KINDS[event.status.kind].listed else []


@clips_of.register
def _item_flew(event: e.ItemFlew, before: BattleState) -> list[Animation]:
    if event.how == "thrown":
        return []
    flight = effects.spinning(event.item, event.start, event.end, event.lost)
    return [Animation(620, "throw", flourish=flight, watch=(event.start, event.end), unlanded=True)]


@clips_of.register
def _item_damaged(event: e.ItemDamaged, before: BattleState) -> list[Animation]:
    words = _("Durability {left}", left=event.left) if event.left else _("Broken!")
    cry = FloatingText(event.owner, words, theme.WARNING, 1 if event.left else 1.4)
    return [
        Animation(400, None if event.left else "break", cries=(cry,), shake=0.08 * (not event.left))
    ]


@clips_of.register
def _unhorsed(event: e.Unhorsed, before: BattleState) -> list[Animation]:
    def poses(time: float) -> dict[str, Pose]:
        return {event.fighter: Pose(lean=(0, (time**2 - 1) / 2), tilt=50 * (1 - time))}

    return [Animation(380, "fall", poses)]

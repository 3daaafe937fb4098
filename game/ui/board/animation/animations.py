"""How each event looks and sounds."""

import math
from functools import singledispatch

from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.door import Door
from game.battle.actions.end import End
from game.battle.commands.action import Action
from game.battle.ecs import events as e
from game.battle.state.snapshot import BattleState
from game.model.position import GROUND
from game.text import names
from game.text.say import _, number
from game.ui.art import gear_figure
from game.ui.board.animation import ground_animations as ground
from game.ui.board.animation import technique_animations as techniques
from game.ui.board.animation.animation import Animation, FloatingText
from game.ui.board.animation.close_up.moment import shot_of
from game.ui.board.animation.effects import (
    impact,
    initiative_flow,
    missile,
    ripple,
    spinning_item,
    tether,
)
from game.ui.board.drawing.appearance import faces_left, status_icon
from game.ui.board.drawing.camera import Spot
from game.ui.board.drawing.pose import LIFT, Pose, chest
from game.ui.board.drawing.tween import between
from game.ui.kit import theme

_ARMS_LENGTH = 1.7
"""In squares. Only a technique takes a close weapon farther."""


def _spots(state: BattleState, *fighters: str | None) -> tuple[Spot, ...]:
    return tuple(chest(state[each]) for each in fighters if each and state[each].position)


def _towards(start: Spot, end: Spot, reach: float) -> Spot:
    length = math.dist(start, end) or 1
    return (end[0] - start[0]) / length * reach, (end[1] - start[1]) / length * reach


def _leaning(start: Spot, end: Spot, reach: float, swing: int = 0, flash: float = 0) -> Pose:
    """Facing the other, and leaning `reach` squares towards it, or away if that is negative."""
    facing_left = end[0] < start[0] if end[0] != start[0] else None
    lean = _towards(start, end, reach)
    return Pose(lean=lean, tilt=-45 * lean[0], facing_left=facing_left, swing=swing, flash=flash)


def prepares(event: e.Declared) -> bool:
    """Whether it is only the first half of an attack, as a Feint is."""
    return isinstance(event.command, Action) and event.command.prepares


@singledispatch
def animations_for(event: e.Event, before: BattleState) -> list[Animation]:
    """The steps that show an event, in order. `before` is the state just before it."""
    return []


@animations_for.register
def _turn(event: e.TurnStarted | e.TurnResumed, before: BattleState) -> list[Animation]:
    spots = _spots(before, event.fighter)
    return [Animation(100, lingering=ripple(spot, reach=0.8), focus=spots) for spot in spots]


@animations_for.register
def _declared(event: e.Declared, before: BattleState) -> list[Animation]:
    action = type(event.command)
    if not issubclass(action, Action) or issubclass(action, Dash | Door | End):
        return []
    if technique := before.repertoire.techniques.get(event.command.action_id):
        return techniques.announced(event.by, technique, before)
    text = FloatingText(event.by, names.action_name(event.command.action_id, before.repertoire))
    spots = _spots(before, event.by, event.target)
    if prepares(event) and len(spots) == 2:

        def false_start(progress: float) -> dict[str, Pose]:
            return {event.by: _leaning(spots[0], spots[1], 0.25 * math.sin(progress * math.pi), 25)}

        return [Animation(140, poses=false_start, focus=spots)]
    # What is aimed at someone is shown by its blow, and a plain attack needs no name.
    texts = () if action is PlainAttack else (text,)
    return [Animation(40 if event.target else 160, texts=texts, focus=spots)]


@animations_for.register
def _reacted(event: e.Reacted, before: BattleState) -> list[Animation]:
    text = FloatingText(event.fighter, names.reaction_name(event.reaction), theme.WARNING)
    return [] if event.reaction == "none" else [Animation(140, texts=(text,))]


@animations_for.register
def _moved(event: e.Moved, before: BattleState) -> list[Animation]:
    if not event.path:
        return []
    if event.how == "leapt":
        return techniques.leapt(event)
    if event.how == "jump":
        return ground.jumped(event)
    if event.how == "swapped":
        return techniques.swapped(event, before)
    start, end, walking = event.start, event.path[-1], event.how == "dash"
    facing = end[0] < start[0] if walking and end[0] != start[0] else None

    def poses(progress: float) -> dict[str, Pose]:
        if walking:
            hop = abs(math.sin(progress * min(3, len(event.path)) * math.pi)) * 0.08
            tilt = 0 if facing is None else (10 if facing else -10) * math.sin(progress * math.pi)
            spot = between(start, end, progress)
            return {event.fighter: Pose(spot, rise=hop, tilt=tilt, facing_left=facing)}
        tilt = math.copysign(22, start[0] - end[0]) * (1 - progress)
        return {event.fighter: Pose(between(start, end, 1 - (1 - progress) ** 3), tilt=tilt)}

    ms = min(290, 80 + 35 * len(event.path)) if walking else 340
    sound = {"shoved": "shove", "pulled": "grab"}.get(event.how, "step")
    return [Animation(ms, sound, poses, focus=(start, end), shake=0.06 * event.stopped)]


@animations_for.register
def _flew(event: e.ChangedHeight, before: BattleState) -> list[Animation]:
    start, end = LIFT[event.before], LIFT[event.now]

    def poses(progress: float) -> dict[str, Pose]:
        tilt = 35 * math.sin(progress * math.pi) if event.fell else 0
        return {event.fighter: Pose(rise=(start - end) * (1 - progress**2), tilt=tilt)}

    if event.fell and event.now == GROUND:
        return [Animation(340, "wings", poses), Animation(160, "fall", shake=0.1)]
    return [Animation(220, "wings", poses)]


@animations_for.register
def _struck(event: e.Struck, before: BattleState) -> list[Animation]:
    """An ordinary blow. A clash, and one that crashes or ends its target, has a close-up."""
    blow, landed = event.exchange.blow, event.outcome.winner is not None
    start, end = chest(before[blow.by]), chest(before[blow.target])
    shot = shot_of(event, before)
    close = not (shot or event.thrown)

    def wind_up(progress: float) -> dict[str, Pose]:
        if not close:
            return {blow.by: _leaning(start, end, -0.14 * math.sin(progress * math.pi))}
        reach, swing = 0.85 * progress**3 - 0.45 * progress, -45 if progress < 0.75 else 70
        return {blow.by: _leaning(start, end, reach, swing)}

    def recoil(progress: float) -> dict[str, Pose]:
        back = -math.sin(math.sqrt(progress) * math.pi) * (0.3 if landed else 0.2)
        return {
            blow.by: _leaning(start, end, 0.4 * close * (1 - progress) ** 2, 70 * close),
            blow.target: _leaning(end, start, back, flash=landed * (1 - progress)),
        }

    if shot:
        sound = "magic" if shot == "bolt" else "shoot"
        swing = Animation(200, sound, wind_up, missile(shot, start, end))
    elif event.thrown:
        flight = spinning_item(gear_figure(before.armoury[event.weapon]), start, end, lost=False)
        swing = Animation(300, "throw", wind_up, flight)
    else:
        from_afar = tether(start, end) if math.dist(start, end) > _ARMS_LENGTH else None
        swing = Animation(160, "swing", wind_up, from_afar)
    if not landed:
        text = FloatingText(blow.target, _("Miss"))
        return [swing, Animation(190, "miss", recoil, texts=(text,))]
    if blow.harm == "decisive":
        burst = impact("burst", start, end, 1.8)
        return [swing, Animation(300, "decisive", recoil, lingering=burst, shake=0.12)]
    sound, slash = "grab" if blow.gambit else "hit", impact("slash", start, end, 1.1)
    return [swing, Animation(180, sound, recoil, slash, shake=0.03)]


@animations_for.register
def _contested(event: e.Contested, before: BattleState) -> list[Animation]:
    pool = event.contest.pool
    color, icon = (theme.GOOD, "check-bold") if event.won else (theme.MUTED, "close-thick")
    # A Feint is too quick to be announced, so its outcome names it.
    outcome = _("Success") if event.won else _("Failure")
    words = names.roll_name(pool.name) if pool.name == "feint" else outcome
    return [Animation(200, texts=(FloatingText(pool.by, words, color, icon),))]


@animations_for.register
def _shifted(event: e.InitiativeShifted, before: BattleState) -> list[Animation]:
    shift = event.shift
    if not before.order.round or not shift.amount:
        return []
    words = number(shift.amount, "+")
    texts = (FloatingText(shift.fighter, words, theme.INITIATIVE, amount=shift.amount),)
    ends = _spots(before, shift.other, shift.fighter)
    if shift.amount < 0 or len(ends) < 2:
        return [Animation(30, texts=texts)]
    flow = initiative_flow(shift.amount, *ends)
    return [Animation(100, lingering=flow, delays_state=True), Animation(30, texts=texts)]


@animations_for.register
def _recovered(event: e.Recovered, before: BattleState) -> list[Animation]:
    return [Animation(200, texts=(FloatingText(event.fighter, _("Recovers"), theme.GOOD),))]


@animations_for.register
def _wounded(event: e.Wounded, before: BattleState) -> list[Animation]:
    text = FloatingText(event.fighter, _("{count:wound|wounds}", count=event.wounds), theme.BAD)
    return [Animation(150, "burn" if event.cause == "fire" else None, texts=(text,))]


@animations_for.register
def _went_out(event: e.WentOut, before: BattleState) -> list[Animation]:
    def plunge(progress: float) -> dict[str, Pose]:
        pose = Pose(tilt=300 * progress, shrink=0.999 - 0.98 * progress, opacity=1 - progress**3)
        return {event.fighter: pose._replace(falling=True)}

    def withdraw(progress: float) -> dict[str, Pose]:
        return {event.fighter: Pose(opacity=1 - progress, falling=True)}

    def collapse(progress: float) -> dict[str, Pose]:
        pose = _toppling(progress)._replace(facing_left=False, falling=True)
        return {event.fighter: pose}

    texts = (FloatingText(event.fighter, _("Out!"), theme.FOCUS, "skull"),)
    if event.cause == "chasm":
        return [Animation(750, "fall", plunge, texts=texts, delays_state=True)]
    poses = withdraw if event.cause == "conceded" else collapse
    return [Animation(420, "out", poses, texts=texts, delays_state=True)]


def _toppling(progress: float, facing_left: bool = False) -> Pose:
    """Over backwards, with a bounce."""
    down = min(1, progress / 0.7) ** 2 - 0.08 * math.sin(max(0, progress - 0.7) / 0.3 * math.pi)
    return Pose(lean=(0, 0.2 * down), tilt=(-80 if facing_left else 80) * down)


@animations_for.register
def _gained(event: e.StatusGained, before: BattleState) -> list[Animation]:
    kind, fighter = event.status.kind, before[event.fighter]
    texts = (
        FloatingText(
            event.fighter, names.status_name(kind, before), theme.WARNING, status_icon(kind, before)
        ),
    )
    if kind == "prone" and fighter.position:
        left = faces_left(before, fighter)

        def poses(progress: float) -> dict[str, Pose]:
            return {event.fighter: _toppling(progress, left)}

        return [Animation(280, "shove", poses, texts=texts, delays_state=True)]
    return [Animation(100, texts=texts)] if event.status.listed else []


@animations_for.register
def _item_flew(event: e.ItemFlew, before: BattleState) -> list[Animation]:
    if event.how == "thrown":
        return []
    flight = spinning_item(
        gear_figure(before.armoury[event.item]), event.start, event.end, event.lost
    )
    return [
        Animation(420, "throw", effect=flight, focus=(event.start, event.end), delays_items=True)
    ]


@animations_for.register
def _item_damaged(event: e.ItemDamaged, before: BattleState) -> list[Animation]:
    words = _("Durability {left}", left=event.left) if event.left else _("Broken!")
    text = FloatingText(event.owner, words, theme.WARNING, "hammer")
    return [
        Animation(
            240, None if event.left else "break", texts=(text,), shake=0.08 * (not event.left)
        )
    ]


@animations_for.register
def _unhorsed(event: e.Unhorsed, before: BattleState) -> list[Animation]:
    def poses(progress: float) -> dict[str, Pose]:
        return {event.fighter: Pose(lean=(0, (progress**2 - 1) / 2), tilt=50 * (1 - progress))}

    return [Animation(300, "fall", poses)]


@animations_for.register
def _passive_fired(event: e.PassiveFired, before: BattleState) -> list[Animation]:
    return techniques.announced(
        event.fighter, before.repertoire.techniques[event.technique], before
    )


@animations_for.register
def _terrain_changed(event: e.TerrainChanged, before: BattleState) -> list[Animation]:
    return techniques.terrain_changed(event)


@animations_for.register
def _arrived(event: e.Arrived, before: BattleState) -> list[Animation]:
    return [Animation(350, "turn", lingering=ripple(event.at, reach=1.2), focus=(event.at,))]


animations_for.register(e.AreaCovered, techniques.area_covered)
animations_for.register(e.Affected, techniques.affected)
animations_for.register(e.Healed, techniques.healed)
animations_for.register(e.Fell, ground.fell)
animations_for.register(e.DoorSwung, ground.door_swung)

"""What a close-up is about, read from the beats that it stands for."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from game.battle.battle import Beat
from game.battle.ecs import events as e
from game.battle.state.snapshot import BattleState
from game.model.sections import DiceRules
from game.rules.dice import Roll
from game.text.names import fighter_name
from game.ui import art
from game.ui.board.drawing.appearance import health_left, look_of, side_colour
from game.ui.kit.graphics.theme import Color

Ending = Literal["crash", "out"]


class Portrayal(NamedTuple):
    """A fighter in a close-up. Each pair is before the blow and after it."""

    id: str
    name: str
    colour: Color
    look: art.Look
    initiative: tuple[int, int]
    health: tuple[int, int]
    whole_health: int
    wounds: int
    """Those of this blow, which may be more than it had health left."""
    clash_roll: Roll | None
    damage_roll: Roll | None


class Moment(NamedTuple):
    """`cast` is left to right. Nobody strikes in a tied clash, or in a Crash that had no blow."""

    cast: tuple[Portrayal, ...]
    dice: DiceRules
    clash: bool = False
    striker: str | None = None
    victim: str | None = None
    ending: Ending | None = None
    shot: Literal["arrow", "bolt"] | None = None
    thrown: str | None = None
    """The figure of what the attacker throws."""
    attacker: str | None = None


def shot_of(event: e.Struck, state: BattleState) -> Literal["arrow", "bolt"] | None:
    """What the attacker's weapon looses, if anything."""
    ability = None if event.thrown else state.armoury.weapons[event.weapon].ability
    return "arrow" if ability == "ranged" else "bolt" if ability == "magic" else None


def moment_of_blow(
    event: e.Struck, before: BattleState, rolls: Sequence[Roll], aftermath: Sequence[Beat]
) -> Moment | None:
    """None for an ordinary blow."""
    blow, landed = event.exchange.blow, event.exchange.blow_by(event.outcome.winner)
    clash, ending = event.exchange.counter is not None, None
    if landed:
        ending = _ending(landed.target, [beat.event for beat in aftermath])
    if not (clash or ending):
        return None
    after = aftermath[-1].state if aftermath else before
    left, right = sorted((blow.by, blow.target), key=lambda name: _column(before, name))
    shown = [roll for roll in rolls if clash or roll.pool.name == "damage"]
    wounded = [beat.event for beat in aftermath if isinstance(beat.event, e.Wounded)]
    return Moment(
        (
            _portrayal(left, before, after, shown, wounded),
            _portrayal(right, before, after, shown, wounded, facing_left=True),
        ),
        before.rules[DiceRules],
        clash,
        landed.by if landed else None,
        landed.target if landed else None,
        ending,
        shot_of(event, before),
        art.gear_figure(before.armoury[event.weapon]) if event.thrown else None,
        blow.by,
    )


def moment_of_crash(fighter: str, before: BattleState, after: BattleState) -> Moment:
    """Of a Crash that no blow of the enemy's brought about."""
    cast = (_portrayal(fighter, before, after),)
    return Moment(cast, before.rules[DiceRules], victim=fighter, ending="crash")


def _ending(victim: str, events: Sequence[e.Event]) -> Ending | None:
    if any(isinstance(x, e.WentOut) and (x.fighter, x.cause) == (victim, "blow") for x in events):
        return "out"
    return "crash" if e.Crashed(victim) in events else None


def _column(state: BattleState, fighter: str) -> int:
    position = state[fighter].position
    return position.square[0] if position else 0


def _portrayal(
    name: str,
    before: BattleState,
    after: BattleState,
    rolls: Sequence[Roll] = (),
    wounded: Sequence[e.Wounded] = (),
    facing_left: bool = False,
) -> Portrayal:
    was, now = before[name], after[name]
    own = {roll.pool.name: roll for roll in rolls if roll.pool.by == name}
    left, whole = health_left(before, was)
    return Portrayal(
        name,
        fighter_name(before, name),
        side_colour(before, was.identity.side),
        look_of(before, was, facing_left),
        (was.initiative.score, now.initiative.score),
        (left, health_left(after, now)[0]),
        whole,
        sum(each.wounds for each in wounded if each.fighter == name),
        own.get("clash") or own.get("attack"),
        own.get("damage"),
    )

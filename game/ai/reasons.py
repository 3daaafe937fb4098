"""Why an option is good, in a line, read from its forecast and from what it changes."""

from collections.abc import Callable, Sequence

from game.ai.judge import Judge
from game.ai.options import having_played
from game.battle import events as e
from game.battle import numbers
from game.battle.actions.end import End
from game.battle.commands import Command
from game.battle.forecast import Branch, E, Forecast, forecast
from game.battle.reactions import CLASHES, React
from game.battle.statuses import KINDS
from game.battle.world import World
from game.model.message import Message, message

_LIKELY = 0.25
_WORTH_NAMING = 0.1


def reason_for(judge: Judge, commands: Sequence[Command]) -> Message:
    world, last = judge.world, commands[-1]
    if isinstance(last, End):
        return message("hint.stay")
    odds = forecast(world, commands)
    if isinstance(last, React):
        return _for_an_answer(last, odds)
    if odds.exchange:
        return _for_an_attack(world, odds)
    if odds.contest:
        aim = "prepare" if getattr(last, "target", None) else "free" if odds.target else "try"
        target = world[odds.target].name if odds.target else ""
        return message(f"hint.{aim}", chance=odds.hit, target=target)
    return _for_a_change(judge, commands, odds.branches[0])


def _for_an_answer(answer: React, odds: Forecast) -> Message:
    if answer.answer in CLASHES:
        won = odds.chance(lambda branch: branch.won_by(odds.target))
        return message("hint.clash", chance=won, lost=odds.hit)
    return message("hint.let_it_come" if answer.answer == "none" else "hint.brace", chance=odds.hit)


def _for_an_attack(world: World, odds: Forecast) -> Message:
    assert odds.by and odds.target and odds.exchange
    name, target = world[odds.target].name, odds.target

    def chance(kind: type[E], test: Callable[[E], bool] = lambda _: True) -> float:
        return odds.chance(lambda branch: any(map(test, branch.all(kind))))

    if (fall := chance(e.WentOut, lambda event: event.cause == "chasm")) > _WORTH_NAMING:
        return message("hint.fall", chance=fall, target=name)
    if odds.out > _LIKELY:
        return message("hint.out", chance=odds.out, target=name)
    effects = {
        "burn": chance(e.Wounded, lambda event: event.cause == "fire" and event.fighter == target),
        "disarm": chance(e.ItemFlew, lambda event: event.how == "disarmed"),
        "break": chance(e.ItemDamaged, lambda event: not event.left),
        "unhorse": chance(e.Unhorsed),
        "ground": chance(e.ChangedHeight, lambda event: event.fell),
        "hurl": chance(e.Moved, lambda event: event.how == "shoved" and bool(event.path)),
    }
    for effect, likelihood in effects.items():
        if likelihood > _WORTH_NAMING:
            return message(f"hint.{effect}", chance=likelihood, target=name)
    for branch in odds.branches:
        for gained in branch.all(e.StatusGained) if branch.all(e.TookEffect) else ():
            if gained.fighter == target and KINDS[gained.status.kind].listed:
                status = message(f"status.{gained.status.kind}")
                return message("hint.status", chance=odds.effect, target=name, status=status)
    if odds.exchange.blow.harm == "decisive":
        wounds = odds.wounds(target) / max(odds.hit, 1e-9)
        return message("hint.wounds", chance=odds.hit, target=name, wounds=wounds)
    if odds.crash > _LIKELY:
        return message("hint.crash", chance=odds.crash, target=name, gain=odds.swing(odds.by))
    code = "hint.drain" if odds.exchange.blow.harm == "withering" else "hint.wear"
    return message(code, chance=odds.hit, target=name, gain=odds.swing(odds.by))


def _for_a_change(judge: Judge, commands: Sequence[Command], branch: Branch) -> Message:
    """For what rolls no dice: the first thing that is better afterwards."""
    world, me = judge.world, judge.me
    if branch.state.result:
        return message("hint.win")
    for event in (*branch.lead_up, *branch.events):
        if isinstance(event, e.Equipped | e.Mounted):
            item = event.item if isinstance(event, e.Equipped) else event.mount
            return message("hint.ready", item=world.armoury[item].name)
        if isinstance(event, e.StatusLost) and event.fighter == me.id:
            return message("hint.rid", status=message(f"status.{event.status.kind}"))
        if isinstance(event, e.StatusGained) and event.fighter != me.id:
            status, name = message(f"status.{event.status.kind}"), world[event.fighter].name
            return message("hint.impose", status=status, target=name)
    before = _standing(judge)
    with having_played(world, commands):
        after = _standing(judge) if not me.out else before
        defence = numbers.defence(me).total
    better = (name for name in before if after[name] > before[name] + 0.05)
    return message(f"hint.{next(better, 'place')}", defence=defence)


def _standing(judge: Judge) -> dict[str, float]:
    """The measures of a fighter's place, the more the better, in the order that they matter."""
    pieces = judge.scene.pieces()
    me = next(piece for piece in pieces if piece.figure.id == judge.me.id)
    foes = [piece for piece in pieces if piece.figure.team != me.figure.team]
    figure, position, crowd, ground = (
        me.figure,
        me.position,
        judge.scene.crowd(pieces),
        judge.ground,
    )
    exposed = [judge.menace(f.figure, f.position, figure, position, 0, crowd)[1] == 1 for f in foes]
    ways = [ground.walk(figure, position, foe.position.square) for foe in foes]
    at_the_edge = ground.hangs(position) or any(not p.burns for p in ground.perils(position.square))
    return {
        "defence": numbers.defence(judge.me).total,
        "out_of_fire": -ground.burns(position),
        "goal": judge.aims.lure(figure, position),
        "fetch": judge.scene.place(figure, position, me.finds)
        - judge.scene.place(figure, position, ()),
        "out_of_reach": -any(exposed),
        "fewer": -sum(exposed),
        "off_the_edge": -at_the_edge,
        "closer": -min(ways, default=0),
    }

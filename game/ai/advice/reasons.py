"""Why a candidate is good, in a line, read from its forecast and from what it changes."""

from collections.abc import Callable, Sequence

from game.ai.advice.technique_reasons import reason_for_technique
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.candidates import having_played
from game.battle.actions.end import End
from game.battle.actions.react import CLASHES, React
from game.battle.actions.use import Use
from game.battle.commands.command import Command
from game.battle.ecs import events as e
from game.battle.ecs.world import World
from game.battle.lookahead.forecast import Branch, E, Forecast, forecast
from game.battle.queries import stats
from game.battle.state.statuses import status_title
from game.board.sight import has_high_ground
from game.model.message import Message, message

_LIKELY = 0.25
_WORTH_NAMING = 0.1


def reason_for(evaluator: Evaluator, commands: Sequence[Command]) -> Message:
    world, last = evaluator.world, commands[-1]
    if isinstance(last, End):
        return message("hint.stay")
    odds = forecast(world, commands)
    if isinstance(last, React):
        return _for_an_answer(last, odds)
    if isinstance(last, Use) and (reason := reason_for_technique(world, odds)):
        return reason
    if odds.exchange and odds.target:
        return _for_an_attack(world, odds)
    if odds.contest:
        aim = "prepare" if last.aim else "free" if odds.target else "try"
        aim = "try" if isinstance(last, Use) else aim
        target = world[odds.target].name if odds.target else ""
        return message(f"hint.{aim}", chance=odds.hit, target=target)
    return _for_a_change(evaluator, commands, odds.branches[0])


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
        "ledge": chance(e.Fell, lambda event: event.fighter == target),
        "burn": chance(e.Wounded, lambda event: event.cause == "fire" and event.fighter == target),
        "disarm": chance(e.ItemFlew, lambda event: event.how == "disarmed"),
        "break": chance(e.ItemDamaged, lambda event: not event.left),
        "unhorse": chance(e.Unhorsed),
        "ground": chance(e.ChangedHeight, lambda event: event.fell),
        "hurl": chance(e.Moved, lambda event: event.hurled and bool(event.path)),
    }
    for effect, likelihood in effects.items():
        if likelihood > _WORTH_NAMING:
            return message(f"hint.{effect}", chance=likelihood, target=name)
    for branch in odds.branches:
        for gained in branch.all(e.StatusGained) if branch.all(e.TookEffect) else ():
            if gained.fighter == target and gained.status.listed:
                status = status_title(gained.status.kind, branch.state.repertoire)
                return message("hint.status", chance=odds.effect, target=name, status=status)
    if odds.exchange.blow.harm == "decisive":
        wounds = odds.wounds(target) / max(odds.hit, 1e-9)
        return message("hint.wounds", chance=odds.hit, target=name, wounds=wounds)
    if odds.crash > _LIKELY:
        return message("hint.crash", chance=odds.crash, target=name, gain=odds.swing(odds.by))
    code = "hint.drain" if odds.exchange.blow.harm == "withering" else "hint.wear"
    return message(code, chance=odds.hit, target=name, gain=odds.swing(odds.by))


def _for_a_change(evaluator: Evaluator, commands: Sequence[Command], branch: Branch) -> Message:
    """For what rolls no dice: the first thing that is better afterwards."""
    world, me = evaluator.world, evaluator.me
    if branch.state.result:
        return message("hint.win")
    for event in (*branch.lead_up, *branch.events):
        if isinstance(event, e.DoorSwung):
            return message("hint.shut_door" if event.how == "closed" else "hint.open_door")
        if isinstance(event, e.Equipped | e.Mounted):
            item = event.item if isinstance(event, e.Equipped) else event.mount
            return message("hint.ready", item=world.armoury[item].name)
        if isinstance(event, e.StatusLost) and event.fighter == me.id:
            return message(
                "hint.rid", status=status_title(event.status.kind, branch.state.repertoire)
            )
        if isinstance(event, e.StatusGained) and event.fighter != me.id:
            status, name = (
                status_title(event.status.kind, branch.state.repertoire),
                world[event.fighter].name,
            )
            return message("hint.impose", status=status, target=name)
    before = _merits(evaluator)
    with having_played(world, commands):
        after = _merits(evaluator) if not me.out else before
        defence = stats.defence(me).total
    better = (name for name in before if after[name] > before[name] + 0.05)
    return message(f"hint.{next(better, 'place')}", defence=defence)


def _merits(evaluator: Evaluator) -> dict[str, float]:
    """The measures of a fighter's place, the more the better, in the order that they matter."""
    units = evaluator.view.units()
    me = next(placed for placed in units if placed.unit.id == evaluator.me.id)
    foes = [placed for placed in units if placed.unit.team != me.unit.team]
    unit, position, terrain = me.unit, me.position, evaluator.terrain
    occupancy, grid = evaluator.view.occupancy(units), evaluator.world.grid
    exposed = [
        evaluator.threat(f.unit, f.position, unit, position, 0, occupancy).lands_next_turn
        for f in foes
    ]
    ways = [terrain.walk(unit, position, foe.position.square) for foe in foes]
    at_the_edge = terrain.over_chasm(position) or any(
        p.sides and p.kind != "fire" for p in terrain.hazards(position.square)
    )
    return {
        "defence": stats.defence(evaluator.me).total,
        "out_of_fire": -terrain.burns(position),
        "goal": evaluator.objectives.position_value(unit, position),
        "fetch": evaluator.view.square_value(unit, position, me.pickups)
        - evaluator.view.square_value(unit, position, ()),
        "out_of_reach": -any(exposed),
        "fewer": -sum(exposed),
        "off_the_edge": -at_the_edge,
        "high_ground": sum(has_high_ground(grid, position, foe.position) for foe in foes),
        "closer": -min(ways, default=0),
    }

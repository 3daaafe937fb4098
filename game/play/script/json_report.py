"""A battle's state and a forecast, as the JSON that scripts rely on."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from game.battle.battle import Battle
from game.battle.ecs.events import Affected, Event, Rolled
from game.battle.lookahead.forecast import Forecast
from game.battle.queries.sheet import Sheet
from game.battle.state.components import GroundItems
from game.battle.state.snapshot import FighterState
from game.model.message import Message
from game.model.position import GROUND
from game.rules.dice import ROLL_NAMES, Roll
from game.text.say import say

Report = dict[str, Any]


def state_report(
    battle: Battle, events: Iterable[Event] = (), refusal: Message | None = None
) -> Report:
    """`events` and `refusal` are those of the step that has just been played."""
    state = battle.state()
    rolls = list(_rolls(events))
    return {
        "round": state.order.round,
        "turn": state.order.active,
        "asked": state.pending.target if state.pending else None,
        "winner": (state.result.winner or "draw") if state.result else None,
        "refused": refusal.family if refusal else None,
        "reason": say(refusal) if refusal else None,
        "rolls": {roll.pool.name: _roll(roll) for roll in rolls if roll.pool.name in ROLL_NAMES},
        "ground": _ground(state.ground),
        "fighters": {each.id: _fighter(each, battle.sheet(each.id)) for each in state.fighters},
    }


def _rolls(events: Iterable[Event]) -> Iterator[Roll]:
    """Of an area, only those against the first fighter in it."""
    affected = 0
    for event in events:
        affected += isinstance(event, Affected)
        if isinstance(event, Rolled) and affected < 2:
            yield event.roll


@lru_cache(maxsize=1)
def _ground(ground: GroundItems) -> list[Report]:
    """Steps that move no item share one list, or a long script would hold a copy for each."""
    return [{"item": each.item.id, "at": list(each.at)} for each in ground.items]


def _roll(roll: Roll) -> Report:
    against = {"against": roll.bar.against.total} if roll.bar else {}
    return {"dice": roll.pool.dice.total, "successes": roll.successes, **against}


def _fighter(fighter: FighterState, sheet: Sheet) -> Report:
    position = fighter.position
    durability: dict[str, int] = {}
    for item in fighter.gear.items():
        if item.durability is not None:
            durability.setdefault(item.id, item.durability)
    return {
        "initiative": fighter.initiative.score,
        "wounds": fighter.health.wounds,
        "at": list(position.square) if position else None,
        "height": position.height if position else GROUND,
        "defence": sheet.defence.total,
        "parry": None if sheet.parry is None else sheet.parry.total,
        "evasion": sheet.evasion.total,
        "move": sheet.move.total,
        "moved": fighter.stride.metres,
        "control": fighter.control.turns if fighter.control else None,
        "weapon": sheet.stance.weapon.id,
        "mount": fighter.riding.mount if fighter.riding else None,
        "durability": durability,
        "status": list(sheet.status),
    }


def odds_report(forecast: Forecast) -> Report:
    return {
        "hit": forecast.hit,
        "effect": forecast.effect,
        "crash": forecast.crash,
        "out": forecast.out,
        "damage": {str(amount): chance for amount, chance in sorted(forecast.damage.items())},
    }

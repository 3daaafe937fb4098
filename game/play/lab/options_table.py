"""The comparison of every action, in words, for the lab and for the terminal."""

from msgspec import Struct

from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.battle.ecs.events import WentOut
from game.battle.lookahead.forecast import Forecast
from game.battle.state.snapshot import BattleState
from game.play.lab.options import Option, landing_squares, options
from game.text.names import command_name, fighter_name
from game.text.say import _, number, percent, say

NOTHING = "–"
_MOST_NAMED = 2


class OptionRow(Struct, frozen=True):
    """`cells` go under the `headings` after the first. A refused action has `refused` instead."""

    option: Option
    name: str
    cells: tuple[str, ...] = ()
    refused: str = ""


def headings() -> tuple[str, ...]:
    return (
        _("Action"),
        _("Hit"),
        _("Effect"),
        _("Crash"),
        _("Out"),
        _("Swing"),
        _("Wounds"),
        _("Target ends up"),
    )


def swing_meaning() -> str:
    return _("Swing is the Initiative that the attacker gains and the target loses, on average.")


def option_rows(battle: Battle, target: str) -> list[OptionRow]:
    """For the fighter whose turn it is. What is refused comes last."""
    state = battle.state()
    rows = [_row(option, state, target) for option in options(battle, target)]
    return sorted(rows, key=lambda row: bool(row.refused))


def _row(option: Option, state: BattleState, enemy: str) -> OptionRow:
    name, forecast = command_name(option.command, state), option.forecast
    if forecast is None:
        return OptionRow(option, name, refused=say(option.refusal or ""))
    by, target = forecast.by, forecast.target
    assert by
    if whom := _other_aims(option.command, forecast, enemy):
        name = f"{name} → {whom}"
    chances = forecast.hit, forecast.effect, forecast.crash, forecast.out
    wounds = forecast.wounds(target) if target else 0
    cells = (
        *(percent(p) if p else NOTHING for p in chances),
        _signed(_swing(forecast, by)),
        number(wounds, ".1f") if wounds > 0 else NOTHING,
        _landings_text(forecast),
    )
    return OptionRow(option, name, cells)


def _other_aims(command: Action, forecast: Forecast, enemy: str) -> str:
    """The square that it is aimed at and whom it affects, unless that is just the enemy."""
    affected = sorted(forecast.affected, key=lambda each: each != forecast.target)
    names = [fighter_name(forecast.before, each) for each in affected if affected != [enemy]]
    if len(names) > _MOST_NAMED:
        names = [_("{name} and {count} more", name=names[0], count=len(names) - 1)]
    square = _("({at})", at=command.aim) if isinstance(command.aim, tuple) else ""
    return " ".join(filter(None, (square, ", ".join(names))))


def _swing(forecast: Forecast, by: str) -> float:
    """What the actor and the allies affected gain, and the enemies affected lose."""
    before = forecast.before
    return sum(
        forecast.swing(each) * (1 if before[each].identity.team == before[by].identity.team else -1)
        for each in dict.fromkeys((by, *forecast.affected))
    )


def _signed(amount: float) -> str:
    return number(amount, "+.1f") if round(amount, 1) else NOTHING


def _landings_text(forecast: Forecast) -> str:
    places = [
        _("({at}) {chance:%}", at=at, chance=chance) for at, chance in landing_squares(forecast)
    ]
    if lost := forecast.chance(lambda b: any(gone.cause == "chasm" for gone in b.all(WentOut))):
        places.append(_("chasm {chance:%}", chance=lost))
    return " · ".join(places) or NOTHING

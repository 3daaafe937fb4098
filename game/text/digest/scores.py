"""How a roll went, in one phrase: "7 successes against Defence 5, hit, damage 3"."""

from collections.abc import Sequence

from game.battle.ecs.events import Contested, InitiativeShifted, Struck
from game.battle.state.snapshot import BattleState
from game.model.terms import Sum
from game.rules.dice import Roll
from game.text.names import fighter_name, roll_name
from game.text.outcomes import attack_verdict
from game.text.rolls import Rolls
from game.text.say import _, number

_Part = tuple[str, Sequence[Roll]]
"""Some words, and the rolls that they tell of."""


def attack_score(event: Struck, rolls: Rolls, state: BattleState, faces: bool) -> str:
    exchange, outcome = event.exchange, event.outcome
    winner = exchange.blow_by(outcome.winner)
    parts: list[_Part] = []
    if "clash" in rolls:
        opposed = rolls["attack"], rolls["clash"]
        parts.append(_opposed(*sorted(opposed, key=lambda roll: -roll.successes)))
    elif attack := rolls.get("attack"):
        defence = exchange.blow.bar.against
        score = _(
            "{n:success|successes} against Defence {defence}",
            n=attack.successes,
            defence=defence.total,
        )
        if bonus := _bonus_in(defence):
            score = _("{score} with a bonus of {n:+}", score=score, n=bonus)
        parts.append((score, [attack]))
    if winner and "clash" in rolls:
        parts.append((_("{fighter} wins the clash", fighter=fighter_name(state, winner.by)), ()))
    elif winner and winner.gambit:
        parts.append((_("hit"), ()))
    else:
        parts.append((attack_verdict(event, exchange.blow.by, state)[0], ()))
    # A wound has a sentence of its own, so a decisive blow's damage is only there for its dice.
    damage = rolls.get("damage")
    if damage and winner and (winner.harm != "decisive" or _notes([damage], faces, True)):
        parts.append((_("damage {n}", n=outcome.damage), [damage]))
    if gambit := rolls.get("gambit"):
        needed = gambit.bar.needed if gambit.bar else 0
        score = _("{mine} against {theirs}", mine=gambit.successes, theirs=needed)
        parts.append((f"{roll_name('gambit').lower()} {score}", [gambit]))
        parts += [(_("fails"), ())] if outcome.control is None else []
    if "control" in rolls:
        score, opposed_rolls = _opposed(rolls["control"], rolls["resist"])
        parts.append((f"{roll_name('control').lower()} {score}", opposed_rolls))
    return _phrase(parts, faces)


def contest_score(event: Contested, rolls: Rolls, faces: bool) -> str:
    parts: list[_Part] = []
    match list(rolls.values()):
        case [mine, theirs]:
            parts.append(_opposed(mine, theirs))
        case [mine] if mine.bar:
            against = mine.bar.against.total
            parts.append(
                (_("{mine} against {theirs}", mine=mine.successes, theirs=against), [mine])
            )
    return _phrase([*parts, (_("succeeds") if event.won else _("fails"), ())], faces)


def join_score(event: InitiativeShifted, rolls: Rolls, state: BattleState, faces: bool) -> str:
    score = f"{fighter_name(state, event.shift.fighter)} {number(event.now)}"
    return _phrase([(score, list(rolls.values()))], faces)


def _opposed(mine: Roll, theirs: Roll) -> _Part:
    score = _("{mine} against {theirs}", mine=mine.successes, theirs=theirs.successes)
    return score, [mine, theirs]


def _phrase(parts: Sequence[_Part], faces: bool) -> str:
    """Where the dice came from is said once, at the end, if it is the same for all of them."""
    origins = {_origin(roll) for _words, rolls in parts for roll in rolls}
    phrases = []
    for words, rolls in parts:
        notes = _notes(rolls, faces, with_origin=len(origins) > 1)
        phrases.append(f"{words} ({notes})" if notes else words)
    return ", ".join(filter(None, [*phrases, *(origins if len(origins) == 1 else ())]))


def _notes(rolls: Sequence[Roll], faces: bool, with_origin: bool) -> str:
    each_roll = []
    for roll in rolls:
        bonus = _bonus_in(roll.pool.dice)
        notes = (
            " ".join(map(str, sorted(roll.faces, reverse=True))) if faces else "",
            _("{n:bonus die|bonus dice}", n=bonus) if bonus > 0 else "",
            _("{n:die|dice} fewer", n=-bonus) if bonus < 0 else "",
            _origin(roll) if with_origin else "",
        )
        each_roll.append(", ".join(filter(None, notes)))
    return " / ".join(notes or "–" for notes in each_roll) if any(each_roll) else ""


def _origin(roll: Roll) -> str:
    if roll.at_table:
        return _("rolled at the table")
    return _("fixed beforehand") if roll.forced else ""


def _bonus_in(total: Sum) -> int:
    return sum(term.value for term in total.terms if term.reason == "one_roll")

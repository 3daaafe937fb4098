"""How a roll went, in one phrase: "7 successes against Defence 5, hit, damage 3"."""

from functools import partial

from game.battle.ecs.events import Contested, InitiativeShifted, Struck
from game.battle.state.snapshot import BattleState
from game.rules.dice import Roll
from game.text.names import fighter_name, roll_name
from game.text.outcomes import attack_verdict
from game.text.roll_notes import against_defence, faces_text, successes_text, with_extras
from game.text.rolls import Rolls
from game.text.say import _, number


def attack_score(event: Struck, rolls: Rolls, state: BattleState, faces: bool) -> str:
    exchange, outcome = event.exchange, event.outcome
    winner = exchange.blow_by(outcome.winner)
    parts: list[str] = []
    if "clash" in rolls:
        high, low = sorted((rolls["attack"], rolls["clash"]), key=lambda roll: -roll.successes)
        parts.append(_versus(high, low, faces))
    elif attack := rolls.get("attack"):
        defence = exchange.blow.bar.against
        parts.append(against_defence(attack, defence, partial(_annotated, faces=faces)))
    if winner and "clash" in rolls:
        parts.append(_("{fighter} wins the clash", fighter=fighter_name(state, winner.by)))
    elif winner and winner.gambit:
        parts.append(_("hit"))
    else:
        parts.append(attack_verdict(event, exchange.blow.by, state)[0])
    # A wound has a sentence of its own, so a decisive blow's damage is only there for its dice.
    damage = rolls.get("damage")
    if damage and winner and (winner.harm != "decisive" or _annotated("", damage, faces)):
        parts.append(_annotated(_("damage {n}", n=outcome.damage), damage, faces))
    if gambit := rolls.get("gambit"):
        score = _versus(gambit, gambit.bar.needed if gambit.bar else 0, faces)
        parts.append(f"{roll_name('gambit').lower()} {score}")
        parts += [_("fails")] if outcome.control is None else []
    if "control" in rolls:
        score = _versus(rolls["control"], rolls["resist"], faces)
        parts.append(f"{roll_name('control').lower()} {score}")
    return ", ".join(parts)


def contest_score(event: Contested, rolls: Rolls, faces: bool) -> str:
    if event.contest.pool.name == "feint":
        verdict = _("the feint succeeds") if event.won else _("the feint fails")
    else:
        verdict = _("succeeds") if event.won else _("fails")
    match list(rolls.values()):
        case [mine, theirs]:
            return f"{verdict}, {_versus(mine, theirs, faces)}"
        case [mine] if mine.bar:
            return f"{verdict}, {_versus(mine, mine.bar.against.total, faces)}"
    return verdict


def join_score(event: InitiativeShifted, rolls: Rolls, state: BattleState, faces: bool) -> str:
    score = _("{name} at {n}", name=fighter_name(state, event.shift.fighter), n=event.now)
    return _annotated(score, rolls["join"], faces) if "join" in rolls else score


def _versus(mine: Roll, theirs: Roll | int, faces: bool) -> str:
    if isinstance(theirs, Roll):
        against = _annotated(number(theirs.successes), theirs, faces)
    else:
        against = number(theirs)
    score = successes_text(mine, partial(_annotated, faces=faces))
    return _("{mine} against {theirs}", mine=score, theirs=against)


def _annotated(result: str, roll: Roll, faces: bool) -> str:
    """Real dice are dice like any other, but a result that was dictated always says so."""
    notes = (
        faces_text(roll) if faces else "",
        _("fixed beforehand") if roll.forced and not roll.at_table else "",
    )
    return with_extras(result, roll) + "".join(f" ({note})" for note in notes if note)

"""Why the dice gave what they gave: the lines of an attack, a contest and Join Battle."""

from collections.abc import Iterator, Mapping

from game.battle.ecs.events import Contested, InitiativeShifted, Struck
from game.battle.state.snapshot import BattleState
from game.model.sections import AttackRules, BattleRules, DiceRules
from game.model.terms import Sum
from game.rules.blows import Blow, clash_bonus, stopped_by_hardness
from game.rules.dice import Roll, worth
from game.text.citations import Citation, cite
from game.text.log import Die, LogLine, Reason, ShownRoll
from game.text.names import fighter_name, roll_name, value_label
from game.text.roll_notes import against_defence, faces_text, successes_text, with_extras
from game.text.say import _, number, say
from game.text.terms import equation, itemised, term_keys, term_rows

Rolls = Mapping[str, Roll]
"""The rolls that an event settles, by name."""

_ATTACK_RULES = {"withering": "4.1 T", "decisive": "4.2 T", "gambit": "7.1 P"}
_DAMAGE_RULES = {"withering": "4.1 T", "decisive": "4.2 T", "item": "8.6 R"}
# The texts name only an ability for these. The attribute that completes the pool is our ruling.
_CONTEST_RULES = {
    "feint": "8.5 R",
    "escape": "8.8 R",
    "resist": "8.8 R",
    "hide": "5.9 R",
    "technique": "13.1 R",
    "control": "7.2 T",
}


def attack_lines(event: Struck, rolls: Rolls, state: BattleState) -> Iterator[LogLine]:
    exchange, outcome = event.exchange, event.outcome
    winner = exchange.blow_by(outcome.winner)
    if exchange.counter and "clash" in rolls:
        yield _clash(exchange.blow, exchange.counter, winner, rolls, state)
    elif "attack" in rolls:
        yield _against_defence(exchange.blow, winner is not None, rolls["attack"], state)
    if winner is None:
        return
    if stopped_by_hardness(winner):
        yield _hardness(winner)
    elif "damage" in rolls:
        bonus = clash_bonus(winner, exchange.clash if exchange.counter else None)
        yield _damage(winner, outcome.damage, bonus, rolls["damage"], state)
    if "gambit" in rolls:
        yield _gambit(rolls["gambit"], outcome.control is not None, state)
    if "control" in rolls:
        yield _control(rolls["control"], rolls["resist"], state)


def contest_line(event: Contested, rolls: Rolls, state: BattleState) -> LogLine:
    pool = event.contest.pool
    rule = cite(_CONTEST_RULES[pool.name]) if pool.name in _CONTEST_RULES else None
    name = roll_name(pool.name)
    text = _("{roll} succeeds", roll=name) if event.won else _("{roll} fails", roll=name)
    if not rolls:
        return LogLine(text, "result", pool.by)
    first, *others = rolls.values()
    why = [reason for roll in rolls.values() for reason in _roll_reasons(roll, rule, state)]
    if first.bar:
        against = number(first.bar.against.total)
        why += _sum_reasons(
            _("Against {sum}", sum=equation(first.bar.against)), first.bar.against, rule
        )
    else:
        against = _count(others[0])
        why.append(Reason(_("Whoever starts an opposed roll must beat the other"), cite("1.2 R")))
    score = _("{mine} against {theirs}", mine=_count(first), theirs=against)
    return LogLine(
        f"{text}: {score}", "result", pool.by, tuple(why), _shown_rolls(state, *rolls.values())
    )


def join_line(event: InitiativeShifted, rolls: Rolls, state: BattleState) -> LogLine:
    fighter, bonus = event.shift.fighter, state.rules[BattleRules].join
    text = _(
        "{fighter} joins the battle at Initiative {score}",
        fighter=fighter_name(state, fighter),
        score=event.now,
    )
    why = [
        reason for roll in rolls.values() for reason in _roll_reasons(roll, cite("3.1 T"), state)
    ]
    why.append(
        Reason(_("Initiative starts at the successes + {n}", n=bonus), cite("3.1 P battle.join"))
    )
    return LogLine(text, "result", fighter, tuple(why), _shown_rolls(state, *rolls.values()))


def _against_defence(blow: Blow, hit: bool, roll: Roll, state: BattleState) -> LogLine:
    defence = blow.bar.against
    score = against_defence(roll, defence)
    why = _roll_reasons(roll, _attack_rule(blow), state)
    sentence = _("Defence {sum}", sum=equation(defence))
    why += _sum_reasons(sentence, defence, cite("2.5 T"), "defence")
    if blow.bar.needed == 0 and not defence.terms:
        why.append(Reason(_("The victim of a grapple cannot defend against this"), cite("7.4 T")))
    elif roll.successes == defence.total:
        ties = state.rules[AttackRules].ties
        rule = cite("1.2 T" if ties == "defender" else "1.2 P")
        why.append(Reason(_("A tie goes to {whom}", whom=value_label(ties)), rule))
        tie = _("only a tie with Defence {defence}", defence=defence.total)
        score = score if hit else with_extras(tie, roll)
    text = _("Hit: {score}", score=score) if hit else _("Miss: {score}", score=score)
    return LogLine(text, "result", blow.by, tuple(why), _shown_rolls(state, roll))


def _clash(
    blow: Blow, counter: Blow, winner: Blow | None, rolls: Rolls, state: BattleState
) -> LogLine:
    first, second = rolls["attack"], rolls["clash"]
    low, high = map(_count, sorted((first, second), key=lambda roll: roll.successes))
    why = _roll_reasons(first, _attack_rule(blow), state) + _roll_reasons(
        second, _attack_rule(counter), state
    )
    why.append(Reason(_("In a clash Defences are ignored, and more successes win"), cite("6.2 T")))
    if winner:
        name = fighter_name(state, winner.by)
        text = _("{fighter} wins the clash, {high} to {low}", fighter=name, high=high, low=low)
    else:
        text = _("The clash is tied at {n}: both attacks are cancelled", n=high)
        why.append(Reason(_("A tie brings no onslaught and no penalty"), cite("6.3 R")))
    fighter = winner.by if winner else None
    return LogLine(text, "major", fighter, tuple(why), _shown_rolls(state, first, second))


def _attack_rule(blow: Blow) -> Citation:
    """That a maneuver with no damage takes the withering roll is our ruling."""
    return cite(_ATTACK_RULES.get(blow.harm, "8 R"))


def _hardness(blow: Blow) -> LogLine:
    pool = _pool_text(roll_name("damage"), blow.damage)
    why = _sum_reasons(pool, blow.damage, cite("4.2 T"), "damage")
    why.append(Reason(_("Nothing is rolled unless the pool is above Hardness"), cite("4.2 T")))
    text = _(
        "No damage: Hardness {hardness} stops {n:die|dice}",
        hardness=blow.hardness,
        n=blow.damage.total,
    )
    return LogLine(text, "result", blow.target, tuple(why))


def _damage(blow: Blow, dealt: int, bonus: int, roll: Roll, state: BattleState) -> LogLine:
    why = _roll_reasons(roll, cite(_DAMAGE_RULES[blow.harm]), state)
    steps = [_("{n:success|successes}", n=roll.successes)]
    if blow.harm == "item":
        why.append(Reason(_("An item has no Soak"), cite("8.6 R")))
    if blow.halved:
        steps.append(_("halved"))
        halving = _("Half damage: {n} becomes {half}", n=roll.successes, half=dealt - bonus)
        why.append(Reason(halving, cite("4.7 R")))
    if bonus:
        steps.append(_("{n:+} for the clash", n=bonus))
        key = "clash.wounds" if blow.harm == "decisive" else "clash.damage"
        why.append(Reason(_("The winner of a clash adds {n}", n=bonus), cite(f"6.2 T {key}")))
    text = with_extras(_("Damage {n}", n=dealt), roll)
    sentence = f"{text} ({', '.join(steps)})" if len(steps) > 1 else text
    return LogLine(sentence, "result", blow.by, tuple(why), _shown_rolls(state, roll))


def _gambit(roll: Roll, passed: bool, state: BattleState) -> LogLine:
    needed = roll.bar.needed if roll.bar else 0
    score = _("{score}, {needed} needed", score=successes_text(roll), needed=needed)
    name = roll_name("gambit")
    text = _("{roll} succeeds", roll=name) if passed else _("{roll} fails", roll=name)
    why = _roll_reasons(roll, cite("7.1 P"), state)
    return LogLine(
        f"{text}: {score}", "result", roll.pool.by, tuple(why), _shown_rolls(state, roll)
    )


def _control(mine: Roll, theirs: Roll, state: BattleState) -> LogLine:
    score = _("{mine} against {theirs}", mine=_count(mine), theirs=_count(theirs))
    why = _roll_reasons(mine, cite("7.2 T"), state) + _roll_reasons(theirs, cite("7.2 T"), state)
    if mine.successes > theirs.successes:
        text = _("Control is won: {score}", score=score)
        why.append(Reason(_("The margin is the turns of control after this one"), cite("7.2 P")))
    else:
        text = _("Nobody has control: {score}", score=score)
        why.append(Reason(_("The victim is free when its next turn starts"), cite("7.2 T")))
    return LogLine(text, "result", mine.pool.by, tuple(why), _shown_rolls(state, mine, theirs))


def _count(roll: Roll) -> str:
    return with_extras(number(roll.successes), roll)


def _roll_reasons(roll: Roll, rule: Citation | None, state: BattleState) -> list[Reason]:
    """The pool, each term that has a rule of its own, and how the dice fell."""
    pool = roll.pool
    label = f"{fighter_name(state, pool.by)}, {roll_name(pool.name)}"
    fell = _("{n:success|successes}", n=roll.successes)
    if roll.faces:
        fell = f"{faces_text(roll)} → {fell}"
    if not pool.doubles:
        fell = _("{roll} (no die counts twice)", roll=fell)
    if roll.at_table:
        fell = _("{roll}, rolled at the table", roll=fell)
    elif roll.forced:
        fell = _("{roll}, fixed beforehand", roll=fell)
    counting = cite("1.1 T" if pool.name == "damage" and not pool.doubles else "1.1 P")
    counting = counting.set_by("dice.success", *["dice.double"] * pool.doubles)
    stat = "damage" if pool.name == "damage" else "dice"
    reasons = _sum_reasons(_pool_text(label, pool.dice), pool.dice, rule, stat)
    if pool.name in ("attack", "clash", "damage") and _has_intellect(pool.dice):
        reasons.append(Reason(say("clause.magic"), cite("4 R"), 1))
    return [*reasons, Reason(fell, counting, 1)]


def _has_intellect(dice: Sum) -> bool:
    return any(term.reason == "intellect" for term in dice.terms)


def _pool_text(label: str, dice: Sum) -> str:
    size = _("{n:die|dice}", n=dice.total)
    return f"{label}: {size} = {itemised(dice)}" if dice.terms else f"{label}: {size}"


def _sum_reasons(text: str, total: Sum, rule: Citation | None, stat: str = "dice") -> list[Reason]:
    """`stat` is what the sum is: "dice", "damage" or "defence"."""
    reasons, defending = [Reason(text, rule)], stat == "defence"
    for term, row in zip(total.terms, term_rows(total, defending), strict=True):
        cited = row.citation and row.citation.set_by(*term_keys(term, stat))
        if row.parts:
            reasons.append(Reason(f"{row.label} {abs(row.value)} = {row.parts}", cited, 1))
        elif cited:
            reasons.append(Reason(f"{row.label} {number(row.value, '+')}", cited, 1))
    if total.value < 0:
        floor = cite("2.5 R" if defending else "1.1 P")
        reasons.append(Reason(_("It is never below 0"), floor, 1))
    return reasons


def _shown_rolls(state: BattleState, *rolls: Roll) -> tuple[ShownRoll, ...]:
    rules = state.rules[DiceRules]
    return tuple(
        ShownRoll(
            roll_name(roll.pool.name),
            roll.pool.by,
            roll.pool.dice.total,
            tuple(
                Die(face, worth(face, rules, roll.pool.doubles))
                for face in sorted(roll.faces, reverse=True)
            ),
            roll.successes,
            roll.forced and not roll.at_table,
            roll.at_table,
        )
        for roll in rolls
    )

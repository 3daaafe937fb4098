"""A review in words, for the window and the terminal."""

from msgspec.structs import astuple

from game.ai.search.proposals import gist
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.actions.react import attack_of
from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState
from game.play.analysis.review.review import JudgedTurn, Review
from game.play.analysis.review.turns import PlayedTurn
from game.text.names import command_name, fighter_name, side_name, turn_name
from game.text.say import _, number, say

_TELLING = 0.05
"""Less than this, in chance of winning, decides no battle."""


def points(chance: float) -> str:
    """A change in the chance of winning, out of 100 and with its sign."""
    return number(amount, "+d") if (amount := round(100 * chance)) else "0"


def disclaimer() -> str:
    return _(
        "All figures are estimates, in percentage points of the chance of winning. Dice count for"
        " what they did to that chance, while the summary counts successes. The search is quicker"
        " than a hint's, so their advice can differ."
    )


def ledger_line(review: Review, side: str) -> str:
    """The remainder is that of the rounded figures, so that the line adds up as it is read."""
    ledger = review.ledger(side)
    if ledger is None:
        return ""
    start, own, allies, enemies, luck, end = (round(100 * each) for each in astuple(ledger))
    parts = [
        _("{chance}% before any dice", chance=start),
        _("own choices {points}", points=points(ledger.own)),
        _("allies' errors {points}", points=points(ledger.allies)) if allies else "",
        _("enemy's errors {points}", points=points(ledger.enemies)),
        _("dice {points}", points=points(ledger.luck)),
        _(
            "unexplained {points}",
            points=points((end - start - own - allies - enemies - luck) / 100),
        ),
        _("{chance}% at the end", chance=end),
    ]
    return " · ".join(filter(None, parts))


def verdict(review: Review, side: str) -> str:
    """Which did more for the result: the dice, or its team's choices set against the enemy's."""
    ledger, state, name = review.ledger(side), review.match.state, side_name(side)
    if ledger is None:
        return ""
    skill, luck = ledger.own + ledger.allies + ledger.enemies, ledger.luck
    rest = ledger.end - ledger.start - skill - luck
    winner = state.result and state.result.winner
    if winner and winner == state.teams.get(side):
        by_dice = _("{side} won mostly by the dice.", side=name)
        by_choices = _("{side} won mostly by better choices.", side=name)
    elif winner:
        skill, luck, rest = -skill, -luck, -rest
        by_dice = _("{side} lost mostly by the dice.", side=name)
        by_choices = _("{side} lost mostly by worse choices.", side=name)
    else:
        skill, luck, rest = abs(skill), abs(luck), abs(rest)
        by_dice = _("The dice counted for more than the choices.")
        by_choices = _("The choices counted for more than the dice.")
    if max(skill, luck) < _TELLING:
        return _("Neither the choices nor the dice clearly decided it.")
    cause = by_dice if luck > skill else by_choices
    return f"{cause} {_('But even more is unexplained.')}" if rest > max(skill, luck) else cause


def attack_answered(state: BattleState) -> str:
    """Empty unless an answer is awaited."""
    if not (ask := state.pending):
        return ""
    attack = command_name(attack_of(ask), state)
    return _("{attack} by {fighter}", attack=attack, fighter=fighter_name(state, ask.attacker))


def turn_title(turn: PlayedTurn, state: BattleState) -> str:
    fighter = fighter_name(state, turn.fighter)
    if state.pending:
        return _("Round {round}, {fighter} answers", round=turn.round, fighter=fighter)
    return _("Round {round}, {fighter}", round=turn.round, fighter=fighter)


def rating(judged: JudgedTurn) -> str:
    if judged.is_as_good_as_any:
        return _("Nothing better was found")
    return _("A mistake") if judged.worst.is_mistake else _("Within the margin of error")


def better_label(judged: JudgedTurn) -> str:
    return _("Better") if judged.worst.is_mistake else _("Perhaps better")


def commands_name(commands: tuple[Command, ...], state: BattleState) -> str:
    """Ending the turn goes without saying, unless it is all."""
    return turn_name([each for each in commands if not isinstance(each, End)] or commands, state)


def why(judged: JudgedTurn) -> str:
    """An attack's own odds would not explain a turn that differs from it only in its squares."""
    played, better = judged.turn.commands_from(judged.worst_step), judged.worst.better
    if gist(played) and gist(played) == gist(better) and _dashes(played) != _dashes(better):
        return _("The same action, but it leaves you on a better square.")
    return say(judged.worst.hint.reason) if judged.worst.hint else ""


def both_chances(judged: JudgedTurn) -> str:
    """What the cost of its worst decision is the difference of."""
    if not (hint := judged.worst.hint):
        return ""
    return _(
        "It wins {better:%}, against {played:%} as played.",
        better=hint.chance,
        played=hint.chance - judged.worst.cost,
    )


def other_costs(judged: JudgedTurn) -> str:
    """Why the turn's cost is more than that difference."""
    if rest := round(100 * (judged.cost - judged.worst.cost)):
        return _("Other choices in this turn cost {n:point|points}.", n=rest)
    return ""


def _dashes(commands: tuple[Command, ...]) -> list[object]:
    return [each.to for each in commands if isinstance(each, Dash)]

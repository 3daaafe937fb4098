"""A review in words, for the window and the terminal."""

from game.ai.search.proposals import gist
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState
from game.play.analysis.review.review import JudgedTurn, Review
from game.play.analysis.review.turns import PlayedTurn
from game.text.names import fighter_name, turn_name
from game.text.say import _, number, say


def points(chance: float) -> str:
    """A change in the chance of winning, out of 100 and with its sign."""
    return number(amount, "+d") if (amount := round(100 * chance)) else "0"


def disclaimer() -> str:
    return _("All estimates, in points of chance of winning, out of 100.")


def unexplained(review: Review, side: str) -> str:
    return _(
        "The rest, {points}, is the others' choices and what the estimate cannot see.",
        points=points(review.unexplained(side)),
    )


def turn_title(turn: PlayedTurn, state: BattleState) -> str:
    return _(
        "Round {round}, {fighter}", round=turn.round, fighter=fighter_name(state, turn.fighter)
    )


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
    return say(judged.worst.reason) if judged.worst.reason else ""


def _dashes(commands: tuple[Command, ...]) -> list[object]:
    return [each.to for each in commands if isinstance(each, Dash)]

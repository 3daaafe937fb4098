"""The review's panel: each side's account, the costliest turns, and the turn under the cursor."""

from collections.abc import Callable, Iterator
from functools import partial

from game.battle.state.snapshot import BattleState
from game.play.analysis.review import wording
from game.play.analysis.review.review import JudgedTurn, Review
from game.play.analysis.review.turns import PlayedTurn
from game.play.match.descriptions import player_name
from game.play.match.match import Seat
from game.text.names import side_name
from game.text.say import _, in_context
from game.ui.kit import Button, Child, Row, Span, Table, TableColumn, TableRow, Text, Widget, theme
from game.ui.screens.review.turn_marks import BETTER, PLAYED


def accounts_table(
    review: Review,
    chosen: str,
    colour_of: Callable[[str], theme.Color],
    choose: Callable[[str], None],
) -> Widget:
    rows = []
    for side, account in review.accounts().items():
        seat = review.match.seats.get(side, Seat())
        name = player_name(seat, side) if seat.is_human else side_name(side)
        tip = _(
            "{player}: {n:mistake|mistakes}. Choices are set against the best turns that the"
            " computer finds, before their dice. Dice are what all the rolls, the enemy's too,"
            " gave beyond their average.",
            player=player_name(seat, side),
            n=account.mistakes,
        )
        cells: list[Widget] = [
            Text(name, style=theme.STRONG, color=colour_of(side), lines=1),
            *(
                Text(wording.points(each), style=theme.STRONG)
                for each in (-account.cost, account.luck)
            ),
        ]
        press = partial(choose, side)
        rows.append(TableRow(cells, f"account.{side}", press, side == chosen, tooltip=tip))
    columns = [
        TableColumn(grow=1),
        TableColumn(_("Choices"), "end"),
        TableColumn(in_context("review", "Dice"), "end"),
    ]
    return Table(columns, rows)


def colour_of_rating(judged: JudgedTurn) -> theme.Color:
    return theme.BAD if judged.worst.is_mistake else theme.MUTED


def costliest_turns(
    review: Review, side: str, shown: PlayedTurn | None, show: Callable[[PlayedTurn], None]
) -> Iterator[Widget]:
    yield Text(_("Costliest turns"), style=theme.LABEL)
    costliest = review.costliest(side)
    for rank, judged in enumerate(costliest, 1):
        turn = judged.turn
        title = wording.turn_title(turn, review.match.state_at(turn.step))
        label = Row(
            Text(title, style=theme.SMALL, lines=1, grow=1),
            Text(wording.points(-judged.cost), style=theme.STRONG, color=colour_of_rating(judged)),
            grow=1,
        )
        yield Button(
            f"costly.{rank}",
            label,
            partial(show, turn),
            hotkey=str(rank),
            selected=turn is shown,
            padding=(8, 3),
        )
    if not costliest:
        yield Text(_("None was found") if review.done else _("Thinking…"), style=theme.CAPTION)


def turn_card(
    turn: PlayedTurn, judged: JudgedTurn | None, state: BattleState, waiting: bool
) -> Iterator[Child]:
    """`state` is that of its costliest decision."""
    yield Text(wording.turn_title(turn, state), style=theme.STRONG, lines=1)
    step = judged.worst_step if judged and not judged.is_as_good_as_any else turn.step
    if judged is None:
        yield Text(_("Thinking…") if waiting else _("It could not be judged"), style=theme.CAPTION)
    else:
        yield _rating(judged)
    if step != turn.step:
        before = turn.commands_from(turn.step)[: -len(turn.commands_from(step))]
        yield _line(_("So far"), theme.MUTED, wording.commands_name(before, state))
    yield _line(_("Played"), PLAYED, wording.commands_name(turn.commands_from(step), state))
    if judged and not judged.is_as_good_as_any:
        better = wording.commands_name(judged.worst.better, state)
        yield _line(wording.better_label(judged), BETTER, better)
        yield Text(wording.why(judged), style=theme.CAPTION)


def _rating(judged: JudgedTurn) -> Widget:
    if judged.is_as_good_as_any:
        return Text(wording.rating(judged), style=theme.CAPTION)
    tip = _(
        "Here the estimate can be off by {n:point|points}. Only a choice that costs more is"
        " called a mistake.",
        n=round(100 * judged.worst.margin),
    )
    words = f"{wording.points(-judged.cost)} · {wording.rating(judged)}"
    return Text(Span(words, colour_of_rating(judged), bold=True, tooltip=tip), style=theme.SMALL)


def _line(label: str, colour: theme.Color, words: str) -> Widget:
    return Text(Span(f"{label}: ", colour, bold=True), words, style=theme.SMALL)

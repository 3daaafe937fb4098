"""The review's panel: each side's account, its notable turns, and the turn under the cursor."""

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
from game.ui.kit import (
    Button,
    Child,
    Column,
    Row,
    Span,
    Table,
    TableColumn,
    TableRow,
    Text,
    Widget,
    theme,
)
from game.ui.screens.review.turn_marks import BETTER, PLAYED

_ROW = 28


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
                Text(wording.points(each) if review.done else "…", style=theme.STRONG)
                for each in (-account.cost, account.luck)
            ),
        ]
        press = partial(choose, side)
        rows.append(
            TableRow(
                cells,
                f"account.{side}",
                press,
                side == chosen,
                tooltip=tip if review.done else None,
            )
        )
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
) -> Widget:
    button, costliest = partial(_turn_button, review, side, shown, show), review.costliest(side)
    rows = [
        button(f"costly.{rank}", rank, each.turn, -each.cost, colour_of_rating(each))
        for rank, each in enumerate(costliest, 1)
    ]
    none = _("No turn cost anything to speak of")
    faultless = rows and review.done and not review.accounts()[side].mistakes
    title = _("Costliest turns: none is a mistake") if faultless else _("Costliest turns")
    return _list(title, rows if review.has_judged(side) else None, none, 3)


def dice_swings(
    review: Review, side: str, shown: PlayedTurn | None, show: Callable[[PlayedTurn], None]
) -> Widget:
    button, rows = partial(_turn_button, review, side, shown, show), []
    for turn in review.swings(side):
        luck = review.luck_in(turn, side)
        id, key = ("unluckiest", 4) if luck < 0 else ("luckiest", 5)
        rows.append(button(id, key, turn, luck, _colour_of_luck(luck)))
    none = _("The dice made no difference")
    return _list(_("Worst and best dice"), rows if review.done else None, none, 2)


def _list(title: str, rows: list[Widget] | None, if_empty: str, room: int) -> Widget:
    """Its room is kept while the rows are unknown, so that nothing moves when they come."""
    note = Text(_("Thinking…") if rows is None else if_empty, style=theme.CAPTION)
    body = Column(*rows or [note], gap=theme.XS, min_height=room * (_ROW + theme.XS) - theme.XS)
    return Column(Text(title, style=theme.LABEL), body, gap=theme.XS)


def _turn_button(
    review: Review,
    side: str,
    shown: PlayedTurn | None,
    show: Callable[[PlayedTurn], None],
    id: str,
    key: int,
    turn: PlayedTurn,
    change: float,
    colour: theme.Color,
) -> Widget:
    title = _title(review, turn, side)
    label = Row(
        Text(title, style=theme.SMALL, lines=1, grow=1),
        Text(wording.points(change), style=theme.STRONG, color=colour),
        grow=1,
    )
    press = partial(show, turn)
    return Button(
        id, label, press, hotkey=str(key), selected=turn is shown, padding=(8, 3), min_height=_ROW
    )


def _title(review: Review, turn: PlayedTurn, side: str) -> str:
    title = wording.turn_title(turn, review.match.state_at(turn.step))
    return title if turn.side == side else f"{title} ({side_name(turn.side)})"


def _colour_of_luck(luck: float) -> theme.Color:
    return theme.BAD if luck < 0 else theme.GOOD


def turn_card(review: Review, turn: PlayedTurn, side: str, state: BattleState) -> Iterator[Child]:
    """`side` is the one whose account is open, and `state` is at the turn's costliest decision."""
    judged, waiting = review.judged.get(turn.step), not review.done
    yield Text(_title(review, turn, side), style=theme.STRONG)
    step = judged.worst_step if judged and not judged.is_as_good_as_any else turn.step
    if judged is None:
        yield Text(_("Thinking…") if waiting else _("It could not be judged"), style=theme.CAPTION)
    else:
        yield _rating(judged)
    if round(100 * (luck := review.luck_in(turn, side))):
        label = _("Dice for {side}", side=side_name(side))
        yield _line(label, _colour_of_luck(luck), wording.points(luck))
    if attack := wording.attack_answered(state):
        yield _line(_("In answer to"), theme.MUTED, attack)
    if step != turn.step:
        before = turn.commands_from(turn.step)[: -len(turn.commands_from(step))]
        yield _line(_("So far"), theme.MUTED, wording.commands_name(before, state))
    yield _line(_("Played"), PLAYED, wording.commands_name(turn.commands_from(step), state))
    if judged and not judged.is_as_good_as_any:
        better = wording.commands_name(judged.worst.better, state)
        yield _line(wording.better_label(judged), BETTER, better)
        reasons = wording.why(judged), wording.both_chances(judged), wording.other_costs(judged)
        yield Text(" ".join(filter(None, reasons)), style=theme.CAPTION)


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

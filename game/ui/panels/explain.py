"""Reasons for tooltips: sums term by term, and links to the rules behind them."""

from collections.abc import Callable, Iterable
from functools import partial

from game.model.terms import Sum
from game.text.citations import Citation
from game.text.log import Reason
from game.text.say import _, number
from game.text.terms import term_rows
from game.ui.kit import Child, Column, Row, Span, Table, TableColumn, Text, Widget, theme
from game.ui.kit.widgets.table import TableCell

ShowRule = Callable[[str], object]


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def linked(text: str, citation: Citation | None, show_rule: ShowRule) -> Span:
    return Span(text, link=partial(show_rule, citation.rule) if citation else None)


def rule_link(citation: Citation | None, show_rule: ShowRule, origins: bool = False) -> Child:
    """`origins` adds where the rule comes from, which is for the lab and not for players."""
    if citation is None:
        return None
    link = linked(_("Rule {number}", number=citation.rule), citation, show_rule)
    return Text(link, f" · {citation.origin_name}" if origins else "", style=theme.CAPTION)


def sum_tooltip(title: str, total: Sum, show_rule: ShowRule, defending: bool = False) -> Widget:
    rows: list[list[TableCell]] = [
        [
            Text(
                linked(row.label, row.citation, show_rule),
                Span(f" {row.parts}" if row.parts else "", theme.MUTED),
                style=theme.SMALL,
            ),
            number(row.value, "+"),
        ]
        for row in term_rows(total, defending)
    ]
    columns = [TableColumn(grow=1), TableColumn(align="end")]
    return Column(
        Row(Text(title, style=theme.STRONG, grow=1), Text(number(total.total), style=theme.STRONG)),
        Table(columns, rows, style=theme.SMALL, padding=(0, 1)),
        gap=theme.S,
    )


def reasons_tooltip(why: Iterable[Reason], show_rule: ShowRule, origins: bool) -> Widget:
    def reason_row(reason: Reason) -> Widget:
        link: tuple[str | Span, ...] = ()
        if cited := reason.citation:
            link = "  ", linked(str(cited) if origins else f"§{cited.rule}", cited, show_rule)
        text = Text(reason.text, *link, style=theme.CAPTION if reason.depth else theme.SMALL)
        return Column(text, padding=(12 * reason.depth, 0))

    return Column(*map(reason_row, why), gap=theme.XS)


def warning(text: str, icon: str = "cancel") -> Widget:
    return Text(Span(icon=icon), " ", text, style=theme.SMALL, color=theme.WARNING)

"""Under the odds of a preview: its outcomes, the turns that would follow, and its sums."""

from collections.abc import Iterator
from functools import partial

from game.battle.actions.attack import PlainAttack
from game.battle.ecs.events import StatusGained, Struck, Wounded
from game.battle.lookahead.forecast import Branch, Forecast
from game.text import names
from game.text.outcomes import possibilities
from game.text.say import _, number, percent
from game.text.terms import itemised
from game.ui.board.drawing.appearance import status_icon
from game.ui.board.picking.action_preview import ActionPreview
from game.ui.board.picking.planner import Planner
from game.ui.kit import (
    Child,
    Divider,
    Span,
    Table,
    TableColumn,
    Text,
    Widget,
    theme,
)
from game.ui.kit.widgets.table import TableCell
from game.ui.panels import consequences
from game.ui.panels.explain import ShowRule, capitalised, sum_tooltip
from game.ui.panels.fighter_widgets import name_span
from game.ui.panels.roll_sums import TitledSum, on_hit_sums, opposed_sums
from game.ui.panels.status_text import status_spans


def outcome_list(forecast: Forecast) -> Widget:
    rows: list[list[TableCell]] = [
        [Text(percent(each.chance), style=theme.LABEL, color=theme.TEXT, align="end"), each.phrase]
        for each in possibilities(forecast)
    ]
    columns = [TableColumn(align="end"), TableColumn(grow=1)]
    return Table(columns, rows, style=theme.SMALL, gap=theme.M, padding=(0, 0))


def breakdown(
    planner: Planner, preview: ActionPreview, forecast: Forecast, show_rule: ShowRule
) -> Iterator[Child]:
    """`forecast` is that of the kind which is chosen."""
    if len(forecast.branches) > 1 and preview.action.command is not PlainAttack:
        yield outcome_list(forecast)
    elif len(forecast.branches) == 1:
        if preview.action.technique:
            yield outcome_list(forecast)
        yield from _certain_wounds(forecast.branches[0])
        yield from _certain_statuses(forecast.branches[0])
    if not preview.action.plain:
        yield consequences.before_and_after(planner, forecast)
    yield consequences.awaited_clash(forecast)
    yield from _turn_orders(preview, forecast)
    sums = _sums(preview, forecast)
    yield bool(sums) and Divider()
    for title, total, defending in sums:
        tip = partial(sum_tooltip, title, total, show_rule, defending)
        head = Span(f"{title}: {number(total.total)}", theme.TEXT, tooltip=tip)
        yield Text(head, f" = {itemised(total)}" if total.terms else "", style=theme.CAPTION)


def _certain_wounds(branch: Branch) -> Iterator[Widget]:
    for wounded in () if branch.all(Struck) else branch.all(Wounded):
        wounds = Span(_("{count:wound|wounds}", count=wounded.wounds), theme.BAD)
        yield Text(name_span(branch.state, wounded.fighter), "  ", wounds, style=theme.CAPTION)


def _certain_statuses(branch: Branch) -> Iterator[Widget]:
    for gained in branch.all(StatusGained):
        status, state = gained.status, branch.state
        name, ends = names.status_name(status.kind, state), names.status_end(status, state)
        words = status_spans(state, status.kind, status_icon(status.kind, state), name, ends)
        yield Text(name_span(state, gained.fighter), "  ", *words, style=theme.CAPTION)


def _turn_orders(preview: ActionPreview, forecast: Forecast) -> Iterator[Child]:
    after = forecast.branches[0].state
    if len(after.order.waiting) > len(forecast.before.order.waiting):
        yield consequences.turn_order(_("Then:"), after, with_active=True)
    for kind, plan in preview.plans.items():
        if kind and plan.forecast and (hit := consequences.typical_hit(plan.forecast)):
            title = _("{kind} hit, then:", kind=capitalised(names.kind_name(kind)))
            yield consequences.turn_order(title, hit.state)


def _sums(preview: ActionPreview, forecast: Forecast) -> list[TitledSum]:
    """The pool of each kind, and then the rest for the chosen one."""
    sums = opposed_sums(forecast)
    if sums and len(preview.plans) > 1:
        titles = {"withering": _("Withering dice"), "decisive": _("Decisive dice")}
        sums[:1] = [
            TitledSum(titles[kind], pool.total)
            for kind, plan in preview.plans.items()
            if plan.forecast
            for pool in opposed_sums(plan.forecast)[:1]
        ]
    return sums + (on_hit_sums(forecast.exchange.blow) if forecast.exchange else [])

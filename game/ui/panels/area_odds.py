"""The odds of an area, for each of those in it."""

from collections.abc import Iterator
from functools import partial

from game.battle.lookahead.forecast import Forecast
from game.text.outcomes import is_possible, possibilities
from game.text.say import _, number, percent
from game.text.terms import itemised
from game.ui.kit import Column, Row, Span, Text, Widget, theme
from game.ui.panels.breakdown import outcome_list
from game.ui.panels.fighter_widgets import name_span, portrait
from game.ui.panels.odds_table import mean_damage, swing_text
from game.ui.panels.roll_sums import opposed_sums


def area_odds(forecast: Forecast) -> Widget:
    """In the order in which they are dealt with. Each has its outcomes in a tooltip."""
    rows = (_row(forecast.about(each)) for each in forecast.affected)
    label, swing = Text(_("Your Initiative"), style=theme.CAPTION, grow=1), swing_text(forecast)
    return Column(*rows, swing and Row(label, swing), gap=6, id="area")


def _row(forecast: Forecast) -> Widget:
    state, target = forecast.before, forecast.target or ""
    rolled = bool(forecast.exchange or forecast.contest)
    allied = state[target].identity.team == state[forecast.by or ""].identity.team
    warned = Span(f"  {_('your ally')}", theme.WARNING) if allied and rolled else ""
    parts = [part for each in _figures(forecast) for part in (each, " · ")][:-1]
    words = Column(
        Text(name_span(state, target), warned, style=theme.SMALL, lines=1),
        Text(*(parts if rolled else [possibilities(forecast)[0].phrase]), style=theme.CAPTION),
        gap=0,
        grow=1,
    )
    return Row(
        portrait(state, state[target], 30),
        words,
        rolled and Text(percent(forecast.hit), style=theme.FIGURE),
        gap=6,
        tooltip=partial(_details, forecast) if rolled else None,
        id=f"area.{target}",
    )


def _figures(forecast: Forecast) -> Iterator[Span]:
    yield Span(
        f" {_('against')} ".join(number(each.total.total) for each in opposed_sums(forecast)),
        icon="dice-d10",
    )
    if damage := mean_damage(forecast):
        yield Span(damage)
    if is_possible(forecast.crash):
        yield Span(f"{percent(forecast.crash)} {_('crash')}", theme.GOLD)
    if is_possible(forecast.out):
        yield Span(f"{percent(forecast.out)} {_('out')}", theme.BAD)


def _details(forecast: Forecast) -> Widget:
    sums = (
        Text(
            f"{each.title}: {number(each.total.total)} = {itemised(each.total)}",
            style=theme.CAPTION,
        )
        for each in opposed_sums(forecast)
    )
    return Column(outcome_list(forecast), *sums, gap=theme.S)

"""The odds of an attack in rows, with a column for each way to make it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pygame import Rect, Surface

from game.battle.actions.react import CLASHES
from game.battle.ecs.events import Struck
from game.battle.lookahead.forecast import Forecast
from game.battle.state.agenda import Reaction
from game.play.match.standing_orders import HitChances
from game.rules.initiative import miss_cost
from game.text import names
from game.text.outcomes import is_possible
from game.text.say import _, number, percent
from game.ui.board.picking.planner import Plan
from game.ui.kit import (
    Canvas,
    ChartBar,
    Column,
    Histogram,
    Span,
    Text,
    Widget,
    draw_label,
    theme,
)
from game.ui.kit.widgets.table import TableCell
from game.ui.panels.explain import ShowRule, sum_tooltip
from game.ui.panels.roll_sums import opposed_sums

_UNLIKELY = 0.004
_AXIS = theme.Style("regular", 11, theme.MUTED)


def odds_rows(plans: Sequence[Plan], plain: bool, show_rule: ShowRule) -> Iterator[list[TableCell]]:
    """A row is left out if it is empty in every column."""
    forecasts = [plan.forecast for plan in plans]

    def row(label: str, cell: Callable[[Forecast], TableCell]) -> Iterator[list[TableCell]]:
        cells = [cell(forecast) if forecast else None for forecast in forecasts]
        if any(cells):
            yield [Text(label, style=theme.CAPTION), *(each or "–" for each in cells)]

    yield from row(_("To hit"), lambda f: _large_percent(f.hit) if f.exchange else None)
    yield from row(
        _("Succeeds"), lambda f: None if f.exchange or not f.contest else _large_percent(f.hit)
    )
    if not plain:
        yield from row(_("Takes effect"), _effect)
    yield from row(_("Crashes it"), lambda f: _percent_if_possible(f.crash, theme.GOLD))
    yield from row(_("Puts it out"), lambda f: _percent_if_possible(f.out, theme.BAD))
    yield from row(_("On a hit"), _damage)
    yield from row(_("Your Initiative"), swing_text)
    yield from row(_("A miss costs"), _miss)
    attacks = any(forecast.exchange for forecast in forecasts if forecast)
    pools = _("Dice / Defence") if attacks else _("Dice / opposition")
    yield from row(pools, lambda f: _pools(f, show_rule))
    offers: dict[Reaction, None] = {offer: None for plan in plans for offer in plan.by_reaction}
    for offer in offers:
        label = _("If it answers: {answer}", answer=names.reaction_name(offer))
        cells = [_reaction_cell(offer, plan.by_reaction.get(offer)) for plan in plans]
        yield [Text(label, style=theme.SMALL, color=theme.WARNING), *cells]


def _large_percent(chance: float) -> Widget:
    return Text(percent(chance), style=theme.FIGURE, align="center")


def _percent_if_possible(chance: float, color: theme.Color) -> TableCell:
    if not is_possible(chance):
        return None
    return Text(percent(chance), style=theme.STRONG, color=color, align="center")


def _effect(forecast: Forecast) -> TableCell:
    """Only where a hit that leaves the target standing may still fall short, as a grapple may."""
    short = forecast.exchange and forecast.hit - forecast.effect - forecast.out > _UNLIKELY
    return Text(percent(forecast.effect), style=theme.STRONG, align="center") if short else None


def mean_damage(forecast: Forecast) -> str:
    """Of a hit, in words. Empty if it does none."""
    blow = forecast.exchange and forecast.exchange.blow
    if not blow or blow.harm in ("none", "gambit") or not forecast.hit:
        return ""
    mean = sum(amount * chance for amount, chance in damage_distribution(forecast).items())
    return {
        "withering": _("{mean:.1f} Initiative", mean=mean),
        "decisive": _("{mean:.1f} wounds", mean=mean),
        "item": _("{mean:.1f} Durability", mean=mean),
    }[blow.harm]


def _damage(forecast: Forecast) -> TableCell:
    if not (forecast.exchange and (words := mean_damage(forecast))):
        return None
    distribution = damage_distribution(forecast)
    color = theme.INITIATIVE if forecast.exchange.blow.harm == "withering" else theme.WOUND
    likely = [amount for amount, chance in distribution.items() if chance >= _UNLIKELY]
    bars = [
        ChartBar(
            number(amount), distribution.get(amount, 0), percent(distribution.get(amount, 0)), color
        )
        for amount in range(min(likely), max(likely) + 1)
    ]
    return Column(
        Text(words, style=theme.SMALL, align="center"),
        Canvas(None, lambda *where: _draw_small_histogram(bars, *where), height=32, min_width=40),
        gap=0,
        tooltip=lambda: Column(
            Text(_("Damage on a hit"), style=theme.STRONG), Histogram(bars, width=340, height=110)
        ),
    )


def damage_distribution(forecast: Forecast) -> dict[int, float]:
    """The chance of each amount, given a hit."""
    distribution: dict[int, float] = {}
    hit = forecast.hit
    for branch in forecast.branches:
        for amount, chance in branch.damage.items() if branch.won_by(forecast.by) else ():
            distribution[amount] = distribution.get(amount, 0) + chance * branch.chance / hit
    return distribution


def _draw_small_histogram(
    bars: Sequence[ChartBar], surface: Surface, rect: Rect, scale: float
) -> None:
    floor, top = rect.bottom - round(13 * scale), max(bar.value for bar in bars)
    slot = min(rect.w / len(bars), 12 * scale)
    left = rect.centerx - slot * len(bars) / 2
    for index, bar in enumerate(bars):
        height = max(1, round((floor - rect.top) * bar.value / top))
        box = Rect(left + index * slot, floor - height, max(1, slot - 1), height)
        surface.fill(bar.color, box.clip(surface.get_clip()))
    draw_label(surface, bars[0].label, _AXIS, scale, topleft=(round(left), floor))
    if len(bars) > 1:
        right = round(left + slot * len(bars))
        draw_label(surface, bars[-1].label, _AXIS, scale, topright=(right, floor))


def swing_text(forecast: Forecast) -> Widget | None:
    swing = forecast.swing(forecast.by) if forecast.by else 0
    if abs(swing) < 0.05:
        return None
    exact = len(forecast.branches) == 1 and swing == round(swing)
    words = number(round(swing), "+") if exact else _("{mean:+.1f} on average", mean=swing)
    return Text(words, style=theme.SMALL, align="center")


def _miss(forecast: Forecast) -> TableCell:
    exchange = forecast.exchange
    if not exchange or not (cost := miss_cost(exchange.blow, exchange.decisive)):
        return None
    crashes = any(b.crashes(forecast.by) and not b.won_by(forecast.by) for b in forecast.branches)
    words = _("{cost} and a Crash", cost=cost) if crashes else _("{cost} Initiative", cost=cost)
    return Text(words, style=theme.SMALL, color=theme.BAD if crashes else None, align="center")


def _pools(forecast: Forecast, show_rule: ShowRule) -> TableCell:
    spans: list[str | Span] = []
    for title, total, defending in opposed_sums(forecast):
        tip = partial(sum_tooltip, title, total, show_rule, defending)
        words = _defences(forecast) if defending else number(total.total)
        spans += [Span(words, theme.TEXT, bold=True, tooltip=tip), " / "]
    return Text(*spans[:-1], style=theme.CAPTION, align="center") if spans else None


def _defences(forecast: Forecast) -> str:
    """A range, if it depends on a roll that comes first."""
    met = {
        e.exchange.blow.bar.against.total for b in forecast.branches for e in b.on_target(Struck)
    }
    return "–".join(map(number, sorted({min(met), max(met)})))


def _reaction_cell(offer: Reaction, forecast: Forecast | None) -> TableCell:
    if forecast is None:
        return "–"
    hit_chances = HitChances.of(forecast)
    if offer in CLASHES:
        words = _("win {won:%}\nlose {lost:%}", won=hit_chances.attacker, lost=hit_chances.target)
    else:
        words = _("hit {chance:%}", chance=hit_chances.attacker)
    rule = names.reaction_rule(offer, forecast.before.rules)
    return Text(words, style=theme.SMALL, align="center", tooltip=rule)

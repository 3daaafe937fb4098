"""What a forecast leads to: the order of turns, changed numbers, and a Wait's clash."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.react import CLASHES
from game.battle.battle import Battle
from game.battle.lookahead.forecast import Branch, Forecast
from game.battle.queries.sheet import Sheet
from game.battle.state.components import Stride, Turn
from game.battle.state.snapshot import BattleState
from game.play.match.standing_orders import HitChances
from game.text import names
from game.text.say import _, number
from game.ui.board.picking.planner import Planner
from game.ui.kit import Child, Column, Span, Table, TableColumn, Text, Widget, theme
from game.ui.kit.widgets.table import TableCell
from game.ui.panels.fighter_widgets import name_span

_TURNS_SHOWN = 3


def turn_order(title: str, state: BattleState, with_active: bool = False) -> Child:
    """The next turns, running on into the next round if they must."""
    if state.result:
        return Text(f"{title} ", Span(_("the battle ends"), theme.GOLD), style=theme.CAPTION)
    skipped = None if with_active else state.order.active
    ticks = [[n for n in tick if n != skipped] for tick in Battle(state).track()]
    coming = [(" ▸ " if n == tick[0] else " = ", n) for tick in ticks for n in tick]
    standing = sorted((f for f in state.fighters if f.position), key=lambda f: -f.initiative.score)
    between = " ▸ " + _("next round:") + " "
    coming += [(" ▸ " if index else between, each.id) for index, each in enumerate(standing)]
    parts: list[str | Span] = [title, " "]
    for index, (separator, name) in enumerate(coming[:_TURNS_SHOWN]):
        score = Span(f"\N{NO-BREAK SPACE}{number(state[name].initiative.score)}", theme.GOLD)
        parts += [
            separator if index else separator.removeprefix(" ▸ "),
            name_span(state, name),
            score,
        ]
    return Text(*parts, style=theme.CAPTION)


def typical_hit(forecast: Forecast) -> Branch | None:
    """The hit whose damage is nearest to the mean of them all."""
    hits = [branch for branch in forecast.branches if branch.won_by(forecast.by)]
    mean = forecast.damage.mean(float) / forecast.hit if forecast.hit else 0
    return min(hits, key=lambda branch: abs(branch.damage.mean(float) - mean), default=None)


def _numbers(sheet: Sheet) -> dict[str, int]:
    return {
        _("Withering dice"): sheet.withering_attack.total,
        _("Decisive dice"): sheet.decisive_attack.total,
        _("Raw damage"): sheet.raw_damage.total,
        _("Defence"): sheet.defence.total,
        _("Soak"): sheet.soak.total,
        _("Hardness"): sheet.hardness,
        _("Move"): sheet.move.total,
    }


def before_and_after(planner: Planner, forecast: Forecast) -> Child:
    """How a fighter's sheet changes if the action does all that it can to gear and statuses."""
    name = forecast.target if forecast.exchange else forecast.by
    if name is None:
        return None
    then = forecast.before[name]
    effective = [
        branch
        for branch in forecast.branches
        if (branch.won_by(forecast.by) or len(forecast.branches) == 1)
        and branch.state[name].position
    ]
    if not effective:
        return None
    best = max(effective, key=lambda each: sum(i.broken for i in each.state[name].gear.items()))
    before, after = _numbers(planner.sheet(name)), _numbers(Battle(best.state).sheet(name))
    kept = (_("Withering dice"), _("Defence")) if best.state[name].gear != then.gear else ()
    rows: list[list[TableCell]] = [
        [label, number(before[label]), Text(number(value), style=theme.STRONG, align="end")]
        for label, value in after.items()
        if value != before[label] or label in kept
    ]
    columns = [
        TableColumn(names.fighter_name(forecast.before, name), grow=1),
        TableColumn(_("before"), "end"),
        TableColumn(_("after"), "end"),
    ]
    return bool(rows) and Table(columns, rows, style=theme.SMALL, padding=(0, 0), id="changes")


def awaited_clash(forecast: Forecast) -> Child:
    """If the actor ends up waiting for an enemy: how it could clash with that enemy."""
    after, waiter, enemy = forecast.branches[0].state, forecast.by, forecast.target
    if not (waiter and enemy and (waiter, enemy) in after.order.waiting):
        return None
    if after[waiter].identity.team == after[enemy].identity.team:
        return None
    facts = {"enemy": names.fighter_name(after, enemy), "you": names.fighter_name(after, waiter)}
    lines = list(_clashes(_in_one_tick(after, enemy, waiter), waiter))
    if not lines:
        return Text(
            _("As things stand, {enemy} would give {you} no clash.", **facts), style=theme.SMALL
        )
    heading = Text(_("If {enemy} then attacks, {you} may clash:", **facts), style=theme.SMALL)
    return Column(heading, *lines, gap=theme.XS, id="awaited")


def _in_one_tick(state: BattleState, first: str, second: str) -> BattleState:
    fresh = replace(state[first], turn=Turn("started"), stride=Stride())
    return replace(
        state,
        fighters=tuple(fresh if each.id == first else each for each in state.fighters),
        order=replace(state.order, tick=(first, second), active=first, declined=()),
    )


def _clashes(state: BattleState, waiter: str) -> Iterator[Widget]:
    by_reaction = Planner(Battle(state)).aim(PlainAttack(target=waiter)).by_reaction
    for offer, forecast in by_reaction.items():
        if offer in CLASHES:
            hit_chances = HitChances.of(forecast)
            odds = _(
                "win {won:%}, lose {lost:%}", won=hit_chances.target, lost=hit_chances.attacker
            )
            yield Text(Span(names.reaction_name(offer), bold=True), f": {odds}", style=theme.SMALL)

"""Small widgets for a fighter or a side, and a fighter's card."""

from collections.abc import Iterator
from functools import lru_cache

from pygame import Surface

from game.battle.queries.sheet import Sheet
from game.battle.state.snapshot import BattleState, FighterState
from game.text import names
from game.text.citations import status_citation
from game.text.say import _, number, translate_name
from game.ui import art
from game.ui.board.drawing.appearance import (
    health_left,
    is_noteworthy,
    look_of,
    side_colour,
    side_number,
    sign_of,
    status_icon,
)
from game.ui.board.drawing.badges import health_pips, initiative_badge, sign_badge
from game.ui.board.drawing.shapes import faded
from game.ui.kit import Column, Picture, Row, Span, Text, Widget, theme
from game.ui.panels.explain import ShowRule, rule_link, sum_tooltip
from game.ui.panels.status_text import status_spans


def portrait(state: BattleState, fighter: FighterState, units: float, dim: bool = False) -> Widget:
    """With its side's emblem in a corner, which bears its sign if it has like fighters."""
    look, sign = look_of(state, fighter), sign_of(state, fighter)
    return Picture(
        lambda size: faded(_signed_portrait(look, sign, size[1]), 0.4 if dim else 1), (units, units)
    )


@lru_cache(maxsize=96)
def _signed_portrait(look: art.Look, sign: str, pixels: int) -> Surface:
    image = art.portrait(look, pixels).copy()
    badge = sign_badge(look.side, sign, pixels // 2 if sign else pixels // 3)
    image.blit(badge, badge.get_rect(bottomleft=(0, pixels)))
    return image


def emblem(state: BattleState, side: str, units: float = 18) -> Widget:
    which = side_number(state, side)
    return Picture(lambda size: art.emblem(which, size[1]), (units, units))


def coin_width(score: int, units: float) -> float:
    return units * max(1, 0.5 + 0.4 * len(number(score)) + 0.55 * (score <= 0))


def initiative_coin(fighter: FighterState, units: float = 22) -> Widget:
    score, spent = fighter.initiative.score, fighter.turn.stage == "ended"
    return Picture(
        lambda size: initiative_badge(score, size[1], spent), (coin_width(score, units), units)
    )


def name_span(state: BattleState, fighter: str) -> Span:
    identity = state[fighter].identity
    return Span(translate_name(identity.name), side_colour(state, identity.side), bold=True)


def health_bar(state: BattleState, fighter: FighterState) -> Widget:
    left, whole = health_left(state, fighter)
    tooltip = _(
        "{wounds:wound|wounds}; {left} more would put it out",
        wounds=fighter.health.wounds,
        left=left,
    )
    return Picture(
        lambda size: health_pips(left, whole, size), (min(96, 2 + 12 * whole), 13), tooltip=tooltip
    )


def status_entries(
    state: BattleState, fighter: FighterState, bookkeeping: bool = False
) -> Iterator[tuple[str, str, str, str]]:
    """Each status as its kind, icon, name and when it ends."""
    if fighter.position and fighter.initiative.score <= 0:
        yield (
            "crashed",
            "flash",
            names.status_name("crashed", state),
            names.status_end("crashed", state),
        )
    for status in fighter.statuses.all:
        if not (bookkeeping or is_noteworthy(state, status)):
            continue
        name = names.status_name(status.kind, state) + (
            f" ×{status.stacks}" if status.stacks > 1 else ""
        )
        if status.other:
            name += f" ({names.fighter_name(state, status.other)})"
        yield status.kind, status_icon(status.kind, state), name, names.status_end(status, state)


def status_lines(
    state: BattleState,
    fighter: FighterState,
    show_rule: ShowRule | None = None,
    own_turn: bool = False,
    with_ends: bool = True,
) -> Iterator[Widget]:
    """With `show_rule`, each leads to its rule in a tooltip. `own_turn` adds bookkeeping ones."""
    if fighter.position and fighter.position.height != "ground":
        yield Text(
            Span(icon="bird"),
            " ",
            names.height_name(fighter.position.height),
            style=theme.SMALL,
            color=theme.LINK,
        )
    for kind, icon, name, ends in status_entries(state, fighter, own_turn):
        tip = (show_rule and rule_link(status_citation(kind), show_rule)) or None
        spans = status_spans(state, kind, icon, name, ends)
        yield Text(*(spans if with_ends else spans[:-1]), style=theme.CAPTION, tooltip=tip)
    if fighter.control:
        turns = _("{turns:turn|turns} of control after this one", turns=fighter.control.turns)
        yield Text(Span(turns, icon="kabaddi"), style=theme.SMALL)


def gear_summary(state: BattleState, fighter: FighterState) -> str:
    gear = fighter.gear
    held = [item.id for item in (gear.wielded, gear.worn) if item and not item.broken]
    held += [fighter.riding.mount] if fighter.riding else []
    return " · ".join(names.item_name(state, each) for each in held)


def fighter_card(
    state: BattleState,
    fighter: FighterState,
    sheet: Sheet,
    show_rule: ShowRule,
    brief: bool = False,
) -> Widget:
    """Who it is and how it stands. A `brief` one is a single line, and its statuses."""
    defence = Span(
        _("Defence {value}", value=sheet.defence.total),
        theme.TEXT,
        icon="shield-outline",
        tooltip=lambda: sum_tooltip(_("Defence"), sheet.defence, show_rule, defending=True),
    )
    name = Text(name_span(state, fighter.id), lines=1, grow=1)
    if brief:
        head = Row(
            portrait(state, fighter, 26),
            name,
            health_bar(state, fighter),
            initiative_coin(fighter),
            gap=6,
        )
    else:
        below = Row(Text(defence, style=theme.SMALL, grow=1), health_bar(state, fighter))
        words = Column(Row(name, initiative_coin(fighter)), below, gap=theme.XS, grow=1)
        head = Row(portrait(state, fighter, 46), words)
    return Column(head, *status_lines(state, fighter, show_rule, not brief), gap=theme.XS)

"""A fighter's sheet: every number with its reasons, its traits, gear and statuses."""

from collections.abc import Iterator
from functools import partial

from game.battle.battle import Battle
from game.battle.queries.sheet import Sheet
from game.battle.state.snapshot import BattleState, FighterState
from game.model.gear import Item
from game.model.terms import Sum, summed
from game.model.traits import ABILITIES, ATTRIBUTES, FreeSpecialty
from game.text import names
from game.text.characters import counter_text, specialty_text, track_text
from game.text.say import _, number, say, translate_name
from game.text.terms import itemised, term_parts
from game.ui import art
from game.ui.board.drawing.appearance import look_of
from game.ui.kit import (
    Button,
    Child,
    Column,
    Divider,
    Picture,
    Row,
    Screen,
    Span,
    Table,
    TableColumn,
    Text,
    Widget,
    dialog,
    theme,
)
from game.ui.panels.explain import ShowRule, capitalised, sum_tooltip
from game.ui.panels.fighter_widgets import emblem, health_bar, initiative_coin, status_entries
from game.ui.panels.status_text import status_spans
from game.ui.panels.technique_text import technique_lines


class SheetScreen(Screen):
    """Opens on one fighter, and pages through the others."""

    overlay = True
    first_focus = "sheet.close"

    def __init__(self, state: BattleState, fighter: str, show_rule: ShowRule) -> None:
        self.state, self.fighter, self.show_rule = state, fighter, show_rule
        self._battle = Battle(state)

    def view(self) -> Widget:
        fighter = self.state[self.fighter]
        buttons = [
            Button("sheet.previous", "", partial(self._page, -1), icon="chevron-left", hotkey=","),
            Button("sheet.next", "", partial(self._page, 1), icon="chevron-right", hotkey="."),
            Button("sheet.close", _("Close"), self.close, hotkey="escape"),
        ]
        body = sheet_parts(self.state, fighter, self._battle.sheet(fighter.id), self.show_rule)
        return dialog(translate_name(fighter.identity.name), *body, buttons=buttons, width=620)

    def clicked_outside(self) -> None:
        self.close()

    def _page(self, step: int) -> None:
        everyone = [each.id for each in self.state.fighters]
        self.fighter = everyone[(everyone.index(self.fighter) + step) % len(everyone)]


def sheet_parts(
    state: BattleState, fighter: FighterState, sheet: Sheet, show_rule: ShowRule
) -> Iterator[Child]:
    look, identity = look_of(state, fighter), fighter.identity
    role = [names.side_name(identity.side), translate_name(identity.role)]
    role += [] if fighter.position else [names.status_name("out", state)]
    role += [names.trait_name(each) for each in ("flies", "mob") if getattr(fighter.traits, each)]
    track = track_text(state.health_track(fighter))
    penalties = _("penalty by wounds: {penalties}", penalties=track)
    yield Row(
        Picture(lambda size: art.figure(look, size[1] * 3 // 5), (110, 104)),
        Column(
            Row(emblem(state, identity.side), Text(" · ".join(filter(None, role)), grow=1)),
            Row(Text(_("Initiative"), style=theme.CAPTION), initiative_coin(fighter)),
            Row(health_bar(state, fighter), Text(penalties, style=theme.CAPTION, grow=1)),
            Text(_gear_text(state, fighter), style=theme.SMALL),
            gap=theme.S,
            grow=1,
        ),
    )
    if counters := fighter.traits.counters:
        yield Text(" · ".join(map(counter_text, counters)), id="sheet.counters")
    for entry in status_entries(state, fighter, bookkeeping=True):
        yield Text(*status_spans(state, *entry), style=theme.SMALL)
    yield from technique_lines(state, fighter)
    yield _numbers(sheet, show_rule)
    yield Divider()
    for traits in (ATTRIBUTES, ABILITIES):
        rated = (
            f"{names.trait_name(each)}\N{NO-BREAK SPACE}{rating}"
            for each in traits
            if (rating := getattr(fighter.traits, each))
        )
        yield Text(" · ".join(rated), style=theme.SMALL)
    if specialties := list(_specialty_spans(state, fighter)):
        title = Span(names.trait_name("specialties") + ": ", theme.MUTED)
        yield Text(title, *specialties[1:], style=theme.SMALL, id="sheet.specialties")


def _specialty_spans(state: BattleState, fighter: FighterState) -> Iterator[str | Span]:
    """Each after a separator. One in free words has its tick box."""
    for ability, each in fighter.traits.specialty_list():
        yield " · "
        if isinstance(each, FreeSpecialty):
            yield Span(icon="checkbox-marked" if each.on else "checkbox-blank-outline")
        yield specialty_text(state, ability, each)


def _gear_text(state: BattleState, fighter: FighterState) -> str:
    def item_text(item: Item) -> str:
        name = names.item_name(state, item.id)
        if item.broken:
            return _("{item} (broken)", item=name)
        return (
            _("{item} (Durability {n})", item=name, n=item.durability) if item.durability else name
        )

    gear = fighter.gear
    parts = [item_text(item) for item in (gear.wielded, gear.worn) if item]
    if fighter.riding:
        parts.append(names.item_name(state, fighter.riding.mount))
    if gear.carried:
        parts.append(_("carries {items}", items=[item_text(item) for item in gear.carried]))
    return capitalised(" · ".join(parts))


def _terms_text(total: Sum) -> str:
    """Itemised, with a halved term replaced by what was halved."""
    words = itemised(total)
    for term in total.terms:
        if term.parts:
            words = words.replace(itemised(summed(term)), term_parts(term), 1)
    return words


def sheet_sums(sheet: Sheet) -> dict[str, Sum | None]:
    """By their titles. With some weapons there is no Parry."""
    return {
        say("roll.join"): sheet.join_battle,
        _("Withering dice"): sheet.withering_attack,
        _("Decisive dice"): sheet.decisive_attack,
        _("Raw damage"): sheet.raw_damage,
        _("Parry"): sheet.parry,
        _("Evasion"): sheet.evasion,
        _("Soak"): sheet.soak,
        _("Move"): sheet.move,
    }


def _numbers(sheet: Sheet, show_rule: ShowRule) -> Widget:
    rows: list[list[str | Widget | None]] = [
        [
            Text(
                Span(title, tooltip=partial(sum_tooltip, title, total, show_rule)),
                style=theme.SMALL,
            ),
            Text(number(total.total), style=theme.STRONG, align="end"),
            Text(_terms_text(total), style=theme.CAPTION),
        ]
        for title, total in sheet_sums(sheet).items()
        if total is not None
    ]
    stance = sheet.stance
    plain = {
        _("Defence"): (sheet.defence.total, _("the better of Parry and Evasion")),
        _("Hardness"): (sheet.hardness, ""),
        _("Jump"): (stance.jump, "m"),
        _("Throwing range"): (stance.throw, "m"),
        _("Lift"): (stance.lift, "kg"),
    }
    rows += [
        [
            title,
            Text(number(value), style=theme.STRONG, align="end"),
            Text(note, style=theme.CAPTION),
        ]
        for title, (value, note) in plain.items()
    ]
    columns = [TableColumn(), TableColumn(align="end"), TableColumn(grow=1)]
    return Table(columns, rows, style=theme.SMALL, padding=(6, 1), striped=True)

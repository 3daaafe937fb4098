"""What there is in camp besides the company: the recruits, the smith's wares and the wagon."""

from collections.abc import Callable, Iterator
from functools import partial

import pygame
from pygame import Surface

from game.files.user.company_runs import Member, Spare
from game.play.company.camp import Buy, Hire, Issue, Mend, Sell, recruits_offered, wares_offered
from game.play.company.members import numbers_of, profile_of_member, role_of
from game.play.company.tables import camp_setup, tables
from game.text.say import _, capitalised, say, translate_name
from game.ui import art
from game.ui.kit import Button, Column, Panel, Picture, Row, Span, Text, Widget, theme
from game.ui.kit.widget import PixelSize
from game.ui.screens.common.profile_widgets import tooltip_for
from game.ui.screens.company.choices import Camp, Offer, opener, price_tag
from game.ui.screens.company.effects import gear_facts, number_line
from game.ui.screens.company.page import item_name, member_figure


def stalls(camp: Camp) -> Iterator[Widget]:
    run = camp.run
    recruits = [_recruit(camp, each) for each in recruits_offered(run)]
    wares = [_ware(camp, each) for each in wares_offered(run)]
    spares = [_spare(camp, number, each) for number, each in enumerate(run.wagon)]
    empty_wagon = _("Empty. Weapons that you disarm and horses that you take end up here.")
    yield _stall(_("For hire"), recruits, _("Nobody else is looking for work here."))
    yield _stall(_("The smith"), wares, _("Sold out."))
    yield _stall(_("The wagon"), spares, empty_wagon)


def _stall(title: str, rows: list[Widget], if_empty: str) -> Widget:
    rows = rows or [Text(if_empty, style=theme.CAPTION)]
    return Panel(Text(title, style=theme.LABEL), *rows, gap=theme.S, padding=10)


def _recruit(camp: Camp, recruit: Member) -> Widget:
    run, hire = camp.run, Hire(recruit)
    refusal, role = hire.refusal(run), translate_name(role_of(recruit).name)
    heading = Row(
        Text(Span(recruit.name, bold=True), f", {role}", lines=1, grow=1),
        Text(price_tag(hire.price(run), run.coin)),
    )
    words = Column(heading, number_line(numbers_of(recruit)), gap=0, grow=1)
    return Button(
        f"hire.{recruit.id}",
        Row(member_figure(recruit, 52), words),
        partial(camp.choose, hire),
        disabled=say(refusal) if refusal else None,
        on_hover=partial(camp.preview, hire),
        padding=(theme.M, theme.S),
        tooltip=partial(tooltip_for, profile_of_member(recruit), camp_setup(), recruit.name),
    )


def _ware(camp: Camp, item: str) -> Widget:
    run = camp.run
    offers = [
        Offer(_("Buy it for {fighter}", fighter=e.name), Buy(item, e.id)) for e in run.members
    ]
    price = price_tag(tables().prices.gear[item], run.coin)
    return _item_button(camp, f"ware.{item}", item, price, offers)


def _spare(camp: Camp, number: int, spare: Spare) -> Widget:
    offers = [Offer(_("Repair it"), Mend(spare))]
    if not spare.broken:
        members = camp.run.members
        offers = [
            Offer(_("Give it to {fighter}", fighter=e.name), Issue(spare, e.id)) for e in members
        ]
    note = Span(_("Broken") if spare.broken else "", theme.WARNING)
    return _item_button(
        camp, f"spare.{number}", spare.item, note, [*offers, Offer(_("Sell it"), Sell(spare))]
    )


def _item_button(camp: Camp, id: str, item: str, note: Span, offers: list[Offer]) -> Widget:
    armoury, name = camp_setup().armoury, capitalised(item_name(item))
    draw = art.mount if item in armoury.mounts else art.item
    picture = Picture(partial(_fitted, draw, art.gear_figure(armoury[item])), (30, 30))
    row = Row(picture, Text(name, lines=1, grow=1), Text(note))
    return Button(
        id,
        row,
        opener(camp, name, offers, gear_facts(item)),
        padding=(theme.M, theme.XS),
        tooltip=partial(gear_facts, item),
    )


def _fitted(draw: Callable[[str, int], Surface], figure: str, size: PixelSize) -> Surface:
    whole = draw(figure, 2 * min(size))
    drawn = whole.subsurface(whole.get_bounding_rect())
    return pygame.transform.smoothscale(drawn, drawn.get_rect().fit((0, 0), size).size)

"""The controls that make a choice in camp. Each shows its price and its effect beforehand."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from game.files.user.company_runs import CompanyRun
from game.play.company.camp import CampChoice
from game.text.say import _, in_context, say
from game.ui.kit import Button, Child, Column, Row, Screen, Span, Text, Widget, dialog, theme
from game.ui.kit.screen import ScreenHost
from game.ui.screens.company.effects import effect_of
from game.ui.screens.company.page import COIN_ICON


class Camp(Protocol):
    """What the parts of the camp ask of its screen."""

    window: ScreenHost

    @property
    def run(self) -> CompanyRun: ...

    def choose(self, choice: CampChoice) -> None: ...

    def preview(self, choice: CampChoice, shown: bool) -> None: ...


class Offer(NamedTuple):
    label: str | Widget
    choice: CampChoice


def price_tag(price: int, coin: int) -> Span:
    colour = theme.GOOD if price < 0 else theme.GOLD if price <= coin else theme.DISABLED
    return Span(f"+{-price}" if price < 0 else str(price), colour, bold=True, icon=COIN_ICON)


def priced_button(camp: Camp, id: str, label: Span, choice: CampChoice) -> Widget:
    """While it is pointed at, the camp shows the numbers as they would be."""
    run = camp.run
    refusal, price = choice.refusal(run), price_tag(choice.price(run), run.coin)
    return Button(
        id,
        Row(Text(label, style=theme.SMALL, lines=1, grow=1), Text(price, style=theme.SMALL)),
        partial(camp.choose, choice),
        disabled=say(refusal) if refusal else None,
        on_hover=partial(camp.preview, choice),
        padding=(theme.M, theme.S),
        tooltip=lambda: effect_of(choice, run) or label.text,
    )


class OffersDialog(Screen):
    overlay = True

    def __init__(self, camp: Camp, title: str, offers: Sequence[Offer], note: Child = None) -> None:
        self._camp, self._title, self._offers, self._note = camp, title, offers, note
        open_ones = (n for n, each in enumerate(offers) if not each.choice.refusal(camp.run))
        self.first_focus = next((f"offer.{n}" for n in open_ones), "offer.cancel")

    def view(self) -> Widget:
        label = in_context("dialog", "Cancel") if self._offers else _("Close")
        cancel = Button("offer.cancel", label, self.close, hotkey="escape")
        rows = (self._row(number, each) for number, each in enumerate(self._offers))
        return dialog(self._title, self._note, *rows, buttons=[cancel], width=560)

    def _row(self, number: int, offer: Offer) -> Widget:
        run, (label, choice) = self._camp.run, offer
        refusal, price, unfit = choice.refusal(run), choice.price(run), choice.check(run)
        words = Column(
            Text(label, style=theme.STRONG) if isinstance(label, str) else label,
            Text(say(unfit), style=theme.CAPTION) if unfit else effect_of(choice, run),
            gap=0,
            grow=1,
        )
        return Button(
            f"offer.{number}",
            Row(words, bool(price) and Text(price_tag(price, run.coin))),
            partial(self._take, choice),
            disabled=say(refusal) if refusal else None,
            padding=theme.M,
        )

    def _take(self, choice: CampChoice) -> None:
        self.close()
        self._camp.choose(choice)

    def clicked_outside(self) -> None:
        self.close()


def opener(
    camp: Camp, title: str, offers: Sequence[Offer], note: Child = None
) -> Callable[[], None]:
    return lambda: camp.window.push(OffersDialog(camp, title, offers, note))

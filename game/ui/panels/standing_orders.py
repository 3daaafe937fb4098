"""The form for standing orders, which answer an attack for a player."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from game.files.user.settings import StandingOrder, StandingOrders
from game.play.match.standing_orders import order_kind
from game.text import names
from game.text.say import _, in_context
from game.ui.kit import Column, Dropdown, Row, Text, Widget, theme


def order_labels() -> dict[StandingOrder, str]:
    return {
        "ask": in_context("order", "Ask"),
        "always": in_context("order", "Always"),
        "never": in_context("order", "Never"),
        "favoured": in_context("order", "When favoured"),
    }


def orders_form(
    orders: StandingOrders,
    on_change: Callable[[StandingOrders], object],
    offers: Iterable[str] = StandingOrders.__struct_fields__,
) -> Widget:
    """The standing order for each kind of reaction among `offers`."""
    options = order_labels()
    tips = {
        "favoured": _("Clash when likelier to win than to lose; else, when it makes a miss likely")
    }

    def change(kind: str, order: StandingOrder) -> None:
        on_change(replace(orders, **{kind: order}))

    rows = (
        Row(
            Text(_("Clash") if kind == "clash" else names.reaction_name(kind), grow=1),
            Dropdown(
                f"order.{kind}",
                options,
                getattr(orders, kind),
                partial(change, kind),
                tips={order: tips.get(order) for order in options},
                max_width=190,
                grow=2,
            ),
        )
        for kind in dict.fromkeys(map(order_kind, offers))
    )
    return Column(Text(_("Standing orders"), style=theme.LABEL), *rows, gap=theme.S)

"""Standing orders: how a human's fighters answer an attack without being asked."""

from typing import NamedTuple

from game.battle.actions.react import CLASHES, React
from game.battle.battle import Battle
from game.battle.lookahead.forecast import Forecast
from game.battle.state.agenda import Reaction
from game.files.user.settings import StandingOrder, StandingOrders


class HitChances(NamedTuple):
    """The chances that the attacker's blow lands, and that the target's does."""

    attacker: float
    target: float

    @classmethod
    def of(cls, forecast: Forecast) -> "HitChances":
        return cls(forecast.hit, forecast.chance(lambda branch: branch.won_by(forecast.target)))


def order_kind(reaction: str) -> str:
    """The field of `StandingOrders` that covers it."""
    return "clash" if reaction in CLASHES else reaction


def is_favoured(reaction: Reaction, hit_chances: HitChances, unanswered: HitChances) -> bool:
    """A clash must be likelier won than lost. Anything else must leave a miss the likelier."""
    if reaction in CLASHES:
        return hit_chances.target > hit_chances.attacker
    return hit_chances.attacker < min(0.5, unanswered.attacker)


def standing_answer(battle: Battle, orders: StandingOrders) -> React | None:
    """The answer to the pending attack, or None if the player must be asked.

    An order to clash means the withering one: staking Initiative is left to the player.
    """
    pending = battle.state().pending
    assert pending
    applicable: dict[Reaction, StandingOrder] = {
        offer: getattr(orders, order_kind(offer))
        for offer in pending.offers
        if CLASHES.get(offer) != "decisive"
    }
    if "ask" in applicable.values():
        return None

    def hit_chances(answer: React) -> HitChances:
        return HitChances.of(battle.forecast(answer))

    for offer, order in applicable.items():
        answer = React(answer=offer)
        favoured = order == "favoured" and is_favoured(
            offer, hit_chances(answer), hit_chances(React())
        )
        if order == "always" or favoured:
            return answer
    return React()

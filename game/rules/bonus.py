"""Dice added to the rolls of one step, for a stunt or the like."""

from msgspec import Struct
from msgspec.structs import astuple, replace

from game.model.sections import AttackRules
from game.model.terms import Term
from game.model.traits import Modifier
from game.rules.blows import Blow, Exchange
from game.rules.contests import Contest
from game.rules.dice import DEFENCELESS, Bar, Pool

MOST_BONUS = 30


class Bonus(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """By the name of the roll, and for the target's `defence`."""

    attack: Modifier = 0
    clash: Modifier = 0
    damage: Modifier = 0
    gambit: Modifier = 0
    control: Modifier = 0
    feint: Modifier = 0
    escape: Modifier = 0
    hide: Modifier = 0
    technique: Modifier = 0
    resist: Modifier = 0
    defence: Modifier = 0

    def plus(self, other: "Bonus | None") -> "Bonus":
        pairs = zip(astuple(self), astuple(other or Bonus()), strict=True)
        return Bonus(*(max(-MOST_BONUS, min(a + b, MOST_BONUS)) for a, b in pairs))

    def on_exchange(self, exchange: Exchange, rules: AttackRules) -> Exchange:
        blow, counter = self._on_blow(exchange.blow, "attack"), exchange.counter
        if blow.bar != DEFENCELESS:
            against = blow.bar.against.plus(self._term("defence"))
            blow = replace(blow, bar=Bar(against, rules.needed(against.total)))
        return replace(exchange, blow=blow, counter=counter and self._on_blow(counter, "clash"))

    def on_contest(self, contest: Contest) -> Contest:
        opposition = contest.opposition
        if isinstance(opposition, Pool):
            opposition = self._on_pool(opposition)
        return Contest(self._on_pool(contest.pool), opposition)

    def _term(self, roll: str) -> Term:
        return Term(getattr(self, roll), "one_roll")

    def _on_pool(self, pool: Pool) -> Pool:
        return replace(pool, dice=pool.dice.plus(self._term(pool.name)))

    def _on_blow(self, blow: Blow, roll: str) -> Blow:
        gambit = blow.gambit and replace(
            blow.gambit,
            pool=blow.gambit.pool.plus(self._term("gambit")),
            control=blow.gambit.control.plus(self._term("control")),
            resist=blow.gambit.resist.plus(self._term("resist")),
        )
        damage = blow.damage.plus(self._term("damage"))
        return replace(blow.with_dice(self._term(roll)), damage=damage, gambit=gambit)

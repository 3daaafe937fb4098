"""What an attack is likely to gain: value won by the attacker, and lost by the target."""

from collections.abc import Hashable
from operator import mul

from msgspec import Struct

from game.ai.evaluation.combat_stats import AttackMode
from game.ai.evaluation.hazards import Hazard
from game.ai.evaluation.units import TURN, Unit, initiative_utility
from game.model.ruleset import Ruleset
from game.model.sections import BoardRules
from game.rules.blows import Blow, Share
from game.rules.estimates import Attacker, Defender, Drain, Estimator, Wounding
from game.rules.initiative import is_crashed
from game.rules.situation import MELEE_REACH


class PossibleAttack(Struct, frozen=True):
    """An attack that is not yet planned. `defence` is the target's by the time it is made."""

    by: Unit
    target: Unit
    mode: AttackMode
    defence: int
    band: int = MELEE_REACH
    cover: bool = False
    penalty: int = 0
    """The dice that a maneuver takes off."""
    extra_damage: int = 0
    flanking: bool = False
    may_be_decisive: bool = True
    high_ground: bool = False

    def numbers(self) -> tuple[Attacker, Defender]:
        by, target, mode, modifiers = self.by, self.target, self.mode, self.by.modifiers
        dice, damage = (self.flanking and by.effects.flanking) or (0, 0)
        damage += modifiers.damage + self.extra_damage
        attacker = Attacker(
            dice=mode.dice + modifiers.dice(mode) + dice - self.penalty,
            accuracy=mode.accuracy[self.band],
            raw_damage=mode.raw + damage,
            minimum=mode.minimum,
            decisive_damage=by.initiative + damage,
            close=not mode.range,
            mount=by.stats.mount,
            foe_defence=modifiers.foe_defence(target.id) if modifiers.openings else 0,
            unopposed=by.grips is not None,
            high_ground=self.high_ground,
        )
        hardness = 0 if is_crashed(target.initiative) else target.stats.hardness
        stats = target.stats
        return attacker, Defender(self.defence, target.soak, hardness, stats.mount, self.cover)


class AttackValue(Struct, frozen=True):
    gain: float
    drain: float
    """The Initiative that the target stands to lose."""


class Hurl(Struct, frozen=True):
    """The chance that a fighter is hurled, and that it then also goes over a chasm's brink."""

    target: Unit
    chance: float
    over_the_brink: float

    @property
    def into_a_chasm(self) -> float:
        return self.over_the_brink * kill_value(self.target)

    def gain(self, hazard: Hazard) -> float:
        if hazard.kind == "chasm":
            return self.into_a_chasm
        fire = hazard.kind == "fire"
        return self.chance * (
            self.target.burn_cost if fire else self.target.fall_cost(hazard.levels)
        )


class AttackValues:
    def __init__(self, rules: Ruleset) -> None:
        self.estimator, self._board = Estimator(rules), rules[BoardRules]
        self._known: dict[Hashable, AttackValue] = {}
        self._hurls: dict[Hashable, Hurl] = {}

    @property
    def remembered(self) -> int:
        return len(self._known) + len(self._hurls)

    def best(self, possible: PossibleAttack, share: Share = "full") -> AttackValue:
        """Of the better of a withering and a decisive attack."""
        p = possible
        key: Hashable
        key = p.by, p.target, p.mode, p.defence, p.mode.accuracy[p.band], p.cover, p.penalty, share
        if p.extra_damage or p.flanking or p.high_ground or not p.may_be_decisive:
            key = key, p.extra_damage, p.flanking, p.high_ground, p.may_be_decisive
        best = self._known.get(key)
        if best is None:
            best = self._known[key] = self._best(possible, share)
        return best

    def hurl(self, possible: PossibleAttack, share: Share) -> Hurl:
        """By a withering attack."""
        known = self._hurls.get((possible, share))
        if known is None:
            target, attack = possible.target, self.estimator.withering(*possible.numbers(), share)
            falls = 1.0 if self._board.swallows(False) else attack.at_least(target.initiative)[0]
            known = Hurl(target, attack.hit, attack.hit * falls)
            self._hurls[possible, share] = known
        return known

    def _best(self, possible: PossibleAttack, share: Share) -> AttackValue:
        if share == "none":
            return AttackValue(0.0, 0.0)
        by, target, numbers = possible.by, possible.target, possible.numbers()
        attack = self.estimator.withering(*numbers, share)
        best = AttackValue(self._withering(by, target, attack), attack.hit * attack.mean)
        if is_crashed(by.initiative) or not possible.may_be_decisive:
            return best
        decisive = self._decisive(by, target, self.estimator.decisive(*numbers, share))
        return AttackValue(decisive, 0.0) if decisive > best.gain else best

    def of_blow(self, blow: Blow, by: Unit, target: Unit) -> float:
        """The gain from the damage of an attack which is already planned."""
        if blow.harm == "decisive":
            return self._decisive(by, target, self.estimator.planned_decisive(blow))
        if blow.harm == "withering":
            return self._withering(by, target, self.estimator.planned_withering(blow))
        return 0.0

    def _withering(self, by: Unit, target: Unit, attack: Drain) -> float:
        mine, theirs, gain = by.initiative, target.initiative, 0.0
        my_utility, their_utility = initiative_utility(mine), initiative_utility(theirs)
        for after in self.estimator.after_withering(attack, mine, theirs, target.breakable):
            won = initiative_utility(after.attacker) - my_utility
            taken = their_utility - initiative_utility(after.target)
            gain += after.chance * (by.initiative_value * won + target.initiative_value * taken)
        return gain

    def _decisive(self, by: Unit, target: Unit, attack: Wounding) -> float:
        values, hit = target.stats.values, attack.hit
        survives = sum(attack.wounds[: len(values)])
        taken, out = survives * values[0] - sum(map(mul, attack.wounds, values)), 1 - survives
        after_hit, after_miss = self.estimator.after_decisive(by.initiative)
        left = hit * initiative_utility(after_hit) + (1 - hit) * initiative_utility(after_miss)
        dealt = taken * target.importance + out * kill_value(target)
        return hit * dealt + by.initiative_value * (left - initiative_utility(by.initiative))


def kill_value(target: Unit) -> float:
    """Of putting a fighter out: itself, and the turn that it was about to have."""
    return target.value + TURN * target.stats.offence

"""What an attack is likely to gain, in worth won by the attacker and lost by the target."""

from game.ai.evaluation.combat_stats import AttackMode
from game.ai.evaluation.units import TURN, Unit, initiative_utility
from game.model.ruleset import Ruleset
from game.model.sections import (
    AttackRules,
    BoardRules,
    CrashRules,
    DecisiveRules,
    DiceRules,
    WitheringRules,
)
from game.rules.blows import Blow, stopped_by_hardness
from game.rules.estimates import Drain, drain, passing, wounding
from game.rules.initiative import is_crashed

HAZARD_WOUND = 2.0
"""What a wound costs, beyond the worth it takes, when no Initiative was spent to deal it."""


class AttackValues:
    def __init__(self, rules: Ruleset) -> None:
        self._dice, self._board = rules[DiceRules], rules[BoardRules]
        self._ties = rules[AttackRules].needed(0)
        self._bonus = rules[WitheringRules].bonus
        self._decisive, self._crash = rules[DecisiveRules], rules[CrashRules]
        self._known: dict[tuple[Unit, Unit, AttackMode, int, int], tuple[float, float]] = {}

    def best(
        self, by: Unit, target: Unit, mode: AttackMode, band: int, defence: int
    ) -> tuple[float, float]:
        """The gain of the better of a withering and a decisive attack, and its mean drain."""
        key = by, target, mode, mode.accuracy[band], defence
        best = self._known.get(key)
        if best is None:
            attack = self.drain(by, target, mode, band, defence)
            best = self._withering(by, target, attack), attack.hit * attack.mean
            if not is_crashed(by.initiative):
                hit, pool = self._decisive_odds(by, target, mode, defence)
                best = max(best, (self._deciding(by, target, hit, pool), 0.0))
            self._known[key] = best
        return best

    def drain(self, by: Unit, target: Unit, mode: AttackMode, band: int, defence: int) -> Drain:
        pool = mode.dice + by.modifiers.dice(mode) + mode.accuracy[band]
        surplus = mode.raw + by.modifiers.damage - target.stats.soak
        needed = self._bar(by, defence)
        return drain(self._dice, pool, max(needed - self._ties, 0), needed, surplus, mode.minimum)

    def harm(
        self, by: Unit, target: Unit, mode: AttackMode, band: int, defence: int
    ) -> tuple[float, float, float]:
        """A withering attack's mean drain; a decisive one's mean wounds, and chance to put out."""
        attack, boxes = self.drain(by, target, mode, band, defence), len(target.stats.values)
        hit, pool = self._decisive_odds(by, target, mode, defence)
        odds = wounding(self._dice, 0 if is_crashed(by.initiative) else pool)
        wounds = sum(chance * min(dealt, boxes) for dealt, chance in enumerate(odds))
        return attack.hit * attack.mean, hit * wounds, hit * sum(odds[boxes:])

    def _decisive_odds(
        self, by: Unit, target: Unit, mode: AttackMode, defence: int
    ) -> tuple[float, int]:
        """The chance to hit, and the dice of damage that get past Hardness."""
        hit = passing(self._dice, mode.dice + by.modifiers.dice(mode), self._bar(by, defence))
        pool = by.initiative + by.modifiers.damage
        return hit, 0 if target.initiative > 0 and target.stats.hardness >= pool else pool

    def _bar(self, by: Unit, defence: int) -> int:
        return 0 if by.grips else max(defence + by.modifiers.foe_defence, 0) + self._ties

    def chance(self, blow: Blow) -> float:
        """That an attack which is already planned hits."""
        if blow.attack is None:
            return 1.0
        return passing(self._dice, blow.attack.total, blow.bar.needed)

    def of(self, blow: Blow, by: Unit, target: Unit) -> float:
        """The gain from the damage of an attack which is already planned."""
        if blow.harm == "decisive":
            pool = 0 if stopped_by_hardness(blow) else blow.damage.total
            return self._deciding(by, target, self.chance(blow), pool // (1 + blow.halved))
        if blow.harm != "withering" or blow.attack is None:
            return 0.0
        bar, surplus = blow.bar, blow.damage.value - blow.soak.total
        pool, defence = blow.attack.total, bar.against.total
        attack = drain(self._dice, pool, defence, bar.needed, surplus, blow.minimum)
        return self._withering(by, target, attack) / (1 + blow.halved)

    def toppling(self, target: Unit, attack: Drain) -> float:
        """From a blow of half damage that forces the target over a chasm."""
        falls = 1.0 if self._board.swallows(False) else attack.at_least(2 * target.initiative)[0]
        return attack.hit * falls * kill_value(target)

    def burning(self, target: Unit) -> float:
        values = target.stats.values
        if self._board.fire >= len(values):
            return kill_value(target)
        return (
            values[0] - values[self._board.fire]
        ) * target.importance + HAZARD_WOUND * self._board.fire

    def _withering(self, by: Unit, target: Unit, attack: Drain) -> float:
        mine, theirs = by.initiative, target.initiative

        def gain(damage: float, prize: int) -> float:
            won = initiative_utility(mine + damage + self._bonus + prize) - initiative_utility(mine)
            taken = initiative_utility(theirs) - initiative_utility(theirs - damage)
            return by.initiative_value * won + target.initiative_value * taken

        crash, share = (0.0, 0.0) if is_crashed(theirs) else attack.at_least(theirs)
        total = 0.0
        if crash > 0.001:
            total += crash * gain(share / crash, self._crash.break_bonus * target.breakable)
        if crash < 0.999:
            total += (1 - crash) * gain((attack.mean - share) / (1 - crash), 0)
        return attack.hit * total

    def _deciding(self, by: Unit, target: Unit, hit: float, pool: int) -> float:
        values, rules, mine = target.stats.values, self._decisive, by.initiative
        taken, out = 0.0, 1.0
        for chance, worth in zip(wounding(self._dice, pool), values, strict=False):
            taken += chance * (values[0] - worth)
            out -= chance
        after_miss = mine - (rules.high_miss if mine >= rules.high_from else rules.miss)
        if is_crashed(after_miss):
            after_miss -= self._crash.self_cost
        left = hit * initiative_utility(rules.reset) + (1 - hit) * initiative_utility(after_miss)
        dealt = taken * target.importance + out * kill_value(target)
        return hit * dealt + by.initiative_value * (left - initiative_utility(mine))


def kill_value(target: Unit) -> float:
    """What it is worth to put a fighter out: itself, and the turn that it was about to have."""
    return target.value + TURN * target.stats.offence

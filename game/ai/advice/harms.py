"""What one attack or technique would do to a fighter, in the threat map's numbers."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.evaluation.attack_value import AttackValues, PossibleAttack
from game.ai.evaluation.combat_stats import AttackMode
from game.ai.evaluation.local_view import defence_at
from game.ai.evaluation.status_effects import net_change
from game.ai.evaluation.technique_value import PossibleUse, TechniqueValues
from game.ai.evaluation.units import Unit
from game.battle.actions.shove import ShoveRules
from game.battle.ecs.world import World
from game.model.sections import FallRules
from game.model.techniques import Technique
from game.rules.blows import Share
from game.rules.estimates import Wounding
from game.rules.initiative import is_crashed


class FallRisk(NamedTuple):
    """The chance of being hurled off a ledge, and its levels. The likeliest counts as the worst."""

    chance: float
    levels: int


NO_FALL = FallRisk(0.0, 0)


class Danger(NamedTuple):
    """What one enemy could do: by a withering attack, and by a decisive one."""

    drain: float
    wounds: float
    out: float
    fall: FallRisk = NO_FALL


def worse(one: Danger, other: Danger) -> Danger:
    """Of two things that it must choose between."""
    drain, wounds, out = map(max, one[:3], other[:3])
    return Danger(drain, wounds, out, max(one.fall, other.fall))


def together(harms: Iterable[Danger]) -> Danger:
    """Of things that fit into one turn. That only their sum may put it out is not seen."""
    drains, wounds, outs, falls = zip(*harms, strict=True)
    return Danger(sum(drains), sum(wounds), max(outs), max(falls))


class Harms:
    def __init__(self, world: World) -> None:
        attacks = AttackValues(world.rules)
        self._estimator = attacks.estimator
        self._techniques = TechniqueValues(world.rules, world.repertoire, attacks)
        self._shove, self._fall = world.rules[ShoveRules], world.rules[FallRules]
        self.of = functools.cache(self._of)

    def _of(
        self,
        by: Unit,
        means: AttackMode | Technique,
        target: Unit,
        band: int,
        cover: bool,
        high_ground: bool,
        flanking: bool,
        fall: int,
    ) -> Danger:
        """With a `fall` of some levels, an attack with a weapon is a Shove."""
        defence, fallen = defence_at(target, -1, {}), self._fall.wounds_for(fall)
        if isinstance(means, AttackMode):
            possible = PossibleAttack(
                by, target, means, defence, band, cover, flanking=flanking, high_ground=high_ground
            )
            if not fall:
                return self._of_attack(possible, "full", 0, 0, 0)
            shove = replace(possible, penalty=self._shove.penalty)
            return self._of_attack(shove, self._shove.damage, 0, fallen, fall)
        use = PossibleUse(means, by, target, defence, band, cover, flanking, high_ground)
        gained, wounds = net_change([each for each in means.effects if each.on == "target"])
        lost, wounds = max(-gained, 0), max(wounds, 0) + fallen
        if means.is_attack:
            return self._of_attack(self._techniques.attack(use), means.damage, lost, wounds, fall)
        return _on_a_hit(self._techniques.chance(use), lost, wounds, fall, target)

    def _of_attack(
        self, possible: PossibleAttack, share: Share, lost: int, wounds: int, fall: int
    ) -> Danger:
        """A hit also takes `lost` Initiative, deals so many `wounds`, and ends in that `fall`."""
        numbers, target = possible.numbers(), possible.target
        withering = self._estimator.withering(*numbers, share)
        harm = _on_a_hit(withering.hit, withering.mean + lost, wounds, fall, target)
        if is_crashed(possible.by.initiative) or share == "none" or not possible.may_be_decisive:
            return harm
        decisive = self._estimator.decisive(*numbers, share)
        return worse(harm, Danger(0.0, *_wounding(decisive, wounds, target)))


def _on_a_hit(chance: float, lost: float, wounds: int, fall: int, target: Unit) -> Danger:
    risk = FallRisk(chance, fall) if fall and chance else NO_FALL
    return Danger(chance * lost, *_wounding(Wounding(chance, (1.0,)), wounds, target), risk)


def _wounding(attack: Wounding, more: int, target: Unit) -> tuple[float, float]:
    """The mean wounds, and the chance to put it out."""
    boxes, whole = len(target.stats.values), Wounding(attack.hit, (0.0,) * more + attack.wounds)
    return whole.mean_wounds(boxes), whole.puts_out(boxes)

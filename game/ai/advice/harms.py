"""What one attack or technique would do to a fighter, in the threat map's numbers."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from game.ai.evaluation.attack_value import AttackValues, PossibleAttack
from game.ai.evaluation.combat_stats import AttackMode
from game.ai.evaluation.local_view import defence_at
from game.ai.evaluation.status_effects import net_change
from game.ai.evaluation.technique_value import PossibleUse, TechniqueValues
from game.ai.evaluation.units import Unit
from game.battle.ecs.world import World
from game.model.techniques import Technique
from game.rules.blows import Share
from game.rules.estimates import Wounding
from game.rules.initiative import is_crashed


class Danger(NamedTuple):
    """What one enemy could do: by a withering attack, and by a decisive one."""

    drain: float
    wounds: float
    out: float


def worse(one: Danger, other: Danger) -> Danger:
    """Of two things that it must choose between."""
    return Danger(*map(max, one, other))


def together(harms: Iterable[Danger]) -> Danger:
    """Of things that fit into one turn. That only their sum may put it out is not seen."""
    drains, wounds, outs = zip(*harms, strict=True)
    return Danger(sum(drains), sum(wounds), max(outs))


class Harms:
    def __init__(self, world: World) -> None:
        attacks = AttackValues(world.rules)
        self._estimator = attacks.estimator
        self._techniques = TechniqueValues(world.rules, world.repertoire, attacks)
        self.of = functools.cache(self._of)

    def _of(
        self,
        by: Unit,
        means: AttackMode | Technique,
        target: Unit,
        band: int,
        cover: bool,
        flanking: bool,
    ) -> Danger:
        defence = defence_at(target, -1, {})
        if isinstance(means, AttackMode):
            possible = PossibleAttack(by, target, means, defence, band, cover, flanking=flanking)
            return self._of_attack(possible, "full", 0, 0)
        use = PossibleUse(means, by, target, defence, band, cover, flanking)
        gained, wounds = net_change([each for each in means.effects if each.on == "target"])
        lost, wounds = max(-gained, 0), max(wounds, 0)
        if means.is_attack:
            return self._of_attack(self._techniques.attack(use), means.damage, lost, wounds)
        chance = self._techniques.chance(use)
        return Danger(chance * lost, *_wounding(Wounding(chance, (1.0,)), wounds, target))

    def _of_attack(self, possible: PossibleAttack, share: Share, lost: int, wounds: int) -> Danger:
        """A hit also takes `lost` Initiative, and deals so many `wounds`."""
        numbers, target = possible.numbers(), possible.target
        withering = self._estimator.withering(*numbers, share)
        drain = withering.hit * (withering.mean + lost)
        harm = Danger(drain, *_wounding(Wounding(withering.hit, (1.0,)), wounds, target))
        if is_crashed(possible.by.initiative) or share == "none" or not possible.may_be_decisive:
            return harm
        decisive = self._estimator.decisive(*numbers, share)
        return worse(harm, Danger(0.0, *_wounding(decisive, wounds, target)))


def _wounding(attack: Wounding, more: int, target: Unit) -> tuple[float, float]:
    """The mean wounds, and the chance to put it out."""
    boxes, whole = len(target.stats.values), Wounding(attack.hit, (0.0,) * more + attack.wounds)
    return whole.mean_wounds(boxes), whole.puts_out(boxes)

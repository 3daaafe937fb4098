"""What a technique that is still a turn away is likely to do to one fighter, read from its data."""

from collections.abc import Hashable
from typing import cast

from msgspec import Struct

from game.ai.evaluation.attack_value import AttackValues, Hurl, PossibleAttack
from game.ai.evaluation.combat_stats import AttackMode
from game.ai.evaluation.status_effects import net_change
from game.ai.evaluation.units import TURN, Unit, cost_of_change
from game.battle.state.statuses import status_kind
from game.model.ruleset import Ruleset
from game.model.sections import BoardRules
from game.model.techniques import Effect, OpposedRoll, Repertoire, Technique, TraitPool
from game.model.traits import ATTRIBUTES, Ability
from game.rules.initiative import is_crashed
from game.rules.situation import MELEE_REACH

_A_POINT_OF = {"action": 0.6, "attack": 0.6, "defence": 0.8, "damage": 0.3, "soak": 0.3}
"""What it is worth for a turn."""
_FORBIDDEN = {"attack": TURN, "move": TURN / 4, "technique": TURN / 8, "react": TURN / 8}
_DISARMED, _UNHORSED, _GRAPPLED, _RELIEVED = 3.0, 3.0, TURN, 1.0


class PossibleUse(Struct, frozen=True):
    """A use that is not yet planned, on one of those whom it affects."""

    technique: Technique
    by: Unit
    target: Unit
    defence: int
    band: int = MELEE_REACH
    cover: bool = False
    flanking: bool = False
    high_ground: bool = False


def mode_for(by: Unit, technique: Technique) -> AttackMode:
    """What its attack roll is made with."""
    return by.stats.unarmed if technique.close and by.stats.wielded.range else by.stats.wielded


def reach_of(by: Unit, technique: Technique, board: BoardRules) -> int:
    """The metres at which it can affect somebody, or 0 for Melee reach."""
    if technique.target == "enemy":
        return mode_for(by, technique).range if technique.range is None else technique.range
    aimed = 0 if technique.target == "self" else technique.range or board.diagonal
    return aimed + (technique.area or 0)


class TechniqueValues:
    """The values are rough, as they only say what to fear and what to forecast."""

    def __init__(self, rules: Ruleset, repertoire: Repertoire, attacks: AttackValues) -> None:
        self._rules, self._repertoire, self._attacks = rules, repertoire, attacks
        self._board = rules[BoardRules]
        self._known: dict[Hashable, float] = {}

    def attack(self, use: PossibleUse) -> PossibleAttack:
        """Of a technique with an attack roll."""
        technique, mode = use.technique, mode_for(use.by, use.technique)
        # Unlike a plain blow, it can be made from behind a barrier.
        cover = self._board.cover if use.cover and not mode.range else 0
        return PossibleAttack(
            *(use.by, use.target, mode, use.defence + cover),
            band=use.band if mode.range else MELEE_REACH,
            cover=use.cover and mode.range > 0,
            penalty=-technique.dice,
            extra_damage=technique.extra_damage,
            flanking=use.flanking,
            may_be_decisive=technique.area is None,
            high_ground=use.high_ground,
        )

    def chance(self, use: PossibleUse) -> float:
        """Of its effects."""
        roll, estimator = use.technique.rolls, self._attacks.estimator
        if isinstance(roll, OpposedRoll):
            mine = _pool(use.by, roll.mine) + use.by.modifiers.action + use.technique.dice
            theirs = _pool(use.target, roll.theirs) + use.target.effects.now.action
            return estimator.opposed(mine, theirs)
        return estimator.withering(*self.attack(use).numbers()).hit if roll == "attack" else 1.0

    def gain(self, use: PossibleUse) -> float:
        """What the user wins and the target loses, wherever they stand. Help is below 0."""
        gain = self._known.get(use)
        if gain is None:
            technique = use.technique
            gain = self.chance(use) * sum(self._of_effect(use, each) for each in technique.effects)
            if technique.is_attack:
                gain += self._attacks.best(self.attack(use), technique.damage).gain
            self._known[use] = gain
        return gain

    def hurl(self, use: PossibleUse) -> Hurl:
        technique, target = use.technique, use.target
        if technique.damage != "none":
            return self._attacks.hurl(self.attack(use), technique.damage)
        initiative, _ = net_change([each for each in technique.effects if each.on == "target"])
        falls = self._board.swallows(is_crashed(target.initiative + initiative))
        chance = self.chance(use)
        return Hurl(target, chance, chance * falls)

    def _of_effect(self, use: PossibleUse, effect: Effect) -> float:
        if effect.on == "user":
            return -self._cost_to(use.by, effect)
        return self._cost_to(use.target, effect)

    def _cost_to(self, unit: Unit, effect: Effect) -> float:
        stats = unit.stats
        match effect.verb:
            case "status" if effect.status:
                return self._cost_of_status(unit, effect.status)
            case "lift":
                return -_RELIEVED
            case "disarm":
                return _DISARMED * (stats.wielded != stats.unarmed)
            case "unhorse":
                return _UNHORSED * bool(stats.mount)
            case "grapple":
                return _GRAPPLED * (not stats.mount)
            case "terrain":
                return unit.burn_cost * (effect.terrain == "fire")
        return cost_of_change(stats, unit.initiative, unit.importance, *net_change([effect]))

    def _cost_of_status(self, unit: Unit, name: str) -> float:
        kind = status_kind(name, self._repertoire)
        terms = sum(_A_POINT_OF.get(stat, 0) * n for stat, n in kind.terms(self._rules).items())
        lost = sum(_FORBIDDEN.get(each, 0) for each in kind.forbids)
        change = net_change(kind.custom.each_turn if kind.custom else ())
        # However many dice it takes, it takes no more than the turn.
        hindrance = min(lost - terms, 1.5 * TURN) * unit.stats.offence
        return hindrance + cost_of_change(unit.stats, unit.initiative, unit.importance, *change)


def _pool(unit: Unit, traits: TraitPool) -> int:
    stance = unit.stats.stance
    dice = stance.wound_penalty.value
    for trait in traits:
        if trait in ATTRIBUTES:
            dice += stance.attribute(trait).value
        else:
            dice += sum(term.value for term in stance.ability(cast(Ability, trait)))
    return dice

"""A first guess at what a maneuver gains, which says only whether it is worth a forecast."""

from math import inf

from game.ai.evaluation.attack_value import PossibleAttack
from game.ai.evaluation.evaluator import Evaluator
from game.ai.evaluation.units import TURN, Unit
from game.battle.actions.disarm import Disarm
from game.battle.actions.hold import Hold
from game.battle.actions.shove import Shove, ShoveRules
from game.battle.actions.sunder import Sunder
from game.battle.actions.trip import Trip
from game.battle.commands.attack import Attack
from game.model.sections import DiceRules
from game.rules.blows import Blow
from game.rules.estimates import chance_of_successes

_TURNS_TAKEN: dict[type[Attack], float] = {Trip: 0.7, Disarm: 1.1, Hold: 0.4, Shove: 0.2}
"""What a hit is usually worth beyond its damage, in turns of the target's."""
_MENACE = 0.5
"""What high Initiative adds to a turn, for each point."""
_BROKEN = 1.5
"""The same for a weapon that breaks."""
_CONTROL = 1.5 * TURN
"""What control of a grapple is worth, beyond a first blow against no Defence."""


def promise_of(evaluator: Evaluator, attack: Attack, blow: Blow) -> float:
    """From where the world has the fighter. It is infinite for a maneuver that is not known."""
    view, values = evaluator.view, evaluator.attack_values
    me, target = view.unit(evaluator.me), view.unit(evaluator.world[blow.target])
    dice = evaluator.world.rules[DiceRules]
    turn = TURN * max(target.stats.offence, 0.5) + _MENACE * max(target.initiative - TURN, 0)
    if gambit := blow.gambit:
        passes = chance_of_successes(dice, gambit.pool.total, gambit.difficulty)
        wins = values.estimator.opposed(gambit.control.total, gambit.resist.total)
        savage = values.best(PossibleAttack(me, target, me.stats.unarmed, defence=0))
        effect = (_CONTROL + savage.gain) * passes * wins - gambit.cost
    elif isinstance(attack, Sunder):
        effect = _BROKEN * turn * chance_of_successes(dice, blow.damage.total + 2, blow.endurance)
    elif isinstance(attack, Shove) and _may_hurl_into_harm(evaluator, me, target):
        return inf
    elif isinstance(attack, Hold) and evaluator.objectives.squares:
        return inf  # it may keep the target from a goal
    else:
        effect = turn * _TURNS_TAKEN.get(type(attack), inf)
    return values.of_blow(blow, me, target) + values.estimator.hit_chance(blow) * effect


def _may_hurl_into_harm(evaluator: Evaluator, me: Unit, target: Unit) -> bool:
    rules, there = evaluator.world.rules[ShoveRules], evaluator.world[target.id].at
    hazards = evaluator.terrain.hazards(there, me.stats.throw)
    return bool(rules.impact or rules.collision) or any(evaluator.me.at in h.sides for h in hazards)

"""Filling in an attack's fields, one at a time, from the plan of the blow that each would give."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.bans import Bans, allowed_actions
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.candidates import expected
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.attack import Attack
from game.battle.ecs.fighter import Fighter
from game.battle.lookahead.outcomes import ChanceOutcome
from game.rules.blows import Blow

_WORTH_PREPARING = 0.02
"""What a preparation must add to the chance of a hit."""
_MOST_VARIATIONS = 4
"""Of one field; those beyond it are sampled evenly."""


class AttackVariants:
    """For the evaluator's fighter, where the world now has it."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator, self._world, self._me = evaluator, evaluator.world, evaluator.me

    def chance(self, attack: Attack) -> float:
        return self._evaluator.attack_values.estimator.hit_chance(self.plan(attack))

    def usual(self, action: ActionSpec, target: Fighter) -> Attack | None:
        """The action's usual form or, failing that, the first with another item that is legal."""
        world, me = self._world, self._me
        aim = target.id if action.aims_at_fighter else None
        form = next(action.forms(world, me, aim), None)
        if not isinstance(form, Attack) or form.victim(world, me) is not target:
            return None
        refusal = form.check(world, me)
        if refusal is None:
            return form
        hopeless = refusal.family in ("wrong_target", "too_short", "too_far", "blocked")
        other_arms = () if hopeless else self.variations(form, ("item",))
        return next(iter(other_arms), None)

    def variations(self, form: Attack, only: tuple[str, ...] = ()) -> Iterator[Attack]:
        """The legal forms that differ from this one in a single field."""
        world, me = self._world, self._me
        most = _MOST_VARIATIONS * max(self._evaluator.difficulty.variants, 1)
        for field, values in form.spec(world).choices(world, me, form.subject(world, me)).items():
            others = [value for value in values if value != getattr(form, field)]
            stride = -(-len(others) // most)
            for value in others[::stride] if others and (not only or field in only) else ():
                other = replace(form, **{field: value})
                if not other.check(world, me):
                    yield other

    def best_blows(self, action: ActionSpec, target: Fighter) -> list[tuple[float, Attack]]:
        """For each kind of harm, the form whose damage gains most; the better first."""
        usual = self.usual(action, target)
        if usual is None:
            return []
        evaluator = self._evaluator
        units = evaluator.view.unit(self._me), evaluator.view.unit(target)

        def weighed(form: Attack) -> tuple[float, Attack]:
            blow = self.plan(form)
            decisive_bias = evaluator.difficulty.decisive_bias if blow.harm == "decisive" else 0.0
            return evaluator.attack_values.of_blow(blow, *units) + decisive_bias, form

        stats = units[0].stats
        better_armed = stats.wielded.power > stats.unarmed.power and not stats.wielded.range
        settled = ("kind", "weapon") if better_armed and not self._me.bond() else ("kind",)
        fields = tuple(field for field in usual.__struct_fields__ if field not in settled)
        others = self.variations(usual, fields)
        best = max(map(weighed, (usual, *others)), key=lambda each: each[0])
        kinds = map(weighed, self.variations(best[1], ("kind",)))
        return sorted([best, *kinds], key=lambda each: -each[0])

    def preparation(self, attack: Attack, banned: Bans) -> tuple[Action, float, float] | None:
        """Something to do to its target first, how much likelier a hit then is, and its price."""
        world, me = self._world, self._me
        target, before, paid = attack.victim(world, me), me.initiative.score, 0

        def chance(outcome: ChanceOutcome) -> float:
            nonlocal paid
            paid = before - me.initiative.score
            return 0.0 if attack.refusal(world) else self.chance(attack)

        for action in allowed_actions(world, me, banned):
            if action.prepares and not action.check_actor(world, me):
                for form in action.forms(world, me, target.id):
                    added = 0 if form.check(world, me) else expected(world, form, chance)
                    if added and (added := added - self.chance(attack)) > _WORTH_PREPARING:
                        return form, added, paid * self._evaluator.view.unit(me).initiative_value
        return None

    def plan(self, attack: Attack) -> Blow:
        return attack.plan(self._world, self._me, attack.victim(self._world, self._me))

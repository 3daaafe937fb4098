"""What one fighter stands to gain from another with its next attack."""

from msgspec import Struct
from msgspec.structs import replace

from game.ai.evaluation.attack_value import PossibleAttack
from game.ai.evaluation.local_view import LocalView
from game.ai.evaluation.technique_value import PossibleUse, reach_of
from game.ai.evaluation.terrain_analysis import Occupancy
from game.ai.evaluation.units import Unit
from game.battle.actions.clip import ClipRules
from game.battle.actions.shove import ShoveRules
from game.battle.actions.slam import SlamRules
from game.battle.queries.areas import MOST_ROLLED
from game.board.lines import heading, steps_between
from game.model.grid import Square
from game.model.position import GROUND, Position
from game.model.ruleset import Ruleset
from game.model.sections import BoardRules

_CAUGHT = 0.6
"""The chance that an area takes in one more fighter who is near enough."""
_OUTCLASSED = 4
"""A mode so much weaker than the best is tried only when the best cannot be used."""
_WORTH_A_SHOVE = 0.25
"""A hazard that adds a smaller share of a plain blow's gain is not worth the damage lost."""


class Threat(Struct, frozen=True):
    gain: float = 0.0
    """Scaled down if the attack must wait."""
    access: float = 0.0
    """1 if it need not, and less the longer it would take."""
    drain: float = 0.0
    """The Initiative that the target stands to lose."""

    @property
    def lands_next_turn(self) -> bool:
        return self.access == 1


NO_THREAT = Threat()


class ThreatModel:
    """Unless it `sees_hazards`, it forgets that a fighter can be hurled or brought down."""

    def __init__(self, rules: Ruleset, view: LocalView, sees_hazards: bool) -> None:
        self._values, self._techniques = view.attack_values, view.technique_values
        self._view, self._sees_hazards = view, sees_hazards
        self._board = rules[BoardRules]
        self._shove, self._clip, self._slam = rules[ShoveRules], rules[ClipRules], rules[SlamRules]

    def __call__(
        self,
        by: Unit,
        start: Position,
        target: Unit,
        there: Position,
        defence: int,
        occupancy: Occupancy,
        target_varies: bool = False,
        forewarned: bool = False,
    ) -> Threat:
        """`target_varies` says that the target, not the attacker, is being tried in many places.

        A target that is `forewarned` has a turn first, in which to get away from a hazard.
        """
        only = by.grips or by.modifiers.only
        if only and only != target.id:
            return NO_THREAT
        best = best_access = best_drain = 0.0
        terrain = self._view.terrain
        flanking = bool(
            by.effects.flanking and occupancy.others_near(by.team, there.square, 1, start.square)
        )
        for mode in by.modes:
            if best_access == 1 and mode.power < by.modes[0].power - _OUTCLASSED:
                break
            if (
                mode.range
                and target.effects.unseen
                and steps_between(start.square, there.square) > 1
            ):
                continue
            found = terrain.access(by, start, there, mode.range, occupancy, target_varies)
            if not (access := found.nearness):
                continue
            # A hidden attacker who has to come out first surprises nobody.
            seen = by.effects.unseen and not terrain.conceals(found.dash)
            possible = PossibleAttack(
                by,
                target,
                mode,
                defence - by.modifiers.foe_defence(target.id) if seen else defence,
                found.band,
                found.cover,
                flanking=flanking,
                high_ground=found.high_ground,
            )
            plain = self._values.best(possible)
            gain = plain.gain
            if by.grips:
                gain = max(gain, self._by_slamming(possible))
            elif access == 1 and self._sees_hazards and not (forewarned and target.move):
                if there.height != GROUND:
                    gain = max(gain, self._by_clipping(possible, there))
                elif not mode.range and (self._shove.riders or not target.stats.mount):
                    gain = self._or_shoving(gain, possible, start, there, occupancy)
            if gain * access > best:
                best, best_drain = gain * access, plain.drain
            if access > best_access:
                best_access = access
        # One Main action and one Extra can be taken, and every free one.
        extra = free = 0.0
        for technique in by.techniques:
            reach = reach_of(by, technique, self._board)
            reach = reach if reach > self._board.diagonal else 0
            found = terrain.access(by, start, there, reach, occupancy, target_varies)
            unseen = target.effects.unseen and reach and technique.area is None
            if found.nearness and not unseen:
                use = PossibleUse(
                    technique,
                    by,
                    target,
                    defence,
                    found.band,
                    found.cover,
                    flanking,
                    found.high_ground,
                )
                gain = found.nearness * self._by_technique(use, start, there, occupancy)
                if technique.action == "main":
                    best = max(best, gain)
                    best_access = max(best_access, found.nearness if gain > 0 else 0.0)
                elif technique.action == "extra":
                    extra = max(extra, gain)
                else:
                    free += max(gain, 0.0)
        return Threat(best + extra + free, best_access, best_drain)

    def at_once(
        self, by: Unit, start: Position, target: Unit, there: Position, defence: int
    ) -> float | None:
        """The gain of a unit that stays where it is, or None if it cannot strike from there."""
        threat = self(by, start, target, there, defence, self._view.occupancy([]))
        return threat.gain if threat.lands_next_turn else None

    def _by_slamming(self, possible: PossibleAttack) -> float:
        """A grapple that is kept can still end in a Slam, so that need not be hurried."""
        turns = possible.by.control_to_spare
        withering = replace(
            possible, extra_damage=self._slam.withering * turns, may_be_decisive=False
        )
        decisive = replace(possible, extra_damage=self._slam.decisive * turns)
        gain = max(self._values.best(each).gain for each in (withering, decisive))
        return gain + possible.target.prone_cost

    def _by_clipping(self, possible: PossibleAttack, there: Position) -> float:
        """The gain from bringing a flyer down into a chasm."""
        if not self._view.terrain.over_chasm(there):
            return 0.0
        possible = replace(possible, penalty=self._clip.penalty)
        fall = self._values.hurl(possible, self._clip.damage).into_a_chasm
        return self._values.best(possible, self._clip.damage).gain + fall

    def _or_shoving(
        self,
        plain: float,
        possible: PossibleAttack,
        start: Position,
        there: Position,
        occupancy: Occupancy,
    ) -> float:
        """The gain of a `plain` blow, or of hurling the target into a hazard if that is more."""
        values, by, terrain = self._values, possible.by, self._view.terrain
        if not (hazards := terrain.hazards(there.square, by.stats.throw)):
            return plain
        if self._shove.penalty:
            possible = replace(possible, penalty=self._shove.penalty)
        hurl = values.hurl(possible, self._shove.damage)
        best = least = _WORTH_A_SHOVE * max(plain, 0.0)
        for hazard in hazards:
            gain = hurl.gain(hazard)
            for side in hazard.sides:
                if gain > best and terrain.dashes_to(by, start, side, by.move, occupancy):
                    best = gain
        if best == least:
            return plain
        return max(plain, values.best(possible, self._shove.damage).gain + best)

    def _by_technique(
        self, use: PossibleUse, start: Position, there: Position, occupancy: Occupancy
    ) -> float:
        """Those whom an area catches with the target are taken to fare much as it does."""
        technique, by = use.technique, use.by
        gain = self._techniques.gain(use)
        if technique.area is not None:
            steps = 2 * technique.area // self._board.diagonal
            caught = occupancy.others_near(use.target.team, there.square, steps, there.square)
            gain *= 1 + _CAUGHT * min(caught, MOST_ROLLED - 1)
        if self._sees_hazards and there.height == GROUND:
            gain += self.by_hurling(use, start.square, there.square, exactly=False)
        return gain - technique.cost * by.initiative_value

    def by_hurling(self, use: PossibleUse, origin: Square, there: Square, exactly: bool) -> float:
        """The gain from a push or pull into a hazard, from `origin` or from that side."""
        best, (x, y) = 0.0, heading(origin, there)
        for effect in use.technique.effects:
            if far := effect.push or effect.pull:
                metres = use.by.stats.throw if far == "throw" else far
                way = (x, y) if effect.push else (-x, -y)
                for hazard in self._view.terrain.hazards(there, metres):
                    dx, dy = hazard.direction
                    if hazard.direction == way if exactly else dx * way[0] + dy * way[1] > 0:
                        best = max(best, self._techniques.hurl(use).gain(hazard))
        return best

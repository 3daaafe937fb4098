"""What one fighter stands to gain from another with its next attack."""

from msgspec import Struct
from msgspec.structs import replace

from game.ai.evaluation.attack_value import AttackValues, PossibleAttack
from game.ai.evaluation.terrain_analysis import Occupancy, TerrainAnalysis
from game.ai.evaluation.units import Unit
from game.battle.actions.clip import ClipRules
from game.battle.actions.shove import ShoveRules
from game.board.lines import steps_between
from game.model.position import GROUND, Position
from game.model.ruleset import Ruleset

_OUTCLASSED = 4
"""A mode so much weaker than the best is tried only when the best cannot be used."""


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

    def __init__(
        self, rules: Ruleset, values: AttackValues, terrain: TerrainAnalysis, sees_hazards: bool
    ) -> None:
        self._values, self._terrain, self._sees_hazards = values, terrain, sees_hazards
        self._shove, self._clip = rules[ShoveRules], rules[ClipRules]
        self._nobody = Occupancy(())

    def __call__(
        self,
        by: Unit,
        start: Position,
        target: Unit,
        there: Position,
        defence: int,
        occupancy: Occupancy,
        target_varies: bool = False,
    ) -> Threat:
        """`target_varies` says that the target, not the attacker, is being tried in many places."""
        only = by.grips or by.modifiers.only
        if only and only != target.id:
            return NO_THREAT
        best = best_access = best_drain = 0.0
        for mode in by.modes:
            if best_access == 1 and mode.power < by.modes[0].power - _OUTCLASSED:
                break
            if (
                mode.range
                and target.effects.unseen
                and steps_between(start.square, there.square) > 1
            ):
                continue
            found = self._terrain.access(by, start, there, mode.range, occupancy, target_varies)
            if not (access := found.nearness):
                continue
            possible = PossibleAttack(by, target, mode, defence, found.band, found.cover)
            plain = self._values.best(possible)
            gain = plain.gain
            if access == 1 and self._sees_hazards and not by.grips:
                if there.height != GROUND:
                    gain = max(gain, self._by_clipping(possible, there))
                elif not mode.range and (self._shove.riders or not target.stats.mount):
                    gain = max(gain, self._by_shoving(possible, start, there, occupancy))
            if gain * access > best:
                best, best_drain = gain * access, plain.drain
            if access > best_access:
                best_access = access
        return Threat(best, best_access, best_drain)

    def at_once(
        self, by: Unit, start: Position, target: Unit, there: Position, defence: int
    ) -> float | None:
        """The gain of a unit that stays where it is, or None if it cannot strike from there."""
        threat = self(by, start, target, there, defence, self._nobody)
        return threat.gain if threat.lands_next_turn else None

    def _by_clipping(self, possible: PossibleAttack, there: Position) -> float:
        """The gain from bringing a flyer down into a chasm."""
        if not self._terrain.over_chasm(there):
            return 0.0
        possible = replace(possible, penalty=self._clip.penalty)
        fall, _ = self._values.of_hazards(possible, self._clip.damage)
        return self._values.best(possible, self._clip.damage).gain + fall

    def _by_shoving(
        self, possible: PossibleAttack, start: Position, there: Position, occupancy: Occupancy
    ) -> float:
        """The gain from hurling the target into a chasm or a fire."""
        values, by, best = self._values, possible.by, 0.0
        if not (hazards := self._terrain.hazards(there.square, by.stats.throw)):
            return 0.0
        possible = replace(possible, penalty=self._shove.penalty)
        fall, burn = values.of_hazards(possible, self._shove.damage)
        for hazard in hazards:
            gain = burn if hazard.burns else fall
            if gain > best and self._terrain.dashes_to(by, start, hazard.side, by.move, occupancy):
                best = gain
        return best and values.best(possible, self._shove.damage).gain + best

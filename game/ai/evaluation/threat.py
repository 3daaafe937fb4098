"""What one fighter stands to gain from another with its next attack."""

from game.ai.evaluation.attack_value import AttackValues
from game.ai.evaluation.combat_stats import AttackMode
from game.ai.evaluation.terrain_analysis import Occupancy, TerrainAnalysis
from game.ai.evaluation.units import Unit
from game.board.lines import steps_between
from game.model.position import GROUND, Position

Threat = tuple[float, float, float]
"""The gain, scaled down if the attack must wait; the access, which is 1 if it need not; and the
Initiative that the target stands to lose."""

_OUTCLASSED = 4
"""Arms so much weaker than the best are thought of only when the best cannot be used."""


class ThreatModel:
    """One that does not `sees_hazards` forgets that a fighter can be hurled or brought down."""

    def __init__(
        self, attack_values: AttackValues, ground: TerrainAnalysis, sees_hazards: bool
    ) -> None:
        self._attack_values, self._ground, self._sees_hazards = attack_values, ground, sees_hazards
        self._nobody = Occupancy(())

    def __call__(
        self,
        by: Unit,
        start: Position,
        target: Unit,
        there: Position,
        defence: int,
        occupancy: Occupancy,
        fixed: bool = False,
    ) -> Threat:
        only = by.grips or by.modifiers.only
        if only and only != target.id:
            return 0.0, 0.0, 0.0
        best = best_access = best_drain = 0.0
        for mode in by.arms:
            if best_access == 1 and mode.power < by.arms[0].power - _OUTCLASSED:
                break
            if (
                mode.range
                and target.effects.unseen
                and steps_between(start.square, there.square) > 1
            ):
                continue
            access, band = self._ground.access(by, start, there, mode.range, occupancy, fixed)
            if not access:
                continue
            gain, drain = self._attack_values.best(by, target, mode, band, defence)
            exposed = there.height != GROUND or not (mode.range or target.stats.mounted)
            if access == 1 and exposed and self._sees_hazards and not by.grips:
                hurl = self._hurling(by, start, target, there, defence, occupancy, mode, band, gain)
                gain = max(gain, hurl)
            if gain * access > best:
                best, best_drain = gain * access, drain
            if access > best_access:
                best_access = access
        return best, best_access, best_drain

    def at_once(
        self, by: Unit, start: Position, target: Unit, there: Position, defence: int
    ) -> float | None:
        """The gain of a figure that stays where it is, or None if it cannot strike from there."""
        gain, access, _ = self(by, start, target, there, defence, self._nobody)
        return gain if access == 1 else None

    def _hurling(
        self,
        by: Unit,
        start: Position,
        target: Unit,
        there: Position,
        defence: int,
        occupancy: Occupancy,
        mode: AttackMode,
        band: int,
        plain_gain: float,
    ) -> float:
        """The gain from forcing the target over a chasm or into a fire."""
        attack_values, ground = self._attack_values, self._ground
        if there.height != GROUND:
            if not ground.hangs(there):
                return 0.0
            return plain_gain / 2 + attack_values.toppling(
                target, attack_values.drain(by, target, mode, band, defence)
            )
        if not (hazards := ground.hazards(there.square)):
            return 0.0
        attack = attack_values.drain(by, target, mode, band, defence)
        toppling, best = attack_values.toppling(target, attack), plain_gain / 2
        for hazard in hazards:
            gain = attack.hit * attack_values.burning(target) if hazard.burns else toppling
            if (
                gain > best
                and hazard.metres <= by.stats.throw
                and ground.dashes_to(by, start, hazard.side, by.move, occupancy)
            ):
                best = gain
        return plain_gain / 2 + best

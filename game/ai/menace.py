"""What one fighter stands to gain from another with its next attack."""

from game.ai.figures import Figure
from game.ai.forms import Armament
from game.ai.gains import Gains
from game.ai.ground import Crowd, Ground
from game.board.lines import steps_between
from game.model.position import GROUND, Position

Prospect = tuple[float, float, float]
"""The gain, scaled down if the attack must wait; the access, which is 1 if it need not; and the
Initiative that the target stands to lose."""

_OUTCLASSED = 4
"""Arms so much weaker than the best are thought of only when the best cannot be used."""


class Menace:
    """One that does not `see_perils` forgets that a fighter can be hurled or brought down."""

    def __init__(self, gains: Gains, ground: Ground, see_perils: bool) -> None:
        self._gains, self._ground, self._see_perils = gains, ground, see_perils
        self._nobody = Crowd(())

    def __call__(
        self,
        by: Figure,
        start: Position,
        target: Figure,
        there: Position,
        defence: int,
        crowd: Crowd,
        fixed: bool = False,
    ) -> Prospect:
        only = by.grips or by.hindrance.only
        if only and only != target.id:
            return 0.0, 0.0, 0.0
        best = best_access = best_drain = 0.0
        for arm in by.arms:
            if best_access == 1 and arm.power < by.arms[0].power - _OUTCLASSED:
                break
            if (
                arm.range
                and target.condition.unseen
                and steps_between(start.square, there.square) > 1
            ):
                continue
            access, band = self._ground.access(by, start, there, arm.range, crowd, fixed)
            if not access:
                continue
            gain, drain = self._gains.best(by, target, arm, band, defence)
            exposed = there.height != GROUND or not (arm.range or target.form.mounted)
            if access == 1 and exposed and self._see_perils and not by.grips:
                hurl = self._hurling(by, start, target, there, defence, crowd, arm, band, gain)
                gain = max(gain, hurl)
            if gain * access > best:
                best, best_drain = gain * access, drain
            if access > best_access:
                best_access = access
        return best, best_access, best_drain

    def at_once(
        self, by: Figure, start: Position, target: Figure, there: Position, defence: int
    ) -> float | None:
        """The gain of a figure that stays where it is, or None if it cannot strike from there."""
        gain, access, _ = self(by, start, target, there, defence, self._nobody)
        return gain if access == 1 else None

    def _hurling(
        self,
        by: Figure,
        start: Position,
        target: Figure,
        there: Position,
        defence: int,
        crowd: Crowd,
        arm: Armament,
        band: int,
        plain_gain: float,
    ) -> float:
        """The gain from forcing the target over a chasm or into a fire."""
        gains, ground = self._gains, self._ground
        if there.height != GROUND:
            if not ground.hangs(there):
                return 0.0
            return plain_gain / 2 + gains.toppling(
                target, gains.drain(by, target, arm, band, defence)
            )
        if not (perils := ground.perils(there.square)):
            return 0.0
        attack = gains.drain(by, target, arm, band, defence)
        toppling, best = gains.toppling(target, attack), plain_gain / 2
        for peril in perils:
            gain = attack.hit * gains.burning(target) if peril.burns else toppling
            if (
                gain > best
                and peril.metres <= by.form.throw
                and ground.dashes_to(by, start, peril.side, by.move, crowd)
            ):
                best = gain
        return plain_gain / 2 + best

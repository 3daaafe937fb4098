"""What one fighter's next attack could do to another, as odds rather than as points."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from game.ai.evaluation.attack_value import PossibleAttack
from game.ai.evaluation.local_view import LocalView
from game.ai.evaluation.status_effects import net_change
from game.ai.evaluation.technique_value import PossibleUse, reach_of
from game.ai.evaluation.terrain_analysis import Access, Occupancy
from game.ai.evaluation.units import Unit
from game.battle.actions.clip import ClipRules
from game.battle.actions.shove import ShoveRules
from game.board.lines import steps_between
from game.model.grid import Square
from game.model.position import GROUND, Position
from game.model.ruleset import Ruleset
from game.model.sections import BoardRules
from game.rules.blows import Share
from game.rules.initiative import is_crashed

Places = frozenset[tuple[str, Position]]
"""Each fighter's team and position."""
Pairing = tuple[Unit, Position, Unit, Position, int]
"""An attacker and a target, each with its position, and the Defence to beat."""

_NOBODY: Places = frozenset()


class Prospect(NamedTuple):
    """Each is the best of all its ways to attack, scaled down for a way that must wait."""

    nearness: float = 0.0
    out: float = 0.0
    """The chance that the target goes out."""
    wounds: float = 0.0
    """The share of its health left that it stands to lose."""
    crash: float = 0.0
    """The chance that it is in Crash afterwards."""
    drain: float = 0.0
    hazard: float = 0.0
    """The chance that it is hurled into a fire or off a ledge."""


NO_PROSPECT = Prospect()


def best_of(prospects: list[Prospect]) -> Prospect:
    if len(prospects) > 1:
        return Prospect._make(map(max, *prospects))
    return prospects[0] if prospects else NO_PROSPECT


class Prospects:
    """For one map. Most of a position is as it was in the last, so nearly all is looked up."""

    def __init__(self, rules: Ruleset, view: LocalView) -> None:
        self._terrain, self._values = view.terrain, view.attack_values
        self._techniques = view.technique_values
        self._board, self._shove, self._clip = (
            rules[BoardRules],
            rules[ShoveRules],
            rules[ClipRules],
        )
        self._occupancies: dict[Hashable, Occupancy] = {}
        self._unhindered: dict[Pairing, tuple[Prospect, bool]] = {}
        self._hindered: dict[Hashable, Prospect] = {}
        self._strikes: dict[Hashable, Prospect] = {}

    def of(self, pairing: Pairing, places: Places) -> Prospect:
        by, start, _, there, _ = pairing
        known = self._unhindered.get(pairing)
        if known is None:
            nobody = self._occupancy(by, _NOBODY)
            prospect = self._prospect(pairing, nobody)
            runs_up = prospect.nearness == 1 and steps_between(start.square, there.square) > 1
            runs_up = runs_up and self._access(by, start, there, 0, nobody).nearness == 1
            known = self._unhindered[pairing] = prospect, runs_up
        # Others can only be in the way of one who runs up to strike.
        if not known[1]:
            return known[0]
        occupancy = self._occupancy(by, _between(start.square, there.square, places))
        if self._access(by, start, there, 0, occupancy).nearness == 1:
            return known[0]
        if (pairing, occupancy) not in self._hindered:
            self._hindered[pairing, occupancy] = self._prospect(pairing, occupancy)
        return self._hindered[pairing, occupancy]

    def _occupancy(self, by: Unit, places: Places) -> Occupancy:
        """It remembers accesses by fighter, and a fighter's wounds change its ways."""
        key = places, by.fire_detour, by.jump
        if key not in self._occupancies:
            self._occupancies[key] = Occupancy(places)
        return self._occupancies[key]

    def _access(
        self, by: Unit, start: Position, there: Position, reach: int, occupancy: Occupancy
    ) -> Access:
        return self._terrain.access(by, start, there, reach, occupancy, False)

    def _prospect(self, pairing: Pairing, occupancy: Occupancy) -> Prospect:
        return best_of(list(self._ways(pairing, occupancy)))

    def _ways(self, pairing: Pairing, occupancy: Occupancy) -> Iterator[Prospect]:
        by, start, target, there, defence = pairing
        if (by.grips or by.modifiers.only or target.id) != target.id:
            return
        unseen = target.effects.unseen and steps_between(start.square, there.square) > 1
        for mode in by.modes:
            found = self._access(by, start, there, mode.range, occupancy)
            if found.nearness and not (unseen and mode.range):
                situation = found.band, found.cover
                attack = PossibleAttack(
                    by, target, mode, defence, *situation, high_ground=found.high_ground
                )
                yield self._striking(attack, "full", found.nearness)
                if found.nearness == 1 and not by.grips:
                    yield from self._hurling(attack, start, there)
        for technique in by.techniques:
            reach = reach_of(by, technique, self._board)
            reach = reach if reach > self._board.diagonal else 0
            found = self._access(by, start, there, reach, occupancy)
            if found.nearness and not (unseen and reach and technique.area is None):
                use = PossibleUse(technique, by, target, defence, found.band, found.cover)
                if technique.is_attack and technique.damage != "none":
                    attack = self._techniques.attack(use)
                    yield self._striking(attack, technique.damage, found.nearness)
                yield self._affecting(use, found.nearness)

    def _striking(self, attack: PossibleAttack, share: Share, nearness: float) -> Prospect:
        known = self._strikes.get((attack, share))
        if known is None:
            known = self._strikes[attack, share] = self._odds(attack, share)
        return known if nearness == 1 else Prospect(*[nearness * each for each in known])

    def _odds(self, attack: PossibleAttack, share: Share) -> Prospect:
        estimator, numbers = self._values.estimator, attack.numbers()
        theirs, health = attack.target.initiative, len(attack.target.stats.values)
        withering = estimator.withering(*numbers, share)
        crash = 1.0 if is_crashed(theirs) else withering.hit * withering.at_least(theirs)[0]
        out = wounds = 0.0
        if attack.may_be_decisive and not is_crashed(attack.by.initiative):
            decisive = estimator.decisive(*numbers, share)
            out, wounds = decisive.puts_out(health), decisive.mean_wounds(health) / health
        return Prospect(1.0, out, wounds, crash, withering.hit * withering.mean)

    def _hurling(
        self, attack: PossibleAttack, start: Position, there: Position
    ) -> Iterator[Prospect]:
        by, terrain = attack.by, self._terrain
        if there.height != GROUND:
            if terrain.over_chasm(there):
                yield _over_the_brink(self._values.hurl(attack, self._clip.damage).over_the_brink)
        elif not attack.mode.range and (self._shove.riders or not attack.target.stats.mount):
            alone = self._occupancy(by, frozenset([(attack.target.team, there)]))
            for hazard in terrain.hazards(there.square, by.stats.throw):
                if any(terrain.dashes_to(by, start, at, by.move, alone) for at in hazard.sides):
                    hurl = self._values.hurl(attack, self._shove.damage)
                    if hazard.kind == "chasm":
                        yield _over_the_brink(hurl.over_the_brink)
                    else:
                        yield Prospect(hazard=hurl.chance)

    def _affecting(self, use: PossibleUse, nearness: float) -> Prospect:
        """By the wounds and the Initiative in a technique's effects."""
        gained, wounds = net_change([each for each in use.technique.effects if each.on == "target"])
        if gained >= 0 and wounds <= 0:
            return NO_PROSPECT
        chance, health = nearness * self._techniques.chance(use), len(use.target.stats.values)
        return Prospect(
            nearness,
            out=chance * (wounds >= health),
            wounds=chance * min(max(wounds, 0) / health, 1),
            crash=chance * is_crashed(use.target.initiative + gained),
            drain=chance * max(-gained, 0),
        )


def _between(start: Square, end: Square, places: Places) -> Places:
    """Those who might be in the way of a dash from one square to the side of another."""
    left, right = min(start[0], end[0] - 1), max(start[0], end[0] + 1)
    top, bottom = min(start[1], end[1] - 1), max(start[1], end[1] + 1)
    return frozenset(
        [p for p in places if left <= p[1].square[0] <= right and top <= p[1].square[1] <= bottom]
    )


def _over_the_brink(chance: float) -> Prospect:
    return Prospect(out=chance, wounds=chance)

"""How good a position is for one fighter's team, once that fighter's turn is over.

It is the value of each side's fighters, with what each stands to gain from its next attack.
"""

from collections.abc import Hashable

from msgspec import Struct

from game.ai.bans import NO_BANS, Bans
from game.ai.difficulty import Difficulty
from game.ai.evaluation.local_view import LocalView, PlacedUnit, defence_at, ranks_of
from game.ai.evaluation.terrain_analysis import ROUND_A_CORNER, Occupancy, TerrainAnalysis
from game.ai.evaluation.threat import NO_THREAT, Threat, ThreatModel
from game.ai.evaluation.units import HAZARD_WOUND, LEAST_FOR_A_RUN, TURN, Unit
from game.battle.actions.flurry import FLURRYING, HURRIED
from game.battle.actions.guard import GUARDING
from game.battle.actions.hide import HIDDEN
from game.battle.actions.sprint import SPRINTING
from game.battle.ecs.events import Wounded
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.lookahead.outcomes import ChanceOutcome
from game.battle.state.components import Result
from game.board.distances import NO_WAY
from game.model.position import GROUND, Position
from game.model.sections import AttackRules
from game.rules.initiative import is_crashed

_LAST_BLOW, _GOAL = 20.0, 120.0
"""What a victory adds to the value of those who are left."""
_FIRST_TO_GO = 0.65
"""How much of its threat the next fighter to go is credited with."""
_EACH_LATER = 0.82
_LEAST = 0.25
_IN_THE_THICK = 0.4
"""The share of its impatience that is left while statuses show that blows are being struck."""
_PEACEABLE = {kind.name for kind in (GUARDING, HIDDEN, SPRINTING, FLURRYING, HURRIED)}
"""The statuses that show no such thing."""
_STAND_OFF = 3
"""From this round on, while no blows are struck, only an attack that is made excuses a turn."""
_RIVALS = 0.7
"""What an enemy counts for when it has other enemies too."""
_EXPOSED = 0.4 * TURN
"""What it costs a shooter that an average enemy can strike it before it shoots again."""
_ALOFT = 1.5
"""What it is worth to be in the air, where nobody is tripped or slowed and the climb is paid."""


class ThreatCredit(Struct, frozen=True):
    """What a unit's best next attack counts for, and its best access to anybody."""

    credit: float
    access: float

    @property
    def lands_next_turn(self) -> bool:
        return self.access == 1


class Evaluator:
    """Lasts for one decision. `evaluated` counts the positions that it has valued."""

    def __init__(
        self, world: World, me: Fighter, difficulty: Difficulty, banned: Bans = NO_BANS
    ) -> None:
        self.world, self.me, self.difficulty = world, me, difficulty
        self.view = view = LocalView(world, me, difficulty.view_size, banned)
        self.objectives = view.objectives
        self.attack_values = view.attack_values
        self.threat = ThreatModel(world.rules, view, difficulty.tactical)
        self.evaluated = 0
        self.onslaught = world.rules[AttackRules].onslaught
        self._team = me.team
        against = -1.0 if len({each.team for each in world.standing()}) <= 2 else -_RIVALS
        self._signs = {each.team: against for each in world.fighters()} | {me.team: 1.0}
        quiet = all(s.kind in _PEACEABLE for fighter in view.nearby for s in fighter.statuses)
        impatience = world.order.round * (1.0 if quiet else _IN_THE_THICK)
        self._stand_off = quiet and world.order.round >= _STAND_OFF
        appetite = self.objectives.aggression(me.id, self._team)
        self.aggression = difficulty.aggression * impatience * appetite
        self.attack_bonus = 0.3 * self.aggression
        """What any attack is worth for its own sake, so that no fight goes stale."""
        self._values: dict[Hashable, float] = {}
        self._threats: dict[Hashable, Threat] = {}
        self._at_the_outset = view.units()
        idle_turn = LEAST_FOR_A_RUN * appetite
        hurried = idle_turn > self.aggression and self._under_attack()
        self._urgency = idle_turn if hurried else self.aggression

    @property
    def terrain(self) -> TerrainAnalysis:
        return self.view.terrain

    def _under_attack(self) -> bool:
        """Whether an enemy has somebody to strike, so that waiting loses turns."""
        units = self._at_the_outset
        occupancy, ranks = self.view.occupancy(units), ranks_of(units)
        ours = [placed for placed in units if placed.unit.team == self._team]
        foes = (placed for placed in units if placed not in ours)
        return any(self.best_threat(foe, 0, ours, ranks, occupancy).lands_next_turn for foe in foes)

    # The parts of a position's value

    def weight(self, rank: int, by: Unit, target: Unit) -> float:
        """What a threat counts for: above 0 if it is my team's, below if it is against it."""
        stake = (self._signs[by.team] - self._signs[target.team]) / 2
        credit = max(_FIRST_TO_GO * _EACH_LATER**rank, _LEAST)
        return credit * (stake if stake > 0 else stake * self.difficulty.caution)

    def turn_due(self, placed: PlacedUnit) -> float:
        """What its turn of this round counts for, if it has somebody to strike."""
        sign = self._signs[placed.unit.team]
        heed = 1.0 if sign > 0 else self.difficulty.caution
        return sign * heed * TURN * placed.unit.stats.offence if placed.due else 0.0

    def idleness(
        self, me: Unit, position: Position, foes: list[PlacedUnit], access: float
    ) -> float:
        """What it costs to end a turn with nobody to strike in the next."""
        if access == 1 or not self._urgency or not foes:
            return 0.0
        walk, here = self.terrain.walk, position.square
        foes = sorted(foes, key=lambda foe: self.terrain.apart(here, foe.position.square))[:3]
        # Whoever has no way to an enemy still goes as near as it can.
        ways = [walk(me, position, foe.position.square) for foe in foes]
        metres = min(ways) % NO_WAY
        return self._urgency * (0.4 + metres / max(me.stats.move, 1))

    def exposure(
        self,
        me: Unit,
        position: Position,
        foes: list[PlacedUnit],
        ranks: dict[str, int],
        occupancy: Occupancy,
    ) -> float:
        """A shooter's, to blows. An enemy's best threat hides it if a friend is in reach too."""
        if not (me.stats.modes[0].range and self.difficulty.tactical):
            return 0.0
        total = 0.0
        for foe in foes:
            by = foe.unit
            if by.modes and not by.modes[0].range and ranks[by.id] < ranks[me.id]:
                way = self.terrain.access(by, foe.position, position, 0, occupancy, True)
                total += by.stats.offence * way.nearness * (way.nearness >= ROUND_A_CORNER)
        return _EXPOSED * total

    def holding(self, places: list[tuple[str, Position]]) -> float:
        objectives = self.objectives
        held = objectives.holders([*places, *self.view.distant]) if objectives.squares else None
        return self._signs[held[0]] * held[1] if held else 0.0

    # The whole

    def value(self, outcome: ChanceOutcome | None = None) -> float:
        """Of the world as it is now, which stands for all the dice of an `outcome` if given."""
        self.evaluated += 1
        world = self.world
        units = self.view.units()
        total = self._value_of(units)
        for name, drift in outcome.drift.items() if outcome else ():
            for unit in (each.unit for each in units if each.unit.id == name):
                if not is_crashed(unit.initiative):
                    total += self._signs[unit.team] * unit.initiative_value * drift
        for event in world.events:
            if type(event) is Wounded and event.cause != "blow":
                total -= self._signs[world[event.fighter].team] * HAZARD_WOUND * event.wounds
        return self._in_the_end(world.result, total) if world.result else total

    def _in_the_end(self, result: Result, material: float) -> float:
        """A prize far above what the fighters are worth would make any long shot look good.

        But the Initiative that buys a victory is no loss, so that counts from where things stood.
        """
        prize = _LAST_BLOW if result.reason == "defeat" else _GOAL
        if result.winner == self._team:
            units = self._at_the_outset
            ours = sum(placed.value for placed in units if placed.unit.team == self._team)
            return max(material, ours, self._value_of(units), 0.0) + prize
        return min(material, 0.0) - prize if result.winner else 0.0

    def _value_of(self, units: list[PlacedUnit]) -> float:
        declined = self.world.order.declined
        stalling = self._stand_off and not self.me.turn.attacked
        if (known := self._values.get(key := (declined, stalling, *units))) is not None:
            return known
        occupancy, ranks = self.view.occupancy(units), ranks_of(units)
        total = self.holding([(placed.unit.team, placed.position) for placed in units])
        attacked: dict[PlacedUnit, tuple[PlacedUnit, int]] = {}
        for rank, placed in enumerate(units):
            unit = placed.unit
            foes = [other for other in units if other.unit.team != unit.team]
            best = self.best_threat(placed, rank, foes, ranks, occupancy, attacked)
            access = best.access
            if declined and placed.due:
                # Whoever lets an attack come cannot strike that attacker in this tick.
                others = [foe for foe in foes if (unit.id, foe.unit.id) not in declined]
                access = self.best_threat(placed, rank, others, ranks, occupancy).access
            total += self._signs[unit.team] * placed.value + best.credit
            total += self.turn_due(placed) * access
            if unit.id == self.me.id:
                total -= self.idleness(
                    unit, placed.position, foes, 0.0 if stalling else best.access
                )
                total -= self.exposure(unit, placed.position, foes, ranks, occupancy)
                total += _ALOFT * (placed.position.height != GROUND)
        self._values[key] = total
        return total

    def best_threat(
        self,
        placed: PlacedUnit,
        rank: int,
        foes: list[PlacedUnit],
        ranks: dict[str, int],
        occupancy: Occupancy,
        attacked: dict[PlacedUnit, tuple[PlacedUnit, int]] | None = None,
    ) -> ThreatCredit:
        """`attacked` holds each unit as the attacks before this one leave it, with their onslaught.

        A farsighted evaluator adds this attack to it.
        """
        attacked = {} if attacked is None else attacked
        best, best_access, chosen = NO_THREAT, 0.0, None
        if placed in attacked:
            attacked[placed] = attacked[placed][0], 0
            placed = attacked[placed][0]
        for foe in foes:
            worn, onslaught = attacked.get(foe) or (foe, 0)
            defence = defence_at(foe.unit, rank, ranks) - onslaught
            forewarned = ranks[foe.unit.id] < rank
            threat = self._threats.get(key := (placed, worn, defence, occupancy, forewarned))
            if threat is None:
                threat = self._threats[key] = self.threat(
                    *(placed.unit, placed.position, worn.unit, foe.position, defence, occupancy),
                    *(foe.unit.id == self.me.id, forewarned),
                )
            if threat.gain > best.gain:
                best, chosen = threat, foe
            if threat.access > best_access:
                best_access = threat.access
        if chosen is None:
            return ThreatCredit(0.0, best_access)
        if self.difficulty.farsighted and best.lands_next_turn:
            worn, onslaught = attacked.get(chosen) or (chosen, 0)
            attacked[chosen] = self.view.drained(worn, best.drain), onslaught + self.onslaught
        return ThreatCredit(best.gain * self.weight(rank, placed.unit, chosen.unit), best_access)

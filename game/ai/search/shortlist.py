"""Which of the squares in a fighter's reach are worth comparing."""

from collections.abc import Iterable
from functools import partial
from itertools import chain, product

from game.ai.bans import Bans, most_dashes
from game.ai.evaluation.evaluator import Evaluator
from game.ai.evaluation.local_view import PlacedUnit
from game.battle.actions.dash import Jump
from game.battle.ecs.fighter import Fighter
from game.battle.queries.movement import metres_left
from game.battle.queries.paths import MovePath, reachable_paths, single_dashes
from game.board.distances import NO_WAY
from game.board.lines import neighbours, plain_length
from game.board.steps import beyond_closed_doors
from game.model.grid import Square
from game.model.position import Position
from game.model.sections import BoardRules
from game.model.techniques import Technique

_LONG_MOVE = 24
"""In steps. A horse at a Sprint goes no further."""
_LATTICE = 6
_VANTAGE_POINTS = 3
_NEAREST_SIDES = 2


def burns(fighter: Fighter, path: MovePath) -> bool:
    """Nobody burns twice in one turn."""
    return path.burns and fighter.id not in fighter.turn.burnt


class Shortlist:
    """The `foes` are those among the `others`, nearest first."""

    def __init__(
        self,
        evaluator: Evaluator,
        banned: Bans,
        me: PlacedUnit,
        others: list[PlacedUnit],
        foes: list[PlacedUnit],
    ) -> None:
        self._evaluator, self._banned = evaluator, banned
        self._me, self._others, self._foes = me, others, foes
        self.every_path: dict[Square, MovePath] = {}
        """All that `paths` chose from."""

    def paths(self, to_attack: bool) -> dict[Square, MovePath]:
        """The squares that matter, and an even scatter of the rest."""
        evaluator, me = self._evaluator, self._me
        dashes = most_dashes(self._banned) - evaluator.me.stride.dashes
        landmarks = [each.at for each, _ in me.pickups]
        if to_attack and evaluator.me.weapon.is_close:
            landmarks += [foe.position.square for foe in self._foes]
        for technique in evaluator.me.techniques:
            if not technique.is_passive and technique.range is None:
                landmarks += [each.position.square for each in self._touched_by(technique)]
        objectives, height = evaluator.objectives, me.position.height
        wanted = {near for square in landmarks for near in neighbours(square)} | objectives.squares
        reachable = self._reachable(wanted)
        every = {end: path for end, path in reachable.items() if len(path.routes) <= dashes}
        if me.unit.fire_detour == NO_WAY:
            every = {
                end: path for end, path in every.items() if not burns(self._evaluator.me, path)
            }
        if evaluator.world.grid.levels:
            every = {end: path for end, path in every.items() if not self._falls_to_death(path)}
        self.every_path = every
        if len(every) <= evaluator.difficulty.squares:
            return every
        if not evaluator.difficulty.farsighted:
            wanted -= self._sides_to_spare(every)
        helps = any(each.target == "ally" and each.range for each in evaluator.me.techniques)
        allies = [each for each in self._others if each not in self._foes] if helps else []
        for other in (*self._foes[:2], *allies):
            distances = evaluator.terrain.distances_to(other.position.square, height, me.unit)
            wanted.add(min(every, key=distances.__getitem__))
        if objectives.squares:
            places = (Position(square, height) for square in every)
            wanted.add(max(places, key=partial(objectives.position_value, me.unit)).square)
        wanted.update(self._vantage_points(every))
        if (grid := evaluator.world.grid).edges:
            wanted.update(square for square in every if beyond_closed_doors(grid, square))
        gap = -(-len(every) // evaluator.difficulty.squares)
        slant = gap // 2 + 1 if gap > 4 else 2 if gap == 4 else 1
        return {s: j for s, j in every.items() if s in wanted or (s[0] + slant * s[1]) % gap == 0}

    def _sides_to_spare(self, paths: dict[Square, MovePath]) -> set[Square]:
        """Beside each foe, all but the nearest few, the farthest, and those facing a hazard."""
        evaluator, spare = self._evaluator, set[Square]()
        kept = set(evaluator.objectives.squares)
        for foe in self._foes:
            there = foe.position.square
            sides = [side for side in neighbours(there) if side in paths]
            sides.sort(key=lambda side: paths[side].drawbacks())
            hazards = evaluator.terrain.hazards(there, self._me.unit.stats.throw)
            kept.update(sides[:_NEAREST_SIDES], sides[-1:], *(each.sides for each in hazards))
            spare.update(sides)
        return spare - kept

    def _vantage_points(self, squares: Iterable[Square]) -> list[Square]:
        """The highest ground, nearest to the fight: a scatter would often miss a small tower."""
        grid, apart = self._evaluator.world.grid, self._evaluator.terrain.apart
        if not (grid.levels and self._foes):
            return []
        foe = self._foes[0].position.square
        higher = (square for square in squares if grid.rise(foe, square) > 0)
        return sorted(higher, key=lambda at: (-grid.level_at(at), apart(at, foe)))[:_VANTAGE_POINTS]

    def _touched_by(self, technique: Technique) -> list[PlacedUnit]:
        """Those whom it may have to stand beside, for a technique with no range."""
        if self._evaluator.me.usage.of(technique.id).rest:
            return []
        if technique.target == "ally" or technique.affects == "allies":
            return [each for each in self._others if each not in self._foes]
        return self._foes

    def _reachable(self, wanted: set[Square]) -> dict[Square, MovePath]:
        """A step back is one dash. So is a very long Move: to the `wanted`, near, or a lattice."""
        world, me = self._evaluator.world, self._evaluator.me
        metres, board = metres_left(world, me), world.rules[BoardRules]
        steps = metres // min(board.square, board.diagonal)
        jumps = Jump.do not in self._banned
        if steps <= _LONG_MOVE:
            plans_ahead = (
                self._evaluator.difficulty.farsighted or self._evaluator.objectives.squares
            )
            if me.turn.attacked and not plans_ahead:
                return single_dashes(world, me, None, jumps)
            return reachable_paths(world, me, jumps)
        (x, y), coarse = me.at, range(-steps, steps + 1, steps // _LATTICE)
        offsets = chain(product(range(-2, 3), repeat=2), product(coarse, repeat=2))
        ends = sorted(wanted | {(x + dx, y + dy) for dx, dy in offsets})
        near = dict.fromkeys(end for end in ends if plain_length(me.at, end, board) <= metres)
        return single_dashes(world, me, near, jumps)

    def _falls_to_death(self, path: MovePath) -> bool:
        unit, fire = self._me.unit, self._evaluator.world.rules[BoardRules].fire
        wounds = unit.fall.wounds_for(path.fall) + fire * burns(self._evaluator.me, path)
        return path.fall > 0 and wounds >= len(unit.stats.values)

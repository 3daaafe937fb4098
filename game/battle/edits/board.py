"""Painting terrain, and what lies on the ground."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from game.battle.edits.edit import Edit
from game.battle.state.components import GroundItem, GroundItems
from game.battle.state.invariants import check_gear_known, check_on_map
from game.battle.state.snapshot import BattleState
from game.model.grid import Grid, Square
from game.model.message import Message, message
from game.model.terrain import Terrain


def differing_squares(one: Grid, other: Grid) -> Iterator[Square]:
    """Of two grids of one size. A board is its map, with these squares painted over it."""
    for y, (was, now) in enumerate(zip(one.rows, other.rows, strict=True)):
        if was != now:
            yield from ((x, y) for x in range(one.width) if was[x] != now[x])


class Paint(Edit, frozen=True, kw_only=True):
    do: ClassVar[str] = "paint"

    terrain: Terrain
    squares: tuple[Square, ...]

    @classmethod
    def between(cls, now: Grid, wanted: Grid) -> list[Self]:
        """What takes one grid to another of its size."""
        by_terrain: dict[Terrain, list[Square]] = {}
        for x, y in differing_squares(now, wanted):
            by_terrain.setdefault(Terrain(wanted.rows[y][x]), []).append((x, y))
        return [cls(terrain=key, squares=tuple(squares)) for key, squares in by_terrain.items()]

    def check(self, state: BattleState) -> Message | None:
        return check_on_map(state.grid, *self.squares)

    def applied(self, state: BattleState) -> BattleState:
        return replace(state, grid=state.grid.painted(self.squares, self.terrain))

    def describe(self, state: BattleState) -> Message:
        terrain = message(f"terrain.{self.terrain.word}")
        return message("edit.paint", terrain=terrain, count=len(self.squares))


class Drop(Edit, frozen=True, kw_only=True):
    """A new item, or a riderless mount."""

    do: ClassVar[str] = "drop"

    item: str
    at: Square

    def check(self, state: BattleState) -> Message | None:
        return check_gear_known(state.armoury, self.item)

    def applied(self, state: BattleState) -> BattleState:
        lying = GroundItem(state.armoury.issue(self.item), self.at)
        return replace(state, ground=state.ground.adding(lying))

    def describe(self, state: BattleState) -> Message:
        return message("edit.drop", item=state.armoury[self.item].name, at=self.at)


class Clear(Edit, frozen=True, kw_only=True):
    """Takes away all that lies in a square."""

    do: ClassVar[str] = "clear"

    at: Square

    def check(self, state: BattleState) -> Message | None:
        there = any(lying.at == self.at for lying in state.ground.items)
        return None if there else message("bad_edit.nothing_there", at=self.at)

    def applied(self, state: BattleState) -> BattleState:
        left = tuple(lying for lying in state.ground.items if lying.at != self.at)
        return replace(state, ground=GroundItems(left))

    def describe(self, state: BattleState) -> Message:
        return message("edit.clear", at=self.at)

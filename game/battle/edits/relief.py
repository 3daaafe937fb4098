"""Shaping the board: its levels, its edges and its size."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from game.battle.edits.edit import Edit
from game.battle.state.invariants import check_on_map
from game.battle.state.snapshot import BattleState
from game.model import limits
from game.model.edges import Edge, EdgeKind, Point, check_edges
from game.model.grid import Grid, Square
from game.model.message import Message, message

Side = Annotated[int, Meta(ge=1, le=limits.MAP_SIDE)]
Points = Annotated[tuple[Point, ...], Meta(min_length=2)]


class SetLevel(Edit, frozen=True, kw_only=True):
    do: ClassVar[str] = "level"

    level: Annotated[int, Meta(ge=0, le=limits.TOP_LEVEL)]
    squares: tuple[Square, ...]

    def check(self, state: BattleState) -> Message | None:
        return check_on_map(state.grid, *self.squares)

    def applied(self, state: BattleState) -> BattleState:
        return replace(state, grid=state.grid.levelled(self.squares, self.level))

    def describe(self, state: BattleState) -> Message:
        return message("edit.level", level=self.level, count=len(self.squares))


class DrawEdge(Edit, frozen=True, kw_only=True):
    """On the very line of a door, it opens or closes that door."""

    do: ClassVar[str] = "edge"

    kind: EdgeKind
    line: Points
    open: bool = False

    @property
    def edge(self) -> Edge:
        return Edge(self.kind, self.line, self.open and self.kind == "door")

    def check(self, state: BattleState) -> Message | None:
        grid = state.grid
        if self.edge in grid.edges:
            return message("bad_edit.edge_there")
        return check_edges((*grid.edges, self.edge), grid.width, grid.height)

    def applied(self, state: BattleState) -> BattleState:
        grid, edge = state.grid, self.edge
        if doors := self._same_doors(grid):
            return replace(state, grid=grid.with_doors(doors, edge.open))
        return replace(state, grid=grid.with_edges([edge]))

    def describe(self, state: BattleState) -> Message:
        if self._same_doors(state.grid):
            return message("edit.door_opened" if self.open else "edit.door_closed")
        return message("edit.edge", kind=message(f"edge.{self.kind}"))

    def _same_doors(self, grid: Grid) -> tuple[int, ...]:
        closed = self.edge.closed()
        return tuple(number for number, each in enumerate(grid.edges) if each.closed() == closed)


class EraseEdge(Edit, frozen=True, kw_only=True):
    """Every edge on this very line goes, and the squares that only it filled are open again."""

    do: ClassVar[str] = "erase"

    line: Points

    def check(self, state: BattleState) -> Message | None:
        there = any(edge.line == self.line for edge in state.grid.edges)
        return None if there else message("bad_edit.no_edge")

    def applied(self, state: BattleState) -> BattleState:
        return replace(state, grid=state.grid.without_edges_on(self.line))

    def describe(self, state: BattleState) -> Message:
        kind = next(edge.kind for edge in state.grid.edges if edge.line == self.line)
        return message("edit.erase", kind=message(f"edge.{kind}"))


class Resize(Edit, frozen=True, kw_only=True):
    do: ClassVar[str] = "resize"

    width: Side
    height: Side

    def check(self, state: BattleState) -> Message | None:
        needed = [square for squares in state.places() for square in squares]
        needed += [each.position.square for each in state.everyone if each.position]
        needed += [lying.at for lying in state.ground.items]
        lost = (at for at in needed if at[0] >= self.width or at[1] >= self.height)
        if at := next(lost, None):
            return message("bad_edit.cut_off", at=at)
        return check_edges(state.grid.edges, self.width, self.height)

    def applied(self, state: BattleState) -> BattleState:
        return replace(state, grid=state.grid.resized(self.width, self.height))

    def describe(self, state: BattleState) -> Message:
        return message("edit.resize", width=self.width, height=self.height)

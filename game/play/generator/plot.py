"""The board on which a battlefield is laid out, and the shapes that it is drawn with."""

from collections.abc import Collection, Iterable
from itertools import pairwise, product
from math import atan2, cos, hypot, tau
from random import Random

from game.board.lines import neighbours, straight_neighbours
from game.model.edges import Edge, EdgeKind
from game.model.grid import Grid, Square
from game.model.terrain import Terrain

Squares = set[Square]

_HEIGHT = 11


class Plot:
    """Red comes from the west and blue from the east, so a fair design is drawn for both halves.

    The dressing goes anywhere that is not `reserved`, which keeps the halves from looking alike.
    """

    def __init__(self, rng: Random, setting: str, width: int) -> None:
        height = _HEIGHT
        self.rng, self.setting, self.width, self.height = rng, setting, width, height
        self.x, self.y = self.middle = width // 2, height // 2
        self.right, self.bottom = width - 1, height - 1
        self.turned = True
        """Whether the east is the west turned round, or else its reflection."""
        self.yard = self.box(1, self.y - 2, 3, self.y + 2)
        """Where red may stand at the start."""
        self.heart = self.box(self.x - 1, self.y - 1, self.x + 1, self.y + 1)
        """The ground that is worth holding."""
        self.reserved = Squares()
        self.items: dict[Square, str] = {}
        self._terrain = dict.fromkeys(self.all, Terrain.OPEN)
        self._levels = dict.fromkeys(self.all, 0)
        self._edges: list[Edge] = []

    def grid(self) -> Grid:
        across, down = range(self.width), range(self.height)
        rows = tuple("".join(self._terrain[x, y] for x in across) for y in down)
        levels = ("".join(str(self._levels[x, y]) for x in across) for y in down)
        return Grid(rows).with_levels(levels).with_edges(self._edges)

    def flip(self) -> None:
        """North for south."""

        def flipped(square: Square) -> Square:
            return square[0], self.bottom - square[1]

        self._terrain = {flipped(at): each for at, each in self._terrain.items()}
        self._levels = {flipped(at): each for at, each in self._levels.items()}
        self.items = {flipped(at): each for at, each in self.items.items()}
        self.yard, self.heart = set(map(flipped, self.yard)), set(map(flipped, self.heart))
        self._edges = [
            Edge(each.kind, tuple((x, self.height - y) for x, y in each.line))
            for each in self._edges
        ]

    # Shapes

    @property
    def all(self) -> Squares:
        return self.box(0, 0, self.right, self.bottom)

    def box(self, left: int, top: int, right: int, bottom: int) -> Squares:
        across = range(max(left, 0), min(right, self.right) + 1)
        return set(product(across, range(max(top, 0), min(bottom, self.bottom) + 1)))

    def blob(self, centre: tuple[float, float], across: float, down: float) -> Squares:
        """An ellipse with these radii, whose rim bulges a little here and there."""
        twist, other = self.rng.uniform(0, tau), self.rng.uniform(0, tau)

        def is_inside(square: Square) -> bool:
            dx, dy = (square[0] - centre[0]) / across, (square[1] - centre[1]) / down
            angle = atan2(dy, dx)
            return hypot(dx, dy) <= 1 + 0.1 * cos(3 * angle + twist) + 0.07 * cos(5 * angle + other)

        return set(filter(is_inside, self.all))

    def meander(self, length: int, start: int, swing: int) -> list[int]:
        """Numbers that stay near `start`, and go on for two or three before they change by one."""
        found, now = list[int](), start + self.rng.randint(-swing, swing)
        while len(found) < length:
            found += [now] * self.rng.randint(2, 3)
            now = self.rng.choice([n for n in (now - 1, now + 1) if abs(n - start) <= swing])
        return found[:length]

    def opposite(self, squares: Iterable[Square]) -> Squares:
        return {(self.right - x, self.bottom - y if self.turned else y) for x, y in squares}

    def both(self, squares: Collection[Square]) -> Squares:
        return {*squares, *self.opposite(squares)}

    def fourfold(self, squares: Collection[Square]) -> Squares:
        return self.both({*squares, *((x, self.bottom - y) for x, y in squares)})

    def around(self, squares: Collection[Square]) -> Squares:
        return {near for each in squares for near in neighbours(each)} & self.all - set(squares)

    def where(self, terrain: Terrain) -> Squares:
        return {square for square, each in self._terrain.items() if each is terrain}

    # Drawing

    def paint(self, squares: Iterable[Square], terrain: Terrain) -> None:
        self._terrain |= dict.fromkeys(self.all.intersection(squares), terrain)

    def lift(self, squares: Iterable[Square], level: int) -> None:
        self._levels |= dict.fromkeys(self.all.intersection(squares), level)

    def stairs(self, squares: Collection[Square], level: int) -> None:
        self.paint(squares, Terrain.OPEN)
        self.lift(squares, level)
        self.reserved.update(squares, *map(straight_neighbours, squares))

    def line(self, kind: EdgeKind, *points: Square) -> None:
        """Along the sides of squares, from corner to corner, for both halves."""
        opposite = ((self.width - x, self.height - y if self.turned else y) for x, y in points)
        self._edges += Edge(kind, points), Edge(kind, tuple(opposite))

    def partition(
        self, start: Square, end: Square, door: int, wide: int = 1, hung: bool = True
    ) -> None:
        """A straight thin wall for both halves, with a doorway so many squares along it."""
        dx, dy = int(end[0] > start[0]), int(end[1] > start[1])
        posts = [(start[0] + dx * n, start[1] + dy * n) for n in (door, door + wide)]
        kinds: tuple[EdgeKind, ...] = "wall", "door", "wall"
        for kind, (one, other) in zip(kinds, pairwise((start, *posts, end)), strict=True):
            if one != other and (hung or kind == "wall"):
                self.line(kind, one, other)
        (x, y), (far_x, far_y) = posts
        self.reserved |= self.both(self.box(x - dy, y - dx, far_x - dx, far_y - dy))

    # Dressing

    def spare(self, among: Squares | None = None) -> list[Square]:
        """The open squares that nothing needs, in a random order."""
        needed = self.reserved | self.both(self.yard) | self.heart | self.items.keys()
        free = sorted((self.where(Terrain.OPEN) - needed) & (self.all if among is None else among))
        return self.rng.sample(free, len(free))

    def clumps(self, terrain: Terrain, count: int, size: int, among: Squares | None = None) -> None:
        """Each is of up to `size` squares on one level. They go to the two halves in turn."""
        for number in range(count):
            free = self.spare(among)
            half = (at for at in free if (at[0] < self.x) == (number % 2 == 0))
            if not (first := next(half, None)):
                continue
            clump, wanted = {first}, self.rng.randint((size + 1) // 2, size)
            level = [at for at in free if self._levels[at] == self._levels[first]]
            for _ in range(wanted - 1):
                beside = (at for at in level if not clump.isdisjoint(straight_neighbours(at)))
                clump.update([at for at in beside if at not in clump][:1])
            self.paint(clump, terrain)

    def scatter(self, item: str, pairs: int, among: Squares | None = None) -> None:
        """Things to throw, as many for each side, and where the fighting will be."""
        near = self.box(3, 1, self.right - 3, self.bottom - 1) if among is None else among
        for on_the_left in (True, False) * pairs:
            half = (at for at in self.spare(near) if (at[0] <= self.x) == on_the_left)
            if square := next(half, None):
                self.items[square] = item

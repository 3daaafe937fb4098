"""The ideas for a battlefield under the sky. Each draws on a bare plot."""

from game.model.terrain import Terrain
from game.play.generator.plot import Plot


def crossing(plot: Plot) -> None:
    """A winding chasm, with one broad way over it and one narrow."""
    rng, banks = plot.rng, plot.meander(plot.height, plot.x, 1)
    gulf = {(bank + dx, y) for y, bank in enumerate(banks) for dx in (-1, 0, 1)}
    broad = plot.y + rng.randint(-1, 0)
    narrow = rng.choice((1, plot.bottom - 1))
    bridge = plot.box(3, broad, plot.right - 3, broad + 1)
    plank = plot.box(3, narrow, plot.right - 3, narrow)
    plot.paint(gulf - bridge - plank, Terrain.CHASM)
    plot.reserved |= bridge | plank
    plot.heart = bridge & plot.box(plot.x - 1, 0, plot.x + 1, plot.bottom)
    posts = {(banks[y] + dx, y) for y in (broad - 1, broad + 2) for dx in (-2, 2)}
    plot.paint(posts, rng.choice((Terrain.WALL, Terrain.BARRIER)))
    far = plot.bottom if narrow == 1 else 0
    plot.turned = False
    knolls = plot.both(plot.blob((2, far), 2.4, 1.6)) - gulf
    plot.lift(knolls, 1)
    _wilderness(plot)


def terraces(plot: Plot) -> None:
    """Three shelves down a hillside. The middle one is overlooked, and has a drop of its own."""
    plot.turned = False
    upper, lower = plot.meander(plot.width, 3, 1), plot.meander(plot.width, 7, 1)
    plot.lift({(x, y) for x, y in plot.all if y <= lower[x]}, 2)
    plot.lift({(x, y) for x, y in plot.all if y < upper[x]}, 4)
    ramp = plot.rng.randint(2, 4)
    for x in (ramp, ramp - 1, plot.right - ramp, plot.right - ramp + 1):
        plot.stairs({(x, upper[x] - 1)}, 3)
    for x in (0, 1, plot.right - 1, plot.right, plot.x + plot.rng.choice((-3, 3))):
        plot.stairs({(x, lower[x] + 1)}, 1)
    plot.heart = {(x, lower[x] - up) for x in range(plot.x - 1, plot.x + 2) for up in (0, 1)}
    plot.paint(plot.blob((plot.x + plot.rng.randint(-1, 1), plot.bottom), 2.2, 1.1), Terrain.WATER)
    vines = {(x, 0) for x in range(plot.width) if x % 4 != plot.rng.randint(2, 3)}
    plot.paint(plot.spare(vines), Terrain.BRUSH)
    plot.clumps(Terrain.BARRIER, 2, 2, plot.box(4, 3, plot.right - 4, 6))
    plot.clumps(Terrain.BRUSH, 3, 3, plot.box(0, 6, plot.right, plot.bottom))
    plot.scatter("boulder", 1, plot.box(4, 0, plot.right - 4, 3))
    plot.scatter("barrel", 1)


def ledge(plot: Plot) -> None:
    """A road between a rock face and the abyss, under a goats' path."""
    plot.turned = False
    face, brink = plot.meander(plot.width, 1, 1), plot.meander(plot.width, 8, 1)
    bite = plot.blob((plot.x + plot.rng.randint(-1, 1), 8), 2.4, 2.1)
    plot.paint({(x, y) for x, y in plot.all if y > brink[x]} | bite, Terrain.CHASM)
    start = plot.rng.randint(4, 5)
    plot.lift(plot.box(start, 0, plot.right - start, 2), 2)
    plot.paint({(x, y) for x, y in plot.all if y < face[x]}, Terrain.WALL)
    plot.stairs(plot.both(plot.box(start - 1, 1, start - 1, 2)), 1)
    plot.yard = plot.box(1, 3, 3, 6)
    plot.heart = plot.box(plot.x - 1, 4, plot.x + 1, 5)
    plot.clumps(Terrain.WALL, 2, 1, plot.box(4, 4, plot.right - 4, 5))
    plot.clumps(Terrain.DIFFICULT, 2, 3, plot.box(3, 3, plot.right - 3, 4))
    plot.clumps(Terrain.BRUSH, 4, 3, plot.all - plot.box(4, 3, plot.right - 4, 7))
    plot.scatter("boulder", 1)


def camp(plot: Plot) -> None:
    """A stockade round a bonfire, with a ditch outside its gaps."""
    rng, inside = plot.rng, plot.box(4, 1, plot.right - 4, plot.bottom - 1)
    inside -= plot.fourfold({(4, 1)})
    fence = inside & plot.around(plot.all - inside)
    gate, breach = plot.y - rng.randint(0, 1), plot.x + rng.randint(-1, 0)
    gaps = plot.both(plot.box(4, gate, 4, gate + 1) | {(breach, 1)})
    plot.paint(fence - gaps, Terrain.BARRIER)
    plot.reserved |= gaps | plot.around(gaps)
    fires = rng.choice(({(plot.x, plot.y)}, plot.box(plot.x, 4, plot.x, 5)))
    plot.paint(plot.both(fires), Terrain.FIRE)
    plot.lift(plot.both(plot.box(5, 3, 6, 3) | {(6, 2)}), 1)
    plot.paint(plot.both(plot.box(3, 8, 3, 9)), rng.choice((Terrain.CHASM, Terrain.WATER)))
    plot.yard = plot.box(1, plot.y - 2, 3, plot.y + 1)
    plot.paint(plot.spare(plot.both({(5, 7), (5, 8)})), Terrain.DIFFICULT)
    plot.scatter("barrel", 2, inside - fence)
    plot.clumps(Terrain.BRUSH, 6, 4, plot.all - inside)


def falls(plot: Plot) -> None:
    """A river round an islet, just above where it pours over the edge."""
    plot.turned = False
    course = plot.meander(plot.height, plot.x, 1)
    river = {(at + dx, y) for y, at in enumerate(course) for dx in range(-1, 2)}
    islet = plot.blob((plot.x, plot.y), 1.5, 1.4)
    plot.paint((river | plot.blob((plot.x, plot.y), 3, 3)) - islet, Terrain.WATER)
    lip = plot.meander(plot.width, plot.bottom, 1)
    gorge = plot.blob((plot.x, plot.bottom - 1), 3.6, 2.4)
    plot.paint({(x, y) for x, y in plot.all if y >= lip[x]} | gorge, Terrain.CHASM)
    for way in (-1, 1):
        row = plot.y + plot.rng.randint(0, 1)
        stones = {(plot.x + way * step, row) for step in range(1, 5)}
        plot.paint(stones, Terrain.OPEN)
        plot.reserved |= stones
    plot.lift(islet, 1)
    plot.heart, plot.yard = islet, plot.box(1, 3, 3, 6)
    plot.lift(plot.both(plot.blob((2, 0), 2.6, 1.6)), 1)
    _wilderness(plot)


def pinnacles(plot: Plot) -> None:
    """Tables of rock over nothing, joined by necks."""
    rng = plot.rng
    shore = plot.blob((1.2, plot.y), 3, 4.6)
    table = plot.blob(plot.middle, 2.3, 1.9)
    stack = plot.blob((plot.x - rng.uniform(0.5, 1.5), 1), 2.2, 1.2)
    neck = (
        plot.box(3, plot.y, plot.x, plot.y + 1) | plot.box(2, 1, plot.x, 1) | plot.box(2, 1, 2, 3)
    )
    plot.paint(plot.all - plot.both(shore | stack | neck) - table, Terrain.CHASM)
    plot.lift(table & plot.box(plot.x - 1, 0, plot.x + 1, plot.bottom), 1)
    plot.reserved |= plot.both(neck)
    plot.yard = plot.box(0, plot.y - 2, 3, plot.y + 2)
    plot.clumps(Terrain.BRUSH, 4, 2, plot.all - table)
    plot.clumps(Terrain.DIFFICULT, 2, 2, plot.both(stack))
    plot.scatter("boulder", 1)


def _wilderness(plot: Plot) -> None:
    rim = plot.all - plot.box(2, 2, plot.right - 2, plot.bottom - 2)
    plot.clumps(Terrain.BRUSH, 5, 4, rim)
    plot.clumps(Terrain.DIFFICULT, 2, 3)
    plot.scatter("boulder", 1)

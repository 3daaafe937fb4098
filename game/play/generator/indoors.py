"""The ideas for a battlefield that somebody built. Each draws on a bare plot."""

from itertools import product

from game.model.terrain import Terrain
from game.play.generator.plot import Plot


def courtyard(plot: Plot) -> None:
    """Two galleries with broken rails, over a yard with a well or a fountain."""
    rng = plot.rng
    start, depth = rng.randint(3, 4), 2
    plot.lift(plot.fourfold(plot.box(start, 0, plot.x, depth - 1)), 2)
    plot.stairs(plot.fourfold(plot.box(start - 1, 0, start - 1, depth - 1)), 1)
    plot.paint(plot.fourfold({(0, 0), (0, 1)}), Terrain.WALL)
    gap = plot.x + rng.randint(-2, 0)
    plot.line("fence", (start, depth), (gap, depth))
    plot.line("fence", (gap + 3, depth), (plot.width - start, depth))
    if rng.random() < 0.6:
        plot.paint({plot.middle}, Terrain.CHASM)
        plot.paint(plot.both({(5, 3)}), Terrain.FIRE)
        plot.paint(plot.both({(5, 7)}), Terrain.WALL)
    else:
        plot.paint(plot.both(plot.box(plot.x - 1, plot.y, plot.x, plot.y)), Terrain.WATER)
        plot.paint(plot.fourfold({(5, 4)}), Terrain.FIRE)
    plot.paint(plot.both(plot.box(0, 8, 1, 8)), Terrain.BRUSH)
    plot.clumps(Terrain.BRUSH, 2, 2, plot.fourfold(plot.box(4, 2, plot.x, 2)))
    plot.scatter("barrel", 2)


def house(plot: Plot) -> None:
    """Rooms round a hall whose floor is burning through. Some of its doors have gone already."""
    rng, wing, top = plot.rng, 4, plot.rng.randint(2, 3)
    far, low = plot.width - wing, plot.height - top
    plot.partition((wing, top), (wing, low), rng.randint(4, 5) - top, 2, hung=rng.random() < 0.6)
    plot.partition((wing, 0), (wing, top), rng.randint(0, top - 1))
    plot.line("wall", (wing, low), (wing, plot.height))
    plot.partition((wing, top), (far, top), rng.randint(1, 4), 2, hung=rng.random() < 0.5)
    plot.partition((0, 9), (wing, 9), rng.randint(1, 2))
    beam = {(plot.x + n, plot.y - 2 + n) for n in range(2)}
    pit = {plot.middle, (plot.x, plot.y - 1)}
    for squares, terrain in rng.choice(
        (
            [({plot.middle}, Terrain.CHASM), ({(plot.x - 1, top)}, Terrain.FIRE)],
            [(beam, Terrain.FIRE)],
            [(pit, Terrain.BARRIER), ({(wing + 1, low - 1), (plot.x - 1, top)}, Terrain.FIRE)],
            [(pit, Terrain.CHASM), ({(wing, top)}, Terrain.FIRE)],
        )
    ):
        plot.paint(plot.both(squares), terrain)
    plot.paint(plot.both({(0, 0), (0, 1)}), Terrain.WALL)
    plot.clumps(Terrain.BARRIER, 4, 2, plot.fourfold(plot.box(0, 0, 3, 1)))
    plot.clumps(Terrain.FIRE, 2, 2, plot.fourfold(plot.box(wing + 1, 0, plot.x, 0)))
    plot.clumps(Terrain.DIFFICULT, 4, 2)
    plot.scatter("stool", 1)
    plot.scatter("barrel", 1)


def taproom(plot: Plot) -> None:
    """Long tables between a hearth and an open cellar, under a loft."""
    rng, plot.turned = plot.rng, False
    start = rng.randint(3, 4)
    plot.lift(plot.box(start, 0, plot.right - start, 1), 2)
    plot.stairs(plot.both(plot.box(start - 1, 0, start - 1, 1)), 1)
    plot.line("fence", (start, 2), (start + 2, 2))
    plot.paint(plot.both({(0, 0), (0, 1), (plot.x - 2, plot.bottom)}), Terrain.WALL)
    plot.paint(plot.box(plot.x - 1, plot.bottom, plot.x + 1, plot.bottom), Terrain.FIRE)
    plot.partition((0, 9), (4, 9), 2)
    plot.line("wall", (4, 9), (4, plot.height))
    plot.paint(plot.box(plot.x, 7, plot.x + rng.randint(0, 1), 7), Terrain.CHASM)
    plot.heart = plot.box(plot.x - 1, 4, plot.x + 1, 6)
    for x, y in product((4, plot.right - 5), (3, 7)):
        lengthwise = plot.box(x, y, x + 1, y)
        across = plot.box(x + (x > plot.x), y - (y > plot.y), x + (x > plot.x), y + (y < plot.y))
        plot.paint(rng.choice((lengthwise, lengthwise, across)), Terrain.BARRIER)
    plot.scatter("stool", 2, plot.around(plot.where(Terrain.BARRIER)))
    plot.scatter("tankard", 1)
    plot.scatter("barrel", 1, plot.both(plot.box(0, 9, 3, plot.bottom)))


def temple(plot: Plot) -> None:
    """A platform with steps at its ends and sheer sides, among what is left of its columns."""
    rng, half = plot.rng, plot.rng.randint(1, 2)
    plot.lift(plot.box(plot.x - 2, plot.y - half, plot.x + 2, plot.y + half), 2)
    plot.lift(plot.box(plot.x - 1, plot.y - half, plot.x + 1, plot.y + half), 3)
    plot.stairs(plot.both(plot.box(plot.x - 3, plot.y - 1, plot.x - 3, plot.y + 1)), 1)
    braziers = plot.fourfold if half == 2 else plot.both
    plot.paint(braziers({(plot.x - 2, plot.y - 2)}), Terrain.FIRE)
    for column in sorted(plot.fourfold({(x, 1) for x in (2, 4, 6)})):
        fallen = rng.random() < 0.3
        plot.paint({column}, Terrain.DIFFICULT if fallen else Terrain.WALL)
    cracks = plot.meander(3, plot.x + rng.choice((-2, 2)), 1)
    if rng.random() < 0.5:
        plot.paint(plot.both({(x, y) for y, x in enumerate(cracks)}), Terrain.CHASM)
    elif half == 1:
        plot.paint(plot.spare(plot.fourfold(plot.box(plot.x - 1, 2, plot.x, 3))), Terrain.WATER)
    plot.yard = plot.box(0, plot.y - 2, plot.x - 5, plot.y + 2)
    plot.clumps(Terrain.DIFFICULT, 2, 2)
    plot.clumps(Terrain.BRUSH, 4, 3, plot.fourfold(plot.box(0, 0, plot.x, 1)))
    plot.scatter("boulder", 1)


def arena(plot: Plot) -> None:
    """A sunken ring with a ramp at each end, and the stands all round it."""
    rng = plot.rng
    ring = plot.fourfold(plot.box(4, 3, plot.x, plot.y) | plot.box(5, 2, plot.x, 2))
    plot.lift(plot.all - ring, 2)
    plot.lift(plot.fourfold(plot.box(0, 0, plot.x, 0)), 3)
    gate = plot.y - rng.randint(0, 1)
    plot.stairs(plot.both(plot.box(4, gate - 1, 4, gate + 1)), 1)
    plot.line("fence", (5, 2), (plot.x + rng.randint(-1, 0), 2))
    plot.paint(plot.fourfold({(0, 0), (3, 1)}), Terrain.WALL)
    hazard = rng.choice((Terrain.FIRE, Terrain.CHASM))
    plot.paint(plot.both({(plot.x - 1, rng.choice((3, 7)))}), hazard)
    plot.paint({plot.middle}, rng.choice((Terrain.WALL, Terrain.OPEN)))
    plot.yard = plot.box(0, plot.y - 2, 2, plot.y + 2)
    plot.clumps(Terrain.DIFFICULT, 2, 3, ring)
    plot.scatter("barrel", 1, plot.all - ring - plot.fourfold(plot.box(0, 0, 3, plot.y)))
    plot.scatter("boulder", 1, ring)


def crypt(plot: Plot) -> None:
    """A nave of tombs and open graves, with chapels behind iron doors."""
    rng = plot.rng
    plot.paint(plot.fourfold(plot.box(0, 0, 1, 1)), Terrain.WALL)
    plot.partition((4, 2), (plot.right - 3, 2), rng.randint(2, 4))
    plot.partition((4, 0), (4, 2), 0)
    plot.line("wall", (plot.right - 3, 0), (plot.right - 3, 2))
    plot.paint(plot.both({(plot.x + 2, 0)}), Terrain.FIRE)
    graves = [plot.box(5, 3, 5, 4), plot.box(5, 7, 6, 7), plot.box(plot.x, 3, plot.x + 1, 3)]
    rng.shuffle(graves)
    plot.paint(plot.both(graves[0]), Terrain.BARRIER)
    plot.paint(plot.both(graves[1]) - plot.around(plot.both(graves[0])), Terrain.CHASM)
    plot.paint({plot.middle}, rng.choice((Terrain.CHASM, Terrain.FIRE)))
    plot.paint(plot.both({(3, 8)}), Terrain.WALL)
    plot.clumps(Terrain.WATER, 2, 3, plot.fourfold(plot.box(0, 2, 3, 2) | plot.box(2, 0, 3, 1)))
    plot.clumps(Terrain.DIFFICULT, 2, 3)
    plot.scatter("boulder", 1)

"""The lab's heat map, on a 30 × 30 map with a tenth of its squares in the way."""

from collections.abc import Iterator
from itertools import product
from random import Random
from statistics import median
from time import process_time

from game.battle.actions.attack import PlainAttack
from game.battle.actions.charge import Charge
from game.battle.actions.shove import Shove
from game.battle.battle import Battle
from game.battle.edits import GiveTurn, SetGear
from game.battle.state.snapshot import BattleState
from game.model.grid import Grid
from game.model.terrain import Terrain
from game.play.lab.heat import HeatMap, HeatQuery
from tools.benchmark.core import forget_everything
from tools.benchmark.timing import Row
from tools.cheap_tactics import mustering

_SIDE = 30


def _field(weapon: str) -> BattleState:
    dice, squares = Random(1), [(12, 15), (15, 15), (20, 20), (3, 3)]
    rows = ("".join(dice.choices(".:*=#_^", [40, 2, 2, 2, 2, 1, 1], k=_SIDE)) for _ in range(_SIDE))
    grid = Grid(tuple(rows)).painted(squares, Terrain.OPEN)
    fighters = [
        (side, "sparring", at) for side, at in zip(["red", "blue"] * 2, squares, strict=True)
    ]
    battle = Battle.begin(mustering(grid, fighters), 1)
    first = battle.state().fighters[0].id
    battle.play(GiveTurn(fighter=first))
    battle.play(SetGear(fighter=first, weapon=weapon))
    return battle.state()


def _processor_ms(state: BattleState, query: HeatQuery) -> float:
    forget_everything()
    began = process_time()
    HeatMap(state, query).work()
    return 1000 * (process_time() - began)


def heat_maps() -> Iterator[Row]:
    for name, kind, weapon in (
        ("Shove", Shove, "sword"),
        ("Charge", Charge, "sword"),
        ("bow", PlainAttack, "bow"),
    ):
        state = _field(weapon)
        action = kind(target=state.fighters[1].id)
        for inverted, move_first in product((False, True), repeat=2):
            query = HeatQuery(action, "hazard" if kind is Shove else "damage", move_first, inverted)
            if not (move_first and kind is Charge):
                variant = ", moving first" * move_first + ", turned round" * inverted
                took = median(_processor_ms(state, query) for _ in range(7))
                yield f"heat map: {name}{variant}", f"{took:.0f} ms", "100 ms"

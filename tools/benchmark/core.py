"""The rules core, the board and the map reader."""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

import icepool
from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.battle import Battle
from game.battle.setup import Setup
from game.board.pathfinder import Pathfinder
from game.files.content.reader import shipped_content
from game.files.content.rulesets import default_ruleset
from game.files.content.settling import settle
from game.files.maps import read_map
from game.model.grid import Grid
from game.model.position import GROUND
from game.model.sections import BoardRules, DiceRules
from game.play.lab.options import options
from game.rules.blows import Exchange, resolve
from game.rules.dice import ExactDice
from tools.benchmark.timing import Row, typical
from tools.cheap_tactics import mustering
from tools.make_map import Sketch, write_map

_TECHNIQUES = ("passata_sotto", "shepherds_crook", "titans_embrace", "earthshaker")
"""A swap, a pull, an opposed roll that grapples, and an area."""


def forget_everything() -> None:
    """Empty every cache of the rules and the board."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("game.rules.", "game.board.")):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def _face_to_face(techniques: tuple[str, ...] = ()) -> tuple[Battle, str]:
    """Two reference fighters in one tick, so that a clash is on offer, and the target's id."""
    fighters = [("red", "sparring", (1, 0)), ("blue", "sparring", (2, 0))]
    setup = mustering(Grid(("." * 9,)), fighters)
    if techniques:
        setup = _taught(setup, techniques)
    for seed in range(1000):
        battle = Battle.begin(setup, seed)
        order = battle.state().order
        if len(order.tick) == 2:
            return battle, order.tick[1]
    raise AssertionError("no seed gives one tick")


def _taught(setup: Setup, techniques: tuple[str, ...]) -> Setup:
    entrants = []
    for each in setup.entrants:
        traits = replace(each.profile.traits, techniques=techniques)
        entrants.append(replace(each, profile=replace(each.profile, traits=traits)))
    known = settle(shipped_content().definitions).only(techniques)
    return replace(setup, entrants=tuple(entrants), repertoire=known)


def _with_icepool(exchange: Exchange) -> dict[int, float]:
    """The same damage spread. A new die has nothing cached."""
    blow = exchange.blow
    assert blow.attack
    die = icepool.Die({0: 6, 1: 3, 2: 1})
    defence, base = blow.bar.against.total, blow.damage.total - blow.soak.total

    def damage(successes: int) -> object:
        return max(base + successes - defence, blow.minimum) @ die if successes > defence else 0

    spread = (blow.attack.total @ die).map(damage)
    return {amount: float(spread.probability(amount)) for amount in spread.outcomes()}


def forecasts() -> Iterator[Row]:
    battle, target = _face_to_face()
    attack = PlainAttack(target=target)
    exchange = battle.forecast(attack).exchange
    assert exchange
    dice = ExactDice(default_ruleset()[DiceRules])
    theirs = typical(lambda: _with_icepool(exchange), before=forget_everything)
    ours = typical(
        lambda: resolve(exchange, dice).map(lambda outcome: outcome.damage),
        before=forget_everything,
    )
    whole = typical(lambda: battle.forecast(attack).damage, before=forget_everything)
    yield (
        "exact damage spread of a withering attack, caches cold, beside icepool",
        f"{theirs / ours:.0f} times faster ({ours:.2f} ms against {theirs:.1f} ms)",
        "20 times",
    )
    yield (
        "the same with its plan and each outcome played on the board",
        f"{theirs / whole:.0f} times faster ({whole:.2f} ms)",
        "",
    )
    what = "the forecasts of every action against one target, clash and grapple included"
    yield what, _every_action(battle, target), "16 ms"
    yield "the same with four techniques", _every_action(*_face_to_face(_TECHNIQUES)), "25 ms"


def _every_action(battle: Battle, target: str) -> str:
    forecast = {each.command.action_id for each in options(battle, target) if each.forecast}
    assert forecast >= set(battle.state().repertoire.techniques)

    def work() -> None:
        options(battle, target)
        for answer in ("clash", "clash-decisive"):
            battle.forecast(PlainAttack(target=target, react=answer))

    cold = typical(work, before=forget_everything, clock=process_time)
    return f"{cold:.1f} ms cold, {typical(work, clock=process_time):.1f} ms warm"


def dashes() -> Iterator[Row]:
    blockers = {(18, 15), (12, 17), (15, 11)}
    pathfinder = Pathfinder(
        Grid(("." * 31,) * 31), default_ruleset()[BoardRules], GROUND, blockers, blockers
    )
    took = typical(lambda: pathfinder.dashes((15, 15), 24))
    yield "all squares that one dash reaches, Move 24, open ground", f"{took:.1f} ms", "3 ms"


def large_map() -> Iterator[Row]:
    scatter = Random(1)
    rows = ("".join(scatter.choices(".#~*:", (80, 5, 5, 5, 5), k=256)) for _ in range(256))
    with TemporaryDirectory() as folder:
        path = Path(folder, "large.tmx")
        write_map(Sketch(name="Large", setting="meadow", grid="\n".join(rows)), path)
        took = typical(lambda: read_map(path), times=5)
    yield "opening a 256 × 256 map", f"{took / 1000:.2f} s", "1 s"

"""Whole battles on one core, and the steps that a search takes in them. All in processor time."""

from collections.abc import Callable, Iterator
from time import process_time

from game.battle.battle import Battle
from game.battle.commands.attack import Attack
from game.battle.commands.command import Command
from game.battle.lookahead.outcomes import chance_outcomes
from game.battle.queries.paths import reachable_paths
from game.battle.setup import Setup
from game.battle.state.snapshot import BattleState
from game.files.scenario.reader import find_scenario
from game.play.sim.playout import Matchup, commands_of, simulate
from tools.benchmark.core import forget_everything
from tools.benchmark.timing import Row, timed, typical

_SEED = 2000


def _all(player: str, setup: Setup) -> Matchup:
    return Matchup(start=setup, players={each.side: player for each in setup.entrants}, seed=_SEED)


def _battles_a_second(matchup: Matchup, count: int) -> float:
    forget_everything()
    took = timed(lambda: [simulate(matchup, n) for n in range(1, count + 1)], process_time)
    return 1000 * count / took


def batches() -> Iterator[Row]:
    bridge = find_scenario("bridge").setup
    for player, count, target in (("plain", 100, "35"), ("normal", 20, "3")):
        rate = _battles_a_second(_all(player, bridge), count)
        yield f"`{player}` battles a second on `bridge`", f"{rate:.1f}", target


def _before_attacks() -> Iterator[tuple[BattleState, Command]]:
    start, commands = commands_of(_all("plain", find_scenario("bridge").setup), 1)
    battle = Battle(start)
    for command in commands:
        if isinstance(command, Attack):
            yield battle.state(), command
        battle.play(command)


def _microseconds(state: BattleState, attack: Command) -> dict[str, float]:
    battle = Battle(state)
    assert state.order.active

    def play_and_undo() -> None:
        mark = battle.mark()
        battle.play(attack)
        battle.rollback(mark)

    with battle.opened() as world:
        actor = world[state.order.active]
        steps: dict[str, Callable[[], object]] = {
            "an attack, played and undone": play_and_undo,
            "every outcome of an attack": lambda: list(chance_outcomes(world, [attack])),
            "the same, with the state after each": lambda: [
                world.state() for _ in chance_outcomes(world, [attack])
            ],
            "all the paths of a turn": lambda: reachable_paths(world, actor),
            "a new battle from a state": lambda: Battle(state),
        }
        return {name: 1000 * typical(step, 11, clock=process_time) for name, step in steps.items()}


def search_steps() -> Iterator[Row]:
    """The mean over the positions before each attack of one battle, with warm caches."""
    positions = [_microseconds(*each) for each in _before_attacks()]
    for name in positions[0]:
        yield name, f"{sum(each[name] for each in positions) / len(positions):.0f} µs", ""

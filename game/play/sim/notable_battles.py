"""Which of a batch's battles are worth watching."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from game.battle.ecs.events import Cause
from game.battle.state.snapshot import BattleState
from game.play.sim.playout import BattleRecord


def typical_battle(records: Sequence[BattleRecord]) -> BattleRecord:
    """Of those with the commonest ending, the nearest to their usual length and casualties."""
    endings = Counter((record.winner, record.reason) for record in records)
    ((ending, _),) = endings.most_common(1)
    alike = [record for record in records if (record.winner, record.reason) == ending]
    rounds = median(record.rounds for record in alike)
    ways_out = Counter(way for record in alike for way in _ways_out(record))
    usual = {way for way, times in ways_out.items() if 2 * times > len(alike)}
    return min(alike, key=lambda each: len(usual ^ _ways_out(each)) + abs(each.rounds - rounds) / 2)


def worst_battle(start: BattleState, records: Sequence[BattleRecord], team: str) -> BattleRecord:
    """For a team: a defeat, then the most of its own out, the fewest enemies, the most wounds."""
    own = {each.id for each in start.everyone if each.identity.team == team}

    def harm(record: BattleRecord) -> tuple[int, ...]:
        lost = sum(each.fighter in own for each in record.casualties)
        wounds = sum(taken if each in own else -taken for each, taken in record.wounds.items())
        beaten = record.winner not in (team, None)
        return beaten, record.winner is None, lost, lost - len(record.casualties), wounds

    return max(records, key=harm)


def _ways_out(record: BattleRecord) -> set[tuple[str, Cause]]:
    return {(each.fighter, each.cause) for each in record.casualties}

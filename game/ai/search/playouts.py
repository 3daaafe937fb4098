"""The turns that follow one, played out to find what the win chance had not seen coming.

Were the win chance exact, no turn would change it but by its dice. So whatever a well-played turn
changes on average is its error: a dagger about to be thrown, a Flurry to stand up and strike.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from heapq import nlargest
from itertools import islice

from msgspec.structs import replace

from game.ai.bans import Bans
from game.ai.difficulty import NORMAL
from game.ai.evaluation.chances.win_chance import ChanceEvaluator
from game.ai.evaluation.evaluator import Evaluator
from game.ai.evaluation.objectives import Objectives
from game.ai.search.turn_planner import TurnPlanner
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.commands.command import Command
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.execution import submit
from game.battle.lookahead.outcomes import chance_outcomes
from game.battle.queries.movement import metres_left
from game.board.lines import plain_length, steps_between
from game.model.grid import Square
from game.model.sections import BoardRules

_POLICY = replace(
    NORMAL,
    view_size=6,
    squares=8,
    end_squares=1,
    attack_positions=3,
    maneuvers=2,
    variants=0,
    aims=1,
    caution=1.0,
    aggression=1.0,
    decisive_bias=0.0,
)
_POLICY_FROM_AFAR = replace(_POLICY, farsighted=True)
"""It costs more, but sees a Sprint to the attack."""
_LEFT_OUT: Bans = frozenset({"feint", "wait", "guard", "hide", "sunder", "hold"})
"""They take time to weigh, and seldom tell one of our turns from another."""
_CAST = 3
_LIKELY = 0.25


def end_square(me: Fighter, turn: Sequence[Command]) -> Square:
    return next((each.to for each in reversed(turn) if isinstance(each, Dash)), me.at)


class Playouts:
    """For comparing some turns of the active fighter.

    The few on whom the choice bears most each play their next turn, and the others pass. A playout
    follows the likeliest dice, but is scored by the mean over all of them, so it holds no luck.
    """

    def __init__(
        self,
        world: World,
        chances: ChanceEvaluator,
        me: Fighter,
        turns: Sequence[Sequence[Command]],
    ) -> None:
        self._world, self._chances, self._team = world, chances, me.team
        targets = {each.target_id for turn in turns for each in turn}
        ends = [end_square(me, turn) for turn in turns]
        self._named = Objectives(world).named
        ends += (each.at for each in world.standing() if each.id in self._named)

        def remoteness(foe: Fighter) -> tuple[bool, bool, int]:
            steps = min(steps_between(foe.at, end) for end in ends)
            return foe.id not in self._named, foe.id not in targets, steps

        cast = [*sorted(world.enemies_of(me), key=remoteness), me][:_CAST]
        self._cast = frozenset(each.id for each in cast)

    def surprise(self, turn: Sequence[Command]) -> float:
        """What our chance goes on to gain after the one or two likeliest results of a turn."""
        results, examples = defaultdict[Hashable, float](float), dict[Hashable, tuple[float, int]]()
        for index, outcome in enumerate(chance_outcomes(self._world, turn)):
            result: Hashable = tuple(map(_condition, self._world.standing()))
            results[result] += outcome.chance
            examples[result] = max(examples.get(result, (0.0, 0)), (outcome.chance, index))
        total = weight = 0.0
        for result, chance in nlargest(2, results.items(), key=lambda each: each[1]):
            if chance >= _LIKELY or not weight:
                with _in_outcome(self._world, turn, examples[result][1]):
                    total += chance * self._play_on(self._cast)
                weight += chance
        return total / weight

    def _play_on(self, cast: frozenset[str]) -> float:
        world, team = self._world, self._team
        if not (actor := self._pass_to(cast)):
            return 0.0
        turn, before = self._turn_of(actor), self._chances.chances()[team]
        after = [(o.chance, self._chances.chances(o)[team]) for o in chance_outcomes(world, turn)]
        gain = sum(chance * value for chance, value in after) - before
        if not (cast := cast - {actor.id}):
            return gain
        with _in_outcome(world, turn, after.index(max(after))):
            return gain + self._play_on(cast)

    def _pass_to(self, cast: frozenset[str]) -> Fighter | None:
        """Ends turns until one of the cast has its Main action to take, if that comes."""
        world = self._world
        for _ in range(2 * len(world.lineup)):
            if world.agenda or End().refusal(world) or all(world[each].out for each in cast):
                break
            assert world.order.active
            if (actor := world[world.order.active]).id in cast and not actor.turn.mains:
                return actor
            submit(world, End())
        return None

    def _turn_of(self, actor: Fighter) -> tuple[Command, ...]:
        """As far as its first roll, and then the end."""
        world = self._world
        board = world.rules[BoardRules]
        reach = metres_left(world, actor) + board.square
        near = not self._named and any(
            plain_length(actor.at, foe.at, board) <= reach for foe in world.enemies_of(actor)
        )
        evaluator = Evaluator(world, actor, _POLICY if near else _POLICY_FROM_AFAR, _LEFT_OUT)
        turn = TurnPlanner(evaluator, _LEFT_OUT).candidates(greedy=True)[0].commands
        return turn if isinstance(turn[-1], End) else (*turn, End())


def _condition(fighter: Fighter) -> Hashable:
    """Outcomes that leave everybody in the same one differ only in amounts."""
    statuses = frozenset(each.kind for each in fighter.statuses if each.listed)
    return fighter.position, fighter.crashed, fighter.gear, fighter.riding, statuses


@contextmanager
def _in_outcome(world: World, commands: Sequence[Command], index: int) -> Iterator[None]:
    outcomes = chance_outcomes(world, commands)
    next(islice(outcomes, index, None))
    try:
        with world.speculate():
            yield
    finally:
        deque(outcomes, maxlen=0)  # only at their end is the world as it was

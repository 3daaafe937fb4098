"""Expectimax over the rest of a turn, valued by the chance of winning once the turn is over.

The forecast's cases are its chance nodes. The target of an attack answers as is worst for us.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, partial
from math import log

from msgspec import Struct
from msgspec.structs import replace

from game.ai.bans import NO_BANS, Bans
from game.ai.difficulty import MASTER, Difficulty
from game.ai.evaluation.chances.win_chance import ChanceEvaluator
from game.ai.evaluation.evaluator import Evaluator
from game.ai.search.candidates import expected
from game.ai.search.playouts import Playouts, end_square
from game.ai.search.proposals import Proposal, gist, proposals, steps_back
from game.battle.actions.end import End
from game.battle.actions.react import React
from game.battle.battle import Battle
from game.battle.commands.action import mains_left
from game.battle.commands.command import Command
from game.battle.ecs.world import World
from game.battle.execution import submit
from game.battle.lookahead.outcomes import ChanceOutcome
from game.battle.state.agenda import Reaction
from game.battle.state.snapshot import BattleState
from game.model.grid import Square

QUICK = replace(
    MASTER,
    squares=20,
    end_squares=2,
    attack_positions=3,
    blows=3,
    maneuvers=1,
    variants=1,
    aims=2,
    nodes=40,
    playouts=0,
)
"""A small budget, for valuing every turn of a battle."""

_A_POINT = 0.03
"""What one of the generators' points counts for in a ranking, in the logarithm of the odds."""
_PATIENCE = 4.0
"""Past this aggression the points take over, as the chance alone may prefer a stand-off."""
_SETTLED = 0.002
"""Nearer than this to 0 or 1, chances rank alike."""
_FEWEST_TURNS = 3
_LATER_OPTIONS = 2
_CLOSE = 0.45
"""Turns further than this below the best in merit are not played out."""
_DECIDED = 0.03
_TRUST = 0.8
"""The share of what one playout shows that is believed."""
_CROWD = 9
"""With more fighters than this, a position takes more than one from the budget."""


class WholeTurn(Struct, frozen=True):
    """What is left of a turn, and the decider's team's chance of winning if it is played.

    `commands` follow the likeliest dice, and `opening` is those of them to play before looking
    again. `merit` ranks it: the chance, corrected by the generators' points and by playouts.
    """

    commands: tuple[Command, ...]
    chance: float
    opening: tuple[Command, ...] = ()
    merit: float = 0.0


def best_turns(
    state: BattleState, budget: Difficulty = MASTER, banned: Bans = NO_BANS
) -> list[WholeTurn]:
    """Best first, for whoever decides."""
    with Battle(state.without_dice()).opened() as world:
        return TurnSearch(world, budget, banned).best_turns()


class TurnSearch:
    """For one decision in an open world: the active fighter's, or the answer to an attack.

    It begins no further turn once it has valued `budget.nodes` positions. One `ChanceEvaluator`
    may serve the searches of a whole battle.
    """

    def __init__(
        self,
        world: World,
        budget: Difficulty = MASTER,
        banned: Bans = NO_BANS,
        chances: ChanceEvaluator | None = None,
    ) -> None:
        self._world, self._me, self._budget, self._banned = world, world.decider, budget, banned
        self._chances = chances or ChanceEvaluator(world)
        self.evaluator = Evaluator(world, self._me, budget, banned)
        self._later = (
            self.evaluator if budget == QUICK else Evaluator(world, self._me, QUICK, banned)
        )
        quiet = not any(each.statuses for each in world.enemies_of(self._me))
        patience = _PATIENCE / 2 if quiet else _PATIENCE
        self._a_point = _A_POINT * max(self.evaluator.aggression / patience, 1) ** 2
        self._turn = None if world.pending else (world.order.round, self._me.id)
        self._sequels: dict[Hashable, list[Proposal]] = {}

    def best_turns(self) -> list[WholeTurn]:
        """Best first. There is none if the bans have left a grappler nothing to choose."""
        weight = max(len(self._world.standing()) / _CROWD, 1)
        limit = self._chances.evaluated + self._budget.nodes / weight
        turns: list[WholeTurn] = []
        for proposal in self._proposals:
            if len(turns) < _FEWEST_TURNS or self._chances.evaluated < limit:
                turns.append(self._try(proposal, ChanceOutcome()))
        if self._turn and turns:
            turns = self._played_out(turns, int(self._budget.playouts / weight))
        return _by_merit(turns)

    def choice(self) -> tuple[Command, ...]:
        """The opening of the best turn, which needs no search if there is only one."""
        if len(self._proposals) == 1:
            return self._proposals[0].commands
        return self.best_turns()[0].opening if self._proposals else ()

    def turn_from(self, *commands: Command) -> WholeTurn:
        """These commands, as far as the dice leave them legal, and then the best that it finds.

        The first must be legal. Its `chance` compares with those of `best_turns`; its `merit` does
        not.
        """
        return self._try(Proposal(commands), ChanceOutcome())

    @cached_property
    def _proposals(self) -> list[Proposal]:
        return proposals(self.evaluator, self._banned)

    def _played_out(self, turns: list[WholeTurn], most: int) -> list[WholeTurn]:
        """A few are corrected by their playouts, and the rest fare as the worst of those.

        The `turns` are in the order in which they were proposed.
        """
        lines: dict[Hashable, tuple[Command, ...]] = {}
        for turn in self._contenders(turns):
            if len(lines) < most:
                lines.setdefault(self._upshot(turn), turn.commands)
        if len(lines) < 2 or (doubt := turns[0].chance * (1 - turns[0].chance)) < _DECIDED:
            return turns
        playouts = Playouts(self._world, self._chances, self._me, list(lines.values()))
        gains = {upshot: playouts.surprise(line) for upshot, line in lines.items()}
        worst, scale = min(gains.values()), _TRUST / max(doubt, 2 * _DECIDED)
        return [
            replace(turn, merit=turn.merit + scale * (gains.get(self._upshot(turn), worst) - worst))
            for turn in turns
        ]

    def _contenders(self, turns: list[WholeTurn]) -> Iterator[WholeTurn]:
        """Unlike ones first, as those that the win chance overrates tend to be alike."""
        ranked = _by_merit(turns)
        close = [each for each in ranked if each.merit > ranked[0].merit - _CLOSE]
        yield ranked[0]
        yield from (each for each in turns[:1] if each in close)
        named = self.evaluator.objectives.named
        for_the_goal = [each for each in ranked if named & {c.target_id for c in each.commands}]
        yield from for_the_goal[:1]
        blow = self._upshot(ranked[0])[0]
        yield from [each for each in close if self._upshot(each)[0] != blow][:1]
        yield from close
        yield from for_the_goal

    def _upshot(self, turn: WholeTurn) -> tuple[Hashable, Square]:
        """Turns that end in the same blow and the same square share a playout."""
        aimed = [each for each in turn.commands if each.target_id]
        return gist(aimed[-1:]), end_square(self._me, turn.commands)

    def _try(self, proposal: Proposal, so_far: ChanceOutcome) -> WholeTurn:
        turn = self._play(proposal.commands, proposal.then, so_far)
        merit = _log_odds(turn.chance) + self._a_point * proposal.points
        return WholeTurn(turn.commands, turn.chance, proposal.commands, merit)

    def _play(
        self, commands: Sequence[Command], then: Sequence[Proposal], so_far: ChanceOutcome
    ) -> WholeTurn:
        world, first = self._world, commands[0]
        go_on = partial(self._go_on, commands[1:], then)
        branches: list[tuple[float, WholeTurn]] = []
        offers: set[Reaction] = set()

        def value(outcome: ChanceOutcome) -> float:
            offers.update(outcome.offers)
            after = _joined(so_far, outcome)
            rest = self._leaf(after) if isinstance(first, End) else go_on(after)
            branches.append((outcome.chance, rest))
            return rest.chance

        chance = expected(world, first, value)
        _, likeliest = max(branches, key=lambda branch: branch[0])
        for offer in sorted(offers):
            with world.speculate():
                submit(world, first)
                chance = min(chance, expected(world, React(answer=offer), value))
        return WholeTurn((first, *likeliest.commands), chance)

    def _go_on(
        self, commands: Sequence[Command], then: Sequence[Proposal], so_far: ChanceOutcome
    ) -> WholeTurn:
        world = self._world
        if world.pending or world.result or (world.order.round, world.order.active) != self._turn:
            return self._leaf(so_far)
        if commands and not commands[0].refusal(world):
            return self._play(commands, then, so_far)
        if options := self._legal(then):
            return self._best_of(options, so_far)
        return self._rest_of_the_turn(so_far)

    def _rest_of_the_turn(self, so_far: ChanceOutcome) -> WholeTurn:
        """What was best where everybody stood so is played again, whatever else the dice did."""
        world, me = self._world, self._me
        places = tuple([(each.id, each.position) for each in world.standing()])
        if must_choose := bool(End().check(world, me)) or mains_left(me) > 0:
            key: Hashable = places, me.stride, me.turn.done, bool(me.control), me.crashed
        else:
            key = places, me.stride
        options = self._legal(self._sequels.get(key, ()))
        if not options and must_choose:
            options = proposals(self._later, self._banned, prepare=False)[:_LATER_OPTIONS]
        elif not options:
            options = steps_back(self._later, self._banned)
        if not options:
            return self._leaf(so_far)
        best = self._best_of(options, so_far)
        self._sequels[key] = [o for o in options if must_choose or o.commands == best.opening]
        return best

    def _legal(self, options: Sequence[Proposal]) -> list[Proposal]:
        return [each for each in options if not each.commands[0].refusal(self._world)]

    def _best_of(self, options: Sequence[Proposal], so_far: ChanceOutcome) -> WholeTurn:
        return max((self._try(each, so_far) for each in options), key=lambda turn: turn.merit)

    def _leaf(self, so_far: ChanceOutcome) -> WholeTurn:
        return WholeTurn((), self._chances.chances(so_far)[self._me.team])


def _joined(earlier: ChanceOutcome, later: ChanceOutcome) -> ChanceOutcome:
    added = {name: gap + earlier.drift.get(name, 0.0) for name, gap in later.drift.items()}
    return ChanceOutcome(earlier.chance * later.chance, drift=earlier.drift | added)


def _by_merit(turns: list[WholeTurn]) -> list[WholeTurn]:
    return sorted(turns, key=lambda turn: -turn.merit)


def _log_odds(chance: float) -> float:
    return log((chance + _SETTLED) / (1 - chance + _SETTLED))

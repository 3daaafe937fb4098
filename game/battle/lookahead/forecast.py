"""The exact odds of a command, and everything that it may lead to."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.battle.actions.use import Use
from game.battle.commands.action import Action
from game.battle.commands.attack import Attack
from game.battle.commands.command import Command
from game.battle.ecs.events import (
    Affected,
    AreaCovered,
    Contested,
    Crashed,
    Declared,
    Event,
    Struck,
    TookEffect,
)
from game.battle.ecs.world import World
from game.battle.lookahead.outcomes import chance_outcomes
from game.battle.state.agenda import Reaction
from game.battle.state.snapshot import BattleState
from game.rules.blows import Exchange
from game.rules.chance import Chance, certain
from game.rules.contests import Contest

E = TypeVar("E", bound=Event)

_UNHARMED = certain(0)


class Branch(Struct, frozen=True):
    """One kind of outcome: its events and state are those of its most typical dice.

    `events` are the last command's, and `lead_up` those of the commands before it. Of the several
    fighters in an area, `target` is the one whose rolls it reports.
    """

    chance: float
    lead_up: tuple[Event, ...]
    events: tuple[Event, ...]
    state: BattleState
    damage_to: dict[str, Chance[int]]
    drift: dict[str, float]
    target: str | None

    @property
    def damage(self) -> Chance[int]:
        return self.damage_to.get(self.target or "", _UNHARMED)

    def on_target(self, kind: type[E]) -> list[E]:
        """As `all`, less what an area does in dealing with anybody else."""
        found, theirs = [], True
        for event in self.events:
            if isinstance(event, Affected):
                theirs = self.target in (None, event.fighter)
            if theirs and isinstance(event, kind):
                found.append(event)
        return found

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def crashes(self, fighter: str | None) -> bool:
        return any(event.fighter == fighter for event in self.all(Crashed))

    def puts_out(self, fighter: str | None) -> bool:
        return fighter is not None and self.state[fighter].position is None

    def won_by(self, fighter: str | None) -> bool:
        """Whether that fighter's blow landed or, if there was none, it won its contest.

        A technique with no roll never fails.
        """
        if struck := self.on_target(Struck):
            return fighter is not None and struck[0].outcome.winner == fighter
        if any(each.by == fighter for each in self.on_target(TookEffect)):
            return True
        return any(e.won and e.contest.pool.by == fighter for e in self.on_target(Contested))

    def took_effect(self) -> bool:
        """An action with no roll of its own always does. A grapple must also win control."""
        actions = [event for event in self.all(Declared) if isinstance(event.command, Action)]
        lost = [e.contest.pool for e in self.on_target(Contested) if not e.won]
        if actions and not isinstance(actions[0].command, Attack | Use):
            return all(pool.name != actions[0].command.do for pool in lost)
        took = self.on_target(TookEffect)
        return bool(took) and all((pool.name, pool.by) != ("control", took[0].by) for pool in lost)


class Forecast(Struct, frozen=True):
    """What the last of some commands does, by `by` and to `target`. Likeliest branch first."""

    by: str | None
    target: str | None
    before: BattleState
    branches: tuple[Branch, ...]
    offers: tuple[Reaction, ...]
    """The reactions that the target could choose instead of taking the attack as forecast."""

    @property
    def affected(self) -> tuple[str, ...]:
        """Everyone in its area, or else its target."""
        areas = (each.affected for branch in self.branches for each in branch.all(AreaCovered))
        return next(areas, (self.target,) if self.target else ())

    def about(self, target: str | None) -> "Forecast":
        """The same, with the odds of another of those affected."""
        branches = tuple([replace(branch, target=target) for branch in self.branches])
        return replace(self, target=target, branches=branches)

    def chance(self, happens: Callable[[Branch], object]) -> float:
        return min(1.0, sum((branch.chance for branch in self.branches if happens(branch)), 0.0))

    @property
    def hit(self) -> float:
        return self.chance(lambda branch: branch.won_by(self.by))

    @property
    def effect(self) -> float:
        return self.chance(lambda branch: branch.took_effect())

    @property
    def crash(self) -> float:
        return self.chance(lambda branch: branch.crashes(self.target))

    @property
    def out(self) -> float:
        return self.chance(lambda branch: branch.puts_out(self.target))

    @property
    def damage(self) -> Chance[int]:
        """What the target loses, before any cap, a miss counting as 0."""
        indices = Chance({index: branch.chance for index, branch in enumerate(self.branches)})
        return indices.then(lambda index: self.branches[index].damage)

    def swing(self, fighter: str) -> float:
        """The mean change in a fighter's Initiative."""
        after = sum(
            branch.chance * (branch.state[fighter].initiative.score + branch.drift.get(fighter, 0))
            for branch in self.branches
        )
        return after - self.before[fighter].initiative.score

    def wounds(self, fighter: str) -> float:
        """The mean number of boxes that a fighter loses, from any cause."""
        after = sum(branch.chance * branch.state[fighter].health.wounds for branch in self.branches)
        return after - self.before[fighter].health.wounds

    @property
    def exchange(self) -> Exchange | None:
        """The itemised plan of the attack, as it is in the likeliest branch that has one."""
        return next((e.exchange for b in self.branches for e in b.on_target(Struck)), None)

    @property
    def contest(self) -> Contest | None:
        return next((e.contest for b in self.branches for e in b.on_target(Contested)), None)


def forecast(world: World, commands: Sequence[Command]) -> Forecast:
    """The first command must be legal."""
    by, target = _parties(world, commands[-1])
    before, first_event = world.state(), len(world.events)
    branches: list[Branch] = []
    offers: dict[Reaction, None] = {}
    for outcome in chance_outcomes(world, commands):
        lead_up = tuple(world.events[first_event : outcome.first_event])
        events = tuple(world.events[outcome.first_event :])
        after = world.state(), outcome.damage, outcome.drift
        branches.append(Branch(outcome.chance, lead_up, events, *after, target))
        offers |= dict.fromkeys(outcome.offers)
    branches.sort(key=lambda branch: -branch.chance)
    odds = Forecast(by, target, before, tuple(branches), tuple(offers))
    # Whom an area holds is known only after the commands that lead up to it.
    declared = (each.target for branch in branches for each in branch.all(Declared))
    return odds.about(next(declared, target)) if len(commands) > 1 else odds


def _parties(world: World, command: Command) -> tuple[str | None, str | None]:
    if asked := world.pending:
        return asked.attacker, asked.target
    if not isinstance(command, Action):
        return None, None
    actor = command.actor(world)
    return actor.id, command.subject(world, actor)

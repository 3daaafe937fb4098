"""Everything that a battle starts from."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from game.battle.commands.command import Command
from game.battle.ecs import requests as r
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.battle.state.components import (
    Gear,
    GroundItem,
    GroundItems,
    Health,
    Identity,
    Initiative,
    Order,
    Riding,
    Seed,
    Stride,
    Turn,
)
from game.battle.state.goals import Goals
from game.battle.state.schedule import TerrainEvent
from game.battle.state.snapshot import BattleState, FighterState, Reinforcement, Schedule
from game.battle.state.statuses import Status, Statuses
from game.model.gear import UNARMED, Armoury
from game.model.grid import Grid, Square
from game.model.message import Message
from game.model.position import Position
from game.model.profile import Profile
from game.model.ruleset import Definition, Ruleset
from game.model.sections import BattleRules
from game.model.techniques import NO_TECHNIQUES, Repertoire
from game.model.traits import Traits
from game.rules.dice import Forced


class Entrant(Struct, frozen=True, kw_only=True):
    """A fighter about to enter. Without an `initiative` it rolls Join Battle, or takes `join`."""

    id: str
    name: str
    side: str
    team: str
    profile: Profile
    position: Position
    initiative: int | None = None
    join: Forced | None = None
    wounds: int = 0
    statuses: tuple[str, ...] = ()
    arrives: int = 1
    """The round in which it enters."""


class Setup(Struct, frozen=True, kw_only=True):
    rules: Ruleset
    armoury: Armoury
    grid: Grid
    entrants: tuple[Entrant, ...] = ()
    reinforcements: tuple[Entrant, ...] = ()
    events: tuple[TerrainEvent, ...] = ()
    items: tuple[tuple[str, Square], ...] = ()
    goals: Goals = Goals()
    repertoire: Repertoire = NO_TECHNIQUES
    definitions: tuple[Definition, ...] = ()
    """The scenario's own, which win over those of any ruleset that is chosen later."""

    def initial_state(self, seed: int) -> BattleState:
        """Everyone in place, before Join Battle."""
        ground = GroundItems().adding(
            *(GroundItem(self.armoury.issue(item), at) for item, at in self.items)
        )
        fighters = tuple(enlist(entrant, self.armoury) for entrant in self.entrants)
        rules = replace(self.rules, definitions=()) if self.rules.definitions else self.rules
        state = BattleState(rules, self.armoury, self.grid, fighters, self.goals, ground)
        schedule = Schedule(tuple(map(self._reinforcement, self.reinforcements)), self.events)
        return replace(state, seed=Seed(seed), repertoire=self.repertoire, schedule=schedule)

    def _reinforcement(self, entrant: Entrant) -> Reinforcement:
        if entrant.initiative is None:
            score = average_initiative(entrant.profile.traits, self.rules)
            entrant = replace(entrant, initiative=score)
        return Reinforcement(entrant.arrives, enlist(entrant, self.armoury))

    def opening(self) -> "Opening":
        """The command that starts the battle, once everyone is in place."""
        return Opening(joins={e.id: e.join for e in self.entrants if e.initiative is None})


def average_initiative(traits: Traits, rules: Ruleset) -> int:
    """About what Join Battle would give, for one who comes too late to roll it."""
    return max(1, rules[BattleRules].join + (traits.wits + traits.awareness) // 2)


def enlist(entrant: Entrant, armoury: Armoury) -> FighterState:
    profile = entrant.profile
    gear = Gear(
        None if profile.weapon == UNARMED else armoury.issue(profile.weapon),
        armoury.issue(profile.armour) if profile.armour else None,
        tuple(armoury.issue(item) for item in profile.carries),
    )
    return FighterState(
        Identity(
            entrant.id,
            entrant.name,
            entrant.side,
            entrant.team,
            profile.name,
            profile.figure,
            profile.token,
        ),
        profile.traits,
        entrant.position,
        Initiative(entrant.initiative or 0),
        Health(entrant.wounds),
        gear,
        Riding(profile.mount) if profile.mount else None,
        Statuses(tuple(Status(kind) for kind in sorted(set(entrant.statuses)))),
    )


class Opening(Command, frozen=True, kw_only=True):
    """Join Battle for those who need it, and the first round. No script can play it."""

    joins: dict[str, Forced | None]
    table: bool = False

    @classmethod
    def of(cls, state: BattleState) -> "Opening":
        """For a state from before the first round, in which an Initiative of 0 is to be rolled."""
        standing = (each for each in state.fighters if each.position)
        return cls(joins={each.id: None for each in standing if not each.initiative.score})

    def refusal(self, world: World) -> Message | None:
        return None

    def forced(self, world: World) -> Mapping[str, Forced]:
        return {f"{name}.join": join for name, join in self.joins.items() if join is not None}

    def rolled_at_table(self, world: World) -> bool:
        return self.table

    def requests(self, world: World) -> Requests:
        return *map(r.JoinBattle, self.joins), r.OpenRound()


def before_join_battle(state: BattleState) -> BattleState:
    """Everyone where and as they are, with Join Battle and the first round still to come."""
    fighters = (
        replace(each, initiative=Initiative(0), turn=Turn(), stride=Stride())
        for each in state.fighters
    )
    goals = replace(state.goals, held={})
    return replace(
        state, fighters=tuple(fighters), goals=goals, order=Order(), pending=None, result=None
    )

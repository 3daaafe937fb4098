"""A battle as a frozen value: what is saved, drawn, compared and handed to a computer player."""

from typing import Any, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from game.battle.state.agenda import Agenda, Ask
from game.battle.state.components import (
    Control,
    Gear,
    GroundItems,
    Health,
    Identity,
    Initiative,
    Lineup,
    Order,
    Result,
    Riding,
    Seed,
    Stride,
    Turn,
    Usage,
)
from game.battle.state.goals import Goals
from game.battle.state.schedule import LaterRound, TerrainEvent
from game.battle.state.statuses import Statuses
from game.model.gear import Armoury
from game.model.grid import Grid, Square
from game.model.position import Position
from game.model.ruleset import Ruleset
from game.model.sections import FighterRules
from game.model.techniques import NO_TECHNIQUES, Repertoire, Technique
from game.model.traits import Traits


class FighterState(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A fighter's components. It has no position once it is out."""

    identity: Identity
    traits: Traits
    position: Position | None
    initiative: Initiative
    health: Health = Health()
    gear: Gear = Gear()
    riding: Riding | None = None
    statuses: Statuses = Statuses()
    turn: Turn = Turn()
    stride: Stride = Stride()
    control: Control | None = None
    usage: Usage = Usage()

    @property
    def id(self) -> str:
        return self.identity.id


class Reinforcement(Struct, frozen=True, forbid_unknown_fields=True):
    """It joins the battle as `round` opens."""

    round: LaterRound
    fighter: FighterState


class Schedule(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is still to happen, whatever anybody does."""

    reinforcements: tuple[Reinforcement, ...] = ()
    events: tuple[TerrainEvent, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.reinforcements or self.events)

    @property
    def fighters(self) -> tuple[FighterState, ...]:
        return tuple(each.fighter for each in self.reinforcements)


class BattleState(Struct, frozen=True, forbid_unknown_fields=True):
    rules: Ruleset
    armoury: Armoury
    grid: Grid
    fighters: tuple[FighterState, ...]
    goals: Goals = Goals()
    ground: GroundItems = GroundItems()
    order: Order = Order()
    seed: Seed = Seed()
    pending: Ask | None = None
    result: Result | None = None
    repertoire: Repertoire = NO_TECHNIQUES
    schedule: Schedule = Schedule()

    def __getitem__(self, fighter_id: str) -> FighterState:
        """One of `everyone`."""
        for fighter in self.fighters:
            if fighter.identity.id == fighter_id:
                return fighter
        return {each.id: each for each in self.schedule.fighters}[fighter_id]

    @property
    def decider(self) -> FighterState | None:
        """The fighter whose player decides now: a target that may react, else the active one."""
        deciding = self.pending.target if self.pending else self.order.active
        return None if deciding is None else self[deciding]

    @property
    def everyone(self) -> tuple[FighterState, ...]:
        """With the reinforcements that are still to come."""
        return *self.fighters, *self.schedule.fighters

    def places(self) -> list[tuple[Square, ...]]:
        """The squares of each goal, bonus objective and event."""
        goals, events = self.goals, self.schedule.events
        return [each.squares for entries in (goals.all, goals.bonuses, events) for each in entries]

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fighter.identity.side for fighter in self.fighters))

    @property
    def teams(self) -> dict[str, str]:
        """Each side's team."""
        return {fighter.identity.side: fighter.identity.team for fighter in self.fighters}

    @property
    def standing_teams(self) -> list[str]:
        """Those with a fighter on the board."""
        return list(dict.fromkeys(each.identity.team for each in self.fighters if each.position))

    def health_track(self, fighter: FighterState) -> tuple[int, ...]:
        own = fighter.traits.health
        return self.rules[FighterRules].health if own is None else own

    def techniques_of(self, fighter: FighterState) -> tuple[Technique, ...]:
        return self.repertoire.known_to(fighter.traits, self.rules[FighterRules].signatures)

    def without_dice(self) -> "BattleState":
        """What a player may know."""
        return replace(self, seed=Seed())


def _components_of(snapshot: type[Struct], *but: str) -> dict[str, type[Any]]:
    hints = {name: hint for name, hint in get_type_hints(snapshot).items() if name not in but}
    return {name: (get_args(hint) or [hint])[0] for name, hint in hints.items()}


# The fields above are the one list of components, so none can miss a save or an undo.
FIGHTER_COMPONENTS = _components_of(FighterState)
TABLE_COMPONENTS = _components_of(BattleState, "fighters", "pending")
COMPONENTS = frozenset([*FIGHTER_COMPONENTS.values(), *TABLE_COMPONENTS.values(), Lineup, Agenda])

"""A battle as a frozen value: what is saved, drawn, compared and handed to a computer player."""

from msgspec import Struct
from msgspec.structs import replace

from game.battle.ecs.requests import Ask
from game.battle.state.components import (
    Control,
    Gear,
    GroundItems,
    Health,
    Identity,
    Initiative,
    Order,
    Result,
    Riding,
    Seed,
    Stride,
    Turn,
)
from game.battle.state.goals import Goals
from game.battle.state.statuses import Statuses
from game.model.gear import Armoury
from game.model.grid import Grid
from game.model.position import Position
from game.model.ruleset import Ruleset
from game.model.sections import FighterRules
from game.model.traits import Traits


class FighterState(Struct, frozen=True, omit_defaults=True):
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

    @property
    def id(self) -> str:
        return self.identity.id


class BattleState(Struct, frozen=True):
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

    def __getitem__(self, fighter_id: str) -> FighterState:
        for fighter in self.fighters:
            if fighter.identity.id == fighter_id:
                return fighter
        raise KeyError(fighter_id)

    @property
    def decider(self) -> FighterState | None:
        """The fighter whose player decides now: a target that may react, else the active one."""
        deciding = self.pending.target if self.pending else self.order.active
        return None if deciding is None else self[deciding]

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fighter.identity.side for fighter in self.fighters))

    def health_track(self, fighter: FighterState) -> tuple[int, ...]:
        own = fighter.traits.health
        return self.rules[FighterRules].health if own is None else own

    def without_dice(self) -> "BattleState":
        """What a player may know."""
        return replace(self, seed=Seed())

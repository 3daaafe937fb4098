"""What a battle reports. Fighters and items are named by id."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from game.battle.state.components import Result
from game.battle.state.goals import BonusObjective
from game.battle.state.statuses import Status
from game.board.hurling import Obstacle
from game.board.lines import Line
from game.model.edges import Step
from game.model.grid import Square
from game.model.position import Height
from game.model.terrain import Terrain
from game.rules.blows import Exchange, Outcome
from game.rules.contests import Contest
from game.rules.dice import Roll
from game.rules.initiative import Shift

if TYPE_CHECKING:
    from game.battle.commands.command import Command


class Event(Struct, frozen=True):
    pass


class RoundOpened(Event, frozen=True):
    round: int


class TurnStarted(Event, frozen=True):
    fighter: str


class TurnResumed(Event, frozen=True):
    """A turn goes on that a Wait suspended, or that a clash started."""

    fighter: str


class Declared(Event, frozen=True):
    by: str
    command: "Command"
    target: str | None


class Reacted(Event, frozen=True):
    fighter: str
    reaction: str
    attacker: str


class Rolled(Event, frozen=True):
    roll: Roll


class Struck(Event, frozen=True):
    """An attack's dice are in. `weapon` is the attacker's, and `thrown` if it left the hand."""

    exchange: Exchange
    outcome: Outcome
    weapon: str
    thrown: bool


class Contested(Event, frozen=True):
    contest: Contest
    won: bool


class TookEffect(Event, frozen=True):
    by: str
    action: str
    target: str | None


class AreaCovered(Event, frozen=True):
    """A technique is unleashed on some squares, before anybody in them is dealt with."""

    by: str
    technique: str
    centre: Square
    squares: tuple[Square, ...]
    affected: tuple[str, ...]


class Affected(Event, frozen=True):
    """A technique's rolls and effects on this fighter come next."""

    fighter: str
    by: str
    technique: str


class PassiveFired(Event, frozen=True):
    fighter: str
    technique: str
    target: str


class InitiativeShifted(Event, frozen=True):
    shift: Shift
    now: int


class Crashed(Event, frozen=True):
    fighter: str


class Recovered(Event, frozen=True):
    fighter: str


Cause = Literal["blow", "fire", "impact", "fall", "chasm", "conceded", "technique"]


class Wounded(Event, frozen=True):
    fighter: str
    wounds: int
    cause: Cause


class Healed(Event, frozen=True):
    fighter: str
    wounds: int


class WentOut(Event, frozen=True):
    fighter: str
    cause: Cause
    at: Square


class Moved(Event, frozen=True):
    fighter: str
    start: Square
    path: Line
    how: Literal["dash", "jump", "dragged", "shoved", "pulled", "landed", "leapt", "swapped"]
    metres: int = 0
    stopped_before: Square | None = None
    """The square that cut a shove short."""
    stopped_by: Obstacle | None = None

    @property
    def is_dash(self) -> bool:
        return self.how in ("dash", "jump")

    @property
    def stopped(self) -> bool:
        return self.stopped_before is not None

    @property
    def hurled(self) -> bool:
        return self.how in ("shoved", "pulled")


class Fell(Event, frozen=True):
    """Off a cliff. Its wounds, and being Prone, follow."""

    fighter: str
    levels: int
    metres: int


Swing = Literal["opened", "closed", "burst"]


class DoorSwung(Event, frozen=True):
    """`doors` are places among the grid's edges."""

    fighter: str
    step: Step
    doors: tuple[int, ...]
    how: Swing


class ChangedHeight(Event, frozen=True):
    fighter: str
    before: Height
    now: Height
    fell: bool = False


class StatusGained(Event, frozen=True):
    fighter: str
    status: Status


class StatusLost(Event, frozen=True):
    fighter: str
    status: Status


class ControlChanged(Event, frozen=True):
    fighter: str
    turns: int
    reason: Literal["won", "turn", "attacked", "spent"]


class ItemFlew(Event, frozen=True):
    item: str
    owner: str
    start: Square
    end: Square
    how: Literal["thrown", "disarmed"]
    lost: bool


class ItemDamaged(Event, frozen=True):
    item: str
    owner: str
    damage: int
    left: int


class Equipped(Event, frozen=True):
    fighter: str
    item: str
    picked_up_at: Square | None


class Mounted(Event, frozen=True):
    fighter: str
    mount: str


class Unhorsed(Event, frozen=True):
    fighter: str
    mount: str


class TerrainChanged(Event, frozen=True):
    """`lost` are the items that lay where there is now water."""

    squares: tuple[Square, ...]
    terrain: Terrain
    lost: tuple[str, ...] = ()


class GroundHeld(Event, frozen=True):
    team: str
    rounds: int
    needed: int


class Arrived(Event, frozen=True):
    fighter: str
    at: Square


class BonusMet(Event, frozen=True):
    bonus: BonusObjective


class BattleEnded(Event, frozen=True):
    result: Result

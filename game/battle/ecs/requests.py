"""What commands and systems ask of the systems. Each is carried out by exactly one of them."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from game.battle.ecs.events import Cause, Event, Swing
from game.battle.state.agenda import Request
from game.battle.state.components import GroundItem
from game.battle.state.snapshot import BattleState
from game.battle.state.statuses import Status, Trigger
from game.board.pathfinder import Route
from game.model.edges import Step
from game.model.gear import Item
from game.model.grid import Square
from game.model.position import Height, Position
from game.model.techniques import Effect, Technique
from game.model.terrain import Terrain
from game.rules.blows import AttackKind, Exchange, Outcome
from game.rules.bonus import Bonus
from game.rules.chance import Chance
from game.rules.contests import Contest
from game.rules.initiative import Shift

if TYPE_CHECKING:
    from game.battle.actions.use import Use
    from game.battle.commands.attack import Attack

Cost = Literal["main", "extra", "free"]


class FighterRequest(Request, frozen=True):
    """A request about one fighter, which lapses if that fighter has gone out."""

    fighter: str


# Like `Ask`, a `Fork` belongs to no system: the loop stops at it.


class ChanceBranch(Struct, frozen=True):
    """One way that exact dice can fall. `damage` is what a fighter that is hit then loses."""

    chance: float
    requests: tuple[Request, ...]
    damage: dict[str, Chance[int]] = {}
    drift: dict[str, float] = {}


class Fork(Request, frozen=True):
    branches: tuple[ChanceBranch, ...]


# Turn order


class Emit(Request, frozen=True):
    event: Event


class NextTurn(Request, frozen=True):
    """Give the turn to whoever is next, if nobody has it."""


class OpenRound(Request, frozen=True):
    pass


class KeepSchedule(Request, frozen=True):
    pass


class StartTurn(FighterRequest, frozen=True):
    pass


class EndTurn(FighterRequest, frozen=True):
    pass


class Suspend(FighterRequest, frozen=True):
    until: str


class Spend(FighterRequest, frozen=True):
    action: str
    cost: Cost
    attack: bool = False


class SpendNextMain(FighterRequest, frozen=True):
    """Spend the Main action of the next turn."""

    action: str


class LeaveOrder(Request, frozen=True):
    fighter: str


# Goals


class CheckVictory(Request, frozen=True):
    yielded: bool = False


class CloseRound(Request, frozen=True):
    pass


# Statuses


class AddStatus(FighterRequest, frozen=True):
    status: Status


class RemoveStatus(Request, frozen=True):
    fighter: str
    kind: str


class Expire(Request, frozen=True):
    """End whatever is timed by this moment of a fighter's."""

    fighter: str
    moment: Literal["start", "end", "out"]


class FireTrigger(FighterRequest, frozen=True):
    by: Trigger


class RunTurnStart(FighterRequest, frozen=True):
    """Let a fighter's statuses act, now that its turn has started."""


# Initiative and health


class JoinBattle(FighterRequest, frozen=True):
    pass


class ShiftInitiative(Request, frozen=True):
    shift: Shift


class CountCrash(FighterRequest, frozen=True):
    pass


class Wound(FighterRequest, frozen=True):
    wounds: int
    cause: Cause


class Heal(FighterRequest, frozen=True):
    wounds: int


class GoOut(FighterRequest, frozen=True):
    cause: Cause


# Movement, flight, knockback and terrain


class Move(FighterRequest, frozen=True):
    route: Route
    dragging: str | None = None


class ChangeHeight(FighterRequest, frozen=True):
    height: Height
    metres: int = 0


class Fall(FighterRequest, frozen=True):
    off_mount: bool = False


class Knockback(FighterRequest, frozen=True):
    direction: Square
    metres: int


class Pull(FighterRequest, frozen=True):
    """Stopping before whoever pulls is no impact."""

    toward: Square
    metres: int
    by: str


class Leap(FighterRequest, frozen=True):
    to: Square


class Swap(FighterRequest, frozen=True):
    other: str


class Burn(FighterRequest, frozen=True):
    pass


class SwingDoor(FighterRequest, frozen=True):
    step: Step
    how: Swing


class ChangeTerrain(Request, frozen=True):
    squares: tuple[Square, ...]
    terrain: Terrain


# Gear


class Wield(FighterRequest, frozen=True):
    """Take up a carried item or one on the ground; None puts the weapon away."""

    what: Item | GroundItem | None


class ThrowItem(FighterRequest, frozen=True):
    what: Item | GroundItem
    to: Square
    how: Literal["thrown", "disarmed"]


class DamageItem(FighterRequest, frozen=True):
    item: Item
    damage: int


class Ride(FighterRequest, frozen=True):
    mount: GroundItem


# Grapples and holds


class StartBond(FighterRequest, frozen=True):
    status: Status
    victim: str
    victim_status: Status
    control: int | None = None


class CountControl(FighterRequest, frozen=True):
    pass


class UseControl(FighterRequest, frozen=True):
    """Choose this turn's effect, giving up some further turns for it."""

    turns: int = 0


class LoseControl(FighterRequest, frozen=True):
    pass


class CheckBond(FighterRequest, frozen=True):
    """End a grapple or hold if the two have parted."""


# Techniques


class MarkUsed(FighterRequest, frozen=True):
    technique: Technique


class Rest(FighterRequest, frozen=True):
    """Count a turn of every cooldown."""


class ApplyEffect(FighterRequest, frozen=True):
    """`target` is whom the technique is about, and `origin` the square that pushes and pulls."""

    effect: Effect
    technique: str
    user: str
    target: str
    origin: Square | None = None
    bonus: Bonus | None = None


class FirePassive(FighterRequest, frozen=True):
    passive: Technique
    enemy: str


class Proceed(FighterRequest, frozen=True):
    """Deal with the next of those whom a technique affects or, if none is `left`, finish it.

    `centre` is the square that it was aimed at, and `fired` the passives that wait for its end.
    """

    use: "Use"
    centre: Position
    left: tuple[str, ...]
    first: str | None
    succeeded: bool
    fired: tuple[FirePassive, ...] = ()


# Combat


class Declare(FighterRequest, frozen=True):
    attack: "Attack"


class Decline(FighterRequest, frozen=True):
    attacker: str


class Strike(FighterRequest, frozen=True):
    """Roll an attack. `after_roll` follows the roll, however it goes, and `then` all of it."""

    attack: "Attack"
    target: str
    after_roll: tuple[Request, ...]
    counter: AttackKind | None = None
    then: Proceed | None = None


class ApplyOutcome(Request, frozen=True):
    strike: Strike
    exchange: Exchange
    outcome: Outcome


class TakeEffect(FighterRequest, frozen=True):
    attack: "Attack"
    target: str
    outcome: Outcome


class RollContest(FighterRequest, frozen=True):
    contest: Contest
    won: tuple[Request, ...] = ()
    lost: tuple[Request, ...] = ()


class RollControl(FighterRequest, frozen=True):
    """Begin a grapple at its roll for control."""

    target: str
    contest: Contest


# The lab


class ReplaceState(Request, frozen=True):
    """Make the battle this one."""

    state: BattleState

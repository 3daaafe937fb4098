"""What commands and systems ask of the systems. Each is carried out by exactly one of them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from game.battle.components import Lying
from game.battle.events import Cause, Event
from game.battle.statuses import Disturbance, Status
from game.board.passage import Route
from game.model.gear import Item
from game.model.grid import Square
from game.model.position import Height
from game.rules.blows import Exchange, Kind, Outcome
from game.rules.chance import Chance
from game.rules.contests import Contest
from game.rules.initiative import Shift

if TYPE_CHECKING:
    from game.battle.attacks import Attack
    from game.battle.state import BattleState

Cost = Literal["main", "extra", "free"]
Reaction = Literal["clash", "clash-decisive", "stand", "release"]


class Request(Struct, frozen=True):
    pass


Requests = Iterable[Request]


class Agenda(Struct, frozen=True):
    """What is still to be done, in order."""

    requests: tuple[Request, ...] = ()


class About(Request, frozen=True):
    """A request about one fighter, which lapses if that fighter has gone out."""

    fighter: str


# Two requests belong to no system: the loop stops at them.


class Ask(Request, frozen=True):
    """The target must answer an attack, which `step` holds as a scenario would write it."""

    attacker: str
    target: str
    offers: tuple[Reaction, ...]
    step: dict[str, Any]


class Way(Struct, frozen=True):
    """One way that exact dice can fall. `damage` is what the attack's target then loses."""

    chance: float
    requests: tuple[Request, ...]
    damage: Chance[int] | None = None
    drift: dict[str, float] = {}


class Fork(Request, frozen=True):
    ways: tuple[Way, ...]


# Turn order


class Announce(Request, frozen=True):
    event: Event


class Proceed(Request, frozen=True):
    """Give the turn to whoever is next, if nobody has it."""


class OpenRound(Request, frozen=True):
    pass


class StartTurn(About, frozen=True):
    pass


class EndTurn(About, frozen=True):
    pass


class Suspend(About, frozen=True):
    until: str


class Spend(About, frozen=True):
    action: str
    cost: Cost
    attack: bool = False


class Owe(About, frozen=True):
    """Spend the Main action of the next turn."""

    action: str


class LeaveOrder(Request, frozen=True):
    fighter: str


# Goals


class Judge(Request, frozen=True):
    pass


class CloseRound(Request, frozen=True):
    pass


# Statuses


class Give(About, frozen=True):
    status: Status


class Lift(Request, frozen=True):
    fighter: str
    kind: str


class Expire(Request, frozen=True):
    """End whatever is timed by this moment of a fighter's."""

    fighter: str
    moment: Literal["start", "end", "out"]


class Disturb(About, frozen=True):
    by: Disturbance


class Awaken(About, frozen=True):
    """Let a fighter's statuses act, now that its turn has started."""


# Initiative and health


class JoinBattle(About, frozen=True):
    pass


class ShiftInitiative(Request, frozen=True):
    shift: Shift


class CountCrash(About, frozen=True):
    pass


class Wound(About, frozen=True):
    wounds: int
    cause: Cause


class GoOut(About, frozen=True):
    cause: Cause


# Movement, flight, knockback and terrain


class Move(About, frozen=True):
    route: Route
    dragging: str | None = None


class ChangeHeight(About, frozen=True):
    height: Height
    metres: int = 0


class Fall(About, frozen=True):
    off_mount: bool = False


class Knockback(About, frozen=True):
    direction: Square
    metres: int
    impact: int


class Burn(About, frozen=True):
    pass


# Gear


class Wield(About, frozen=True):
    """Take up a carried item or one on the ground; None puts the weapon away."""

    what: Item | Lying | None


class Fling(About, frozen=True):
    what: Item | Lying
    to: Square
    how: Literal["thrown", "disarmed"]


class Batter(About, frozen=True):
    item: Item
    damage: int


class Ride(About, frozen=True):
    mount: Lying


# Grapples and holds


class Bind(About, frozen=True):
    status: Status
    victim: str
    victim_status: Status
    control: int | None = None


class CountControl(About, frozen=True):
    pass


class UseControl(About, frozen=True):
    """Choose this turn's effect, giving up some further turns for it."""

    turns: int = 0


class LoosenGrip(About, frozen=True):
    pass


class CheckBond(About, frozen=True):
    """End a grapple or hold if the two are no longer neighbours."""


# Combat


class Declare(About, frozen=True):
    attack: "Attack"


class Decline(About, frozen=True):
    attacker: str


class Strike(About, frozen=True):
    """Roll an attack. `regardless` follows the roll, however it goes."""

    attack: "Attack"
    target: str
    regardless: tuple[Request, ...]
    counter: Kind | None = None


class Land(Request, frozen=True):
    strike: Strike
    exchange: Exchange
    outcome: Outcome


class TakeEffect(About, frozen=True):
    attack: "Attack"
    target: str
    outcome: Outcome


class Contend(About, frozen=True):
    contest: Contest
    won: tuple[Request, ...] = ()
    lost: tuple[Request, ...] = ()


# The lab


class Rewrite(Request, frozen=True):
    """Make the battle this one."""

    state: "BattleState"

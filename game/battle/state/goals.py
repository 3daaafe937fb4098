"""What the sides are fighting for, besides being the last on the board."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.model.grid import Square

GoalKind = Literal["hold", "escape", "protect", "leader", "survive", "prevail"]
BonusKind = Literal["seize", "swift", "unbroken"]
Rounds = Annotated[int, Meta(ge=1, le=999)]


class Goal(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A way to win or lose, for one side or, without `side`, for every side.

    - `hold`: end `rounds` rounds with a fighter on the ground in `squares`, and no enemy there.
    - `escape`: bring `fighter`, or else everyone still standing, to the ground in `squares`.
    - `protect`: the side loses when `fighter` is out.
    - `leader`: the same, but `fighter` is there to fight, and the enemy to bring it down.
    - `survive`: have a fighter on the board when round `rounds` ends.
    - `prevail`: when the last round ends, have the greatest share of health left.
    """

    kind: GoalKind
    side: str | None = None
    squares: tuple[Square, ...] = ()
    rounds: Rounds = 1
    fighter: str | None = None

    @property
    def has_place(self) -> bool:
        return self.kind in ("hold", "escape")

    @property
    def has_ward(self) -> bool:
        """Whether the side loses with its `fighter`."""
        return self.kind in ("protect", "leader")


class BonusObjective(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something more for a side to try for, which wins nothing.

    - `seize`: bring a fighter to the ground in `squares`.
    - `swift`: win before round `rounds` is over.
    - `unbroken`: win with none of the side out.
    """

    kind: BonusKind
    side: str
    squares: tuple[Square, ...] = ()
    rounds: Rounds = 1
    met: bool = False


class Goals(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`held` counts each team's rounds towards `hold`. A `sandbox` is never won or lost."""

    all: tuple[Goal, ...] = ()
    held: dict[str, int] = {}
    sandbox: bool = False
    bonuses: tuple[BonusObjective, ...] = ()

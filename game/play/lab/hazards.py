"""What the ground does to the victims of an action: a chasm, a fall or a fire."""

from collections.abc import Collection
from typing import Literal, get_args

from msgspec import Struct

from game.battle.ecs.events import Fell, WentOut, Wounded
from game.battle.lookahead.forecast import Branch, Forecast

HazardKind = Literal["chasm", "fall", "fire"]
HAZARDS: tuple[HazardKind, ...] = get_args(HazardKind)
"""Of two that do equal harm, the earlier is the graver."""
OUT_AS_WOUNDS = 20
"""So 4% to go out is worse than 48% of a wound, and one chance in 200 is not."""


class HazardOdds(Struct, frozen=True):
    """The chance of each hazard, and of going `out` by any; the mean `wounds` of fall and fire."""

    chasm: float = 0.0
    fall: float = 0.0
    fire: float = 0.0
    out: float = 0.0
    wounds: float = 0.0
    harms: tuple[float, ...] = (0.0,) * len(HAZARDS)
    """The mean wounds of each hazard, with going out counted as `OUT_AS_WOUNDS`."""

    def harm(self, hazard: HazardKind) -> float:
        return round(self.harms[HAZARDS.index(hazard)], 9)

    @property
    def chances(self) -> dict[HazardKind, float]:
        """Of those that can happen, the most harmful first."""
        ranked = sorted(HAZARDS, key=self.harm, reverse=True)
        return {each: chance for each in ranked if (chance := getattr(self, each))}

    @property
    def gravest(self) -> HazardKind | None:
        return next(iter(self.chances), None)

    @property
    def severity(self) -> tuple[float, ...]:
        """Of equal wounds a fall's are worse: it is Prone."""
        return sum(self.harms), self.fall


def hazard_odds(odds: Forecast, victims: Collection[str | None]) -> HazardOdds:
    """Each chance is that for any of them, and the wounds are those of all together."""

    def going_out(branch: Branch) -> set[str]:
        return {each.cause for each in branch.all(WentOut) if each.fighter in victims}

    def wounds(branch: Branch, *causes: HazardKind) -> int:
        dealt = branch.all(Wounded)
        return sum(e.wounds for e in dealt if e.fighter in victims and e.cause in causes)

    def harm(hazard: HazardKind) -> float:
        return sum(
            branch.chance * (wounds(branch, hazard) + OUT_AS_WOUNDS * (hazard in going_out(branch)))
            for branch in odds.branches
        )

    return HazardOdds(
        chasm=odds.chance(lambda branch: "chasm" in going_out(branch)),
        fall=odds.chance(lambda branch: any(e.fighter in victims for e in branch.all(Fell))),
        fire=odds.chance(lambda branch: wounds(branch, "fire")),
        out=odds.chance(lambda branch: going_out(branch).intersection(HAZARDS)),
        wounds=sum(branch.chance * wounds(branch, "fall", "fire") for branch in odds.branches),
        harms=tuple(map(harm, HAZARDS)),
    )

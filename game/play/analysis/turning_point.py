"""The moment at which a battle tipped."""

from typing import Literal

from msgspec import Struct

from game.battle.actions.concede import Concede
from game.battle.ecs.events import Crashed, InitiativeShifted, Struck, WentOut, Wounded
from game.play.analysis.chances import chances_at
from game.play.match.match import Match, Ply

_NOTABLE_SWING = 0.05
_WEIGHED, _FEWEST_BLOWS = 600, 10
"""Blows times fighters. Past that only the gravest blows are weighed, so the summary opens soon."""

TurningPointKind = Literal["out", "fatal_fall", "fall", "crash", "wounds", "withered", "miss"]


class TurningPoint(Struct, frozen=True):
    """What happened to `fighter` in the ply at `index`, and `by` whose blow if it was by one.

    `amount` is the wounds that it took or the Initiative that it lost.
    """

    index: int
    round: int
    kind: TurningPointKind
    fighter: str
    by: str | None
    amount: int = 0


def turning_point(match: Match) -> TurningPoint | None:
    """The greatest lasting rise in the chance of the winner, or of anyone in a draw.

    The last blow is chosen only if there is no earlier one.
    """
    winner = match.state.result.winner if match.state.result else None
    blows = [
        (index, ply)
        for index, ply in enumerate(match.history)
        if ply.side and not isinstance(ply.command, Concede) and changes_strength(ply)
    ]
    if blows and len(blows) > (most := max(_WEIGHED // len(match.state.fighters), _FEWEST_BLOWS)):
        blows = sorted(sorted(blows, key=lambda blow: _gravity(blow[1]))[-most:])
    chances = chances_at(match, (index + later for index, _ in blows for later in (0, 1)))
    lowest_later: dict[str, float] = {}
    candidates = []
    for index, ply in reversed(blows):
        before, after = chances[index], chances[index + 1]
        swings = {team: after.get(team, 0) - share for team, share in before.items()}
        team = winner or max(swings, key=swings.__getitem__)
        swing = swings.get(team, 0)
        if swing > 0 and (point := _worst_enemy_loss(index, ply, team)):
            lasting = lowest_later.get(team, 1) > before[team]
            notable = swing >= _NOTABLE_SWING and index + 1 < len(match.history)
            candidates.append((lasting, notable, swing, point))
        lowest_later = {t: min(after.get(t, 0), lowest_later.get(t, 1)) for t in before}
    return max(candidates, key=lambda each: each[:3])[3] if candidates else None


def changes_strength(ply: Ply) -> bool:
    """Whether anyone gained or lost Initiative or health in it."""
    return any(isinstance(b.event, InitiativeShifted | Wounded | WentOut) for b in ply.beats)


def _gravity(ply: Ply) -> tuple[int, int, int]:
    events = [beat.event for beat in ply.beats]
    return (
        sum(isinstance(each, WentOut) for each in events),
        sum(each.wounds for each in events if isinstance(each, Wounded)),
        sum(abs(each.shift.amount) for each in events if isinstance(each, InitiativeShifted)),
    )


def _worst_enemy_loss(index: int, ply: Ply, team: str) -> TurningPoint | None:
    losses: list[tuple[int, TurningPointKind, str, int]] = []
    struck_by: dict[str, str] = {}
    for beat in ply.beats:
        match beat.event:
            case Struck(exchange, outcome) if blow := exchange.blow_by(outcome.winner):
                struck_by[blow.target] = blow.by
            case WentOut(fighter, cause):
                losses.append((0, "fatal_fall" if cause == "fall" else "out", fighter, 0))
            case Wounded(fighter, wounds, cause=cause):
                losses.append((1, "fall" if cause == "fall" else "wounds", fighter, wounds))
            case Crashed(fighter):
                losses.append((2, "crash", fighter, 0))
            case InitiativeShifted(shift) if shift.reason == "withered":
                losses.append((3, "withered", shift.fighter, -shift.amount))
            case InitiativeShifted(shift) if shift.reason == "miss":
                losses.append((4, "miss", shift.fighter, -shift.amount))
    enemies = {each.id for each in ply.before.fighters if each.identity.team != team}
    if not (enemy_losses := [loss for loss in losses if loss[2] in enemies]):
        return None
    _, kind, fighter, amount = min(enemy_losses)
    return TurningPoint(
        index, ply.before.order.round, kind, fighter, struck_by.get(fighter), amount
    )

"""The moment at which a battle tipped."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from game.battle.actions.concede import Concede
from game.battle.ecs.events import Crashed, InitiativeShifted, Struck, WentOut, Wounded
from game.battle.state.snapshot import BattleState
from game.play.match.match import Match, Ply

# What a fighter counts for besides its Initiative: for standing at all, and for full health.
_STANDING, _HEALTH = 15, 25
_NOTABLE_SWING = 0.05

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
    """The greatest swing to the winner, or to anyone in a draw, that was never undone.

    The last blow is chosen only if there is no earlier one.
    """
    winner = match.state.result.winner if match.state.result else None
    lowest_later: dict[str, float] = {}
    candidates = []
    for index, ply in reversed(list(enumerate(match.history))):
        if not ply.side or isinstance(ply.command, Concede) or not changes_strength(ply):
            continue
        before, after = _strength_shares(ply.before), _strength_shares(match.state_at(index + 1))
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


def _strength_shares(state: BattleState) -> dict[str, float]:
    """Each team's share of the strength on the board, squared so that a rout swings little."""
    strength = Counter[str]()
    for fighter in state.fighters:
        if fighter.position:
            boxes = len(state.health_track(fighter))
            health = round(_HEALTH * (1 - fighter.health.wounds / (boxes + 1)))
            strength[fighter.identity.team] += _STANDING + health + max(0, fighter.initiative.score)
    total = sum(each**2 for each in strength.values())
    return {team: each**2 / total for team, each in strength.items()}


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

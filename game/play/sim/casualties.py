"""Who is wounded and who goes out in one battle: how, where and when."""

from collections.abc import Iterable

from msgspec import Struct

from game.battle.ecs import events as e
from game.battle.state.snapshot import BattleState
from game.model.grid import Square


class Casualty(Struct, frozen=True):
    """`action` is the id of another fighter's action that led to it, such as a Shove."""

    fighter: str
    cause: e.Cause
    at: Square
    round: int
    action: str | None


class CasualtyList:
    """Give it a battle's events, in order."""

    def __init__(self, start: BattleState) -> None:
        standing = [each for each in start.everyone if each.position]
        self.wounds = {each.id: 0 for each in standing}
        """Those taken, but for what a last blow deals beyond need. A chasm deals none."""
        self.casualties: list[Casualty] = []
        self.harms: set[e.Cause] = set()
        """What has wounded anybody, or put them out."""
        self._to_out = {f.id: len(start.health_track(f)) + 1 - f.health.wounds for f in standing}
        self._round = start.order.round
        self._declared: e.Declared | None = None

    def note(self, events: Iterable[e.Event]) -> None:
        for event in events:
            if isinstance(event, e.Wounded | e.WentOut):
                self.harms.add(event.cause)
            if isinstance(event, e.Declared):
                self._declared = event
            elif isinstance(event, e.TurnStarted):
                self._declared = None
            elif isinstance(event, e.RoundOpened):
                self._round = event.round
            elif isinstance(event, e.Wounded):
                taken = min(event.wounds, self._to_out[event.fighter])
                self.wounds[event.fighter] += taken
                self._to_out[event.fighter] -= taken
            elif isinstance(event, e.Healed):
                self._to_out[event.fighter] += event.wounds
            elif isinstance(event, e.WentOut):
                last = self._declared
                action = last.command.action_id if last and last.by != event.fighter else None
                self.casualties.append(
                    Casualty(event.fighter, event.cause, event.at, self._round, action)
                )

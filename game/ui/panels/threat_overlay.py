"""The overlay of the squares that enemies can strike next, and how hard."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from game.ai.advice.threat_map import SquareThreat
from game.battle.state.components import Stride, Turn
from game.battle.state.snapshot import BattleState, FighterState
from game.board.steps import can_stop_on
from game.model.grid import Square
from game.play.jobs.ai_client import POLL_MS, AiClient
from game.play.jobs.workers import WorkerFailed
from game.text.names import fighter_name
from game.text.outcomes import fall_phrase, is_possible
from game.text.say import _, number
from game.ui.board import Area, Mark, SquareNumber
from game.ui.board.marks.mark_shapes import Pattern
from game.ui.board.marks.marks import Pin
from game.ui.board.picking.planner import Planner
from game.ui.kit import Button, Screen, Span, Text, Widget, theme

_RED: theme.Color = (235, 50, 50)
_LEVELS: dict[int, tuple[float, Pattern, str]] = {
    1: (0.12, "plain", ""),
    2: (0.17, "stripes", "!"),
    3: (0.3, "stripes", "!!"),
}


class ThreatOverlay:
    """Computed for the decider, and again only when more than its square has changed."""

    def __init__(self, ai_client: AiClient) -> None:
        self.shown = False
        self._ai_client = ai_client
        self._state: BattleState | None = None
        self._request_key: object = None
        self._threats: dict[Square, SquareThreat] | None = None
        self._marks: list[Mark] | None = None

    def toggle(self) -> None:
        self.shown = not self.shown

    def button(self) -> Widget:
        return Button(
            "threats",
            on_press=self.toggle,
            icon="alert-outline",
            hotkey="f3",
            selected=self.shown,
            tooltip=_legend(),
        )

    def update(self, screen: Screen, state: BattleState, now_ms: int) -> int | None:
        """Call it while it is shown to a decider. It returns when to be called again."""
        if self._threats_for(state) is not None:
            return None
        try:
            self._threats = self._ai_client.poll_threats()
        except WorkerFailed:
            self.shown, self._state, self._request_key = False, None, None
            screen.window.toast(_("The threats could not be worked out"), "bad")
        if self.shown and self._threats is None:
            return now_ms + POLL_MS
        screen.refresh()
        return None

    def _threats_for(self, state: BattleState) -> dict[Square, SquareThreat] | None:
        """None until the AI worker has answered. This sends the request, if one is needed."""
        decider = state.decider
        if decider and state is not self._state:
            self._state, self._marks = state, None
            others = [_ignoring_square(f) if f is decider else f for f in state.fighters]
            if (state.grid, others) != self._request_key:
                self._request_key, self._threats = (state.grid, others), None
                self._ai_client.ask_threats(state, decider.identity.side)
        return self._threats

    def marks(self, planner: Planner) -> list[Mark]:
        """Only the squares that the decider can reach get a number."""
        if not (self.shown and (threats := self._threats_for(planner.state))):
            return []
        self._marks = self._marks or list(_marks_of(threats, planner))
        return self._marks

    def note(self, square: Square | None) -> Widget | None:
        """In words, for one square of those last marked; with no square, what the marks mean."""
        if not self.shown:
            return None
        if self._threats is None:
            return Text(Span(_("Working out the threats…"), icon="timer-sand"), style=theme.SMALL)
        if square is None:
            return Text(Span(icon="alert-outline"), " ", _legend(), style=theme.SMALL)
        if not (self._state and _could_stand(self._state, square)):
            return None
        if (threat := self._threats.get(square)) is None:
            return Text(Span(_("No enemy can strike here"), icon="check"), style=theme.SMALL)
        words = _(
            "Within reach of {enemies}: about {drain:.0f} Initiative, or {wounds:.1f} wounds",
            enemies=[fighter_name(self._state, each) for each in threat.by],
            drain=threat.drain,
            wounds=threat.wounds,
        )
        out = _("{chance:%} to be put out", chance=threat.out) if threat.out >= 0.005 else ""
        return Text(
            Span(icon="alert"),
            " ",
            "; ".join(filter(None, (words, _fall_note(threat, self._state), out))),
            style=theme.SMALL,
            color=theme.BAD,
        )


def _legend() -> str:
    return _(
        "Threats: the Initiative that you could lose on each square. "
        "A ! warns of a Crash or wounds, and !! of the end."
    )


def _marks_of(threats: Mapping[Square, SquareThreat], planner: Planner) -> Iterator[Mark]:
    for level, (strength, pattern, _sign) in _LEVELS.items():
        squares = frozenset(at for at, threat in threats.items() if threat.level == level)
        yield Area(squares, _RED, strength, pattern, outlined=False)
    for square, threat in threats.items():
        is_reached = square in planner.reachable_paths
        if is_possible(threat.fall.chance) and (is_reached or square in planner.occupants):
            yield Pin(square, "arrow-down-bold", theme.BAD)
        if is_reached:
            sign = _LEVELS[threat.level][2]
            yield SquareNumber(square, number(-max(1, round(threat.drain))) + sign)


def _fall_note(threat: SquareThreat, state: BattleState) -> str:
    chance, levels = threat.fall
    if not is_possible(chance):
        return ""
    fall = fall_phrase(levels, state.rules, bool(state.decider and state.decider.riding))
    return _("{chance:%} to be hurled off a cliff ({fall})", chance=chance, fall=fall)


def _could_stand(state: BattleState, square: Square) -> bool:
    """Threats are known only there: elsewhere their absence is no promise of safety."""
    decider = state.decider
    assert decider and decider.position
    others = (each.position for each in state.fighters if each is not decider)
    free = all(position.square != square for position in others if position)
    return free and can_stop_on(state.grid.kind_at(square), decider.position.height)


def _ignoring_square(fighter: FighterState) -> object:
    height = fighter.position and fighter.position.height
    return height, replace(fighter, position=None, stride=Stride(), turn=Turn())

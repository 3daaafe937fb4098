"""The computer's offer to yield a battle that it has all but lost."""

from game.ai.evaluation.chances.model import Chances
from game.battle.actions.concede import Yield
from game.battle.state.snapshot import BattleState
from game.play.jobs.workers import WorkerFailed
from game.play.match.yielding import HOPELESS, is_hopeless_against, side_to_yield_to
from game.text.names import side_name
from game.text.say import _, joined, percent
from game.ui.kit import Button, Screen, Text, Widget, dialog
from game.ui.screens.battle.controller import MatchController


class YieldOffer:
    """Has a worker weigh the chances as each turn of a person's starts.

    Once only their computer allies are left, it does so once a round.
    """

    def __init__(self, controller: MatchController) -> None:
        self._controller, self._match = controller, controller.match
        self._turn: tuple[int, str | None] | None = None
        self._asked: BattleState | None = None
        self._chances: Chances | None = None

    @property
    def is_weighing(self) -> bool:
        return self._asked is not None

    def ask_again(self) -> None:
        """Another screen may have used the client meanwhile."""
        if self._asked:
            self._turn = self._asked = None

    def update(self) -> None:
        controller, state = self._controller, self._match.state
        side = None if controller.paused or state.pending else side_to_yield_to(self._match)
        if self._asked is not state or side is None:
            self._asked = None
        if side is None:
            return
        if (turn := self._turn_to_weigh(state)) and turn != self._turn:
            self._turn, self._asked, self._chances = turn, state, None
            controller.app.ai_client.ask_chances(state)
        if self._asked:
            self._offer_if_hopeless(side)

    def _turn_to_weigh(self, state: BattleState) -> tuple[int, str | None] | None:
        if self._controller.human_decides:
            return state.order.round, state.order.active
        seats = (self._match.seat_of(each) for each in state.fighters if each.position)
        return None if any(seat.is_human for seat in seats) else (state.order.round, None)

    def _offer_if_hopeless(self, side: str) -> None:
        controller = self._controller
        try:
            self._chances = self._chances or controller.app.ai_client.poll_chances()
        except WorkerFailed:
            self._asked = None
        if self._chances is None:
            return
        if not is_hopeless_against(self._match.state.teams[side], self._chances):
            self._asked = None
        elif not controller.board.playback.busy:
            self._asked = None
            controller.app.window.push(YieldDialog(controller, side))


class YieldDialog(Screen):
    """No button starts with the focus: Space may still be skipping the last animation."""

    overlay = True
    dims = False
    focuses_itself = False

    def __init__(self, controller: MatchController, side: str) -> None:
        self._controller, self._side = controller, side

    def enter(self) -> None:
        self.window.guard_double_click()

    def view(self) -> Widget:
        state = self._controller.match.state
        standing = (each.identity for each in state.fighters if each.position)
        sides = dict.fromkeys(e.side for e in standing if e.team != state.teams[self._side])
        text = _(
            "The computer puts its chance of winning under {chance}. Accept, and the victory is"
            " yours, as if you had fought it out. If you fight on, it will not offer again.",
            chance=percent(HOPELESS),
        )
        names = joined([side_name(each) for each in sides])
        return dialog(
            _("{sides} offers to yield", sides=names)
            if len(sides) == 1
            else _("{sides} offer to yield", sides=names),
            Text(text),
            buttons=[
                Button("yield.no", _("Fight on"), self.back, hotkey="escape"),
                Button("yield.yes", _("Accept"), self._accept, hotkey="y", variant="primary"),
            ],
            width=340,
            x="end",
        )

    def back(self) -> None:
        self.close()
        self._controller.match.note_yield_answered()

    def _accept(self) -> None:
        self.back()
        self._controller.play([Yield(side=self._side)])

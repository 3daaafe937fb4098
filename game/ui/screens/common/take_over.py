"""Choosing who plays on from a moment of a replay or a review."""

from functools import partial

from msgspec.structs import replace

from game.ai.advice.hints import Hint
from game.ai.players import DEFAULT_PLAYER, LEVELS
from game.play.match.match import HUMAN, Match, Seat
from game.text.say import _, in_context, sanitised
from game.ui.app import App
from game.ui.board import side_number
from game.ui.kit import Button, Column, Dropdown, Row, Screen, Text, Widget, dialog, theme
from game.ui.screens.common.profile_widgets import side_label
from game.ui.screens.common.seats import level_tips, player_label


class TakeOverDialog(Screen):
    """Players start as they were. With advice to try, or no human, one gets the side to move."""

    overlay = True
    first_focus = "take.ok"

    def __init__(self, app: App, match: Match, position: int, advice: Hint | None = None) -> None:
        self._advice = advice
        self.app, self.match, self.position = app, match, position
        self.state = match.state_at(position)
        self.seats = {
            side: replace(match.seats.get(side, Seat()), wins=0, draws=0)
            for side in self.state.sides
        }
        for side, seat in self.seats.items():
            if not seat.is_human and seat.player not in LEVELS:
                self._set_player(side, DEFAULT_PLAYER)
        if self.state.decider and (advice or not any(e.is_human for e in self.seats.values())):
            self._set_player(self.state.decider.identity.side, HUMAN)

    def view(self) -> Widget:
        note = _(
            "This begins a new battle, with the same dice to come. It earns no star, and the"
            " original battle stays as it is."
        )
        if self.match.info.keeps_its_dice:
            note = _("This begins a new battle with new dice. It changes nothing in your run.")
        return dialog(
            _("Play from round {round}", round=self.state.order.round),
            *map(self._seat_row, self.seats),
            Text(note, style=theme.CAPTION),
            buttons=[
                Button("take.cancel", in_context("dialog", "Cancel"), self.close, hotkey="escape"),
                Button("take.ok", _("Play from here"), self._play, variant="primary"),
            ],
        )

    def _seat_row(self, side: str) -> Widget:
        seat = self.seats[side]
        players = {HUMAN: sanitised(seat.name) or player_label(HUMAN)}
        players |= {level: player_label(level) for level in LEVELS}
        on_change = partial(self._set_player, side)
        return Row(
            Column(side_label(side, side_number(self.state, side)), grow=1),
            Dropdown(f"seat.{side}", players, seat.player, on_change, tips=level_tips(), width=240),
        )

    def _set_player(self, side: str, player: str) -> None:
        self.seats[side] = replace(self.seats[side], player=player)

    def _play(self) -> None:
        routes, match = self.app.routes, self.match.branched(self.position, self.seats)
        routes.confirm_leaving(partial(routes.start_battle, match, self._advice))

"""Hints: the computer's best few options for a human, each with its chance and its reason."""

from collections.abc import Iterator
from functools import partial

from game.ai.advice.hints import Hint
from game.battle.actions.dash import Dash
from game.battle.state.snapshot import BattleState
from game.play.jobs.ai_client import POLL_MS
from game.play.jobs.workers import WorkerFailed
from game.text import names
from game.text.say import _, say
from game.ui.app import App
from game.ui.board.picking.picker import Picker
from game.ui.kit import Button, Callback, Column, Text, Widget, theme

_KEYS = "789"


class Hints:
    """They are for one state. Once one is chosen, new ones follow each roll of that turn."""

    def __init__(self, app: App, picker: Picker) -> None:
        self.app, self.picker = app, picker
        self._state: BattleState | None = None
        self._hints: tuple[Hint, ...] | None = None
        self._followed: tuple[int, str | None] | None = None

    @property
    def shown(self) -> bool:
        return self._state is self.picker.owner.state and self.picker.accepts_input

    def toggle(self) -> None:
        if self.shown:
            self._state = self._followed = None
        elif self.picker.enabled:
            self.picker.skip_playback()
            self.picker.clear()
            self._ask()

    def _ask(self) -> None:
        self._state, self._hints = self.picker.owner.state, None
        self.app.ai_client.ask_hints(self._state)

    @property
    def _turn(self) -> tuple[int, str | None] | None:
        state = self.picker.owner.state
        return None if state.pending else (state.order.round, state.order.active)

    def offer(self, hint: Hint) -> None:
        """List advice that has been found already, by a review."""
        self._state, self._hints = self.picker.owner.state, (hint,)

    def _preview(self, hint: Hint) -> None:
        """The camera takes in where it ends, as well as whom it is aimed at."""
        picker, self._followed = self.picker, self._turn
        picker.suggest(hint.commands)
        if stops := [each.to for each in hint.commands if isinstance(each, Dash)]:
            planner, target = picker.planner, hint.commands[-1].target_id
            other = planner.square_of(target or planner.active or "")
            picker.board.look_at(*((other, stops[-1]) if target else (stops[-1], other)))

    def hotkeys(self) -> dict[str, Callback]:
        """They go on working while the preview of one hint hides the list."""
        hints = (self._hints or ()) if self.shown else ()
        return {key: partial(self._preview, hint) for key, hint in zip(_KEYS, hints, strict=False)}

    def play_chosen(self) -> None:
        """Play the one that was chosen."""
        if self.shown and self.picker.suggested:
            self.picker.commit()

    def update(self, now_ms: int) -> int | None:
        goes_on = self._followed and self._followed == self._turn and self.picker.accepts_input
        if goes_on and not self.shown:
            self._ask()
            self.app.window.refresh()
        if not self.shown or self._hints is not None:
            return None
        try:
            self._hints = self.app.ai_client.poll_hints()
        except WorkerFailed:
            self._hints = ()
        if self._hints is None:
            return now_ms + POLL_MS
        self.app.window.refresh()
        return None

    def button(self) -> Widget:
        return Button(
            "hint",
            on_press=self.toggle,
            icon="lightbulb-on-outline",
            hotkey="f2",
            selected=self.shown,
            disabled=None if self.picker.enabled else say("picker.not_yours"),
            tooltip=_("Hints"),
        )

    def rows(self) -> Iterator[Widget]:
        if not self.shown:
            return
        yield Text(_("Hints"), style=theme.LABEL)
        if not self._hints:
            status = _("Thinking…") if self._hints is None else _("No hint this time")
            yield Text(status, style=theme.CAPTION)
        else:
            yield Text(_("Each with your estimated chance of winning"), style=theme.CAPTION)
        for rank, hint in enumerate(self._hints or (), 1):
            yield self._row(rank, hint)

    def _row(self, rank: int, hint: Hint) -> Widget:
        """Choosing one previews it, to be played from there."""
        turn = names.turn_name(hint.turn, self.picker.owner.state)
        # An estimate is never a certainty.
        chance = _("Chance of winning: {chance:%}", chance=min(max(hint.chance, 0.01), 0.99))
        return Button(
            f"hint.{rank}",
            Column(
                Text(turn, style=theme.Style("bold", 14)),
                Text(chance, style=theme.SMALL, color=theme.GOLD, lines=1),
                Text(say(hint.reason), style=theme.CAPTION),
                gap=0,
            ),
            partial(self._preview, hint),
            hotkey=_KEYS[rank - 1],
            selected=hint.commands == self.picker.suggested,
            tooltip=_(
                "The chance of winning the battle with this turn is an estimate: a few points"
                " either way mean little. After a roll, the hints are worked out again."
            ),
        )

"""Placing the fighters of a custom skirmish, or a company, on the board."""

from collections.abc import Iterator, Mapping
from functools import partial

from game.battle.setup import Entrant
from game.battle.state.snapshot import BattleState
from game.model.grid import Square
from game.play.match.match import MatchInfo, Seat
from game.play.skirmish.placement import Placement
from game.text.say import _, sanitised, say, translate_name
from game.ui.app import App
from game.ui.board import (
    BOARD,
    Area,
    BoardView,
    Ghost,
    InputMode,
    Mark,
    Reticle,
    Tag,
    look_of,
    side_colour,
    side_number,
)
from game.ui.kit import Button, Column, Flow, Panel, Row, Scroll, Text, Widget, theme
from game.ui.panels.goals import goal_lines, goal_marks
from game.ui.screens.common import profile_widgets
from game.ui.screens.common.page import MenuPage
from game.ui.screens.common.seats import player_label


class PlacementScreen(MenuPage, InputMode):
    """Pick a fighter up, by a click or a drag, and put it down on a square."""

    first_focus = "fight"

    def __init__(self, app: App, placement: Placement, seats: Mapping[str, Seat]) -> None:
        super().__init__(app)
        self.placement, self.seats = placement, seats
        self._held: str | None = None
        self.board = BoardView(self._state(), MatchInfo.of(placement.scenario), self)
        self.board.playback.animation = app.settings.animation

    def enter(self) -> None:
        entrants = self.placement.scenario.setup.entrants
        mine = next((each for each in entrants if self.seats[each.side].is_human), entrants[0])
        self.board.look_at(mine.position.square)
        everyone = [each.position.square for each in (*entrants, mine)]
        self.board.camera.show(everyone, at_once=True)

    def update(self, now_ms: int) -> int | None:
        return self.board.update(self, now_ms)

    def back(self) -> None:
        if self._held:
            self._held = None
        else:
            self.close()

    def view(self) -> Widget:
        compact = self.viewport.compact
        reset = Button(
            "reset",
            "" if compact else _("Put everyone back"),
            self._reset,
            icon="restore",
            disabled=None if self.placement.changed else _("Nobody has been moved."),
            tooltip=_("Put everyone back") if compact else None,
        )
        fight = Button("fight", _("Fight"), self.fight, icon="sword_cross", variant="primary")
        if self._held:
            hint = _(
                "Choose a square for {name}.",
                name=translate_name(self.board.state[self._held].identity.name),
            )
        else:
            hint = _("Everyone has a place. To change it, pick a fighter and then a square.")
        sides = (self._side(side, seat) for side, seat in self.seats.items())
        squads = Panel(
            Scroll("squads", *sides, *goal_lines(self.board.state), gap=12),
            padding=theme.M,
            width=150 if compact else 250,
        )
        return self.page(
            _("Place the fighters"),
            Text(hint, lines=1),
            Row(self.board.widget(), squads, grow=1, align="stretch"),
            tools=[reset, fight],
        )

    def _side(self, side: str, seat: Seat) -> Widget:
        colour, setup = side_number(self.board.state, side), self.placement.scenario.setup
        buttons = (
            Button(
                f"fighter.{each.id}",
                profile_widgets.entrant_figure(
                    each, setup, colour, 32 if self.viewport.compact else 48
                ),
                partial(self._pick, each),
                selected=each.id == self._held,
                padding=theme.XS,
                tooltip=partial(profile_widgets.entrant_tooltip, each, setup),
            )
            for each in setup.entrants
            if each.side == side
        )
        who = Text(sanitised(seat.name) or player_label(seat.player), style=theme.CAPTION, lines=1)
        heading = Flow(profile_widgets.side_label(side, colour), who)
        return Column(heading, Flow(*buttons, gap=theme.XS), gap=theme.S)

    def marks(self) -> Iterator[Mark]:
        state, pointed = self.board.state, self.board.pointed
        yield from goal_marks(state)
        for side, yard in self.placement.yards.items():
            yield Area(frozenset(yard), side_colour(state, side), 0.22)
        if not self._held:
            return
        fighter = state[self._held]
        assert fighter.position
        yield Area(frozenset([fighter.position.square]), theme.GOLD)
        if pointed and (refusal := self.placement.refusal(pointed)):
            yield Reticle(pointed, theme.BAD)
            yield Tag(pointed, say(refusal), theme.BAD, "cancel")
        elif pointed and pointed != fighter.position.square:
            yield Ghost(pointed, look_of(state, fighter))

    def tooltip(self, square: Square) -> Widget | None:
        setup = self.placement.scenario.setup
        there = (each for each in setup.entrants if each.position.square == square)
        if not self._held and (entrant := next(there, None)):
            return profile_widgets.entrant_tooltip(entrant, setup)
        return None

    def click(self, square: Square) -> None:
        if not self._held:
            self.grab(square)
        elif not self.placement.refusal(square):
            self.drop(square)

    def right_click(self, square: Square) -> None:
        self._held = None

    def grab(self, square: Square) -> bool:
        fighter = self.placement.fighter_at(square)
        self._held = fighter or self._held
        return fighter is not None

    def drop(self, square: Square | None) -> None:
        if self._held and square and not self.placement.refusal(square):
            self.placement.move(self._held, square)
            self.moved()
        self._held = None

    def _pick(self, entrant: Entrant) -> None:
        self._held = entrant.id if entrant.id in self.placement.squares else None
        self.board.put_cursor(entrant.position.square)
        self.focus(BOARD)

    def _reset(self) -> None:
        self.placement.reset()
        self._held = None
        self.moved()

    def _state(self) -> BattleState:
        return self.placement.scenario.setup.initial_state(0)

    def moved(self) -> None:
        self.board.show(self._state())

    def fight(self) -> None:
        raise NotImplementedError

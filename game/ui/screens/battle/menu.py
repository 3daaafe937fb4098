"""The menu that Esc opens in a battle."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.actions.concede import Concede
from game.play.match.match import CUSTOM
from game.play.match.seating import players_of, seat_players
from game.text.say import _, translate_name
from game.ui.kit import (
    Button,
    Callback,
    CardGrid,
    Child,
    ConfirmDialog,
    Divider,
    Screen,
    Toggle,
    Widget,
    dialog,
)
from game.ui.panels.standing_orders import orders_form
from game.ui.screens.battle.controller import MatchController

MenuEntry = tuple[str, str, str, str, Callback]
"""Its id, label, icon, key and action."""


class BattleMenu(Screen):
    """The computer waits while it is open."""

    overlay = True
    first_focus = "resume"

    def __init__(
        self,
        controller: MatchController,
        *,
        standalone: bool,
        player_name: Callable[[str], str],
        on_restart: Callback,
        on_quit: Callback,
    ) -> None:
        self._controller, self._standalone, self._player_name = controller, standalone, player_name
        self._on_restart, self._on_quit = on_restart, on_quit

    def view(self) -> Widget:
        controller = self._controller
        routes, match = controller.app.routes, controller.match
        side = controller.current_human
        post = partial(routes.post, match.history, match.state, match.info)
        entries: list[MenuEntry] = [
            *self.own_entries(),
            ("post", _("Post it"), "share-variant-outline", "p", post),
            ("rules", _("Rules"), "book-open-variant", "r", routes.show_rule),
            ("keys", _("Keys"), "keyboard-outline", "k", routes.show_keys),
            ("settings", _("Settings"), "cog-outline", "o", routes.show_settings),
        ]
        buttons = [
            Button(id, label, action, icon=icon, hotkey=key, align="start")
            for id, label, icon, key, action in entries
        ]
        lab = partial(routes.open_lab, match.state, match.info)
        return dialog(
            translate_name(match.info.title),
            Button("resume", _("Resume"), self.close, hotkey="escape", variant="primary"),
            CardGrid(*buttons, cell_width=180),
            Button(
                "lab", _("Open this position in the lab"), lab, icon="flask-outline", hotkey="l"
            ),
            self._game_master_toggle(),
            Button("quit", _("Quit to the menu"), self._on_quit, icon="exit-to-app", hotkey="q"),
            Divider() if side else None,
            orders_form(controller.orders_of(side), partial(controller.set_orders, side))
            if side
            else None,
        )

    def own_entries(self) -> Iterator[MenuEntry]:
        """Those that depend on what the battle is part of."""
        routes, match = self._controller.app.routes, self._controller.match
        yield "restart", _("Restart"), "restart", "n", self._restart
        if self._standalone and self.can_concede:
            yield "concede", _("Concede"), "flag-variant-outline", "c", self._ask_to_concede
        if self._standalone:
            yield "save", _("Save"), "content-save-outline", "s", partial(routes.save_as, match)

    @property
    def can_concede(self) -> bool:
        side = self._controller.current_human
        return side is not None and self._controller.match.battle.check(Concede(side=side)) is None

    def concede(self) -> None:
        assert self._controller.current_human
        self.close()
        self._controller.play([Concede(side=self._controller.current_human)])

    def _game_master_toggle(self) -> Child:
        match = self._controller.match
        return self._standalone and Toggle(
            "game_master",
            _("With a game master"),
            match.game_master,
            self._set_game_master,
            hotkey="g",
            tooltip=_("Typed dice, bonus dice, any edit and undo are at hand during the battle."),
        )

    def _set_game_master(self, on: bool) -> None:
        controller, match = self._controller, self._controller.match

        def change() -> None:
            seat_players(match, replace(players_of(match), game_master=on))
            controller.paused = False
            controller.start_over()
            self.close()

        if on and match.info.scenario not in (None, CUSTOM):
            text = _("A battle that has had a game master earns no star.")
            self.window.push(ConfirmDialog(_("Bring in a game master?"), text, _("Go on"), change))
        else:
            change()

    def clicked_outside(self) -> None:
        self.close()

    def _restart(self) -> None:
        if self._controller.match.state.result:
            self._on_restart()
            return
        text = _("The battle starts again from its first round.")
        self.window.push(
            ConfirmDialog(_("Restart?"), text, _("Restart"), self._on_restart, danger=True)
        )

    def _ask_to_concede(self) -> None:
        player = self._player_name(self._controller.current_human or "")
        text = _("{player} gives up, and leaves the field.", player=player)
        self.window.push(
            ConfirmDialog(_("Concede?"), text, _("Concede"), self.concede, danger=True)
        )

"""The panel that edits one fighter: how it stands now, its traits, and its gear."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from game.battle import edits
from game.battle.state.snapshot import FighterState
from game.text.say import _, in_context
from game.ui.kit import Button, Child, Column, Dropdown, Flow, Row, Scroll, Tabs, Widget, theme
from game.ui.panels.people import portrait
from game.ui.panels.sheet import SheetScreen
from game.ui.screens.lab.tabs.fighter_gear import gear_rows
from game.ui.screens.lab.tabs.fighter_state import state_rows
from game.ui.screens.lab.tabs.fighter_traits import trait_rows
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import fighter_options, note
from game.ui.screens.lab.dialogs.save import KeepFighter

Page = Literal["state", "traits", "gear"]
_ROWS = {"state": state_rows, "traits": trait_rows, "gear": gear_rows}


class FighterPanel:
    """`put_down(fighter, copying)` has the user click a square for a fighter, or for its copy."""

    def __init__(self, bench: LabModel, put_down: Callable[[str, bool], object]) -> None:
        self.bench, self.put_down = bench, put_down
        self.page: Page = "state"

    def widget(self, short: bool) -> Widget:
        bench, fighter = self.bench, self.bench.fighter
        if fighter is None:
            return note(_("Nobody is on the board yet. Use the Add tool."))
        everyone = fighter_options(bench.state, (each.id for each in bench.state.fighters))
        who = Dropdown("fighter", everyone, fighter.id, partial(setattr, bench, "selected"), grow=1)
        head: list[Child] = [
            Row(portrait(bench.state, fighter, 40), who),
            Flow(*self._deeds(fighter), gap=theme.S),
        ]
        if fighter.position is None:
            return Scroll("fighter.page", *head, note(_("This fighter is out.")), grow=1)
        pages: dict[Page, str] = {"state": _("Now"), "traits": _("Traits"), "gear": _("Gear")}
        head.append(Tabs("page", pages, self.page, partial(setattr, self, "page")))
        rows = _ROWS[self.page](bench, fighter)
        if short:
            return Scroll(f"fighter.{self.page}", *head, *rows, gap=theme.S, grow=1)
        return Column(
            *head, Scroll(f"fighter.{self.page}", *rows, gap=theme.S, grow=1), grow=1, gap=6
        )

    def _deeds(self, fighter: FighterState) -> Iterator[Widget]:
        bench, name, window = self.bench, fighter.id, self.bench.app.window
        if fighter.position is None:
            back = partial(self.put_down, name, False)
            yield Button("fighter.back", _("Put back"), back, icon="account-arrow-left")
        else:
            turn = partial(bench.edit, edits.GiveTurn(fighter=name))
            yield Button("fighter.turn", _("Give the turn"), turn, icon="play-circle-outline")
            for id, icon, tip, press in (
                (
                    "copy",
                    "content-copy",
                    in_context("fighter", "Copy"),
                    partial(self.put_down, name, True),
                ),
                (
                    "sheet",
                    "card-account-details-outline",
                    _("All its numbers"),
                    lambda: window.push(SheetScreen(bench.state, name, bench.app.show_rule)),
                ),
                (
                    "keep",
                    "content-save-plus-outline",
                    _("Keep it for skirmishes"),
                    lambda: window.push(KeepFighter(bench, fighter)),
                ),
            ):
                yield Button(f"fighter.{id}", "", press, icon=icon, tooltip=tip)
        yield Button(
            "fighter.remove",
            "",
            partial(bench.edit, edits.Remove(fighter=name)),
            icon="delete-outline",
            hotkey="delete",
            variant="danger",
            tooltip=_("Take it off the board"),
        )

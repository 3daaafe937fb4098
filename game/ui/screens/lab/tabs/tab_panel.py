"""The panel beside the board, and the tabs that choose what it shows."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from game.text.say import _, in_context
from game.ui.kit import Column, Dropdown, Panel, Row, Viewport, Widget, theme
from game.ui.screens.lab.tabs.compare import TABLE_WIDTH, ComparePanel
from game.ui.screens.lab.tabs.fighter import FighterPanel
from game.ui.screens.lab.tabs.heat import HeatPanel
from game.ui.screens.lab.model import LabModel, Tab
from game.ui.screens.lab.tabs.odds import odds_panel
from game.ui.screens.lab.widgets import tile
from game.ui.screens.lab.tabs.rules import RulesPanel
from game.ui.screens.lab.tabs.trace import TracePanel
from game.ui.screens.lab.tabs.simulation import TrialPanel

TAB_KEYS: dict[Tab, str] = {tab: f"f{index}" for index, tab in enumerate(get_args(Tab), 2)}
_WIDTH, _COMPACT_WIDTH, _ROOM_FOR_THE_TABLE = 380, 290, 1240


def _tabs(progress: str | None) -> dict[Tab, tuple[str, str, str]]:
    """The icon, the name and the purpose of each."""
    return {
        "odds": (
            "percent",
            in_context("tab", "Odds"),
            _("The exact odds of an action, and playing it"),
        ),
        "compare": ("table", in_context("tab", "Compare"), _("Every action against one target")),
        "heat": ("grid", in_context("tab", "Heat"), _("What an action gives from every square")),
        "fighter": (
            "account-edit",
            in_context("tab", "Fighter"),
            _("Change anything about a fighter"),
        ),
        "rules": (
            "tune-variant",
            in_context("tab", "Rules"),
            _("Change a rule and see the odds move"),
        ),
        "trial": (
            "chart-bar",
            progress or "× 1000",
            _("Have the computer play it out, and compare A with B"),
        ),
        "trace": (
            "text-search",
            in_context("tab", "Trace"),
            _("Every roll, term by term, with its rule"),
        ),
    }


class Panels:
    def __init__(self, bench: LabModel, put_down: Callable[[str, bool], object]) -> None:
        self.bench = bench
        self.heat, self.trial, self.rules = HeatPanel(bench), TrialPanel(bench), RulesPanel(bench)
        self._trace = TracePanel(bench)
        self._compare, self._fighter = ComparePanel(bench), FighterPanel(bench, put_down)

    def turn_to(self, tab: Tab) -> None:
        self.bench.tab = tab
        if tab == "rules":
            self.rules.opened()
        if tab == "heat":
            self.heat.opened()
        if tab == "trial":
            self.trial.opened()
        if tab == "compare" or (tab == "odds" and self.heat.shown):
            self.bench.preview()

    def settle(self) -> None:
        """The heat map stays on the board while a fighter or a rule is being changed."""
        tab = self.bench.tab
        self.heat.shown = tab == "heat" or (self.heat.shown and tab in ("fighter", "rules"))

    def widget(self, room: Viewport) -> Widget:
        tab, short = self.bench.tab, room.compact
        width = _COMPACT_WIDTH if short else _WIDTH
        if tab in ("compare", "trace") and room.width >= _ROOM_FOR_THE_TABLE:
            width = TABLE_WIDTH
        bodies: dict[Tab, Callable[[], Widget]] = {
            "odds": partial(odds_panel, self.bench),
            "compare": partial(self._compare.widget, width, short),
            "heat": self.heat.widget,
            "fighter": partial(self._fighter.widget, short),
            "rules": partial(self.rules.widget, short),
            "trial": self.trial.widget,
            "trace": self._trace.widget,
        }
        body = Panel(bodies[tab](), grow=1, padding=6 if short else 10, id="panel")
        return Column(self._strip(short), body, width=width, gap=theme.XS)

    def _strip(self, short: bool) -> Widget:
        now, tabs = self.bench.tab, _tabs(self.trial.progress())
        if short:
            return Dropdown(
                "tab", {tab: name for tab, (_icon, name, _tip) in tabs.items()}, now, self.turn_to
            )
        tiles = [
            tile(
                f"tab.{tab}", icon, name, partial(self.turn_to, tab), tab == now, TAB_KEYS[tab], tip
            )
            for tab, (icon, name, tip) in tabs.items()
        ]
        for each in tiles:
            each.grow = 1
        # They keep their places when the table widens the panel.
        return Row(Row(*tiles, gap=0, width=_WIDTH), justify="end")

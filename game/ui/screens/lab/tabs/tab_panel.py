"""The panel beside the board, and the tabs that choose what it shows."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from game.text.say import _, in_context
from game.ui.board import BOARD
from game.ui.kit import Callback, Column, Dropdown, Panel, Row, Screen, Viewport, Widget, theme
from game.ui.screens.editing.bonus import BonusPanel, bonus_reminder
from game.ui.screens.editing.fighter import FighterPanel
from game.ui.screens.lab.invent.panel import InventPanel
from game.ui.screens.lab.jumps_notice import JumpsNotice
from game.ui.screens.lab.model import LabModel, Tab
from game.ui.screens.lab.tabs.compare import TABLE_WIDTH, ComparePanel
from game.ui.screens.lab.tabs.encounter import EncounterTab
from game.ui.screens.lab.tabs.heat import HeatPanel
from game.ui.screens.lab.tabs.odds import odds_panel
from game.ui.screens.lab.tabs.rules import RulesPanel
from game.ui.screens.lab.tabs.simulation import SimulationPanel
from game.ui.screens.lab.tabs.trace import TracePanel
from game.ui.screens.lab.tools.toolbox import Toolbox
from game.ui.screens.lab.widgets import tile_button

TAB_KEYS: dict[Tab, str] = {tab: f"f{index}" for index, tab in enumerate(get_args(Tab), 2)}
_WIDTH, _COMPACT_WIDTH, _MIN_WIDTH_FOR_TABLE = 400, 290, 1240


def _tabs(progress: str | None, strength_progress: str | None) -> dict[Tab, tuple[str, str, str]]:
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
        "simulation": (
            "chart-bar",
            progress or "× 1000",
            _("Is it fair? Have the computer play it out, or compare A with B"),
        ),
        "trace": (
            "text-search",
            in_context("tab", "Trace"),
            _("Every roll, term by term, with its rule"),
        ),
        "invent": (
            "auto-fix",
            strength_progress or in_context("tab", "Invent"),
            _("Make a technique of your own, and ask if it is too strong"),
        ),
        "encounter": (
            "flag-variant",
            in_context("tab", "Encounter"),
            _("Goals, alliances and who plays; then play it as a real battle"),
        ),
    }


class TabPanel:
    def __init__(self, model: LabModel, toolbox: Toolbox, play: Callback) -> None:
        self.model = model
        self._encounter = EncounterTab(model, toolbox, play, self._ask_if_fair)
        self.heat, self.simulation, self.rules = (
            HeatPanel(model),
            SimulationPanel(model),
            RulesPanel(model),
        )
        self.invent = InventPanel(model, self.heat)
        self._jumps = JumpsNotice(model)
        self._trace, self._bonus = TracePanel(model), BonusPanel(model)
        self._compare, self._fighter = (
            ComparePanel(model),
            FighterPanel(model, toolbox.start_placing),
        )

    def select(self, tab: Tab) -> None:
        self.model.tab = tab
        if tab == "rules":
            self.rules.on_open()
        if tab == "heat":
            self.heat.on_open()
        if tab == "simulation":
            self.simulation.on_open()
            self.model.focus("simulation.rerun", "simulation.start", "simulation.mode.fair", BOARD)
        if tab == "encounter":
            self.model.focus("game_master", BOARD)
        if tab == "fighter":
            self._fighter.on_open()
        if tab == "invent":
            self.invent.read_own()
            self.invent.take_focus()
        if tab == "compare" or (tab == "odds" and self.heat.shown):
            self.model.preview()

    def _ask_if_fair(self) -> None:
        self.simulation.settings.mode = "fair"
        self.select("simulation")

    def update(self, screen: Screen, now_ms: int) -> int | None:
        """Follow the battles that are played in the background."""
        runs = (self.simulation.run, self.invent.strength.run)
        return min(filter(None, [run.update(screen, now_ms) for run in runs]), default=None)

    def stop(self) -> None:
        self.simulation.run.stop()
        self.invent.strength.run.stop()

    def update_heat_visibility(self) -> None:
        """The heat map stays on the board while a fighter, a rule or a technique is changed."""
        tab = self.model.tab
        stays = tab in ("fighter", "rules", "invent")
        self.heat.shown = tab == "heat" or (self.heat.shown and stays)

    def widget(self, viewport: Viewport) -> Widget:
        tab, compact = self.model.tab, viewport.compact
        width = _COMPACT_WIDTH if compact else _WIDTH
        if tab in ("compare", "trace") and viewport.width >= _MIN_WIDTH_FOR_TABLE:
            width = TABLE_WIDTH
        bodies: dict[Tab, Callable[[], Widget]] = {
            "odds": partial(odds_panel, self.model, self._bonus, compact),
            "compare": partial(self._compare.widget, width, compact),
            "heat": self.heat.widget,
            "fighter": partial(self._fighter.widget, compact),
            "rules": partial(self.rules.widget, compact),
            "simulation": partial(self.simulation.widget, compact),
            "trace": self._trace.widget,
            "invent": partial(self.invent.widget, compact),
            "encounter": self._encounter.widget,
        }
        body = Panel(bodies[tab](), grow=1, padding=6 if compact else 10, id="panel")
        return Column(
            self._tab_bar(compact),
            body,
            tab in ("compare", "heat", "rules", "invent") and bonus_reminder(self.model.bonus),
            self._jumps.widget(),
            width=width,
            gap=theme.XS,
        )

    def _tab_bar(self, compact: bool) -> Widget:
        current = self.model.tab
        tabs = _tabs(self.simulation.run.progress(), self.invent.strength.run.progress())
        if compact:
            return Dropdown(
                "tab",
                {tab: name for tab, (_icon, name, _tip) in tabs.items()},
                current,
                self.select,
            )
        tiles = [
            tile_button(
                f"tab.{tab}",
                icon,
                name,
                partial(self.select, tab),
                tab == current,
                TAB_KEYS[tab],
                tip,
            )
            for tab, (icon, name, tip) in tabs.items()
        ]
        for each in tiles:
            each.grow = 1
        # They keep their places when the table widens the panel.
        return Row(Row(*tiles, gap=0, width=_WIDTH), justify="end")

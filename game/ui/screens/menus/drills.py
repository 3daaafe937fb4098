"""The list of drills, with a tick on those that have been passed."""

from functools import partial

from game.files.scenario.drills import Drill, drills
from game.text.say import _, translate_name
from game.ui.app import App
from game.ui.kit import Button, CardGrid, Column, Icon, Row, Scroll, Span, Text, Widget, theme
from game.ui.screens.common.map_preview import MapPreview
from game.ui.screens.common.page import MenuPage


class DrillsScreen(MenuPage):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.drills = drills()
        self._previews = {drill.id: MapPreview(drill.scenario) for drill in self.drills}
        self.first_focus = self._first_unpassed().id

    def _passed(self, drill: Drill) -> bool:
        return drill.id in self.app.settings.drills_passed

    def _first_unpassed(self) -> Drill:
        return next((drill for drill in self.drills if not self._passed(drill)), self.drills[0])

    def start(self, drill: Drill) -> None:
        later = self.drills[self.drills.index(drill) + 1 :]
        self.app.routes.start_drill(drill, later)

    def resume(self) -> None:
        self.focus(self._first_unpassed().id)

    def view(self) -> Widget:
        passed = sum(map(self._passed, self.drills))
        tally = _("{passed} of {all} passed", passed=passed, all=len(self.drills))
        note = _(
            "A minute or two each. The dice are fixed, so the right move always works."
            " Start with Initiative: the rest builds on it."
        )
        cards = CardGrid(*map(self._card, self.drills), cell_width=380)
        return self.page(
            _("Drills"),
            Scroll("drills", Text(note, color=theme.MUTED), cards, grow=1),
            tools=[Text(tally, style=theme.STRONG)],
        )

    def _card(self, drill: Drill) -> Widget:
        passed = self._passed(drill)
        number = Span(f"{self.drills.index(drill) + 1}  ", theme.MUTED)
        title = Row(
            Text(number, translate_name(drill.scenario.name), style=theme.HEADING, grow=1),
            passed and Icon("check_circle", color=theme.GOOD, id=f"{drill.id}.passed"),
        )
        text_column = Column(
            title, Text(translate_name(drill.goal), style=theme.SMALL), gap=theme.XS, grow=1
        )
        return Button(
            drill.id,
            Row(self._previews[drill.id].canvas(None, width=132, height=84), text_column, gap=12),
            partial(self.start, drill),
            align="start",
            padding=(theme.M, 10),
            tooltip=translate_name(drill.scenario.about),
        )

"""The camp: everything that a company does between two battles, on one screen."""

from msgspec.structs import replace

from game.files.user.company_runs import CompanyRun, RunStore
from game.play.company.camp import CampChoice
from game.play.company.contracts import captain_of
from game.play.company.members import lessons_due
from game.play.company.tables import tables
from game.text.say import _, translate_name
from game.ui.app import App
from game.ui.kit import (
    Button,
    CardGrid,
    ConfirmDialog,
    Icon,
    Panel,
    Row,
    Scroll,
    Span,
    Text,
    Widget,
    theme,
)
from game.ui.screens.company.contracts import ContractsScreen
from game.ui.screens.company.market import stalls
from game.ui.screens.company.member_card import member_card
from game.ui.screens.company.page import RunPage, company_name, purse


class CampScreen(RunPage):
    def __init__(self, app: App, store: RunStore) -> None:
        super().__init__(app, store)
        self._previewed: CampChoice | None = None
        self._before_choices: list[CompanyRun] = []

    def enter(self) -> None:
        self._focus_on_what_is_due()

    def _focus_on_what_is_due(self) -> None:
        due = (each for each in self.run.members if lessons_due(each) > 0)
        self.focus(*(f"learn.{each.id}" for each in due), "contracts")

    def view(self) -> Widget:
        run = self.run
        shown = self._previewed.after(run) if self._previewed else run
        after = {each.id: each for each in shown.members}
        cards = (member_card(self, each, after.get(each.id, each)) for each in run.members)
        places = 0 if self.viewport.compact else tables().largest - len(run.members)
        free = (_free_place() for _each in range(places))
        body = Scroll(
            "camp",
            self._road_ahead(),
            CardGrid(*cards, *free, cell_width=292),
            CardGrid(*stalls(self), cell_width=330),
            grow=1,
        )
        onward = Button(
            "contracts", _("Contracts"), self._go_on, icon="script_text_outline", variant="primary"
        )
        nothing = None if self._before_choices else _("Nothing has been done here yet.")
        undo = Button(
            "undo",
            "",
            self._undo,
            icon="undo",
            hotkey="ctrl+z",
            badge=False,
            disabled=nothing,
            tooltip=_("Take back"),
        )
        coin = shown.coin if shown.coin >= 0 else run.coin
        return self.page(company_name(run), body, tools=[purse(run.coin, coin), undo, onward])

    def _road_ahead(self) -> Widget:
        captain = captain_of(self.run)
        waits = _("At the end waits {fighter}.", fighter=captain.called)
        line = Text(
            Span(f"{self.which_battle()}. ", theme.TEXT, bold=True),
            f"{translate_name(tables().stages[len(self.run.chapters)].about)}\n{waits} ",
            Span(translate_name(captain.about), italic=True),
            color=theme.MUTED,
            grow=1,
        )
        text = _("The run ends here, and its story is told.")
        ask = ConfirmDialog(
            _("Disband the company?"), text, _("Disband"), self._disband, danger=True
        )
        disband = Button("disband", _("Disband"), lambda: self.window.push(ask), variant="quiet")
        return Row(line, disband)

    def preview(self, choice: CampChoice, shown: bool) -> None:
        if shown or choice == self._previewed:
            self._previewed = choice if shown and not choice.check(self.run) else None

    def choose(self, choice: CampChoice) -> None:
        self._previewed = None
        self._before_choices.append(self.run)
        self.keep(choice.after(self.run))
        self.window.guard_double_click()
        self._focus_on_what_is_due()

    def _undo(self) -> None:
        """Nothing in camp is left to chance, so nothing is learnt by taking it back."""
        self._previewed = None
        self.keep(self._before_choices.pop())

    def _go_on(self) -> None:
        self.window.push(ContractsScreen(self.app, self.store))

    def _disband(self) -> None:
        self.keep(replace(self.run, over=True))
        self.app.routes.show_run(self.store)


def _free_place() -> Widget:
    words = Text(_("There is room for one more"), style=theme.CAPTION, align="center")
    icon = Icon("account-plus-outline", 40, theme.DISABLED)
    return Panel(icon, words, fill=None, align="center", justify="center")

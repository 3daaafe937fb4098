"""Beginning a run, and the list of those that were begun."""

from functools import partial

from game.files.user.company_runs import CompanyRun, RunStore
from game.files.user.library import LibraryEntry
from game.play.company.members import founders_of
from game.play.company.runs import is_won, new_run, shared_out
from game.play.company.tables import CompanyEntry, tables
from game.play.generator.skirmish import short_seed
from game.play.match.descriptions import level_name
from game.text.say import _, translate_name
from game.ui.app import App
from game.ui.kit import (
    Button,
    CardGrid,
    Child,
    Column,
    Flow,
    NumberField,
    Panel,
    RadioGroup,
    Row,
    Scroll,
    Span,
    Text,
    Toggle,
    Widget,
    theme,
)
from game.ui.screens.common.library_entries import broken_file_buttons
from game.ui.screens.common.page import MenuPage, labelled
from game.ui.screens.common.seats import name_field
from game.ui.screens.company.page import company_name, member_figure

_LARGEST_SEED = 10**9
_FRIENDS = 3


class CompaniesScreen(MenuPage):
    first_focus = "begin"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._runs = list(app.company_runs())
        self._wins = sum(is_won(each.value.value) for each in self._runs if each.value)
        self._company, self._difficulty = next(iter(tables().companies)), "easy"
        if latest := next((each.value.value for each in self._runs if each.value), None):
            self._difficulty = latest.difficulty
        self._seed, self._with_friends = short_seed(), False

    def view(self) -> Widget:
        pitch = _(
            "Seven battles, in about an hour. Wounds last, the dead stay dead, and there is never"
            " enough coin. The run is saved after everything that you do."
        )
        cards = (self._card(key, each) for key, each in tables().companies.items())
        body = Scroll(
            "companies",
            Text(pitch, color=theme.MUTED),
            CardGrid(*cards, cell_width=225),
            Panel(self._options(), self._with_friends and self._friends()),
            self._earlier_runs(),
            gap=12,
            grow=1,
        )
        begin = Button("begin", _("Begin"), self._begin, icon="flag_variant", variant="primary")
        return self.page(_("The Company"), body, tools=[begin])

    def _card(self, key: str, company: CompanyEntry) -> Widget:
        members = list(founders_of(company))
        short = company.wins - self._wins
        locked = _("Win {n:more run|more runs} to open it.", n=short) if short > 0 else None
        content = Column(
            Row(*(member_figure(each, 70) for each in members), gap=0, justify="center"),
            Text(translate_name(company.name), style=theme.STRONG),
            Text(", ".join(each.name for each in members), style=theme.CAPTION),
            Text(
                Span(locked, theme.WARNING, icon="lock")
                if locked
                else translate_name(company.about),
                style=theme.SMALL,
                grow=1,
            ),
            gap=theme.S,
        )
        return Button(
            f"company.{key}",
            content,
            partial(setattr, self, "_company", key),
            selected=key == self._company,
            disabled=locked,
            padding=12,
        )

    def _options(self) -> Widget:
        levels = tables().difficulties
        words = {key: level_name(key) for key in levels}
        difficulty = Column(
            RadioGroup(
                "difficulty", words, self._difficulty, partial(setattr, self, "_difficulty")
            ),
            Text(translate_name(levels[self._difficulty].about), style=theme.CAPTION),
            gap=theme.S,
        )
        tip = _("A friend who types it, with the same company and difficulty, gets the same run")
        set_seed = partial(setattr, self, "_seed")
        share = partial(setattr, self, "_with_friends")
        return Flow(
            Column(labelled(_("Difficulty"), difficulty), width=380),
            labelled(
                _("Seed"), NumberField("seed", self._seed, 0, _LARGEST_SEED, set_seed, tooltip=tip)
            ),
            labelled(
                _("Friends"),
                Toggle("friends", _("Share out the fighters"), self._with_friends, share),
            ),
            gap=theme.XL,
            align="start",
        )

    def _friends(self) -> Widget:
        fields = (name_field(self.app, n, self._friend(n) or _("Nobody")) for n in range(_FRIENDS))
        note = _("The fighters are dealt round. In camp you can change who plays each.")
        return Column(Row(*fields), Text(note, style=theme.CAPTION), gap=theme.S)

    def _friend(self, index: int) -> str:
        typed = dict(enumerate(self.app.settings.names)).get(index, "").strip()
        return typed or (_("Player {n}", n=index + 1) if index < 2 else "")

    def _earlier_runs(self) -> Child:
        if not self._runs:
            return None
        buttons = (
            self._run_button(n, each.value) for n, each in enumerate(self._runs) if each.value
        )
        broken: list[LibraryEntry[RunStore]] = [each for each in self._runs if each.error]
        return Column(
            Text(_("Your runs"), style=theme.LABEL),
            CardGrid(*buttons, cell_width=290, gap=theme.S),
            *broken_file_buttons(self.window, broken),
            gap=theme.S,
        )

    def _run_button(self, index: int, store: RunStore) -> Widget:
        run = store.value
        level = level_name(run.difficulty)
        content = Column(
            Text(company_name(run), style=theme.STRONG, lines=1),
            Text(
                Span(_progress(run), None if run.over else theme.GOLD),
                f" · {level}",
                style=theme.CAPTION,
                lines=1,
            ),
            gap=0,
        )
        return Button(
            f"run.{index}", content, partial(self.app.routes.show_run, store), padding=theme.M
        )

    def _begin(self) -> None:
        if self.finish_typing():
            run = new_run(self._company, self._difficulty, self._seed)
            friends = (
                dict.fromkeys(map(self._friend, range(_FRIENDS))) if self._with_friends else {}
            )
            store = RunStore(shared_out(run, list(filter(None, friends))))
            self.app.change_store(store)
            self.app.routes.show_run(store)


def _progress(run: CompanyRun) -> str:
    if not run.over:
        return _("Go on: battle {n}", n=run.battle_number)
    return _("Won") if is_won(run) else _("Ended after {n:battle|battles}", n=len(run.chapters))

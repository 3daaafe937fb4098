"""Choosing the next contract, and placing the company for it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.setup import Entrant, Setup
from game.files.user.company_runs import CompanyRun, RunStore
from game.model.gear import UNARMED
from game.play.company.battles import SEATS, begin_battle, placement_of
from game.play.company.contracts import Contract, contracts_offered, is_last_battle
from game.play.company.enemies import grade_of
from game.play.company.members import lessons_due, role_of
from game.play.generator.battlefield import BLUE, RED
from game.play.generator.tables import generator_tables
from game.play.match.match import Seat
from game.play.match.saving import Recorder
from game.text.goals import bonus_task, goal_sentence, goal_task, schedule_sentences
from game.text.say import _, joined, translate_name
from game.ui.app import App
from game.ui.board.drawing.appearance import GOAL_ICONS
from game.ui.kit import (
    Button,
    Callback,
    CardGrid,
    Column,
    Flow,
    Panel,
    Row,
    Scroll,
    Spacer,
    Span,
    Text,
    Widget,
    theme,
)
from game.ui.panels.goals import BONUS_ICON, SCHEDULE_ICON, goal_line
from game.ui.screens.common import profile_widgets
from game.ui.screens.common.map_preview import MapPreview
from game.ui.screens.common.placement import PlacementScreen
from game.ui.screens.company.page import COIN_ICON, ENEMY_COLOUR, RunPage, florins, purse

_ROUND_CHANCES = (*(percent / 100 for percent in range(5, 100, 5)), 0.98)
"""The estimate deserves no finer steps."""


class ContractsScreen(RunPage):
    first_focus = "take.0"

    def __init__(self, app: App, store: RunStore) -> None:
        super().__init__(app, store)
        self._offers = [_Offer(each, self.run) for each in contracts_offered(self.run)]

    def view(self) -> Widget:
        compact, coin = self.viewport.compact, self.run.coin
        height = 150 if compact else max(150, self.viewport.height - 450)
        cards = (
            each.card(n, height, partial(self._take, n)) for n, each in enumerate(self._offers)
        )
        width = 290 if compact else self.viewport.width / len(self._offers) - 40
        body = Scroll(
            "contracts",
            *(Text(each, color=theme.WARNING) for each in self._reminders()),
            CardGrid(*cards, cell_width=width),
            grow=1,
        )
        return self.page(self.which_battle(), body, tools=[purse(coin, coin)])

    def _reminders(self) -> Iterator[str]:
        members = self.run.members
        if unschooled := [each.name for each in members if lessons_due(each) > 0]:
            yield _("Still to learn a technique in camp: {names}.", names=joined(unschooled))
        if unarmed := [e.name for e in members if e.weapon == UNARMED != role_of(e).weapon]:
            yield _("Without a weapon: {names}.", names=joined(unarmed))

    def _take(self, number: int) -> None:
        self.keep(replace(self.run, contract=number, squares={}))
        self.window.push(DeploymentScreen(self.app, self.store))


class _Offer:
    def __init__(self, contract: Contract, run: CompanyRun) -> None:
        scenario, self._is_last = contract.scenario(run), is_last_battle(run)
        self._contract, self._setup = contract, scenario.setup
        self._preview, self._chance = MapPreview(scenario), contract.chance(run)
        everyone = *self._setup.entrants, *self._setup.reinforcements
        self._enemies = [each for each in everyone if each.side == BLUE]

    def card(self, number: int, map_height: float, take: Callback) -> Widget:
        entry = self._contract.entry
        return Panel(
            self._preview.canvas(
                None, height=map_height, tooltip=translate_name(self._contract.field.ground.about)
            ),
            Text(translate_name(entry.name), style=theme.HEADING, color=theme.GOLD),
            Text(Span(translate_name(entry.about), italic=True), style=theme.SMALL),
            self._enemy(),
            *self._terms(),
            Spacer(),
            self._risk(),
            not self._is_last and self._pay(),
            Button(f"take.{number}", _("Take it"), take, icon="feather", variant="primary"),
            gap=6,
        )

    def _enemy(self) -> Widget:
        grades = [grade_of(each.profile) for each in self._enemies]
        raw, veterans = grades.count(-1), grades.count(1)
        notes = [_("{n:raw recruit|raw recruits}", n=raw)] * bool(raw)
        notes += [_("{n:veteran|veterans}", n=veterans)] * bool(veterans)
        theme_name = translate_name(generator_tables().themes[self._contract.theme].name)
        words = Column(
            Text(theme_name, style=theme.STRONG),
            bool(notes) and Text(", ".join(notes), style=theme.CAPTION),
            gap=0,
            grow=1,
        )
        figures = (_enemy_figure(each, self._setup) for each in self._enemies)
        return Flow(words, Row(*figures, gap=0))

    def _terms(self) -> Iterator[Widget]:
        state = self._setup.initial_state(0)
        goals = [each for each in state.goals.all if each.kind != "prevail"]
        if not goals:
            yield goal_line("sword-cross", _("Put every enemy out of the fight"))
        for goal in goals:
            words = goal_sentence if goal.kind == "leader" else goal_task
            yield goal_line(GOAL_ICONS[goal.kind], words(goal, state))
        for bonus in state.goals.bonuses:
            yield goal_line(BONUS_ICON, bonus_task(bonus), f"+{florins(self._contract.bonus)}")
        yield from (goal_line(SCHEDULE_ICON, each) for each in schedule_sentences(state))

    def _risk(self) -> Widget:
        ranks = {"low": _("Least risk"), "fair": _("More risk"), "high": _("Most risk")}
        colour = (
            theme.GOOD
            if self._chance > 0.85
            else theme.WARNING
            if self._chance > 0.65
            else theme.BAD
        )
        chance = min(_ROUND_CHANCES, key=lambda each: abs(each - self._chance))
        tip = _(
            "A rough estimate from the strength of the two sides, with your company as it is now"
            " and as the computer would play it. You can retreat from the battle's menu."
        )
        rank = Span(
            " " if self._is_last else f"{ranks[self._contract.risk]} · ",
            bold=True,
            icon="skull-outline",
        )
        estimate = Span(_("about {chance:%} to win", chance=chance), colour, bold=True)
        return Text(rank, estimate, tooltip=tip)

    def _pay(self) -> Widget:
        contract = self._contract
        renown = Span(_("+{n} renown each", n=contract.renown), theme.GOLD, icon="star")
        pay = Span(florins(contract.pay), theme.GOLD, bold=True, icon=COIN_ICON)
        return Text(pay, "    ", renown if contract.renown else "")


def _enemy_figure(entrant: Entrant, setup: Setup) -> Widget:
    tip = partial(profile_widgets.entrant_tooltip, entrant, setup)
    return profile_widgets.entrant_figure(entrant, setup, ENEMY_COLOUR, 42, tip)


class DeploymentScreen(PlacementScreen):
    """Until the fight begins, Back gives the contract up at no cost."""

    def __init__(self, app: App, store: RunStore) -> None:
        seats = SEATS | {RED: Seat(name=joined(store.value.friends))}
        super().__init__(app, placement_of(store.value), seats)
        self._store = store

    def moved(self) -> None:
        super().moved()
        self.app.change_store(self._store, squares=self.placement.squares)

    def close(self) -> None:
        self.app.change_store(self._store, contract=None, squares={})
        super().close()

    def fight(self) -> None:
        self.app.change_store(self._store, battle=Recorder(begin_battle(self._store.value)).save())
        self.app.routes.show_run(self._store)

"""A company's battle: saved in its run, with a retreat and no way to start over."""

from collections.abc import Iterator

from msgspec.structs import asdict

from game.files.user.company_runs import CompanyRun, RunStore
from game.play.company.battles import (
    after_battle,
    death_chance,
    gear_astray,
    in_the_chasm,
    retreat_price,
)
from game.play.company.contracts import is_last_battle
from game.play.match.match import Match
from game.play.match.saving import Recorder, match_of
from game.text.names import item_name
from game.text.say import _
from game.ui.app import App
from game.ui.kit import ConfirmDialog, Screen
from game.ui.screens.battle.menu import BattleMenu, MenuEntry
from game.ui.screens.battle.screen import BattleScreen


class CompanyBattleScreen(BattleScreen):
    standalone = False

    def __init__(self, app: App, store: RunStore) -> None:
        assert store.value.battle
        self.store, match = store, match_of(store.value.battle)
        super().__init__(app, match)
        self._recorder = Recorder(match)
        match.listeners.append(self._save)

    def _save(self, match: Match) -> None:
        """The last command and what it does to the company are written together."""
        run = after_battle(self.store.value, match) if match.state.result else self.store.value
        self.app.change_store(self.store, **asdict(run) | {"battle": self._recorder.save()})

    def finish(self) -> None:
        self.app.routes.show_run(self.store)

    def menu(self) -> Screen:
        return _CompanyMenu(self)


class _CompanyMenu(BattleMenu):
    def __init__(self, battle: CompanyBattleScreen) -> None:
        super().__init__(
            battle.controller,
            standalone=False,
            player_name=battle.player_name,
            on_restart=battle.quit,
            on_quit=battle.quit,
        )
        self._store = battle.store

    def own_entries(self) -> Iterator[MenuEntry]:
        if self.can_concede:
            yield "retreat", _("Retreat"), "run-fast", "t", self._ask_to_retreat

    def _ask_to_retreat(self) -> None:
        text = " ".join(_costs_of_retreat(self._store.value, self._controller.match))
        self.window.push(
            ConfirmDialog(_("Retreat?"), text, _("Retreat"), self.concede, danger=True)
        )


def _costs_of_retreat(run: CompanyRun, match: Match) -> Iterator[str]:
    state = match.state
    if is_last_battle(run):
        yield _("Those who still stand will live, but the run ends here, and is lost.")
        return
    yield _(
        "Those who still stand get away. You get no pay, and forfeit {n:florin|florins}.",
        n=retreat_price(run),
    )
    out = (each for each in run.members if not state[each.id].position)
    for member in (each for each in out if each.id not in in_the_chasm(match.history)):
        yield _(
            "{fighter} is out: {chance:%} to die if left behind, {won:%} if you win.",
            fighter=member.name,
            chance=death_chance(member, won=False),
            won=death_chance(member, won=True),
        )
    if astray := gear_astray(run, state):
        yield _("Left on the field: {items}.", items=[item_name(state, each) for each in astray])

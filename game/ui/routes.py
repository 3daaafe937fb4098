"""The table of routes: every way from one screen to another, reached as `app.routes`.

A new screen gets a method here. Each imports its screen when it is first called, so that the title
does not wait for the rest of the game, and mypy still checks the arguments at both ends.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.io.warnings import WarningHandler, warning_handler
from game.model.message import BadInput
from game.text.say import _, explain
from game.ui.app import App
from game.ui.kit import Callback, MessageDialog
from game.ui.kit.window import Window
from game.ui.screens.common.file_warnings import WarningToasts
from game.ui.screens.menus.title import TitleScreen

if TYPE_CHECKING:
    from game.ai.advice.hints import Hint
    from game.battle.state.snapshot import BattleState
    from game.files.maps import Alignment
    from game.files.scenario.drills import Drill
    from game.files.user.company_runs import RunStore
    from game.play.jobs.ai_client import AiClient
    from game.play.lab.live_session import LiveSession
    from game.play.lab.sources import Source
    from game.play.launch import BareMap, LaunchTarget
    from game.play.match.match import Match, MatchInfo, Ply
    from game.ui.screens.editing.editor import Editor


def create_app(
    window: Window, ai_client: AiClient | None = None, on_warnings: WarningHandler | None = None
) -> App:
    """It has no screen yet: follow a route, then call `window.run()`.

    From now on the warnings of any file that is read are shown in it, and given to `on_warnings`.
    """
    toasts = WarningToasts(window)

    def show_warnings(found: Sequence[BadInput]) -> None:
        toasts.show(found)
        if on_warnings:
            on_warnings(found)

    warning_handler.set(show_warnings)
    app = App(window, ai_client)
    app.routes = Routes(app)
    window.on_drop = app.routes.open_file
    return app


class Routes:
    """A route pushes its screen over the current one, unless it says otherwise."""

    def __init__(self, app: App) -> None:
        self._app, self._window = app, app.window
        self._title = TitleScreen(app)

    # Menus

    def show_title(self) -> None:
        """Close every other screen."""
        self._window.reset(self._title)

    def confirm_leaving(self, leave: Callback) -> None:
        """For a route that closes every screen: those with unsaved work ask first."""
        for screen in self._window.screens:
            leave = partial(screen.confirm_leaving, leave)
        leave()

    def show_drills(self) -> None:
        from game.ui.screens.menus.drills import DrillsScreen  # lazy, for start-up

        self._window.push(DrillsScreen(self._app))

    def show_saves(self) -> None:
        from game.ui.screens.menus.saves import SavesScreen  # lazy, for start-up

        self._window.push(SavesScreen(self._app))

    def save_as(self, match: Match) -> None:
        from game.ui.screens.menus.save_as import SaveAsDialog  # lazy, for start-up

        self._window.push(SaveAsDialog(self._app, match))

    def show_rule(self, rule_number: str | None = None) -> None:
        from game.ui.screens.menus.rulebook import RulebookScreen  # lazy, for start-up

        self._window.push(RulebookScreen(self._app, rule_number))

    def show_settings(self) -> None:
        from game.ui.screens.menus.settings import SettingsScreen  # lazy, for start-up

        self._window.push(SettingsScreen(self._app))

    def show_keys(self) -> None:
        from game.ui.screens.menus.keys import KeysScreen  # lazy, for start-up

        self._window.push(KeysScreen(self._app))

    # Skirmishes

    def show_skirmishes(self) -> None:
        from game.ui.screens.skirmish.screen import SkirmishScreen  # lazy, for start-up

        self._window.push(SkirmishScreen(self._app))

    def start_random_skirmish(self, with_a_friend: bool = False) -> None:
        from game.play.generator.skirmish import generate, short_seed  # lazy, for start-up
        from game.play.match.match import Match
        from game.play.match.seating import hotseat_seats, level_or_default, solo_seats

        scenario, settings = generate(short_seed()).scenario(), self._app.settings
        side, level = next(iter(scenario.sides)), level_or_default(settings.opponent)
        seats = solo_seats(scenario, side, level)
        if with_a_friend:
            seats = hotseat_seats(scenario, side, settings.names, level)
        self.start_battle(Match.of(scenario, seats))

    def show_random_skirmish(self) -> None:
        from game.ui.screens.skirmish.generated import RandomSkirmishScreen  # lazy, for start-up

        self._window.push(RandomSkirmishScreen(self._app))

    def show_pool_draft(self) -> None:
        from game.ui.screens.skirmish.pool_draft import PoolDraftScreen  # lazy, for start-up

        self._window.push(PoolDraftScreen(self._app))

    def show_custom_skirmish(self, bare_map: BareMap | None = None) -> None:
        from game.ui.screens.skirmish.custom import CustomSkirmishScreen  # lazy, for start-up

        self._window.push(CustomSkirmishScreen(self._app, bare_map))

    def align_grid(
        self,
        picture: Path,
        on_aligned: Callable[[Alignment], object],
        start: Alignment | None = None,
    ) -> None:
        from game.ui.screens.alignment.screen import AlignmentScreen  # lazy, for start-up

        try:
            self._window.push(AlignmentScreen(self._app, picture, on_aligned, start))
        except BadInput as error:
            self._window.push(MessageDialog(_("This file cannot be opened"), explain(error)))

    # Battles

    def start_battle(self, match: Match, advice: Hint | None = None) -> None:
        """Replace everything but the title, and autosave the match from now on."""
        from game.ui.screens.battle.screen import BattleScreen  # lazy, for start-up
        from game.ui.screens.editing.dice_dialog import ask_for_join_battle

        def start() -> None:
            self.show_title()
            self._app.track_match(match)
            self._window.push(screen := BattleScreen(self._app, match))
            if advice:
                screen.hints.offer(advice)

        ask_for_join_battle(self._window, match, start)

    def start_drill(self, drill: Drill, later: Sequence[Drill]) -> None:
        from game.ui.screens.battle.drill import DrillScreen  # lazy, for start-up

        self._window.push(DrillScreen(self._app, drill, later))
        self._window.guard_double_click()

    # The Company

    def show_companies(self) -> None:
        from game.ui.screens.company.start import CompaniesScreen  # lazy, for start-up

        self._window.push(CompaniesScreen(self._app))

    def show_run(self, store: RunStore) -> None:
        """Replace everything but the title with the run, wherever it has got to."""
        from game.ui.screens.battle.company import CompanyBattleScreen  # lazy, for start-up
        from game.ui.screens.company.stages import screens_for

        self.show_title()
        if (battle := store.value.battle) and not battle.state.result:
            self._window.push(CompanyBattleScreen(self._app, store))
        else:
            for screen in screens_for(self._app, store):
                self._window.push(screen)
        self._window.guard_double_click()

    # Replays

    def show_summary(self, match: Match) -> None:
        from game.ui.screens.replay.summary import SummaryScreen  # lazy, for start-up

        self._window.push(SummaryScreen(self._app, match))

    def show_replay(self, match: Match, position: int = 0) -> None:
        from game.ui.screens.replay.screen import ReplayScreen  # lazy, for start-up

        self._window.push(ReplayScreen(self._app, match, position))

    def show_review(self, match: Match) -> None:
        """Back to the match's review, if one is open already."""
        from game.ui.screens.review.screen import ReviewScreen  # lazy, for start-up

        screens = self._window.screens
        review = next(
            (s for s in screens if isinstance(s, ReviewScreen) and s.match is match), None
        )
        if review is None:
            self._window.push(ReviewScreen(self._app, match))
        while review and self._window.top is not review:
            self._window.pop()

    def post(self, history: Sequence[Ply], state: BattleState, info: MatchInfo) -> None:
        """`state` is where that history leads."""
        from game.ui.screens.post.dialog import PostDialog  # lazy, for start-up

        self._window.push(PostDialog(self._app, history, state, info))

    # The lab

    def open_lab(
        self,
        state: BattleState | None = None,
        info: MatchInfo | None = None,
        source: Source | None = None,
    ) -> None:
        from game.play.match.match import to_try_out  # lazy, for start-up
        from game.ui.screens.lab.screen import LabScreen

        state = to_try_out(state, info) if state and info else state
        self._window.push(LabScreen(self._app, state, info, source))

    def edit_in_lab(self, session: LiveSession) -> Editor:
        """The battle itself, not a copy of its position."""
        from game.ui.screens.lab.screen import LabScreen  # lazy, for start-up

        self._window.push(lab := LabScreen(self._app, live=session))
        return lab.model

    # Shortcuts: from the command line, a dropped file or the title

    def launch(self, target: LaunchTarget) -> None:
        """Replace everything but the title with a battle, a drill, or a map's choice of squads.

        A bare picture first has its grid aligned.
        """
        from game.play.launch import BareMap, BarePicture, ShippedDrill  # lazy, for start-up

        if isinstance(target, BarePicture):
            self.align_grid(target.path, lambda alignment: self.launch(target.aligned(alignment)))
            return
        self.show_title()
        if isinstance(target, BareMap):
            self.show_custom_skirmish(target)
        elif isinstance(target, ShippedDrill):
            self.jump_to_drill(target.id)
        else:
            self.start_battle(target)

    def open_file(self, path: Path) -> None:
        from game.ui.screens.menus.dropped_file import open_dropped  # lazy, for start-up

        open_dropped(self._app, path)

    def jump_to_drill(self, drill_id: str | None = None) -> None:
        """Start a drill, by default the first, with the list under it to come back to."""
        from game.ui.screens.menus.drills import DrillsScreen  # lazy, for start-up

        listing = DrillsScreen(self._app)
        self._window.push(listing)
        listing.start(next(each for each in listing.drills if drill_id in (None, each.id)))

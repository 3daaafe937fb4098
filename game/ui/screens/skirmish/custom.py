"""A custom skirmish: its map, its rules, and who plays each side with which squad."""

from collections.abc import Mapping
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from game.ai.players import LEVELS
from game.files.content.content import Content
from game.files.content.reader import all_content
from game.files.content.rulesets import default_ruleset
from game.files.content.search_paths import MAPS
from game.files.content.stray_files import stray_files
from game.files.io.warnings import collected_warnings, report_warnings
from game.files.scenario.scenario import Scenario
from game.files.user.library import LibraryEntry
from game.files.user.squads import FEWEST_SIDES, MOST_POINTS, MOST_SIDES, CustomSide, Squad
from game.model.profile import Profile
from game.play.lab.rule_changes import change_phrases
from game.play.launch import BareMap
from game.play.match.match import HUMAN, Match, Seat
from game.play.match.seating import seats_of
from game.play.skirmish.custom import scenario_of_draft
from game.play.skirmish.draft import POINTS_STEP, Draft
from game.play.skirmish.goals import HOLD_ROUNDS, SURVIVE_ROUNDS, goal_choices
from game.play.skirmish.placement import Placement
from game.text.names import side_name
from game.text.say import _, say
from game.ui.app import App
from game.ui.art.map_picture.blank_squares import blank_squares
from game.ui.board.drawing.appearance import side_numbers
from game.ui.kit import (
    Button,
    Child,
    Column,
    Dropdown,
    Flow,
    NumberField,
    Panel,
    Row,
    Scroll,
    Text,
    Widget,
    theme,
)
from game.ui.screens.common import profile_widgets
from game.ui.screens.common.file_warnings import warning_buttons
from game.ui.screens.common.library_entries import (
    broken_file_buttons,
    listed_fighter_files,
)
from game.ui.screens.common.own_folder import own_folder_note
from game.ui.screens.common.page import MenuPage, labelled
from game.ui.screens.common.placement import PlacementScreen
from game.ui.screens.common.rulesets import RulesetChoices
from game.ui.screens.common.seats import level_tips, name_field, player_label
from game.ui.screens.skirmish.map_chooser import MapChooser
from game.ui.screens.skirmish.squad import SquadScreen, points_label

_MOST_CHANGES_SHOWN = 3


class CustomPlacementScreen(PlacementScreen):
    def __init__(self, app: App, draft: Draft, seats: Mapping[str, Seat], seed: int | None) -> None:
        shown = draft.board.map
        blank = blank_squares(shown.picture) if shown and shown.picture.smooth else frozenset()
        super().__init__(app, Placement(scenario_of_draft(draft, blank)), seats)
        self._seed = seed

    def fight(self) -> None:
        self.app.routes.start_battle(Match.of(self.placement.scenario, self.seats, self._seed))


class CustomSkirmishScreen(MenuPage):
    """Every choice is saved for the next time."""

    first_focus = "place"

    def __init__(self, app: App, bare_map: BareMap | None = None) -> None:
        super().__init__(app)
        self._rng, self._store, self._rulesets = Random(), app.squads, RulesetChoices()
        self._seed = bare_map.seed if bare_map else None
        self._map = MapChooser(app, bare_map.board if bare_map else None, self._set_board)
        fighter_files, of_fighters = listed_fighter_files()
        self._files: list[LibraryEntry[Any]] = [
            *self._map.entries,
            *self._rulesets.entries,
            *fighter_files,
        ]
        self._warnings = self._rulesets.warnings + of_fighters + stray_files(MAPS)
        board = self._map.board
        with collected_warnings():
            self._draft = Draft.resumed(board, all_content(), self._store.value, self._rng)
        if bare_map:
            asked = replace(self._draft, goal=None).with_map_fighters(self._rng)
            self._draft = asked.with_players(bare_map.players, self._rng)

    def resume(self) -> None:
        self._map.resume()

    def view(self) -> Widget:
        draft, refusal = self._draft, self._draft.check()
        place = Button(
            "place",
            _("Place the fighters"),
            self._place,
            icon="map_marker_outline",
            variant="primary",
            disabled=say(refusal) if refusal else None,
        )
        sides = [
            self._side_panel(index, custom_side)
            for index, custom_side in enumerate(draft.custom_sides)
        ]
        if len(sides) < MOST_SIDES:
            sides.append(Row(Button("side.add", _("Add a side"), self._add_side, icon="plus")))
        extras = [
            *broken_file_buttons(self.window, self._files),
            *warning_buttons(self.window, self._warnings),
            own_folder_note(self.app),
        ]
        if self.viewport.compact:
            top = Row(self._map.preview.canvas(grow=1), Column(*self._options(), grow=1))
            body: Widget = Scroll("sides", Panel(top), *sides, Panel(*extras), grow=1)
        else:
            picture = self._map.preview.canvas(height=self.viewport.height * 0.37)
            options = Panel(
                Scroll("terms", picture, *self._options(), *extras, gap=12),
                width=self.viewport.width * 0.38,
            )
            body = Row(options, Scroll("sides", *sides, grow=1), gap=12, grow=1)
        return self.page(_("Custom skirmish"), body, tools=[place])

    def _options(self) -> list[Child]:
        rules = self._rulesets.chooser(
            self._store.value.ruleset,
            lambda key: self.app.change_store(self._store, ruleset=key),
        )
        points = NumberField(
            "points", self._draft.points, 1, MOST_POINTS, self._set_points, step=POINTS_STEP
        )
        return [
            *self._map.widgets(),
            self._rule_changes(),
            labelled(_("Goal"), self._goal_chooser()),
            labelled(_("Rules"), rules),
            labelled(_("Points for each squad"), points),
        ]

    def _goal_chooser(self) -> Widget:
        first, offered = side_name(self._draft.sides[0]), goal_choices(self._draft.board)
        labels = {
            "own": _("The map's own"),
            "rout": _("Put every enemy out of the fight"),
            "hold": _("Hold the middle for {n:round|rounds}", n=HOLD_ROUNDS),
            "leaders": _("Bring down the enemy's leader"),
            "survive": _("{side} holds out for {n:round|rounds}", side=first, n=SURVIVE_ROUNDS),
            "escape": _("{side} gets a runner through", side=first),
        }
        chosen = self._draft.goal if self._draft.goal in offered else offered[0]
        tips = {
            "leaders": _("A team's leader is its dearest fighter."),
            "escape": _("The first of its squad must reach a square where an enemy began, alive."),
        }
        options = {str(key): labels[key] for key in offered}
        return Dropdown(
            "goal",
            options,
            chosen,
            lambda key: self._set(replace(self._draft, goal=key)),
            tips=tips,
        )

    def _rule_changes(self) -> Child:
        """Those that came with the ground hold under any ruleset."""
        phrases = change_phrases(self._draft.board.setup.rules.differences(default_ruleset()))
        more = len(phrases) - _MOST_CHANGES_SHOWN
        return bool(phrases) and Column(
            Text(_("Changed for this ground, under any rules"), style=theme.LABEL),
            *(
                Text(each, style=theme.SMALL, color=theme.GOLD)
                for each in phrases[:_MOST_CHANGES_SHOWN]
            ),
            more > 0
            and Text(
                _("and {count} more", count=more),
                style=theme.CAPTION,
                tooltip="\n".join(phrases[_MOST_CHANGES_SHOWN:]),
            ),
            gap=theme.XS,
            id="rules.changes",
        )

    def _side_panel(self, index: int, custom_side: CustomSide) -> Widget:
        draft, side = self._with_ruleset(), self._draft.sides[index]
        colour = self._colour(index)
        players = {each: player_label(each) for each in (HUMAN, *LEVELS, custom_side.player)}
        teams = {team: _("Team {number}", number=team) for team in range(1, MOST_SIDES + 1)}
        humans = [place for place, each in enumerate(draft.custom_sides) if each.player == HUMAN]
        hotseat = len(humans) > 1 and index in humans
        name_width = 105 if self.viewport.compact else 170
        who = Flow(
            Column(profile_widgets.side_label(side, colour), width=90),
            Dropdown(
                f"{index}.player",
                players,
                custom_side.player,
                lambda player: self._change(index, player=player),
                tips=level_tips(),
                width=190,
            ),
            Dropdown(
                f"{index}.team",
                teams,
                custom_side.team,
                lambda team: self._change(index, team=team),
                width=130,
            ),
            hotseat and Row(name_field(self.app, humans.index(index), _("Name")), width=name_width),
            grow=1,
        )
        remove = len(draft.custom_sides) > FEWEST_SIDES and Button(
            f"{index}.remove",
            on_press=lambda: self._set(self._draft.without_side(index)),
            icon="close",
            variant="quiet",
            tooltip=_("Remove this side"),
        )
        profiles = (draft.content.roster[each] for each in custom_side.squad)
        figures = (
            profile_widgets.figure(
                each,
                draft.content.armoury,
                colour,
                64,
                partial(self._tooltip, each),
            )
            for each in profiles
        )
        buttons = Row(
            Button(
                f"{index}.squad",
                _("Choose the squad"),
                partial(self._edit, index),
                icon="account_multiple",
            ),
            Button(
                f"{index}.random",
                _("At random"),
                lambda: self._change(index, squad=self._draft.random_squad(self._rng)),
                icon="dice_multiple_outline",
            ),
            gap=theme.S,
        )
        squad = Row(
            Flow(*figures, gap=theme.XS, grow=1, min_height=64),
            Column(points_label(draft, custom_side.squad), buttons, align="end", gap=theme.S),
        )
        return Panel(Row(who, remove, align="start"), squad, gap=theme.S)

    def _tooltip(self, profile: Profile) -> Widget:
        return profile_widgets.tooltip_for(profile, self._with_ruleset().setup_for_roster())

    def _colour(self, index: int) -> int:
        return side_numbers(self._draft.sides)[self._draft.sides[index]]

    def _with_ruleset(self) -> Draft:
        board = self._rulesets.apply(self._store.value.ruleset, self._draft.board)
        return replace(self._draft, board=board)

    def _set(self, draft: Draft) -> None:
        self._draft = draft
        self.app.change_store(
            self._store,
            custom_sides=draft.custom_sides,
            points=draft.points,
            map=self._map.key,
            goal=draft.goal,
        )

    def _change(self, index: int, **changes: object) -> None:
        self._set(self._draft.with_side_changed(index, **changes))

    def _add_side(self) -> None:
        self._set(self._draft.with_side_added(self._rng))

    def _set_points(self, points: int) -> None:
        self._set(replace(self._draft, points=points))

    def _set_board(self, board: Scenario) -> None:
        """A map that has a goal of its own comes with it."""
        keeps_its_own = board.path != self._draft.board.path and "own" in goal_choices(board)
        self._set(
            replace(self._draft, board=board, goal=None if keeps_its_own else self._draft.goal)
        )

    def _edit(self, index: int) -> None:
        def set_squad(squad: Squad, content: Content) -> None:
            self._draft = self._draft.with_content(content)
            self._change(index, squad=squad)

        editor = SquadScreen(self.app, self._with_ruleset(), index, self._colour(index), set_squad)
        self.window.push(editor)

    def _place(self) -> None:
        draft = self._with_ruleset()
        self._set(self._draft)
        players = {
            side: custom_side.player
            for side, custom_side in zip(draft.sides, draft.custom_sides, strict=True)
        }
        seats = seats_of(players, self.app.settings.names)
        self.window.push(CustomPlacementScreen(self.app, draft, seats, self._seed))
        report_warnings(self._map.warnings())
        self._rulesets.report_warnings(self._store.value.ruleset)

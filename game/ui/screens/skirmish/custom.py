"""A custom skirmish: its map, its rules, and who plays each side with which squad."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from game.ai.players import LEVELS
from game.files.content.reader import all_content
from game.files.scenario.reader import scenario_of_map
from game.files.scenario.scenario import Scenario
from game.files.user import library
from game.files.user.library import LibraryEntry
from game.files.user.squads import FEWEST_SIDES, MOST_POINTS, MOST_SIDES, CustomSide, Squad
from game.model.message import BadInput
from game.model.terrain import Terrain
from game.play.launch import BareMap
from game.play.match.match import HUMAN
from game.play.match.seating import seats_of
from game.play.skirmish.draft import POINTS_STEP, Draft
from game.text.say import _, explain, say, translate_name
from game.ui.app import App
from game.ui.board.looks import side_numbers
from game.ui.kit import (
    Button,
    Column,
    Dropdown,
    Flow,
    MessageDialog,
    NumberField,
    Panel,
    Row,
    Scroll,
    Text,
    Widget,
    theme,
)
from game.ui.screens.common import showcase
from game.ui.screens.common.own_folder import own_folder
from game.ui.screens.common.page import MenuPage, labelled
from game.ui.screens.common.preview import Preview
from game.ui.screens.common.seats import level_tips, name_field, player_label
from game.ui.screens.common.shelves import Rulesets, broken_files, key_of
from game.ui.screens.skirmish.placement import PlacementScreen
from game.ui.screens.skirmish.squad import SquadScreen, purse

_FIRST_MAP = "bridge"
_NOT_OFFERED = "template"
_GIVEN = "given"


class CustomSkirmishScreen(MenuPage):
    """Every choice is remembered for the next time."""

    first_focus = "place"

    def __init__(self, app: App, bare_map: BareMap | None = None) -> None:
        super().__init__(app)
        self._dice, self._notebook, self._rulesets = Random(), app.squads, Rulesets()
        self._seed = bare_map.seed if bare_map else None
        maps = [each for each in library.maps() if key_of(each) != _NOT_OFFERED]
        self._files: list[LibraryEntry[Any]] = [
            *maps,
            *self._rulesets.listed,
            *library.fighter_files(),
        ]
        self._maps: dict[str, tuple[str, Path]] = {
            key_of(each): (each.value.name, each.path) for each in maps if each.value
        }
        if bare_map and bare_map.board.map_path:
            self._maps = {_GIVEN: (bare_map.board.name, bare_map.board.map_path)} | self._maps
            self._map, board = _GIVEN, bare_map.board
        else:
            self._map, board = self._last_map()
        self._draft = Draft.resumed(board, all_content(), self._notebook.value, self._dice)
        if bare_map:
            asked = self._draft.with_map_fighters(self._dice)
            self._draft = asked.with_players(bare_map.players, self._dice)
        self._preview = Preview(board, peopled=False)

    def view(self) -> Widget:
        draft, objection = self._draft, self._draft.check()
        place = Button(
            "place",
            _("Place the fighters"),
            self._place,
            icon="map_marker_outline",
            variant="primary",
            disabled=say(objection) if objection else None,
        )
        sides = [self._side(index, camp) for index, camp in enumerate(draft.camps)]
        if len(sides) < MOST_SIDES:
            sides.append(Row(Button("side.add", _("Add a side"), self._add_side, icon="plus")))
        extras = [*broken_files(self.window, self._files), own_folder(self.app)]
        if self.viewport.compact:
            top = Row(self._preview.canvas(grow=1), Column(*self._terms(), grow=1))
            body: Widget = Scroll("sides", Panel(top), *sides, Panel(*extras), grow=1)
        else:
            picture = self._preview.canvas(height=self.viewport.height * 0.37)
            terms = Panel(
                Scroll("terms", picture, *self._terms(), *extras, gap=12),
                width=self.viewport.width * 0.38,
            )
            body = Row(terms, Scroll("sides", *sides, grow=1), gap=12, grow=1)
        return self.page(_("Custom skirmish"), body, tools=[place])

    def _terms(self) -> list[Widget | None]:
        maps = {key: translate_name(name) for key, (name, _path) in self._maps.items()}
        rules = self._rulesets.picker(
            self._notebook.value.ruleset,
            lambda key: self.app.change_store(self._notebook, ruleset=key),
        )
        points = NumberField(
            "points", self._draft.points, 1, MOST_POINTS, self._set_points, step=POINTS_STEP
        )
        return [
            labelled(_("Map"), Dropdown("map", maps, self._map, self._set_map)),
            self._bare_note(),
            labelled(_("Rules"), rules),
            labelled(_("Points for each squad"), points),
        ]

    def _bare_note(self) -> Widget | None:
        """Somebody else's map may show walls that the game knows nothing of."""
        if set("".join(self._draft.board.setup.grid.rows)) != {Terrain.OPEN.value}:
            return None
        note = _(
            "Every square of this map is open ground, whatever it looks like. For walls, put them"
            " in Tiled on a layer named “walls”."
        )
        return Text(note, style=theme.SMALL, color=theme.WARNING)

    def _side(self, index: int, camp: CustomSide) -> Widget:
        draft, side = self._ruled(), self._draft.sides[index]
        colour, setup = self._colour(index), draft.board.setup
        players = {each: player_label(each) for each in (HUMAN, *LEVELS, camp.player)}
        teams = {team: _("Team {number}", number=team) for team in range(1, MOST_SIDES + 1)}
        humans = [place for place, each in enumerate(draft.camps) if each.player == HUMAN]
        hotseat = len(humans) > 1 and index in humans
        name_width = 105 if self.viewport.compact else 170
        who = Flow(
            Column(showcase.side_label(side, colour), width=90),
            Dropdown(
                f"{index}.player",
                players,
                camp.player,
                lambda player: self._change(index, player=player),
                tips=level_tips(),
                width=190,
            ),
            Dropdown(
                f"{index}.team",
                teams,
                camp.team,
                lambda team: self._change(index, team=team),
                width=130,
            ),
            hotseat and Row(name_field(self.app, humans.index(index), _("Name")), width=name_width),
            grow=1,
        )
        remove = len(draft.camps) > FEWEST_SIDES and Button(
            f"{index}.remove",
            on_press=lambda: self._set(self._draft.without_side(index)),
            icon="close",
            variant="quiet",
            tooltip=_("Remove this side"),
        )
        profiles = (draft.content.roster[each] for each in camp.squad)
        figures = (
            showcase.figure(
                each, colour, 64, partial(showcase.about, each, setup.rules, setup.armoury)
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
                lambda: self._change(index, squad=self._draft.random_squad(self._dice)),
                icon="dice_multiple_outline",
            ),
            gap=theme.S,
        )
        squad = Row(
            Flow(*figures, gap=theme.XS, grow=1, min_height=64),
            Column(purse(draft, camp.squad), buttons, align="end", gap=theme.S),
        )
        return Panel(Row(who, remove, align="start"), squad, gap=theme.S)

    def _colour(self, index: int) -> int:
        return side_numbers(self._draft.sides)[self._draft.sides[index]]

    def _last_map(self) -> tuple[str, Scenario]:
        with suppress(KeyError, BadInput):
            key = self._notebook.value.map or _FIRST_MAP
            return key, scenario_of_map(self._maps[key][1])
        return _FIRST_MAP, scenario_of_map(self._maps[_FIRST_MAP][1])

    def _ruled(self) -> Draft:
        board = self._rulesets.applied(self._notebook.value.ruleset, self._draft.board)
        return replace(self._draft, board=board)

    def _set(self, draft: Draft) -> None:
        self._draft = draft
        self.app.change_store(self._notebook, camps=draft.camps, points=draft.points, map=self._map)

    def _change(self, index: int, **changes: object) -> None:
        self._set(self._draft.with_camp(index, **changes))

    def _add_side(self) -> None:
        self._set(self._draft.with_side_added(self._dice))

    def _set_points(self, points: int) -> None:
        self._set(replace(self._draft, points=points))

    def _set_map(self, key: str) -> None:
        try:
            board = scenario_of_map(self._maps[key][1])
        except BadInput as error:
            self.window.push(MessageDialog(_("This file cannot be opened"), explain(error)))
            return
        self._map, self._preview = key, Preview(board, peopled=False)
        self._set(replace(self._draft, board=board))

    def _edit(self, index: int) -> None:
        def keep(squad: Squad) -> None:
            self._change(index, squad=squad)

        editor = SquadScreen(self.app, self._ruled(), index, self._colour(index), keep)
        self.window.push(editor)

    def _place(self) -> None:
        draft = self._ruled()
        self._set(self._draft)
        players = {side: camp.player for side, camp in zip(draft.sides, draft.camps, strict=True)}
        seats = seats_of(players, self.app.settings.names)
        self.window.push(PlacementScreen(self.app, draft, seats, self._seed))

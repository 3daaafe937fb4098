"""A custom skirmish: its map, its rules, and who plays each side with which squad."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from msgspec.structs import replace

from game.ai.players import LEVELS
from game.files.content.reader import all_content
from game.files.content.search_paths import MAPS
from game.files.content.stray_files import stray_files
from game.files.io.warnings import collected_warnings, report_warnings
from game.files.maps import Alignment
from game.files.maps.battlemaps.bare_picture import needs_alignment
from game.files.scenario.reader import scenario_of_map
from game.files.scenario.scenario import Scenario
from game.files.user import library
from game.files.user.library import LibraryEntry
from game.files.user.squads import FEWEST_SIDES, MOST_POINTS, MOST_SIDES, CustomSide, Squad
from game.model.message import BadInput
from game.model.profile import Profile
from game.model.terrain import Terrain
from game.play.lab.sources import source_from_map
from game.play.launch import BareMap
from game.play.match.match import HUMAN
from game.play.match.seating import seats_of
from game.play.skirmish.draft import POINTS_STEP, Draft
from game.text.say import _, explain, say, translate_name
from game.ui.app import App
from game.ui.board.appearance import side_numbers
from game.ui.kit import (
    Button,
    Child,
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
from game.ui.screens.common import fighter_widgets
from game.ui.screens.common.file_browser import FileBrowser
from game.ui.screens.common.file_warnings import warning_buttons
from game.ui.screens.common.library_entries import (
    broken_file_buttons,
    entry_key,
    listed_fighter_files,
)
from game.ui.screens.common.map_preview import MapPreview
from game.ui.screens.common.own_folder import own_folder_note
from game.ui.screens.common.page import MenuPage, labelled
from game.ui.screens.common.rulesets import RulesetChoices
from game.ui.screens.common.seats import level_tips, name_field, player_label
from game.ui.screens.skirmish.margin import MarginSwitch
from game.ui.screens.skirmish.placement import PlacementScreen
from game.ui.screens.skirmish.squad import SquadScreen, points_label

_DEFAULT_MAP = "bridge"
_TEMPLATE_MAP = "template"
_OPENED_MAP = "given"


class CustomSkirmishScreen(MenuPage):
    """Every choice is saved for the next time."""

    first_focus = "place"

    def __init__(self, app: App, bare_map: BareMap | None = None) -> None:
        super().__init__(app)
        self._rng, self._store, self._rulesets = Random(), app.squads, RulesetChoices()
        self._seed = bare_map.seed if bare_map else None
        maps = [each for each in library.maps() if entry_key(each) != _TEMPLATE_MAP]
        fighter_files, of_fighters = listed_fighter_files()
        self._files: list[LibraryEntry[Any]] = [*maps, *self._rulesets.entries, *fighter_files]
        self._warnings = self._rulesets.warnings + of_fighters + stray_files(MAPS)
        self._maps: dict[str, tuple[str, Path]] = {
            entry_key(each): (each.value.name, each.path) for each in maps if each.value
        }
        self._opened: Scenario | None = None
        if bare_map:
            self._list_as_opened(bare_map.board)
            self._map, board = _OPENED_MAP, bare_map.board
        else:
            self._map, board = self._last_map()
        with collected_warnings():
            self._draft = Draft.resumed(board, all_content(), self._store.value, self._rng)
        if bare_map:
            asked = self._draft.with_map_fighters(self._rng)
            self._draft = asked.with_players(bare_map.players, self._rng)
        self._prepare_views(board)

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
            top = Row(self._preview.canvas(grow=1), Column(*self._options(), grow=1))
            body: Widget = Scroll("sides", Panel(top), *sides, Panel(*extras), grow=1)
        else:
            picture = self._preview.canvas(height=self.viewport.height * 0.37)
            options = Panel(
                Scroll("terms", picture, *self._options(), *extras, gap=12),
                width=self.viewport.width * 0.38,
            )
            body = Row(options, Scroll("sides", *sides, grow=1), gap=12, grow=1)
        return self.page(_("Custom skirmish"), body, tools=[place])

    def _options(self) -> list[Child]:
        maps = {key: translate_name(name) for key, (name, _path) in self._maps.items()}
        rules = self._rulesets.chooser(
            self._store.value.ruleset,
            lambda key: self.app.change_store(self._store, ruleset=key),
        )
        points = NumberField(
            "points", self._draft.points, 1, MOST_POINTS, self._set_points, step=POINTS_STEP
        )
        return [
            labelled(_("Map"), Dropdown("map", maps, self._map, self._set_map)),
            self._map_buttons(),
            self._margin.widget(),
            *warning_buttons(self.window, self._map_warnings()),
            self._no_terrain_warning(),
            labelled(_("Rules"), rules),
            labelled(_("Points for each squad"), points),
        ]

    def _map_buttons(self) -> Widget:
        """Once it is drawn on, a picture's grid stays where it is."""
        shown = self._draft.board.map
        kind = shown.format if shown else "tiled"
        untouched = shown is not None and shown.grid == self._draft.board.setup.grid
        return Flow(
            Button("map.open", _("Open a map…"), self._browse, icon="folder_open_outline"),
            kind == "picture"
            and untouched
            and Button("map.align", _("Align the grid"), self._realign, icon="grid"),
            kind != "tiled"
            and Button("map.lab", _("Draw on it in the lab"), self._to_lab, icon="flask_outline"),
        )

    def _browse(self) -> None:
        about = _(
            "A picture, a Universal VTT file, a Foundry scene or a Tiled map. You can also drop one"
            " on the window."
        )
        self.window.push(FileBrowser(_("Open a map"), about, MAPS.suffixes, self._open_map))

    def _to_lab(self) -> None:
        self.app.routes.open_lab(source=source_from_map(self._draft.board))

    def _realign(self) -> None:
        path, shown = self._maps[self._map][1], self._draft.board.map
        now = shown.alignment if shown else None
        self.app.routes.align_grid(path, partial(self._open_map, path), now)

    @collected_warnings()
    def _open_map(self, path: Path, alignment: Alignment | None = None) -> None:
        if not alignment and needs_alignment(path):
            self.app.routes.align_grid(path, partial(self._open_map, path))
            return
        board = scenario_of_map(path, alignment)
        self._list_as_opened(board)
        self._show_map(_OPENED_MAP, board)
        self.focus("place")

    def _list_as_opened(self, board: Scenario) -> None:
        assert board.map and board.map_path
        listed = {key: each for key, each in self._maps.items() if key != _OPENED_MAP}
        self._maps = {_OPENED_MAP: (board.name, board.map_path)} | listed
        self._opened = board

    def _map_warnings(self) -> list[BadInput]:
        board = self._draft.board
        return [BadInput(w, board.map_path) for w in (board.map.warnings if board.map else ())]

    def _no_terrain_warning(self) -> Widget | None:
        """Somebody else's map may show walls that the game knows nothing of."""
        board, grid = self._draft.board, self._draft.board.setup.grid
        if not grid.is_plain or set("".join(grid.rows)) != {Terrain.OPEN.value}:
            return None
        if board.map and board.map.format == "tiled":
            note = _(
                "Every square of this map is open ground, whatever it looks like. For walls, put"
                " them in Tiled on a layer named “walls”."
            )
        else:
            note = _(
                "Every square of this map is open ground, whatever it looks like. For walls and"
                " doors, draw them over it in the lab."
            )
        return Text(note, style=theme.SMALL, color=theme.WARNING)

    def _side_panel(self, index: int, custom_side: CustomSide) -> Widget:
        draft, side = self._with_ruleset(), self._draft.sides[index]
        colour = self._colour(index)
        players = {each: player_label(each) for each in (HUMAN, *LEVELS, custom_side.player)}
        teams = {team: _("Team {number}", number=team) for team in range(1, MOST_SIDES + 1)}
        humans = [place for place, each in enumerate(draft.custom_sides) if each.player == HUMAN]
        hotseat = len(humans) > 1 and index in humans
        name_width = 105 if self.viewport.compact else 170
        who = Flow(
            Column(fighter_widgets.side_label(side, colour), width=90),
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
            fighter_widgets.figure(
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
        return fighter_widgets.tooltip_for(profile, self._with_ruleset().setup_for_roster())

    def _colour(self, index: int) -> int:
        return side_numbers(self._draft.sides)[self._draft.sides[index]]

    @collected_warnings()
    def _last_map(self) -> tuple[str, Scenario]:
        with suppress(KeyError, BadInput):
            key = self._store.value.map or _DEFAULT_MAP
            return key, scenario_of_map(self._maps[key][1])
        return _DEFAULT_MAP, scenario_of_map(self._maps[_DEFAULT_MAP][1])

    def _with_ruleset(self) -> Draft:
        board = self._rulesets.apply(self._store.value.ruleset, self._draft.board)
        return replace(self._draft, board=board)

    def _set(self, draft: Draft) -> None:
        self._draft = draft
        self.app.change_store(
            self._store, custom_sides=draft.custom_sides, points=draft.points, map=self._map
        )

    def _change(self, index: int, **changes: object) -> None:
        self._set(self._draft.with_side_changed(index, **changes))

    def _add_side(self) -> None:
        self._set(self._draft.with_side_added(self._rng))

    def _set_points(self, points: int) -> None:
        self._set(replace(self._draft, points=points))

    @collected_warnings()
    def _set_map(self, key: str) -> None:
        opened = self._opened if key == _OPENED_MAP else None
        try:
            self._show_map(key, opened or scenario_of_map(self._maps[key][1]))
        except BadInput as error:
            self.window.push(MessageDialog(_("This file cannot be opened"), explain(error)))

    def _show_map(self, key: str, board: Scenario) -> None:
        self._map, self._opened = key, board if key == _OPENED_MAP else self._opened
        self._prepare_views(board)
        self._set(replace(self._draft, board=board))

    def _prepare_views(self, board: Scenario) -> None:
        self._preview = MapPreview(board, with_pieces=False)
        self._margin = MarginSwitch(board, partial(self._show_map, self._map))

    def _edit(self, index: int) -> None:
        def set_squad(squad: Squad) -> None:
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
        self.window.push(PlacementScreen(self.app, draft, seats, self._seed))
        report_warnings(self._map_warnings())
        self._rulesets.report_warnings(self._store.value.ruleset)

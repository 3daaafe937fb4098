"""One skirmish: its map, goal and squads, and the choice of side, opponent and rules."""

from collections.abc import Mapping, Sequence
from functools import partial

from game.ai.players import LEVELS
from game.battle.setup import Setup
from game.files.io.warnings import report_warnings
from game.files.scenario.scenario import Scenario
from game.files.user.settings import SkirmishRecord
from game.model.message import BadInput
from game.model.players import Players
from game.play.match.descriptions import level_name
from game.play.match.match import Match, Seat
from game.play.match.scene import Scene
from game.play.match.seating import (
    hotseat_seats,
    level_or_default,
    match_as_set_up,
    sides_in_seat_order,
    solo_seats,
)
from game.text.goals import bonus_sentences, goal_sentences, schedule_sentences
from game.text.names import side_name
from game.text.say import _, translate_name
from game.ui.app import App
from game.ui.board.drawing.appearance import side_numbers
from game.ui.kit import (
    Button,
    Column,
    Flow,
    Icon,
    Panel,
    RadioGroup,
    Row,
    Scroll,
    Spacer,
    Span,
    Text,
    Widget,
    theme,
)
from game.ui.panels.goals import BONUS_ICON, SCHEDULE_ICON
from game.ui.screens.common import profile_widgets
from game.ui.screens.common.file_warnings import warning_buttons
from game.ui.screens.common.map_preview import MapPreview
from game.ui.screens.common.page import labelled
from game.ui.screens.common.rulesets import RulesetChoices, remember_ruleset, remembered_ruleset
from game.ui.screens.common.seats import level_tips, name_field

_MAX_FIGURES = 12
_MAX_NAMES = 4


def team_sizes(scenario: Scenario) -> str:
    teams = [entrant.team for entrant in scenario.setup.entrants]
    return _(" against ").join(str(teams.count(team)) for team in dict.fromkeys(teams))


def beaten_label(level: str | None) -> str | None:
    return _("Hardest level beaten: {level}", level=level_name(level)) if level in LEVELS else None


class SkirmishCard:
    """Without `rulesets` it offers no choice of rules. `squad_names` are by side."""

    def __init__(
        self,
        app: App,
        scenario: Scenario,
        rulesets: RulesetChoices | None = None,
        warnings: Sequence[BadInput] = (),
        squad_names: Mapping[str, str] = {},
    ) -> None:
        self.warnings, self._squad_names = warnings, squad_names
        self._app, self.scenario, self._rulesets = app, scenario, rulesets
        self.preview = MapPreview(scenario)

    @property
    def _record(self) -> SkirmishRecord:
        return self._app.skirmish_record(self.scenario.id)

    @property
    def _side(self) -> str:
        sides = self.scenario.sides
        return self._record.side if self._record.side in sides else next(iter(sides))

    @property
    def _level(self) -> str:
        return level_or_default(self._record.opponent or self._app.settings.opponent)

    @property
    def _ruleset(self) -> str | None:
        return remembered_ruleset(self._app, self.scenario)

    def wide(self, width: float) -> Widget:
        """`width` is what it will be given: figures shrink to keep the squads on one line."""
        spare = width - 3 * theme.L - 2 * theme.L * len(self.scenario.sides)
        figure = min(60, max(36, spare // len(self.scenario.setup.entrants)))
        name = Text(
            translate_name(self.scenario.name), style=theme.TITLE, color=theme.TEXT, lines=2
        )
        description = Scroll("story", name, *self._description(), width=290)
        solo = Column(self._levels(), Spacer(), self._fight_computer(), gap=theme.S, grow=1)
        hotseat = Column(self._names(), Spacer(), self._fight_friend(), gap=theme.S, grow=1)
        return Panel(
            Row(self.preview.canvas(grow=1, min_height=90), description, gap=theme.L, grow=1),
            Scroll("squads", self._squads(figure), max_height=150),
            self._rules(wide=True),
            Row(solo, hotseat, gap=theme.L, align="stretch"),
            gap=12,
            padding=theme.L,
            grow=1,
        )

    def compact(self, *extras: Widget) -> Widget:
        top = Row(self.preview.canvas(width=200, height=124), Column(*self._description(), grow=1))
        choices = (
            self._squads(44),
            self._levels(),
            self._names(),
            (rules := self._rules()) and labelled(_("Rules"), rules),
        )
        return Panel(
            Scroll("story", top, *choices, *extras, grow=1),
            Row(self._fight_computer(1), self._fight_friend(1)),
            padding=theme.M,
            grow=1,
        )

    def _description(self) -> list[Widget | None]:
        scenario, beaten = self.scenario, beaten_label(self._record.beaten)
        state = self._with_ruleset().setup.initial_state(0)
        goals = goal_sentences(state)
        # Each of the other goals is enough to win.
        protects = any(goal.has_ward for goal in state.goals.all)
        heading = _("Goals") if protects else _("Ways to win")
        return [
            *warning_buttons(self._app.window, self.warnings),
            Text(translate_name(scenario.about)) if scenario.about else None,
            self._as_set_up(),
            self._saved_position(),
            Text(heading, style=theme.LABEL) if goals else None,
            *(_note("flag_variant", goal) for goal in goals),
            *(_note(BONUS_ICON, each) for each in bonus_sentences(state)),
            *(_note(SCHEDULE_ICON, each) for each in schedule_sentences(state)),
            _note("star", beaten) if beaten else None,
        ]

    def _as_set_up(self) -> Widget | None:
        """For a scenario that says who plays."""
        if self.scenario.players == Players():
            return None
        names = self._app.settings.names
        return Button(
            "fight.as_set_up",
            _("Play it as set up"),
            lambda: self._start(match_as_set_up(self._with_ruleset(), {}, names)),
            icon="account_group",
            variant="primary",
            tooltip=_("With the players that it was saved with"),
        )

    def _saved_position(self) -> Widget | None:
        if not isinstance(self.scenario, Scene) or self.scenario.join_battle:
            return None
        round = self.scenario.position.order.round
        return _note("history", _("Goes on from where it was saved, in round {round}", round=round))

    def _squads(self, size: float) -> Widget:
        setup = self._with_ruleset().setup
        buttons = (self._squad(side, setup, size) for side in self.scenario.sides)
        return labelled(_("Choose your side"), Flow(*buttons))

    def _squad(self, side: str, setup: Setup, size: float) -> Widget:
        entrants = self.scenario.setup.entrants
        colour = side_numbers(tuple(self.scenario.sides))[side]
        members = [each for each in entrants if each.side == side]
        mine = next(each.team for each in entrants if each.side == self._side)
        role = _("Ally") if members[0].team == mine else _("Enemy")
        tag = Text(role, style=theme.CAPTION)
        if side == self._side:
            tag = Text(Span(_("You"), icon="check"), style=theme.STRONG, color=theme.GOLD)
        figures = (
            profile_widgets.entrant_figure(
                each, setup, colour, size, partial(profile_widgets.entrant_tooltip, each, setup)
            )
            for each in members[:_MAX_FIGURES]
        )
        squad_name = Text(self._squad_names[side], lines=1) if self._squad_names else None
        more = len(members) - _MAX_FIGURES
        content = Column(
            Row(profile_widgets.side_label(side, colour), squad_name, Spacer(), tag),
            Flow(*figures, more > 0 and Text(f"+{more}"), gap=0, justify="center"),
            gap=theme.XS,
        )
        roles = (translate_name(each.profile.name or each.name) for each in members[:_MAX_FIGURES])
        return Button(
            f"side.{side}",
            content,
            lambda: self._app.change_skirmish_record(self.scenario.id, side=side),
            selected=side == self._side,
            grow=1,
            tooltip=", ".join(roles),
        )

    def _levels(self) -> Widget:
        levels = {level: level_name(level) for level in LEVELS}
        choice = RadioGroup("level", levels, self._level, self._set_level, tips=level_tips())
        return labelled(_("The computer's level"), choice)

    def _names(self) -> Widget:
        seat_order = sides_in_seat_order(self.scenario, self._side)[:_MAX_NAMES]
        fields = (
            name_field(self._app, index, side_name(side) if index < 2 else _("Computer"))
            for index, side in enumerate(seat_order)
        )
        sides = [side_name(side) for side in seat_order]
        return labelled(_("Friends' names ({sides})", sides=sides), Row(*fields, gap=theme.S))

    def _rules(self, wide: bool = False) -> Widget | None:
        choose = partial(remember_ruleset, self._app, self.scenario)
        return self._rulesets.chooser(self._ruleset, choose, wide) if self._rulesets else None

    def _fight_computer(self, grow: float = 0) -> Widget:
        return Button(
            "fight.computer",
            _("Fight the computer"),
            lambda: self._fight(solo_seats(self.scenario, self._side, self._level)),
            icon="sword_cross",
            variant="primary",
            padding=(10, 9),
            grow=grow,
        )

    def _fight_friend(self, grow: float = 0) -> Widget:
        names = self._app.settings.names
        return Button(
            "fight.friend",
            _("Fight a friend"),
            lambda: self._fight(hotseat_seats(self.scenario, self._side, names, self._level)),
            icon="account_multiple",
            variant="primary",
            padding=(10, 9),
            grow=grow,
        )

    def _set_level(self, level: str) -> None:
        self._app.change_settings(opponent=level)
        self._app.change_skirmish_record(self.scenario.id, opponent=level)

    def _with_ruleset(self) -> Scenario:
        return (
            self._rulesets.apply(self._ruleset, self.scenario) if self._rulesets else self.scenario
        )

    def _fight(self, seats: Mapping[str, Seat]) -> None:
        self._start(Match.of(self._with_ruleset(), seats))

    def _start(self, match: Match) -> None:
        self._app.routes.start_battle(match)
        report_warnings(self.warnings)
        if self._rulesets:
            self._rulesets.report_warnings(self._ruleset)


def _note(icon: str, text: str) -> Widget:
    return Row(
        Icon(icon, 18, color=theme.GOLD),
        Text(text, style=theme.SMALL, grow=1),
        gap=6,
        align="start",
    )

"""Two friends draft their squads from one pool."""

from functools import partial
from random import Random

from msgspec.structs import replace

from game.files.content.reader import shipped_content
from game.model.profile import Profile
from game.play.generator.battlefield import BLUE, RED, SIDES
from game.play.generator.document import setup_with
from game.play.generator.pool_draft import MOST_HANDICAP, PoolDraft, cost_of
from game.play.match.descriptions import player_name
from game.play.match.match import HUMAN, Seat, new_seed
from game.play.match.seating import seats_of
from game.play.skirmish.draft import POINTS_STEP
from game.play.skirmish.sheets import sheet_of
from game.text.names import side_name
from game.text.say import _, translate_name
from game.ui.app import App
from game.ui.art import SIDE_TEXT_COLOURS
from game.ui.kit import (
    Button,
    CardGrid,
    Column,
    Dropdown,
    Flow,
    Panel,
    Row,
    Scroll,
    Text,
    Widget,
    theme,
)
from game.ui.screens.common import profile_widgets
from game.ui.screens.common.page import MenuPage, tool_button
from game.ui.screens.common.seats import name_field


class PoolDraftScreen(MenuPage):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._content, self._setup = shipped_content(), setup_with(shipped_content())
        self._sheets = {
            key: sheet_of(each, self._setup) for key, each in self._content.roster.items()
        }
        self._draft = PoolDraft.dealt(Random(new_seed()))
        self.first_focus = f"pick.{self._draft.pool[0]}"

    @property
    def _seats(self) -> dict[str, Seat]:
        return seats_of(dict.fromkeys(SIDES, HUMAN), self.app.settings.names)

    def view(self) -> Widget:
        draft = self._draft
        fight = Button(
            "fight",
            _("Best of three"),
            lambda: self.app.routes.start_battle(draft.first_battle(self._seats)),
            icon="sword_cross",
            variant="primary",
            disabled=_("Pick until neither can afford any more.") if draft.turn else None,
        )
        undo = tool_button(self, "undo", _("Take back"), "undo", self._undo)
        deal = tool_button(self, "deal", _("Another pool"), "dice_multiple_outline", self._deal)
        pool = CardGrid(*map(self._card, draft.pool), cell_width=280, gap=theme.S)
        squads = CardGrid(*map(self._squad, SIDES), cell_width=self.viewport.width * 0.4)
        heading = Row(self._whose_pick(), self._handicap())
        body = [heading, squads, Scroll("pool", pool, grow=1)]
        if self.viewport.compact:
            body = [heading, Scroll("pool", squads, pool, grow=1)]
        return self.page(_("Draft"), *body, tools=[undo if draft.picks else deal, fight])

    def _whose_pick(self) -> Widget:
        side = self._draft.turn
        if side is None:
            return Text(_("The squads are complete."), style=theme.HEADING, grow=1, id="turn")
        words = _("{player} picks", player=player_name(self._seats[side], side))
        return Text(words, style=theme.HEADING, color=_colour(side), lines=1, grow=1, id="turn")

    def _handicap(self) -> Widget:
        options = {0: _("No handicap")}
        for side, sign in ((RED, -1), (BLUE, 1)):
            player = player_name(self._seats[side], side)
            for points in range(POINTS_STEP, MOST_HANDICAP + 1, POINTS_STEP):
                options[sign * points] = _("{n} more points for {player}", n=points, player=player)
        begun = _("It is set before the first pick.") if self._draft.picks else None
        handicap = self._draft.handicap
        return Dropdown(
            "handicap", options, handicap, self._set_handicap, disabled=begun, width=280
        )

    def _squad(self, side: str) -> Widget:
        draft, index, size = self._draft, SIDES.index(side), 36 if self.viewport.compact else 52
        profiles = (self._content.roster[each] for each in draft.squad(side))
        figures = (
            profile_widgets.figure(
                each, self._content.armoury, index, size, partial(self._tip, each)
            )
            for each in profiles
        )
        left = _("{n:point|points} left", n=draft.points_left(side))
        return Panel(
            Row(
                profile_widgets.side_label(side, index),
                name_field(self.app, index, side_name(side)),
                Text(left, style=theme.STRONG, color=theme.GOLD, id=f"points.{side}"),
            ),
            Flow(*figures, gap=theme.XS, min_height=size),
            border=_colour(side) if draft.turn == side else theme.LINE,
            padding=theme.M,
            gap=theme.S,
        )

    def _card(self, role: str) -> Widget:
        draft, profile = self._draft, self._content.roster[role]
        taker, side = draft.taker_of(role), draft.turn
        refusal = None
        if taker:
            refusal = _("{player} has taken it.", player=player_name(self._seats[taker], taker))
        elif side is None or role not in draft.choices(side):
            refusal = _("There are not enough points left.")
        colour = SIDES.index(taker or side or RED)
        cost = Text(
            str(cost_of(role)), style=theme.FIGURE, color=theme.DISABLED if refusal else theme.GOLD
        )
        name = Text(translate_name(profile.name), style=theme.STRONG, lines=1, grow=1)
        about = Text(
            refusal if taker and refusal else translate_name(profile.about),
            style=theme.CAPTION,
        )
        figure = profile_widgets.figure(profile, self._content.armoury, colour, 64)
        content = Column(
            Row(figure, Column(Row(name, cost), about, gap=0, grow=1), grow=1),
            profile_widgets.stats(self._sheets[role]),
            gap=theme.S,
        )
        return Button(
            f"pick.{role}",
            content,
            partial(self._pick, role),
            disabled=refusal,
            padding=theme.M,
            tooltip=partial(self._tip, profile),
        )

    def _tip(self, profile: Profile) -> Widget:
        return profile_widgets.tooltip_for(profile, self._setup)

    def _pick(self, role: str) -> None:
        draft = self._draft = self._draft.picked(role)
        self.focus(*(f"pick.{each}" for each in draft.choices(draft.turn or RED)), "fight")

    def _undo(self) -> None:
        self._draft = self._draft.undone()
        self.focus("undo", "deal")

    def _deal(self) -> None:
        self._draft = PoolDraft.dealt(Random(new_seed()), self._draft.handicap)

    def _set_handicap(self, points: int) -> None:
        self._draft = replace(self._draft, handicap=points)


def _colour(side: str) -> theme.Color:
    red, green, blue, _alpha = SIDE_TEXT_COLOURS[SIDES.index(side)]
    return red, green, blue

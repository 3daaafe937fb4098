"""Choosing one squad from the roster, and the way to the saved squads."""

from collections.abc import Callable
from functools import partial
from random import Random

from game.files.content.content import Content
from game.files.content.reader import all_content
from game.files.user.squads import Squad
from game.model.profile import Profile
from game.play.skirmish.draft import Draft
from game.play.skirmish.sheets import sheet_of
from game.text.names import side_name
from game.text.say import _, say, translate_name
from game.ui.app import App
from game.ui.kit import (
    Button,
    CardGrid,
    Column,
    Flow,
    Panel,
    Row,
    Scroll,
    Span,
    Text,
    Widget,
    theme,
)
from game.ui.panels.technique_text import technique_names
from game.ui.screens.common import profile_widgets
from game.ui.screens.common.page import MenuPage, tool_button
from game.ui.screens.editing.character_sheet import new_character_button, open_sheet
from game.ui.screens.skirmish.saved_squads import SavedSquadsDialog


def points_label(draft: Draft, squad: Squad) -> Widget:
    spent = _("{spent} of {points} points", spent=draft.cost(squad), points=draft.points)
    if refusal := draft.check_squad(squad):
        return Text(Span(spent, icon="alert_outline"), color=theme.WARNING, tooltip=say(refusal))
    return Text(spent, color=theme.MUTED)


class SquadScreen(MenuPage):
    """`on_change` is called on every change, so there is nothing to confirm.

    It gets the content too, whose roster may have gained a character.
    """

    first_focus = "done"

    def __init__(
        self,
        app: App,
        draft: Draft,
        index: int,
        colour: int,
        on_change: Callable[[Squad, Content], object],
    ) -> None:
        super().__init__(app)
        self._colour, self._on_change = colour, on_change
        self._side, self._squad = draft.sides[index], draft.custom_sides[index].squad
        self._read_roster(draft)

    def _read_roster(self, draft: Draft) -> None:
        self._draft, self._setup = draft, draft.setup_for_roster()
        self._sheets = {
            key: sheet_of(profile, self._setup) for key, profile in draft.content.roster.items()
        }

    def view(self) -> Widget:
        compact, roster = self.viewport.compact, self._draft.content.roster
        armoury = self._draft.content.armoury
        members = (
            Button(
                f"member.{index}",
                profile_widgets.figure(roster[each], armoury, self._colour, 36 if compact else 64),
                partial(self._remove, index),
                padding=theme.XS,
                tooltip=_("Take out: {name}", name=translate_name(roster[each].name)),
            )
            for index, each in enumerate(self._squad)
        )
        hint = _("Pick fighters from the roster.")
        if self._squad:
            hint = _("Click a fighter to take it out.")
        tools = Row(
            tool_button(self, "random", _("At random"), "dice_multiple_outline", self._randomise),
            tool_button(self, "clear", _("Empty it"), "broom", lambda: self._set(())),
            tool_button(self, "saved", _("Kept squads"), "bookmark_outline", self._show_saved),
            gap=theme.S,
        )
        line = Flow(
            *members,
            Text(hint, style=theme.CAPTION),
            gap=theme.M,
            align="center",
            grow=1,
            min_height=40 if compact else 68,
        )
        cards = (self._roster_card(key, profile) for key, profile in roster.items())
        new = new_character_button(
            "character.new", partial(open_sheet, self.app, self._setup, self._welcome)
        )
        done = Button("done", _("Done"), self.close, icon="check", variant="primary")
        return self.page(
            _("Squad: {side}", side=side_name(self._side)),
            Panel(Row(line, tools), padding=theme.S if compact else 12),
            Scroll("roster", CardGrid(*cards, cell_width=290), Flow(new), grow=1),
            tools=[points_label(self._draft, self._squad), done],
        )

    def _roster_card(self, key: str, profile: Profile) -> Widget:
        refusal = self._draft.refusal(self._squad, key)
        cost = _("{cost:point|points}", cost=profile.cost)
        heading = Row(
            Text(translate_name(profile.name), style=theme.STRONG, lines=1, grow=1),
            Text(cost, style=theme.STRONG, color=theme.DISABLED if refusal else theme.GOLD),
        )
        text_column = Column(
            heading, Text(translate_name(profile.about), style=theme.SMALL), gap=0, grow=1
        )
        content = Column(
            Row(
                profile_widgets.figure(profile, self._draft.content.armoury, self._colour, 64),
                text_column,
                align="start",
                grow=1,
            ),
            technique_names(profile_widgets.own_techniques(profile, self._setup)),
            profile_widgets.stats(self._sheets[key]),
            gap=theme.S,
        )
        return Button(
            f"recruit.{key}",
            content,
            lambda: self._set((*self._squad, key)),
            disabled=say(refusal) if refusal else None,
            padding=theme.M,
            tooltip=lambda: Column(
                profile_widgets.gear_line(profile, self._draft.content.armoury),
                *profile_widgets.technique_lines(profile, self._setup),
                gap=theme.S,
            ),
        )

    def _set(self, squad: Squad) -> None:
        self._squad = squad
        self._on_change(squad, self._draft.content)

    def _welcome(self, key: str) -> None:
        """A new character joins the squad at once, if the points allow it."""
        self._read_roster(self._draft.with_content(all_content()))
        self._set(self._squad if self._draft.refusal(self._squad, key) else (*self._squad, key))
        self.focus(f"recruit.{key}")

    def _remove(self, index: int) -> None:
        self._set(self._squad[:index] + self._squad[index + 1 :])

    def _randomise(self) -> None:
        self._set(self._draft.random_squad(Random()))

    def _show_saved(self) -> None:
        self.window.push(
            SavedSquadsDialog(self.app, self._draft, self._squad, self._colour, self._set)
        )

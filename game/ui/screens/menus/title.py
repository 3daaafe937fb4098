"""The title screen and its menu."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pygame import Rect, Surface

from game.text.say import _, translate_name
from game.ui.art import title_backdrop
from game.ui.kit import (
    Anchored,
    Button,
    Callback,
    Canvas,
    CardGrid,
    Column,
    Icon,
    Panel,
    Row,
    Scroll,
    Spacer,
    Stack,
    Text,
    Widget,
    theme,
)
from game.ui.kit.widgets.button import Variant
from game.ui.screens.common.page import MenuPage

if TYPE_CHECKING:
    from game.play.match.match import Match

_NAME = theme.DISPLAY._replace(size=76)
_SMALL_NAME = theme.DISPLAY._replace(size=40)
_TAGLINE = theme.Style("italic", 18, theme.mix(theme.TEXT, theme.MUTED, 0.4))


class _Entry(NamedTuple):
    id: str
    label: str
    icon: str
    action: Callback
    about: str | None = None


class TitleScreen(MenuPage):
    first_focus = "skirmish"

    _unfinished: Match | None = None
    _drawn = False
    _has_looked = False

    def view(self) -> Widget:
        backdrop = Canvas(None, self._paint)
        return Stack(backdrop, *(self._compact() if self.viewport.compact else self._roomy()))

    def update(self, now_ms: int) -> int | None:
        """Looking for a battle to continue loads the whole game, so the title is drawn first."""
        if self._has_looked or not self.on_top:
            return None
        if self._drawn:
            self._has_looked = True
            self._unfinished = self.app.unfinished_match()
            self.refresh()
        return now_ms

    def enter(self) -> None:
        self._has_looked = False

    resume = enter

    def _paint(self, surface: Surface, rect: Rect, _scale: float) -> None:
        surface.blit(title_backdrop(rect.size), rect)
        self._drawn = True

    def _plays(self) -> list[_Entry]:
        app = self.app
        resumed = []
        if match := self._unfinished:
            where = _(
                "{battle}, round {round}",
                battle=translate_name(match.info.title),
                round=match.state.order.round,
            )
            go_on = _Entry(
                "continue", _("Continue"), "play", lambda: app.routes.start_battle(match), where
            )
            resumed.append(go_on)
        return [
            _Entry(
                "skirmish",
                _("Skirmish"),
                "sword_cross",
                app.routes.show_skirmishes,
                _("Against the computer or a friend"),
            ),
            *resumed,
            _Entry("custom", _("Custom skirmish"), "map_outline", app.routes.show_custom_skirmish),
            _Entry("drills", _("Drills"), "school_outline", app.routes.show_drills),
            _Entry("lab", _("Lab"), "flask_outline", app.routes.open_lab),
            _Entry("saves", _("Saves and replays"), "history", app.routes.show_saves),
        ]

    def _others(self) -> list[_Entry]:
        return [
            _Entry("rules", _("Rules"), "book_open_variant", self.app.routes.show_rule),
            _Entry("settings", _("Settings"), "cog_outline", self.app.routes.show_settings),
            _Entry("keys", _("Keys"), "keyboard_outline", self.app.routes.show_keys),
            _Entry("quit", _("Quit"), "exit_to_app", self.window.request_quit),
        ]

    def _roomy(self) -> list[Widget | None]:
        others = (_small(entry, "quiet") for entry in self._others())
        menu = Column(
            *map(_large, self._plays()),
            Spacer(theme.M),
            CardGrid(*others, cell_width=150, gap=theme.XS),
            gap=theme.S,
        )
        front = Column(
            Text("Contrasto", style=_NAME),
            Text(_("Seize the Initiative. Spend it on one blow."), style=_TAGLINE),
            Spacer(theme.XL),
            Scroll("menu", menu, width=350),
            gap=0,
            align="start",
        )
        offer = self._offer()
        margin = max(theme.L, (self.viewport.height - 570) / 2)
        return [
            Anchored(front, "start", "start", (64, margin)),
            offer and Anchored(offer, "end", "end", theme.XL),
        ]

    def _compact(self) -> list[Widget | None]:
        buttons = (
            _small(entry, "primary" if entry.id == self.first_focus else "normal")
            for entry in (*self._plays(), *self._others())
        )
        menu = Scroll("menu", CardGrid(*buttons, cell_width=195, gap=theme.S), self._offer())
        front = Column(Text("Contrasto", style=_SMALL_NAME), menu, gap=theme.S, width=420)
        return [Anchored(front, "start", "start", (theme.L, theme.S))]

    def _offer(self) -> Widget | None:
        settings = self.app.settings
        if not settings.offers_drill or settings.drills_passed:
            return None
        buttons = Row(
            Button(
                "offer.take", _("Play the first drill"), self._take_offer, icon="school_outline"
            ),
            Button("offer.drop", _("Not now"), self._drop_offer, variant="quiet"),
        )
        pitch = Text(_("New here? Learn how Initiative works, in two minutes."))
        return Panel(pitch, buttons, border=theme.GOLD, padding=(12, theme.M))

    def _take_offer(self) -> None:
        self._drop_offer()
        self.app.routes.jump_to_drill()

    def _drop_offer(self) -> None:
        self.app.change_settings(offers_drill=False)


def _large(entry: _Entry) -> Widget:
    first = entry.id == TitleScreen.first_focus
    ink = theme.ON_GOLD if first else None
    words = Column(
        Text(entry.label, style=theme.HEADING, color=ink),
        Text(entry.about, style=theme.CAPTION, color=ink, lines=1) if entry.about else None,
        gap=0,
        grow=1,
    )
    face = Row(Icon(entry.icon, 24, ink or theme.GOLD), words, gap=12)
    variant: Variant = "primary" if first else "quiet"
    return Button(entry.id, face, entry.action, variant=variant, padding=(10, 7))


def _small(entry: _Entry, variant: Variant) -> Widget:
    return Button(
        entry.id,
        entry.label,
        entry.action,
        icon=entry.icon,
        variant=variant,
        align="start",
        tooltip=entry.about,
    )

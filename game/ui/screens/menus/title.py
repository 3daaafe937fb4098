"""The title screen and its menu."""

from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from game.model.message import BadInput
from game.text.say import _, explain, translate_name
from game.ui.app import UnfinishedBattle
from game.ui.art import title_backdrop
from game.ui.kit import (
    Anchored,
    Button,
    Callback,
    Canvas,
    CardGrid,
    Column,
    Icon,
    MessageDialog,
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

_LOGO = theme.DISPLAY._replace(size=76)
_SMALL_LOGO = theme.DISPLAY._replace(size=40)
_TAGLINE = theme.Style("italic", 18, theme.mix(theme.TEXT, theme.MUTED, 0.4))


class _MenuItem(NamedTuple):
    id: str
    label: str
    icon: str
    action: Callback
    about: str | None = None
    beside: "_MenuItem | None" = None
    """Another way to do the same, as an icon."""


class TitleScreen(MenuPage):
    first_focus = "skirmish"

    _unfinished: _MenuItem | None = None
    _drawn = False
    _save_checked = False

    def view(self) -> Widget:
        backdrop = Canvas(None, self._paint)
        return Stack(backdrop, *(self._compact() if self.viewport.compact else self._wide()))

    def update(self, now_ms: int) -> int | None:
        """Looking for a battle to continue loads the whole game, so the title is drawn first."""
        if self._save_checked or not self.on_top:
            return None
        if self._drawn:
            self._save_checked = True
            self._unfinished = self._last_played()
            self.refresh()
        return now_ms

    def enter(self) -> None:
        self._save_checked = False

    resume = enter

    def _paint(self, surface: Surface, rect: Rect, _scale: float) -> None:
        surface.blit(title_backdrop(rect.size), rect)
        self._drawn = True

    def _last_played(self) -> _MenuItem | None:
        """A battle or a company's run, whichever was left last."""
        battle = self.app.unfinished_battle()
        if store := self.app.unfinished_run(since=battle.path if battle else None):
            where = _("The Company, battle {n}", n=store.value.battle_number)
            return _MenuItem(
                "continue", _("Continue"), "play", partial(self.app.routes.show_run, store), where
            )
        if battle is None:
            return None
        where = _(
            "{battle}, round {round}", battle=translate_name(battle.title), round=battle.round
        )
        return _MenuItem("continue", _("Continue"), "play", partial(self._continue, battle), where)

    def _main_items(self) -> list[_MenuItem]:
        routes = self.app.routes
        with_a_friend = _MenuItem(
            "random.friend",
            _("Random skirmish with a friend"),
            "account_multiple",
            partial(routes.start_random_skirmish, with_a_friend=True),
        )
        return [
            _MenuItem(
                "skirmish",
                _("Skirmish"),
                "sword_cross",
                routes.show_skirmishes,
                _("Against the computer or a friend"),
            ),
            *filter(None, [self._unfinished]),
            _MenuItem(
                "random",
                _("Random skirmish"),
                "dice_multiple_outline",
                routes.start_random_skirmish,
                beside=with_a_friend,
            ),
            _MenuItem("company", _("The Company"), "flag_variant_outline", routes.show_companies),
            _MenuItem("drills", _("Drills"), "school_outline", routes.show_drills),
            _MenuItem("lab", _("Lab"), "flask_outline", routes.open_lab),
        ]

    def _continue(self, battle: UnfinishedBattle) -> None:
        try:
            match = battle.load()
        except BadInput as error:
            self.window.push(MessageDialog(_("This save cannot be opened"), explain(error)))
        else:
            self.app.routes.start_battle(match)

    def _other_items(self) -> list[_MenuItem]:
        routes = self.app.routes
        return [
            _MenuItem("custom", _("Custom skirmish"), "map_outline", routes.show_custom_skirmish),
            _MenuItem("saves", _("Saves and replays"), "history", routes.show_saves),
            _MenuItem("rules", _("Rules"), "book_open_variant", routes.show_rule),
            _MenuItem("settings", _("Settings"), "cog_outline", routes.show_settings),
            _MenuItem("keys", _("Keys"), "keyboard_outline", routes.show_keys),
            _MenuItem("quit", _("Quit"), "exit_to_app", self.window.request_quit),
        ]

    def _wide(self) -> list[Widget | None]:
        others = (_small_button(item, "quiet") for item in self._other_items())
        menu = Column(
            *map(_large_button, self._main_items()),
            Spacer(theme.M),
            CardGrid(*others, cell_width=150, gap=theme.XS),
            gap=theme.S,
        )
        front = Column(
            Text("Contrasto", style=_LOGO),
            Text(_("Seize the Initiative. Spend it on one blow."), style=_TAGLINE),
            Spacer(theme.XL),
            Scroll("menu", menu, width=390),
            gap=0,
            align="start",
        )
        offer = self._drill_offer()
        margin = max(theme.L, (self.viewport.height - 570) / 2)
        return [
            Anchored(front, "start", "start", (64, margin)),
            offer and Anchored(offer, "end", "end", theme.XL),
        ]

    def _compact(self) -> list[Widget | None]:
        buttons = (
            _small_button(item, "primary" if item.id == self.first_focus else "normal")
            for item in (*self._main_items(), *self._other_items())
        )
        menu = Scroll("menu", CardGrid(*buttons, cell_width=195, gap=theme.S), self._drill_offer())
        front = Column(Text("Contrasto", style=_SMALL_LOGO), menu, gap=theme.S, width=420)
        return [Anchored(front, "start", "start", (theme.L, theme.S))]

    def _drill_offer(self) -> Widget | None:
        settings = self.app.settings
        if not settings.offers_drill or settings.drills_passed:
            return None
        buttons = Row(
            Button(
                "offer.take", _("Play the first drill"), self._accept_offer, icon="school_outline"
            ),
            Button("offer.drop", _("Not now"), self._dismiss_offer, variant="quiet"),
        )
        pitch = Text(_("New here? Learn how Initiative works, in two minutes."))
        return Panel(pitch, buttons, border=theme.GOLD, padding=(12, theme.M))

    def _accept_offer(self) -> None:
        self._dismiss_offer()
        self.app.routes.jump_to_drill()

    def _dismiss_offer(self) -> None:
        self.app.change_settings(offers_drill=False)


def _large_button(item: _MenuItem) -> Widget:
    first = item.id == TitleScreen.first_focus
    text_colour = theme.ON_GOLD if first else None
    text_column = Column(
        Text(item.label, style=theme.HEADING, color=text_colour),
        Text(item.about, style=theme.CAPTION, color=text_colour, lines=1) if item.about else None,
        gap=0,
        grow=1,
    )
    content = Row(Icon(item.icon, 24, text_colour or theme.GOLD), text_column, gap=12)
    variant: Variant = "primary" if first else "quiet"
    button = Button(item.id, content, item.action, variant=variant, padding=(10, 7))
    return _with_other_way(button, item, "quiet")


def _with_other_way(button: Widget, item: _MenuItem, variant: Variant) -> Widget:
    if not (other := item.beside):
        return button
    button.grow = 1
    icon = Button(other.id, "", other.action, icon=other.icon, variant=variant, tooltip=other.label)
    return Row(button, icon, gap=theme.XS, align="stretch")


def _small_button(item: _MenuItem, variant: Variant) -> Widget:
    button = Button(
        item.id,
        item.label,
        item.action,
        icon=item.icon,
        variant=variant,
        align="start",
        tooltip=item.about,
    )
    return _with_other_way(button, item, variant)

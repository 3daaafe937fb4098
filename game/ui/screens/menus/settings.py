"""The settings, each of which applies at once."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.files.user.settings import SYSTEM, StandingOrder
from game.text.catalog import language_name, languages, system_language
from game.text.say import _, in_context, percent
from game.ui.kit import Column, RadioGroup, Row, Scroll, Slider, Text, Toggle, Widget, sound, theme
from game.ui.panels.standing_orders import order_labels
from game.ui.screens.common.own_folder import own_folder_note
from game.ui.screens.common.page import MenuPage, labelled, section

_TEXT_PERCENTS = (100, 125, 150, 175, 200)


class SettingsScreen(MenuPage):
    first_focus = "back"

    def view(self) -> Widget:
        left = self._display(), self._sound_and_motion(), self._turns()
        right = self._orders(), section(_("Your files"), own_folder_note(self.app))
        if self.viewport.compact:
            body: Widget = Column(*left, *right)
        else:
            columns = (Column(*each, gap=12, grow=1) for each in (left, right))
            body = Row(*columns, gap=12, align="start")
        return self.page(_("Settings"), Scroll("settings", body, grow=1))

    def _setter(self, key: str) -> Callable[[object], None]:
        return lambda value: self.app.change_settings(**{key: value})

    def _display(self) -> Widget:
        settings = self.app.settings
        names = {code: language_name(code) for code in languages()}
        system = {SYSTEM: _("As the system ({language})", language=names[system_language()])}
        chosen = settings.language if settings.language in names else SYSTEM
        sizes = {size: f"{size}%" for size in _TEXT_PERCENTS}
        size = round(settings.text_scale * 100)
        return section(
            _("Language and display"),
            labelled(
                _("Language"),
                RadioGroup("language", system | names, chosen, self._setter("language")),
            ),
            labelled(_("Text size"), RadioGroup("text", sizes, size, self._set_text_size)),
            Row(
                Toggle(
                    "full_screen",
                    _("Full screen"),
                    settings.full_screen,
                    self._setter("full_screen"),
                    hotkey="f11",
                )
            ),
        )

    def _sound_and_motion(self) -> Widget:
        settings = self.app.settings
        volume = Slider("volume", round(settings.volume * 100), 0, 100, self._set_volume, step=10)
        speeds = {
            "normal": in_context("animation", "Normal"),
            "fast": in_context("animation", "Fast"),
            "reduced": in_context("animation", "Reduced"),
            "off": in_context("animation", "Off"),
        }
        return section(
            _("Sound and animation"),
            labelled(_("Volume"), Row(volume, Text(percent(settings.volume)))),
            labelled(
                _("Animation"),
                RadioGroup("animation", speeds, settings.animation, self._setter("animation")),
            ),
        )

    def _turns(self) -> Widget:
        options = {
            "never": in_context("end of turn", "Never"),
            "spent": _("When nothing is left"),
            "acted": _("When only movement is left"),
        }
        group = RadioGroup(
            "auto_end", options, self.app.settings.auto_end, self._setter("auto_end")
        )
        note = Text(_("It always waits while a move can still be undone."), style=theme.CAPTION)
        return section(_("End the turn by itself"), group, note)

    def _orders(self) -> Widget:
        orders = order_labels()
        reactions = {
            "clash": _("Answer an attack with a clash"),
            "stand": _("Stand up when attacked"),
            "release": _("Release a hold when attacked"),
        }
        current = self.app.settings.orders
        return section(
            _("Standing orders"),
            Text(
                _("What your fighters do when they may react, so that you need not be asked."),
                style=theme.CAPTION,
            ),
            *(
                labelled(
                    label,
                    RadioGroup(
                        kind, orders, getattr(current, kind), partial(self._set_order, kind)
                    ),
                )
                for kind, label in reactions.items()
            ),
        )

    def _set_text_size(self, size: int) -> None:
        self.app.change_settings(text_scale=size / 100)
        self.window.guard_double_click()
        self.reveal(f"text.{size}")

    def _set_volume(self, volume: int) -> None:
        self.app.change_settings(volume=volume / 100)
        sound.play("hit")

    def _set_order(self, kind: str, order: StandingOrder) -> None:
        self.app.change_settings(orders=replace(self.app.settings.orders, **{kind: order}))

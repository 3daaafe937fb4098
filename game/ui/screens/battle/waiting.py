"""What takes the place of the actions while the computer plays: the way to hurry it."""

import pygame

from game.text.say import _
from game.ui.board.animation.playback import Playback
from game.ui.kit import Button, Row, Screen, Span, Text, Widget, theme

_HURRY = "hurry"


def hurry_bar(playback: Playback) -> Widget:
    label = _("Hold to hurry, tap to skip")
    button = Button(_HURRY, label, playback.skip, icon="fast-forward", hotkey="space")
    return Row(button, justify="center", grow=1)


def paused_bar(hint: str | None) -> Widget:
    waits = Text(
        Span(icon="pause"),
        " ",
        hint or _("The battle waits for the game master"),
        color=theme.MUTED,
        lines=1,
    )
    return Row(waits, justify="center", grow=1)


def is_hurrying(screen: Screen) -> bool:
    """Whether the button is held down, or its key."""
    return screen.on_top and (
        screen.layer.held == _HURRY or pygame.key.get_pressed()[pygame.K_SPACE]
    )

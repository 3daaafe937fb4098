import pygame
import pytest

from game.ui.kit.keys import key_name


@pytest.mark.parametrize(
    ("code", "modifiers", "typed", "name"),
    [
        (ord("'"), pygame.KMOD_LSHIFT, "?", "?"),
        (ord("ò"), pygame.KMOD_LCTRL | pygame.KMOD_RALT, "@", "@"),
        (pygame.K_KP_1, pygame.KMOD_NUM, "1", "1"),
        (pygame.K_a, pygame.KMOD_CAPS, "A", "a"),
        (pygame.K_z, pygame.KMOD_LGUI, "z", "ctrl+z"),
    ],
)
def test_keys_are_named_alike_on_any_keyboard(code, modifiers, typed, name):
    assert key_name(code, modifiers, typed) == name

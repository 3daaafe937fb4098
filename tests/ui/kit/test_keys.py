import pygame
import pytest

from game.ui.kit.keys import key_label, key_name


@pytest.mark.parametrize(
    ("code", "modifiers", "typed", "name"),
    [
        (ord("'"), pygame.KMOD_LSHIFT, "?", "?"),
        (ord("ò"), pygame.KMOD_LCTRL | pygame.KMOD_RALT, "@", "@"),
        (pygame.K_KP_1, pygame.KMOD_NUM, "1", "1"),
        (pygame.K_a, pygame.KMOD_CAPS, "A", "a"),
        (pygame.K_z, pygame.KMOD_LGUI, "z", "ctrl+z"),
        (pygame.K_2, pygame.KMOD_LALT, "™", "alt+2"),
        (pygame.K_f, pygame.KMOD_LGUI | pygame.KMOD_LCTRL, "f", None),
    ],
)
def test_keys_are_named_alike_on_any_keyboard(code, modifiers, typed, name):
    assert key_name(code, modifiers, typed) == name


def test_a_mac_has_two_option_keys_and_shows_its_own_caps(mac):
    assert key_name(pygame.K_2, pygame.KMOD_RALT, "™") == "alt+2"
    caps = [key_label(key) for key in ("ctrl+s", "ctrl+y", "f2", "f10", "home", "shift+tab")]
    assert caps == ["Cmd+S", "Cmd+Shift+Z", "Opt+2", "Opt+0", "Cmd+↑", "Shift+Tab"]

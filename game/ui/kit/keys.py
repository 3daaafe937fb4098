"""Keys by name: "a", "7", "+", "f2", "enter", "shift+tab", "ctrl+z"."""

import sys

import pygame

from game.text.say import in_context

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
NAMED_KEYS = {
    "enter": pygame.K_RETURN,
    "escape": pygame.K_ESCAPE,
    "space": pygame.K_SPACE,
    "tab": pygame.K_TAB,
    "backspace": pygame.K_BACKSPACE,
    "delete": pygame.K_DELETE,
    "home": pygame.K_HOME,
    "end": pygame.K_END,
    "pageup": pygame.K_PAGEUP,
    "pagedown": pygame.K_PAGEDOWN,
    **{name: getattr(pygame, f"K_{name.upper()}") for name in ARROWS},
    **{f"f{number}": getattr(pygame, f"K_F{number}") for number in range(1, 13)},
}
_NAMES = {code: name for name, code in NAMED_KEYS.items()} | {pygame.K_KP_ENTER: "enter"}
COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI

STAND_INS = {
    **{f"f{number}": f"alt+{number % 10}" for number in range(1, 11)},
    "f11": "alt+enter",
    "delete": "ctrl+backspace",
    "home": "ctrl+up",
    "end": "ctrl+down",
    "pageup": "alt+up",
    "pagedown": "alt+down",
    "ctrl+pageup": "ctrl+alt+up",
    "ctrl+pagedown": "ctrl+alt+down",
    "ctrl+y": "ctrl+shift+z",
}
"""For the keys that a laptop lacks, or keeps for the system. They work on every keyboard."""
_STOOD_FOR = {stand_in: key for key, stand_in in STAND_INS.items()}
_MAC_EDITING = {
    "ctrl+left": "home",
    "ctrl+right": "end",
    "alt+left": "ctrl+left",
    "alt+right": "ctrl+right",
    "alt+backspace": "ctrl+backspace",
}


def on_a_mac() -> bool:
    return sys.platform == "darwin"


def key_name(code: int, modifiers: int, character: str) -> str | None:
    """Signs and digits go by what they type, so that they work on any keyboard layout."""
    if modifiers & pygame.KMOD_CTRL and modifiers & pygame.KMOD_GUI:
        return None  # The system's: Ctrl-Cmd-F is a Mac's own full screen.
    # Windows reports AltGr, which types @ and [ on an Italian keyboard, as Ctrl with Alt.
    alt_gr = 0 if on_a_mac() else pygame.KMOD_RALT
    ctrl = modifiers & COMMAND and not modifiers & alt_gr
    alt = modifiers & pygame.KMOD_ALT & ~alt_gr
    is_sign = character.strip() and character.isprintable() and not character.isalpha()
    if is_sign and not ctrl and not alt:
        return character
    name = _NAMES.get(code) or (chr(code) if ord(" ") < code < 0x3000 else None)
    held = ("ctrl+", ctrl), ("alt+", alt), ("shift+", modifiers & pygame.KMOD_SHIFT)
    return name and "".join(prefix for prefix, down in held if down) + name


def meant_by(key: str, typing: bool) -> str:
    """The key that this one stands in for, or else itself."""
    if typing and on_a_mac():
        if editing := _MAC_EDITING.get(key.replace("shift+", "")):
            return "shift+" * ("shift+" in key) + editing
        if key[-1].isdigit():
            return key  # Option and a digit type # or [ on some keyboards.
    return key if typing and key == "ctrl+backspace" else _STOOD_FOR.get(key, key)


def key_label(key: str) -> str:
    """A key as its cap shows it. A Mac shows the stand-in."""
    if len(key) == 1:
        return key.upper().replace("-", "−")
    caps = {
        "enter": in_context("key", "Enter"),
        "space": in_context("key", "Space"),
        "shift": in_context("key", "Shift"),
        "delete": in_context("key", "Del"),
        "end": in_context("key", "End"),
        "pageup": in_context("key", "PgUp"),
        "pagedown": in_context("key", "PgDn"),
        "escape": "Esc",
        "left": "←",
        "right": "→",
        "up": "↑",
        "down": "↓",
    }
    if on_a_mac():
        key, caps = STAND_INS.get(key, key), caps | {"ctrl": "Cmd", "alt": "Opt"}
    return "+".join(caps.get(part, part.capitalize()) for part in key.split("+"))

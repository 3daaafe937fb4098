"""Keys by name: "a", "7", "+", "f2", "enter", "shift+tab", "ctrl+z"."""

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


def key_name(code: int, modifiers: int, character: str) -> str | None:
    """Signs and digits go by what they type, so that they work on any keyboard layout."""
    # Windows reports AltGr, which types @ and [ on an Italian keyboard, as Ctrl with Alt.
    ctrl = modifiers & COMMAND and not modifiers & pygame.KMOD_RALT
    if not ctrl and character.strip() and character.isprintable() and not character.isalpha():
        return character
    name = _NAMES.get(code) or (chr(code) if ord(" ") < code < 0x3000 else None)
    held = (
        ("ctrl+", ctrl),
        ("alt+", modifiers & pygame.KMOD_LALT),
        ("shift+", modifiers & pygame.KMOD_SHIFT),
    )
    return name and "".join(prefix for prefix, down in held if down) + name


def key_label(key: str) -> str:
    """A key as its cap shows it."""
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
    return "+".join(caps.get(part, part.capitalize()) for part in key.split("+"))

"""The player's settings, and what the menus remember for them."""

from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from game.files.user.json_store import JsonStore

SYSTEM = "system"
LONGEST_NAME = 20

AnimationSpeed = Literal["normal", "fast", "reduced", "off"]
AutoEnd = Literal["never", "spent", "acted"]
"""When a turn ends by itself: once it is all `spent`, or once only movement is left."""
StandingOrder = Literal["ask", "always", "never", "favoured"]
"""`favoured` reacts when the odds are better with the reaction than without."""


class StandingOrders(Struct, frozen=True):
    """How a human's fighters answer each kind of reaction. `clash` covers both kinds of clash."""

    clash: StandingOrder = "ask"
    stand: StandingOrder = "ask"
    release: StandingOrder = "ask"


class SkirmishRecord(Struct, frozen=True, omit_defaults=True):
    """What was last chosen for a skirmish, and the hardest level that was beaten in it."""

    side: str | None = None
    opponent: str | None = None
    ruleset: str | None = None
    beaten: str | None = None


class WindowShape(NamedTuple):
    """A size holds only on the `desktop` on which it was chosen."""

    desktop: tuple[int, int]
    size: tuple[int, int]
    maximized: bool = False


class Settings(Struct, frozen=True):
    language: str = SYSTEM
    text_scale: Annotated[float, Meta(ge=1, le=2)] = 1.0
    full_screen: bool = False
    window: WindowShape | None = None
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.7
    animation: AnimationSpeed = "normal"
    orders: StandingOrders = StandingOrders()
    auto_end: AutoEnd = "spent"
    names: tuple[Annotated[str, Meta(max_length=LONGEST_NAME)], ...] = ()
    """Those of the friends at the keyboard; one may be empty."""
    opponent: str = "normal"
    """The computer's level, when it was last chosen."""
    ruleset: str | None = None
    """The standard or the heroic one, when either was last chosen."""
    cards: dict[str, SkirmishRecord] = {}
    drills_passed: tuple[str, ...] = ()
    offers_drill: bool = True
    folder: str | None = None
    """Where the file browser was left."""
    separator: Literal["comma", "semicolon"] | None = None
    """For the lab's CSV files, once one has been chosen."""


def settings_key(path: Path, own: bool) -> str:
    """The key of a listed file, which one of the user's never shares with a shipped one."""
    if not own:
        return path.stem
    return f"scene/{path.name}" if path.parent.name == "scenes" else f"own/{path.name}"


def open_settings() -> JsonStore[Settings]:
    return JsonStore("settings", Settings)

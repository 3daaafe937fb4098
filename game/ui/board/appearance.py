"""How sides and fighters look, read from a battle's state."""

from functools import lru_cache

from game.battle.state.snapshot import BattleState, FighterState
from game.battle.state.statuses import STATUS_KINDS, Status
from game.ui.art import SIDE_TEXT_COLOURS, Look
from game.ui.kit.graphics.theme import Color

_COLOURS = {"red": 0, "blue": 1, "green": 2, "violet": 3, "purple": 3}

_STATUS_ICONS = {
    "clipped": "feather",
    "dragging": "rotate-left",
    "flurrying": "weather-tornado",
    "grappled": "handcuffs",
    "grappling": "kabaddi",
    "guarding": "shield",
    "held": "lock",
    "hidden": "eye-off",
    "holding": "link-lock",
    "hurried": "numeric-2-circle",
    "onslaught": "shield-half-full",
    "opening": "drama-masks",
    "outclashed": "sword-cross",
    "predictable": "repeat",
    "prone": "arrow-collapse-down",
    "reckless": "shield-off",
    "restrained": "cancel",
    "sprinting": "run-fast",
    "staggered": "sync-alert",
    "steady": "anchor",
}


def is_noteworthy(state: BattleState, status: Status) -> bool:
    """Whether to show it everywhere. A bookkeeping status counts only if it changes Defence."""
    kind = STATUS_KINDS[status.kind]
    return kind.listed or "defence" in kind.terms(state.rules)


def status_icon(kind: str) -> str:
    return _STATUS_ICONS.get(kind, "alert-circle")


@lru_cache(maxsize=32)
def side_numbers(sides: tuple[str, ...]) -> dict[str, int]:
    """A side that is named for a colour gets that colour; the others take those left over."""
    numbers = {side: _COLOURS[side] for side in sides if side in _COLOURS}
    for side in sides:
        free = (number for number in range(len(sides) + 1) if number not in numbers.values())
        numbers.setdefault(side, next(free))
    return numbers


def side_number(state: BattleState, side: str) -> int:
    return side_numbers(state.sides).get(side, 0)


def side_colour(state: BattleState, side: str) -> Color:
    red, green, blue, _ = SIDE_TEXT_COLOURS[side_number(state, side) % len(SIDE_TEXT_COLOURS)]
    return red, green, blue


def look_of(state: BattleState, fighter: FighterState, facing_left: bool = False) -> Look:
    gear, identity = fighter.gear, fighter.identity
    return Look(
        figure=identity.figure or "sparring",
        side=side_number(state, identity.side),
        weapon=gear.wielded.id if gear.wielded else None,
        armour_broken=bool(gear.worn and gear.worn.broken),
        mount=fighter.riding.mount if fighter.riding else None,
        wings=fighter.traits.flies,
        prone=any(status.kind == "prone" for status in fighter.statuses.all),
        facing_left=facing_left,
    )

"""How sides and fighters look, read from a battle's state."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase

from game.battle.commands.action import ActionSpec
from game.battle.state.components import Identity
from game.battle.state.goals import Goal
from game.battle.state.snapshot import BattleState, FighterState
from game.battle.state.statuses import Status, status_kind
from game.model.gear import Armoury
from game.model.icons import is_icon
from game.model.profile import Profile
from game.model.techniques import Technique, Verb
from game.text.catalog import language
from game.text.say import initial, translate_name
from game.ui.art import SIDE_TEXT_COLOURS, Look, gear_figure
from game.ui.kit import theme
from game.ui.kit.graphics.theme import Color

_COLOURS = {"red": 0, "blue": 1, "green": 2, "violet": 3, "purple": 3}

GOAL_ICONS = {
    "hold": "flag-variant",
    "escape": "exit-run",
    "protect": "crown",
    "leader": "crown",
    "survive": "timer-sand",
    "prevail": "scale-balance",
}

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

_EFFECT_ICONS: dict[Verb, str] = {
    "push": "arrow-expand-right",
    "pull": "hook",
    "swap": "swap-horizontal",
    "leap": "debug-step-over",
    "status": "star-four-points",
    "lift": "broom",
    "initiative": "flash",
    "wounds": "water",
    "heal": "heart-plus",
    "disarm": "sword-cross",
    "grapple": "kabaddi",
    "down": "feather",
    "unhorse": "horse-human",
    "terrain": "terrain",
}


def is_noteworthy(state: BattleState, status: Status) -> bool:
    """Whether to show it everywhere. A bookkeeping status counts only if it changes Defence."""
    kind = status_kind(status.kind, state.repertoire)
    return kind.listed or "defence" in kind.terms(state.rules)


def status_icon(kind: str, state: BattleState) -> str:
    custom = state.repertoire.statuses.get(kind)
    return (
        custom.icon if custom and is_icon(custom.icon) else _STATUS_ICONS.get(kind, "alert-circle")
    )


def action_icon(action: ActionSpec) -> str:
    return technique_icon(action.technique) if action.technique else action.listing.icon


def technique_icon(technique: Technique) -> str:
    """Its own, or else that of the first thing that it does."""
    if is_icon(technique.icon):
        return technique.icon
    if technique.is_passive:
        return "shield-star"
    if technique.area is not None:
        return "flare"
    return _EFFECT_ICONS[technique.effects[0].verb] if technique.effects else "sword"


def technique_colour(technique: Technique) -> Color:
    """Green for one that is meant for allies."""
    covers = technique.area is not None or technique.target == "square"
    for_allies = technique.affects == "allies" if covers else technique.target == "ally"
    return theme.GOOD if for_allies else theme.BAD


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


def goal_colour(state: BattleState, goal: Goal) -> Color:
    return side_colour(state, goal.side) if goal.side else theme.GOLD


def health_left(state: BattleState, fighter: FighterState) -> tuple[int, int]:
    """The wounds that would put it out, now and when whole: one more than it has boxes."""
    whole = len(state.health_track(fighter)) + 1
    return max(0, whole - fighter.health.wounds), whole


def sign_of(state: BattleState, fighter: FighterState) -> str:
    """The letter or number that tells it from the like fighters of its side, if there are any."""
    return _likeness(state, fighter)[1]


def _likeness(state: BattleState, fighter: FighterState) -> tuple[int, str]:
    identities = tuple([each.identity for each in state.fighters])
    return _likenesses(identities, language()).get(fighter.id, (0, ""))


@lru_cache(maxsize=8)
def _likenesses(identities: tuple[Identity, ...], _language: str) -> dict[str, tuple[int, str]]:
    """The variant and the sign of each fighter that shares its figure with another of its side."""
    groups: dict[tuple[str, str], list[Identity]] = defaultdict(list)
    for each in identities:
        groups[each.side, each.token or each.figure or "sparring"].append(each)
    return {
        each.id: (variant, sign)
        for group in groups.values()
        if len(group) > 1
        for variant, (each, sign) in enumerate(zip(group, _signs(group), strict=True))
    }


def _signs(group: Sequence[Identity]) -> list[str]:
    """From the names where those allow it: the 2 of "Harpy 2", or the C of "Celeno"."""
    last_words = [each.name.rpartition(" ")[2] for each in group]
    numbers = [word if len(word) <= 2 else "1" for word in last_words]
    for signs in (numbers, [initial(translate_name(each.name)) for each in group]):
        if len(set(signs)) == len(signs) and all(map(str.isalnum, signs)):
            return signs
    if len(group) <= len(ascii_uppercase):
        return list(ascii_uppercase[: len(group)])
    return [str(index + 1) for index in range(len(group))]


def faces_left(state: BattleState, fighter: FighterState) -> bool:
    """Whether its nearest enemy is to its left."""
    assert fighter.position
    here, team = fighter.position.square, fighter.identity.team
    enemies = [f.position.square for f in state.fighters if f.position and f.identity.team != team]
    return min(enemies, key=lambda at: math.dist(here, at), default=here)[0] < here[0]


def look_of_profile(profile: Profile, armoury: Armoury, side: int) -> Look:
    """Of a fighter that is not in a battle yet."""
    weapon, mount = (
        gear_figure(armoury[each]) if each and each in armoury else each
        for each in (profile.weapon, profile.mount)
    )
    return Look(
        profile.figure, side, weapon, mount=mount, wings=profile.traits.flies, token=profile.token
    )


def look_of(state: BattleState, fighter: FighterState, facing_left: bool = False) -> Look:
    gear, identity = fighter.gear, fighter.identity
    return Look(
        figure=identity.figure or "sparring",
        side=side_number(state, identity.side),
        weapon=gear_figure(state.armoury[gear.wielded.id]) if gear.wielded else None,
        armour_broken=bool(gear.worn and gear.worn.broken),
        mount=gear_figure(state.armoury[fighter.riding.mount]) if fighter.riding else None,
        wings=fighter.traits.flies,
        prone=any(status.kind == "prone" for status in fighter.statuses.all),
        facing_left=facing_left,
        variant=_likeness(state, fighter)[0],
        crashed=bool(state.order.round and fighter.position) and fighter.initiative.score <= 0,
        token=identity.token,
    )

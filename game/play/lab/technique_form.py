"""Which keys of a technique apply, given its others, and what a new effect starts as."""

from typing import Any

from msgspec.structs import replace

from game.model.techniques import Effect, OpposedRoll, Technique, Verb

OPPOSED = OpposedRoll(("wits", "subterfuge"), ("intellect", "acumen"))

_BLANK = Technique("", "")
_ALWAYS = ("id", "name", "about", "icon", "everyone", "action")
_FIRST_VALUES: dict[Verb, Any] = {
    "push": 4,
    "pull": 4,
    "status": "staggered",
    "lift": "onslaught",
    "initiative": -2,
    "wounds": 1,
    "heal": 1,
    "disarm": 6,
    "grapple": 0,
    "terrain": "fire",
}


def applying_keys(technique: Technique) -> set[str]:
    if technique.is_passive:
        applies = {
            "aura": technique.modifiers.given(),
            "effects": technique.trigger,
            **dict.fromkeys(("when", "trigger", "modifiers"), True),
        }
    else:
        by_weapon = technique.target == "enemy" and technique.range is None
        applies = {
            "range": technique.target != "self",
            "affects": technique.area is not None or technique.target == "square",
            "close": technique.is_attack or by_weapon,
            "dice": technique.rolls != "none",
            "damage": technique.is_attack,
            "extra_damage": technique.is_attack and technique.damage != "none",
            **dict.fromkeys(
                ("cost", "cooldown", "uses", "target", "area", "roll", "effects"), True
            ),
        }
    return {*_ALWAYS, *(key for key, shown in applies.items() if shown)}


def without_idle_keys(technique: Technique) -> Technique:
    """A form keeps what it hides, in case the user changes back. A battle does not get it."""
    idle = set(Technique.__struct_fields__) - applying_keys(technique)
    return replace(technique, **{key: getattr(_BLANK, key) for key in idle})


def new_effect(verb: Verb) -> Effect:
    keys: dict[str, Any] = {verb: _FIRST_VALUES.get(verb, True)}
    return Effect(**keys)

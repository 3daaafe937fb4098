"""The enemy of a contract: a squad with a theme, made rawer or harder to fit its points."""

from itertools import cycle, islice
from math import fsum
from random import Random

from msgspec.structs import replace

from game.files.content.writer import profile_keys
from game.files.io.toml_reader import TomlTable
from game.files.schema.coerce import NONE
from game.model.profile import Profile
from game.play.company.members import suited_to
from game.play.company.tables import company_content, tables
from game.play.generator.squads import Roles, named, squads_of, worth

_LATE = 0.65
"""What a fighter who comes late counts for."""
_MOST_STEPS = 2
_NEAREST = 6
"""Of the squads nearest to the points, so many are drawn from."""


def entry_keys(profile: Profile, role: str) -> TomlTable:
    """What a scenario's fighter needs, to be that profile and not just `like` its role."""
    keys = profile_keys(profile, company_content().roster[role])
    return {key: NONE if value is None else value for key, value in keys.items()}


def muster(
    theme: str, idea: str, size: int, points: float, late: bool, rng: Random
) -> list[TomlTable]:
    """As a scenario's fighters. With `late`, one more is added at the end."""

    def left_over(squad: Roles) -> float:
        return points - fsum(map(worth, squad)) + late * (1 - _LATE) * worth(squad[-1])

    nearest = sorted(squads_of(theme, size + late, idea), key=lambda each: abs(left_over(each)))
    squad = rng.choice(nearest[:_NEAREST])
    steps = round(left_over(squad) / tables().grades.points)
    profiles = [company_content().roster[role] for role in squad]
    # The leader is the first to be a veteran, and the last to be raw.
    order = range(len(squad))[:: 1 if steps > 0 else -1]
    for index in islice(cycle(order), min(abs(steps), _MOST_STEPS * len(squad))):
        profiles[index] = _hardened(profiles[index], rng) if steps > 0 else _raw(profiles[index])
    fighters = zip(named(squad, set(), rng), profiles, squad, strict=True)
    return [entry | entry_keys(profile, role) for entry, profile, role in fighters]


def grade_of(profile: Profile) -> int:
    """Above 0 for a veteran, and below for one who is raw."""
    role = company_content().roster[profile.figure]
    if profile.traits.modifiers.defence < role.traits.modifiers.defence:
        return -1
    return int(replace(profile, traits=replace(profile.traits, health=role.traits.health)) != role)


def _raw(profile: Profile) -> Profile:
    modifiers = profile.traits.modifiers
    lower = {key: getattr(modifiers, key) + n for key, n in tables().grades.raw.items()}
    return replace(profile, traits=replace(profile.traits, modifiers=replace(modifiers, **lower)))


def _hardened(profile: Profile, rng: Random) -> Profile:
    """Better gear is worth disarming, so it comes as often as it can."""
    better = tables().grades.gear
    slots = [slot for slot in ("weapon", "armour") if getattr(profile, slot) in better]
    if slots and rng.random() < 0.5:
        slot = rng.choice(slots)
        return replace(profile, **{slot: better[getattr(profile, slot)]})
    learnt = (*profile.traits.techniques, rng.choice(suited_to(profile)))
    return replace(profile, traits=replace(profile.traits, techniques=learnt))

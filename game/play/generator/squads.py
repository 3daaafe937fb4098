"""Squads with a theme, and how they weigh against each other on a battlefield."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from math import fsum
from random import Random

from game.files.content.reader import shipped_content
from game.files.io.toml_reader import TomlTable
from game.files.schema.keywords import as_id
from game.play.generator.battlefield import BLUE, RED
from game.play.generator.document import Twists
from game.play.generator.tables import balance, generator_tables

Roles = tuple[str, ...]
"""Roster ids."""

_MOST_ALIKE = 2


def squads_of(theme: str, size: int, idea: str) -> Iterator[Roles]:
    """All that a theme has of that size for that ground, each with its dearest fighter first."""
    tables, roster = generator_tables(), shipped_content().roster
    rides = tables.grounds[idea].riders
    roles = [each for each in tables.themes[theme].fighters if rides or not roster[each].mount]
    for squad in combinations_with_replacement(sorted(roles, key=worth, reverse=True), size):
        if roles[0] in squad and max(Counter(squad).values()) <= _MOST_ALIKE:
            yield squad


def worth(role: str) -> float:
    """In squad points, under the heroic rules."""
    return balance().points.get(role, shipped_content().roster[role].cost)


def knacks(role: str) -> Iterator[str]:
    """What is worth more on one ground than on another."""
    content = shipped_content()
    profile, armoury = content.roster[role], content.armoury
    if armoury.weapons[profile.weapon].range:
        yield "shoots"
    if profile.traits.flies or (profile.mount and armoury.mounts[profile.mount].flies):
        yield "flies"
    elif profile.mount:
        yield "rides"


def balance_terms(idea: str, twists: Twists, squads: Mapping[str, Roles]) -> Counter[str]:
    """How much more red has than blue, of each thing that tips a fight."""
    terms = Counter({f"ground.{idea}": 1, f"mission.{twists.mission}": 1})
    for side, sign in ((RED, 1), (BLUE, -1)):
        terms["late"] += sign * (side == twists.relieved)
        if twists.mission == "leaders":
            terms[f"leader.{squads[side][0]}"] += sign
        for role in squads[side]:
            terms[role] += sign
            for knack in knacks(role):
                terms[f"{knack}.{idea}"] += sign
                terms[f"{knack}.{twists.mission}"] += sign
    return terms


def red_lead(idea: str, twists: Twists, squads: Mapping[str, Roles]) -> float:
    """In squad points. At 0 the fight is even."""
    points = balance().points
    # `sum` rounds differently from one Python to the next, which would change a seed's squads.
    return fsum(n * points.get(term, 0) for term, n in balance_terms(idea, twists, squads).items())


def named(squad: Sequence[str], taken: set[str], rng: Random) -> list[TomlTable]:
    """As a scenario's fighters, with names that are not yet `taken`."""
    names = [generator_tables().name_for(role, taken, rng) for role in squad]
    return [
        {"id": as_id(name), "name": name, "like": role}
        for name, role in zip(names, squad, strict=True)
    ]

"""A member of a company as a fighter: what its gear, injuries and techniques make of its role."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from game.files.schema.keywords import as_id
from game.files.user.company_runs import Member
from game.model.gear import UNARMED
from game.model.profile import Profile
from game.play.company.tables import CompanyEntry, Suit, camp_setup, company_content, tables
from game.play.generator.squads import worth
from game.play.skirmish.sheets import sheet_of

_OFFERED = 3


class Numbers(NamedTuple):
    """As it would enter its next battle. `health` is the wounds that would put it out."""

    attack: int
    damage: int
    defence: int
    soak: int
    move: int
    health: int


def role_of(member: Member) -> Profile:
    return company_content().roster[member.role]


def recruit(role: str, name: str) -> Member:
    kit = company_content().roster[role]
    return Member(
        id=as_id(name),
        name=name,
        role=role,
        weapon=kit.weapon,
        armour=kit.armour,
        carries=kit.carries,
        mount=kit.mount,
    )


def founders_of(company: CompanyEntry) -> Iterator[Member]:
    for founder in company.fighters:
        member = recruit(founder.role, founder.called)
        yield replace(member, weapon=founder.weapon or member.weapon)


def gear_of(member: Member) -> list[str]:
    held = member.weapon, member.armour, *member.carries, member.mount
    return [each for each in held if each and each != UNARMED]


def missing_kit(member: Member) -> list[str]:
    """What its role fights with and it has lost, with nothing in its place."""
    role = role_of(member)
    weapon = [role.weapon] if member.weapon == UNARMED != role.weapon else []
    return [*weapon, *(Counter(role.carries) - Counter(member.carries))]


def profile_of_member(member: Member) -> Profile:
    role = role_of(member)
    traits = replace(role.traits, techniques=member.techniques)
    for injury in map(tables().injuries.__getitem__, member.injuries):
        ratings = {key: max(1, getattr(traits, key) + n) for key, n in injury.traits.items()}
        modifiers = replace(
            traits.modifiers,
            attack=traits.modifiers.attack + injury.attack,
            defence=traits.modifiers.defence + injury.defence,
        )
        track = traits.health and traits.health[-injury.boxes :]
        traits = replace(traits, modifiers=modifiers, health=track, **ratings)
    return replace(
        role,
        traits=traits,
        weapon=member.weapon,
        armour=member.armour,
        carries=member.carries,
        mount=member.mount,
    )


def boxes_of(member: Member) -> int:
    return len(sheet_of(profile_of_member(member), camp_setup()).stance.track)


@lru_cache(maxsize=512)
def numbers_of(member: Member) -> Numbers:
    sheet = sheet_of(profile_of_member(member), camp_setup(), member.wounds)
    sums = sheet.withering_attack, sheet.raw_damage, sheet.defence, sheet.soak, sheet.move
    return Numbers._make([*(each.total for each in sums), sheet.stance.wounds_to_out])


def strength_of(member: Member) -> float:
    """In squad points, as it is now."""
    points, fresh = tables().strength, numbers_of(recruit(member.role, "fresh"))
    steps = zip(Numbers._fields, numbers_of(member), fresh, strict=True)
    gained = sum(points.numbers[key] * (now - usual) for key, now, usual in steps)
    return max(1.0, worth(member.role) + gained + points.technique * len(member.techniques))


def lessons_due(member: Member) -> int:
    return sum(member.renown >= each for each in tables().renown) - len(member.techniques)


def suited_to(profile: Profile) -> list[str]:
    """The techniques of the pool that it could use and does not have."""
    shoots = company_content().armoury.weapons[profile.weapon].range
    suits: list[Suit] = ["anyone", "shoot" if shoots else "close"]
    suits += ["ride"] if profile.mount else []
    pool = (key for suit in suits for key in tables().pool[suit])
    return [key for key in pool if key not in profile.traits.techniques]


def lessons_offered(member: Member, seed: int) -> list[str]:
    """They go by its role and not by its gear, so that a change of weapon draws no others."""
    role = role_of(member)
    suited = suited_to(replace(role, traits=replace(role.traits, techniques=member.techniques)))
    return Random(f"{seed}/lessons/{member.id}/{len(member.techniques)}").sample(suited, _OFFERED)

"""What a company can do between battles. Each choice has a price, and gives the run after it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from game.files.user.company_runs import CompanyRun, Member, Spare
from game.model.gear import UNARMED
from game.model.message import Message, message
from game.play.company.chance import draw_for
from game.play.company.members import (
    gear_of,
    lessons_due,
    lessons_offered,
    missing_kit,
    recruit,
    role_of,
)
from game.play.company.tables import company_content, tables


class CampChoice(Struct, frozen=True):
    def price(self, run: CompanyRun) -> int:
        """Below 0 for a sale."""
        return 0

    def check(self, run: CompanyRun) -> Message | None:
        """Why it makes no sense, whatever it costs."""
        return None

    def applied(self, run: CompanyRun) -> CompanyRun:
        raise NotImplementedError

    def refusal(self, run: CompanyRun) -> Message | None:
        short = self.price(run) - run.coin
        return self.check(run) or (message("camp.too_dear", short=short) if short > 0 else None)

    def after(self, run: CompanyRun) -> CompanyRun:
        return replace(self.applied(run), coin=run.coin - self.price(run))


class Tend(CampChoice, frozen=True):
    member: str
    wounds: int

    @classmethod
    def affordable(cls, run: CompanyRun, member: Member) -> "Tend":
        """As many of its wounds as the purse allows, and at least one."""
        return cls(member.id, max(1, min(member.wounds, run.coin // tables().prices.wound)))

    def price(self, run: CompanyRun) -> int:
        return self.wounds * tables().prices.wound

    def applied(self, run: CompanyRun) -> CompanyRun:
        member = run[self.member]
        return run.with_member(replace(member, wounds=member.wounds - self.wounds))


class Cure(CampChoice, frozen=True):
    member: str
    injury: str

    def price(self, run: CompanyRun) -> int:
        return tables().prices.injury

    def applied(self, run: CompanyRun) -> CompanyRun:
        member = run[self.member]
        left = tuple(each for each in member.injuries if each != self.injury)
        return run.with_member(replace(member, injuries=left))


class Learn(CampChoice, frozen=True):
    member: str
    technique: str

    def applied(self, run: CompanyRun) -> CompanyRun:
        member = run[self.member]
        return run.with_member(replace(member, techniques=(*member.techniques, self.technique)))


class Hire(CampChoice, frozen=True):
    recruit: Member

    def price(self, run: CompanyRun) -> int:
        return round(role_of(self.recruit).cost * tables().prices.point)

    def check(self, run: CompanyRun) -> Message | None:
        most = tables().largest
        return message("camp.full", most=most) if len(run.members) >= most else None

    def applied(self, run: CompanyRun) -> CompanyRun:
        """It goes to the friend who has the fewest."""
        players = [each.player for each in run.members]
        hired = replace(self.recruit, player=min(run.friends, key=players.count, default=""))
        return replace(run.with_member(hired), bought=(*run.bought, hired.id))


class Assign(CampChoice, frozen=True):
    member: str
    friend: str

    def applied(self, run: CompanyRun) -> CompanyRun:
        return run.with_member(replace(run[self.member], player=self.friend))


class Dismiss(CampChoice, frozen=True):
    """It leaves with its gear."""

    member: str

    def check(self, run: CompanyRun) -> Message | None:
        return message("camp.last_member") if len(run.members) == 1 else None

    def applied(self, run: CompanyRun) -> CompanyRun:
        return replace(run, members=tuple(each for each in run.members if each.id != self.member))


class Buy(CampChoice, frozen=True):
    item: str
    member: str

    def price(self, run: CompanyRun) -> int:
        return tables().prices.gear[self.item]

    def check(self, run: CompanyRun) -> Message | None:
        return _check_fit(run[self.member], self.item)

    def applied(self, run: CompanyRun) -> CompanyRun:
        return replace(_given(run, self.member, self.item), bought=(*run.bought, self.item))


class Issue(CampChoice, frozen=True):
    """From the wagon to a fighter."""

    spare: Spare
    member: str

    def check(self, run: CompanyRun) -> Message | None:
        return _check_fit(run[self.member], self.spare.item)

    def applied(self, run: CompanyRun) -> CompanyRun:
        return _given(_without(run, self.spare), self.member, self.spare.item)


class Stow(CampChoice, frozen=True):
    """From a fighter to the wagon."""

    member: str
    item: str

    def applied(self, run: CompanyRun) -> CompanyRun:
        member = run[self.member]
        left = gear_of(member)
        del left[len(left) - 1 - left[::-1].index(self.item)]
        return replace(run.with_member(holding(member, left)), wagon=(*run.wagon, Spare(self.item)))


class HandOver(CampChoice, frozen=True):
    member: str
    item: str
    to: str

    def check(self, run: CompanyRun) -> Message | None:
        return _check_fit(run[self.to], self.item)

    def applied(self, run: CompanyRun) -> CompanyRun:
        return Issue(Spare(self.item), self.to).applied(Stow(self.member, self.item).applied(run))


class Mend(CampChoice, frozen=True):
    """It goes back to its owner, who puts away whatever took its place."""

    spare: Spare

    def price(self, run: CompanyRun) -> int:
        return round(tables().prices.gear[self.spare.item] * tables().prices.repair)

    def applied(self, run: CompanyRun) -> CompanyRun:
        run, item = _without(run, self.spare), self.spare.item
        owners = (each for each in run.members if each.id == self.spare.owner)
        if (owner := next(owners, None)) and not _check_fit(owner, item):
            return _given(run, owner.id, item)
        return replace(run, wagon=(*run.wagon, Spare(item)))


class Sell(CampChoice, frozen=True):
    spare: Spare

    def price(self, run: CompanyRun) -> int:
        prices = tables().prices
        return -int(prices.gear[self.spare.item] * prices.sale * (0.25 if self.spare.broken else 1))

    def applied(self, run: CompanyRun) -> CompanyRun:
        return _without(run, self.spare)


def recruits_offered(run: CompanyRun) -> list[Member]:
    """A role's names go by the battle, so that nobody is offered twice."""
    data, fought = tables(), len(run.chapters)
    roles = draw_for(run, "recruits").sample(list(data.recruits), data.prices.recruits)
    offered = (
        recruit(role, data.recruits[role][(run.seed + fought) % len(data.recruits[role])])
        for role in roles
    )
    return [each for each in offered if each.id not in run.bought]


def wares_offered(run: CompanyRun) -> list[str]:
    """The smith can also replace whatever a fighter has lost of its own kit."""
    prices = tables().prices
    stock = draw_for(run, "wares").sample(prices.market, prices.wares)
    in_wagon = {each.item for each in run.wagon}
    lacking = (item for each in run.members for item in missing_kit(each) if item not in in_wagon)
    return list(dict.fromkeys([*lacking, *(each for each in stock if each not in run.bought)]))


def choices_in(run: CompanyRun) -> Iterator[CampChoice]:
    """All that adds to the company, whether or not it can be afforded."""
    yield from map(Hire, recruits_offered(run))
    yield from (Mend(each) for each in run.wagon if each.broken)
    wares = wares_offered(run)
    for member in run.members:
        if member.wounds:
            yield Tend.affordable(run, member)
        if lessons_due(member) > 0:
            yield from (Learn(member.id, each) for each in lessons_offered(member, run.seed))
        yield from (Cure(member.id, each) for each in member.injuries)
        yield from (Buy(each, member.id) for each in wares)
        yield from (Issue(each, member.id) for each in run.wagon if not each.broken)


def holding(member: Member, gear: list[str]) -> Member:
    """With just this gear. Its hand keeps its weapon, or else takes the first that there is."""
    armoury = company_content().armoury
    weapons = [each for each in gear if each in armoury.weapons]
    spares = role_of(member).carries
    # An archer's dagger stays on the belt, as a reminder that the bow is missing.
    fit = (each for each in weapons if each == role_of(member).weapon or each not in spares)
    weapon = member.weapon if member.weapon in weapons else next(fit, UNARMED)
    if weapon in weapons:
        weapons.remove(weapon)
    return replace(
        member,
        weapon=weapon,
        carries=tuple(weapons),
        armour=next((each for each in gear if each in armoury.armours), None),
        mount=next((each for each in gear if each in armoury.mounts), None),
    )


def _slot(member: Member, item: str) -> str:
    armoury = company_content().armoury
    if item not in armoury.weapons:
        return "armour" if item in armoury.armours else "mount"
    is_wanted_in_hand = member.weapon == UNARMED and item == role_of(member).weapon
    return "carries" if item in missing_kit(member) and not is_wanted_in_hand else "weapon"


def _check_fit(member: Member, item: str) -> Message | None:
    slot = _slot(member, item)
    if slot == "mount" and member.role in tables().on_foot:
        return message("camp.on_foot", fighter=member.name)
    return message("camp.has_one", fighter=member.name) if getattr(member, slot) == item else None


def _given(run: CompanyRun, member_id: str, item: str) -> CompanyRun:
    """What it takes the place of goes in the wagon."""
    member = run[member_id]
    if (slot := _slot(member, item)) == "carries":
        return run.with_member(replace(member, carries=(*member.carries, item)))
    old = getattr(member, slot)
    wagon = run.wagon if old in (None, UNARMED) else (*run.wagon, Spare(old))
    return replace(run.with_member(replace(member, **{slot: item})), wagon=wagon)


def _without(run: CompanyRun, spare: Spare) -> CompanyRun:
    index = run.wagon.index(spare)
    return replace(run, wagon=run.wagon[:index] + run.wagon[index + 1 :])

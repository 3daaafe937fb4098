"""The contracts on offer before a battle, and the scenario that each would be."""

from itertools import cycle, islice
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from game.files.io.toml_reader import TomlTable
from game.files.scenario.scenario import Scenario
from game.files.schema.keywords import as_id
from game.files.user.company_runs import CompanyRun, Member
from game.play.company.chance import draw_for
from game.play.company.enemies import entry_keys, muster
from game.play.company.members import profile_of_member, strength_of
from game.play.company.tables import Captain, ContractEntry, Risk, company_content, tables
from game.play.generator.battlefield import BLUE, RED, Battlefield, lay_out
from game.play.generator.document import Twists, document_of, scenario_of
from game.play.match.match import COMPANY


class Contract(Struct, frozen=True, kw_only=True):
    """`bonus` is the pay for its bonus objective, and `renown` what a win gives each survivor."""

    entry: ContractEntry
    risk: Risk
    pay: int
    bonus: int
    renown: int
    field: Battlefield
    twists: Twists
    theme: str
    enemies: list[TomlTable]
    points: float
    """What the enemy counts for, in this mission."""

    def chance(self, run: CompanyRun) -> float:
        """A rough estimate for the company as it is now, which sees neither ground nor matchup."""
        strength = tables().strength
        power = strength.captain_power if is_last_battle(run) else strength.power
        odds = (sum(map(strength_of, run.members)) / self.points) ** power
        return float(odds / (1 + odds))

    def scenario(self, run: CompanyRun) -> Scenario:
        """With the company as it is now, in the places that it would take unbidden."""
        squads = {RED: [self._entry(each) for each in run.members], BLUE: self.enemies}
        document = document_of(self.entry.name, self.field, self.twists, squads, [RED])
        return scenario_of(document, COMPANY, company_content())

    def _entry(self, member: Member) -> TomlTable:
        """Indoors, a mount waits outside."""
        profile = profile_of_member(member)
        profile = profile if self.field.ground.riders else replace(profile, mount=None)
        keys = {"id": member.id, "name": member.name, "like": member.role, "wounds": member.wounds}
        return keys | entry_keys(profile, member.role)


def captain_of(run: CompanyRun) -> Captain:
    return Random(f"{run.seed}/captain").choice(list(tables().captains.values()))


def is_last_battle(run: CompanyRun) -> bool:
    return len(run.chapters) == len(tables().stages) - 1


def contracts_offered(run: CompanyRun) -> list[Contract]:
    """The safest first. None is one that the company has already fought."""
    if is_last_battle(run):
        entries = (replace(each, mission="leader") for each in captain_of(run).contracts)
        return [_drawn_up(run, each, "fair") for each in entries]
    fought, count = {each.title for each in run.chapters}, len(tables().risks)
    ahead = islice(cycle(_deck(run.seed, count)), count * len(run.chapters), None)
    chosen = list(islice((each for each in ahead if each.name not in fought), count))
    return [_drawn_up(run, each, risk) for each, risk in zip(chosen, tables().risks, strict=True)]


def _deck(seed: int, count: int) -> list[ContractEntry]:
    """All the contracts in the order of their offering, so many at a time with unlike missions."""
    rng, entries = Random(f"{seed}/contracts"), list(tables().contracts.values())
    by_mission = sorted(rng.sample(entries, len(entries)), key=lambda each: each.mission)
    hands = [by_mission[first :: len(entries) // count] for first in range(len(entries) // count)]
    rng.shuffle(hands)
    return [each for hand in hands for each in rng.sample(hand, len(hand))]


def _drawn_up(run: CompanyRun, entry: ContractEntry, risk: Risk) -> Contract:
    data, rng = tables(), draw_for(run, entry.name)
    stage, terms = data.stages[len(run.chapters)], data.risks[risk]
    field, theme = lay_out(rng.choice(entry.grounds), rng), rng.choice(entry.themes)
    points = data.difficulties[run.difficulty].enemy[len(run.chapters)] * terms.enemy
    fielded = points * data.missions[entry.mission]
    # One more, where the points are more than the stage's number of the best grade can use.
    needs_more = stage.fighters * data.grades.most < fielded
    size = stage.fighters + (needs_more and stage.fighters < data.largest)
    enemies = muster(theme, field.idea, size, fielded, entry.relief, rng)
    if is_last_battle(run):
        captain = captain_of(run)
        name = {"id": as_id(captain.called), "name": captain.called, "like": captain.role}
        enemies.insert(0, name | captain.sheet)
        points += data.strength.captain
    relieved = BLUE if entry.relief else None
    return Contract(
        entry=entry,
        risk=risk,
        pay=_rounded(stage.pay * terms.pay),
        bonus=_rounded(stage.pay * data.bonus) if entry.bonus else 0,
        renown=terms.renown,
        field=field,
        twists=Twists(mission=entry.mission, fire=entry.fire, relieved=relieved, bonus=entry.bonus),
        theme=theme,
        enemies=enemies,
        points=points,
    )


def _rounded(coin: float) -> int:
    return 5 * round(coin / 5)

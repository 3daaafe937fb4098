"""The contracts on offer before a battle, and the scenario that each would be."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from game.ai.evaluation.chances.win_chance import win_chances
from game.battle.battle import Battle
from game.battle.setup import Entrant, average_initiative
from game.files.io.toml_reader import TomlTable
from game.files.scenario.scenario import Scenario
from game.files.schema.keywords import as_id
from game.files.user.company_runs import CompanyRun, Member
from game.play.company.chance import draw_for
from game.play.company.enemies import entry_keys, muster
from game.play.company.members import profile_of_member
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
    fought = {each.title for each in run.chapters}
    fresh = [each for each in tables().contracts.values() if each.name not in fought]
    chosen = draw_for(run, "contracts").sample(fresh, len(tables().risks))
    return [_drawn_up(run, each, risk) for each, risk in zip(chosen, tables().risks, strict=True)]


def estimated_chance(scenario: Scenario) -> float:
    """The company's, with average dice for Join Battle. Whoever comes late counts for half."""
    setup = scenario.setup

    def with_these(entrants: tuple[Entrant, ...]) -> float:
        joined = tuple(
            replace(each, initiative=average_initiative(each.profile.traits, setup.rules))
            for each in entrants
        )
        begun = Battle.begin(replace(setup, entrants=joined, reinforcements=()), 0)
        return win_chances(begun.state())[RED]

    taken = {each.position.square for each in setup.entrants}
    late = tuple(each for each in setup.reinforcements if each.position.square not in taken)
    at_first = with_these(setup.entrants)
    return (at_first + with_these(setup.entrants + late)) / 2 if late else at_first


def _drawn_up(run: CompanyRun, entry: ContractEntry, risk: Risk) -> Contract:
    data, rng = tables(), draw_for(run, entry.name)
    stage, terms = data.stages[len(run.chapters)], data.risks[risk]
    field, theme = lay_out(rng.choice(entry.grounds), rng), rng.choice(entry.themes)
    factor = data.difficulties[run.difficulty].enemy * terms.enemy * data.missions[entry.mission]
    enemies = muster(theme, field.idea, stage.fighters, stage.enemy * factor, entry.relief, rng)
    if is_last_battle(run):
        captain = captain_of(run)
        name = {"id": as_id(captain.called), "name": captain.called, "like": captain.role}
        enemies.insert(0, name | captain.sheet)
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
    )


def _rounded(coin: float) -> int:
    return 5 * round(coin / 5)

"""A simple manager, who makes a company's choices between battles when the computer plays a run."""

from msgspec import Struct

from game.files.user.company_runs import CompanyRun, Member, Spare
from game.play.company.camp import CampChoice, Sell, choices_in
from game.play.company.contracts import contracts_offered
from game.play.company.members import role_of, strength_of
from game.play.company.tables import company_content, tables

_A_MISSILE, _A_BOW = 0.4, 5.0
"""In points: a spare weapon, and keeping the range that a role was made for."""
_WORTH_A_COIN = 0.02
_SAFE_ENOUGH = 0.85


class Manager(Struct, frozen=True):
    """Unless it is `cautious`, it takes the best paid contract that looks safe enough."""

    spends: bool = True
    cautious: bool = False

    def in_camp(self, run: CompanyRun) -> CompanyRun:
        """It takes what is free, sells what nobody wants, and buys the most for its coin first."""
        while choice := self._best(run) or next(map(Sell, _unwanted(run)), None):
            run = choice.after(run)
        return run

    def contract(self, run: CompanyRun) -> int:
        if self.cautious:
            return 0
        offered = contracts_offered(run)
        chances = [min(each.chance(run), _SAFE_ENOUGH) for each in offered]
        return max(range(len(offered)), key=lambda n: (chances[n], offered[n].pay))

    def _best(self, run: CompanyRun) -> CampChoice | None:
        def bargain(choice: CampChoice) -> float:
            gain = _worth(choice.applied(run)) - _worth(run)
            return gain / max(choice.price(run), 0.01)

        open_choices = (each for each in choices_in(run) if not each.refusal(run))
        wanted = [each for each in open_choices if self.spends or not each.price(run)]
        if _is_saving_up(run):
            wanted = [each for each in wanted if bargain(each) > 6 * _WORTH_A_COIN]
        return max((e for e in wanted if bargain(e) > _WORTH_A_COIN), key=bargain, default=None)


MANAGERS = {"simple": Manager(), "miser": Manager(spends=False), "cautious": Manager(cautious=True)}


def _is_saving_up(run: CompanyRun) -> bool:
    """For a hire, while there is a place to fill and a battle after this one."""
    return len(run.members) < tables().largest and len(run.chapters) < len(tables().stages) - 1


def _unwanted(run: CompanyRun) -> list[Spare]:
    return [each for each in run.wagon if not each.broken]


def _worth(run: CompanyRun) -> float:
    return sum(map(_worth_of, run.members))


def _worth_of(member: Member) -> float:
    weapons = company_content().armoury.weapons
    shoots = weapons[role_of(member).weapon].range and weapons[member.weapon].range
    return strength_of(member) + _A_MISSILE * len(member.carries) + _A_BOW * bool(shoots)

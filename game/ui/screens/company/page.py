"""What the screens of a run share: its file, and the way that its fighters and coin are shown."""

from functools import partial

from msgspec.structs import asdict

from game.files.user.company_runs import CompanyRun, Member, RunStore
from game.play.company.members import profile_of_member
from game.play.company.tables import camp_setup, tables
from game.text.say import _, translate_name
from game.ui.app import App
from game.ui.kit import Span, Text, Widget, theme
from game.ui.screens.common import profile_widgets
from game.ui.screens.common.page import MenuPage

OWN_COLOUR, ENEMY_COLOUR = 0, 1
COIN_ICON = "circle-multiple"


class RunPage(MenuPage):
    def __init__(self, app: App, store: RunStore) -> None:
        super().__init__(app)
        self.store = store

    @property
    def run(self) -> CompanyRun:
        return self.store.value

    def keep(self, run: CompanyRun) -> None:
        self.app.change_store(self.store, **asdict(run))

    def which_battle(self) -> str:
        return _("Battle {n} of {all}", n=self.run.battle_number, all=len(tables().stages))


def company_name(run: CompanyRun) -> str:
    return translate_name(tables().companies[run.company].name)


def item_name(item: str) -> str:
    return translate_name(camp_setup().armoury[item].name)


def injury_name(injury: str) -> str:
    return translate_name(tables().injuries[injury].name)


def florins(amount: int) -> str:
    return _("{n:florin|florins}", n=amount)


def purse(now: int, after: int) -> Widget:
    change = f"{now} → {after}" if after != now else str(now)
    coins = Span(change, theme.GOLD, icon=COIN_ICON)
    return Text(coins, style=theme.FIGURE, tooltip=florins(now), id="purse")


def member_figure(member: Member, size: float) -> Widget:
    profile, setup = profile_of_member(member), camp_setup()
    tip = partial(profile_widgets.tooltip_for, profile, setup, member.name, member.wounds)
    return profile_widgets.figure(profile, setup.armoury, OWN_COLOUR, size, tip)

"""The end of a run: its battles, its dead and its best blow."""

from collections.abc import Iterator

from game.files.user.company_runs import Chapter, CompanyRun, Member
from game.play.company.contracts import captain_of
from game.play.company.members import role_of
from game.play.company.runs import is_won
from game.play.company.tables import tables
from game.play.match.descriptions import level_name
from game.text.say import _, sanitised, translate_name
from game.ui.kit import (
    Button,
    CardGrid,
    Column,
    Panel,
    Row,
    Scroll,
    Span,
    Text,
    Widget,
    theme,
)
from game.ui.screens.company.page import RunPage, company_name, member_figure
from game.ui.screens.company.report import blow_sentence, death_sentence, outcome_name, told


class StoryScreen(RunPage):
    first_focus = "again"

    def enter(self) -> None:
        wins = [e.value.path for e in self.app.company_runs() if e.value and is_won(e.value.value)]
        latest = bool(wins) and wins[0] == self.store.path
        self._opened = [
            each for each in tables().companies.values() if latest and each.wins == len(wins)
        ]

    def view(self) -> Widget:
        run = self.run
        level = translate_name(tables().difficulties[run.difficulty].name)
        opened = (_("Now open: {company}", company=translate_name(e.name)) for e in self._opened)
        ending = Panel(
            Text(_ending(run), style=theme.HEADING, color=theme.GOLD if is_won(run) else None),
            *(told("lock-open-variant", each, theme.GOOD) for each in opened),
            *self._best_blow(),
            Text(
                f"{level} ({level_name(run.difficulty)}) · {_('Seed')} {run.seed}",
                style=theme.CAPTION,
            ),
        )
        columns = CardGrid(
            Panel(*self._battles()), Panel(*self._roll_call(), gap=theme.S), cell_width=480
        )
        again = Button("again", _("A new run"), self._again, icon="flag_variant", variant="primary")
        return self.page(company_name(run), Scroll("story", ending, columns, grow=1), tools=[again])

    def _best_blow(self) -> Iterator[Widget]:
        blows = [(each.blow, each.title) for each in self.run.chapters if each.blow]
        if blows:
            blow, title = max(blows, key=lambda each: each[0].merit)
            yield told(
                "flash",
                _("Best blow: {what}", what=f"{translate_name(title)}. {blow_sentence(blow)}"),
                theme.GOLD,
            )

    def _battles(self) -> Iterator[Widget]:
        yield Text(_("Its battles"), style=theme.LABEL)
        yield from (_chapter(number, each) for number, each in enumerate(self.run.chapters, 1))
        if not self.run.chapters:
            yield Text(_("None."), color=theme.MUTED)

    def _roll_call(self) -> Iterator[Widget]:
        if self.run.members:
            yield Text(_("Those who lived"), style=theme.LABEL)
            yield from (_member_row(each, "") for each in self.run.members)
        dead = [(fallen, each) for each in self.run.chapters for fallen in each.dead]
        if dead:
            yield Text(_("Its dead"), style=theme.LABEL)
        for fallen, chapter in dead:
            yield _member_row(fallen.member, translate_name(chapter.title))

    def _again(self) -> None:
        self.app.routes.show_title()
        self.app.routes.show_companies()


def _ending(run: CompanyRun) -> str:
    captain, met_the_captain = captain_of(run).called, len(run.chapters) == len(tables().stages)
    if is_won(run):
        return _(
            "{fighter} has fallen, and every town between here and the sea knows your name.",
            fighter=captain,
        )
    if not run.members:
        if met_the_captain:
            return _("They came as far as {fighter}, and nobody came back.", fighter=captain)
        return _("Nobody came back. {fighter} never heard of them.", fighter=captain)
    if met_the_captain:
        return _("They came as far as {fighter}, and lived to tell of it.", fighter=captain)
    return _("They shared out the purse and went home. {fighter} is still there.", fighter=captain)


def _chapter(number: int, chapter: Chapter) -> Widget:
    colour = theme.GOOD if chapter.outcome == "won" else theme.BAD
    events = [*map(blow_sentence, filter(None, [chapter.blow])), *map(death_sentence, chapter.dead)]
    heading = Row(
        Text(f"{number}. {translate_name(chapter.title)}", style=theme.STRONG, grow=1),
        Text(
            Span(outcome_name(chapter), colour),
            f" · {_('{n:round|rounds}', n=chapter.rounds)}",
            style=theme.SMALL,
        ),
    )
    told_of = Text(". ".join(events) + ".", style=theme.CAPTION)
    return Column(heading, bool(events) and told_of, gap=0)


def _member_row(member: Member, fate: str) -> Widget:
    role = translate_name(role_of(member).name)
    felled = _("{n:foe put out|foes put out}", n=member.felled)
    words = Column(
        Text(
            Span(sanitised(member.name), bold=True),
            f", {role}",
            f" · {felled}" if member.felled else "",
        ),
        bool(fate) and Text(fate, style=theme.CAPTION),
        gap=0,
        grow=1,
    )
    return Row(member_figure(member, 44), words)

"""After a company's battle: what it brought, and what it cost."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from game.battle.state.components import Initiative
from game.files.user.company_runs import BestBlow, Chapter, Fallen
from game.play.company.members import lessons_due
from game.play.company.tables import camp_setup
from game.play.match.descriptions import describe_saved_outcome
from game.play.match.match import Match
from game.play.match.saving import match_of
from game.text import names
from game.text.say import _, in_context, translate_name
from game.ui.kit import Button, Column, Icon, Panel, Row, Scroll, Text, Widget, theme
from game.ui.screens.common.lineup import lineup
from game.ui.screens.common.page import tool_button
from game.ui.screens.common.rematch import afterwards_tips
from game.ui.screens.company.page import COIN_ICON, RunPage, florins, injury_name, item_name


class ReportScreen(RunPage):
    first_focus = "onward"

    @cached_property
    def _match(self) -> Match:
        assert self.run.battle
        return match_of(self.run.battle)

    def view(self) -> Widget:
        run, routes, tips = self.run, self.app.routes, afterwards_tips()
        assert run.battle
        chapter, end = run.chapters[-1], run.battle.state
        # Those who retreated have left the board too, but on their feet.
        standing = (run.battle.start[e.id] for e in run.members if e.id not in chapter.injured)
        on_foot = [replace(each, initiative=Initiative(1)) for each in standing]
        down = [end[name] for name in (*chapter.injured, *(e.member.id for e in chapter.dead))]
        won = chapter.outcome == "won"
        picture = lineup(end, on_foot if won else on_foot + down, won, lambda: 1)
        lines = Scroll("report", *self._lines(chapter), gap=12)
        if self.viewport.compact:
            body = Panel(lines, grow=1)
        else:
            left = Column(
                Text(outcome_name(chapter), style=theme.DISPLAY, align="center"),
                chapter.outcome != "retreated"
                and Text(describe_saved_outcome(run.battle), color=theme.MUTED, align="center"),
                picture,
                grow=1,
                justify="center",
            )
            body = Panel(
                Row(
                    left,
                    Column(lines, width=520, justify="center"),
                    gap=theme.XL,
                    grow=1,
                    align="stretch",
                ),
                fill=theme.WELL,
                padding=theme.XL,
                grow=1,
            )
        tools = [
            tool_button(
                self,
                "review",
                _("Review"),
                "magnify",
                lambda: routes.show_review(self._match),
                tips["review"],
            ),
            tool_button(
                self,
                "watch",
                _("Replay"),
                "history",
                lambda: routes.show_replay(self._match),
                tips["replay"],
            ),
            Button(
                "onward",
                _("The story") if run.over else _("To the camp"),
                self._go_on,
                icon="arrow_right",
                variant="primary",
            ),
        ]
        title = outcome_name(chapter) if self.viewport.compact else translate_name(chapter.title)
        return self.page(title, body, tools=tools)

    def _lines(self, chapter: Chapter) -> Iterator[Widget]:
        run = self.run
        if chapter.coin > 0:
            pay = _("Pay: {coin}", coin=florins(chapter.coin - chapter.bonus))
            bonus = _(", and {n} for the bonus objective", n=chapter.bonus) if chapter.bonus else ""
            yield told(COIN_ICON, pay + bonus, theme.GOLD)
        elif chapter.coin:
            yield told(
                COIN_ICON, _("The retreat cost {coin}", coin=florins(-chapter.coin)), theme.BAD
            )
        elif not run.over:
            yield told(COIN_ICON, _("No pay"), theme.MUTED)
        yield from (told("grave-stone", death_sentence(each), theme.BAD) for each in chapter.dead)
        for member in run.members:
            if injury := chapter.injured.get(member.id):
                words = _(
                    "{fighter} comes back injured: {injury}",
                    fighter=member.name,
                    injury=injury_name(injury),
                )
                yield told("bone", words, theme.WARNING)
        for icon, words, items, colour in (
            ("sword", _("Taken from the enemy"), chapter.taken, theme.GOOD),
            ("hammer-wrench", _("Broken, until it is repaired"), chapter.broken, theme.WARNING),
            ("close-circle-outline", _("Gone for good"), chapter.gone, theme.BAD),
        ):
            if items:
                yield told(icon, f"{words}: {', '.join(map(item_name, items))}", colour)
        for member in run.members:
            if gained := chapter.renown.get(member.id):
                words = _("{fighter}: +{n} renown", fighter=member.name, n=gained)
                due = lessons_due(member) > 0 and not run.over
                yield told(
                    "star", words + (_(", and a technique to learn") if due else ""), theme.GOLD
                )
        if chapter.blow:
            yield told(
                "flash", _("Best blow: {what}", what=blow_sentence(chapter.blow)), theme.TEXT
            )

    def _go_on(self) -> None:
        self.app.change_store(self.store, battle=None)
        self.app.routes.show_run(self.store)


def told(icon: str, words: str, colour: theme.Color) -> Widget:
    return Row(Icon(icon, 22, colour), Text(words, grow=1), align="start")


def outcome_name(chapter: Chapter) -> str:
    words = {
        "won": _("Victory"),
        "lost": _("Defeat"),
        "retreated": in_context("outcome", "Retreat"),
    }
    return words[chapter.outcome]


def death_sentence(fallen: Fallen) -> str:
    name, by = fallen.member.name, fallen.by
    if fallen.in_chasm and by:
        return _("{by} sent {fighter} into the chasm", fighter=name, by=by)
    if by:
        return _("{fighter} fell to {by}, and did not come back", fighter=name, by=by)
    if fallen.in_chasm:
        return _("{fighter} went into the chasm, and is gone", fighter=name)
    return _("{fighter} did not come back", fighter=name)


def blow_sentence(blow: BestBlow) -> str:
    action = names.action_name(blow.action, camp_setup().repertoire)
    facts = {"by": blow.by, "target": blow.target, "action": action, "n": blow.wounds}
    if blow.out == "chasm":
        return _("{by} sent {target} into the chasm ({action})", **facts)
    if blow.out:
        return _("{by} felled {target} with {n:wound|wounds} ({action})", **facts)
    return _("{by} dealt {target} {n:wound|wounds} ({action})", **facts)

"""The end of a battle, as a moment: who won, who did most, the stars, and what to fight next."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.battle.state.snapshot import FighterState
from game.files.scenario.reader import read_scenario
from game.files.scenario.scenario import Scenario
from game.play.analysis.summary import FighterTotals, best_fighter, summarise
from game.play.generator.pool_draft import next_in_series
from game.play.generator.skirmish import RANDOM, random_match
from game.play.match.descriptions import describe_outcome, level_name, player_name
from game.play.match.match import CUSTOM, Match
from game.play.match.seating import hardest_beaten, solo_seats
from game.play.skirmish.series import next_skirmish, stars
from game.text.goals import bonus_sentence
from game.text.say import _, translate_name
from game.ui.app import App
from game.ui.kit import (
    Anchored,
    Button,
    Child,
    Column,
    Flow,
    Panel,
    Row,
    Screen,
    Span,
    Stack,
    Text,
    Widget,
    theme,
)
from game.ui.panels.fighter_widgets import name_span
from game.ui.panels.stars import star_row
from game.ui.screens.common.lineup import lineup
from game.ui.screens.common.rematch import (
    afterwards_tips,
    is_hotseat,
    score_panel,
    series_battle,
    swapped_rematch,
)
from game.ui.screens.common.rulesets import RulesetChoices, remembered_ruleset

_ENTRANCE_MS = 700


class _Sequel(NamedTuple):
    label: str
    tip: str
    begin: Callable[[], Match] | None
    """None if there are squads to be drafted first."""


def is_defeat(match: Match) -> bool:
    """Whether there are people playing, and the computer has beaten them all."""
    result = match.state.result
    teams = {each.identity.team for each in match.human_fighters}
    return bool(result and result.winner and teams and result.winner not in teams)


class ResultScreen(Screen):
    """`beaten_before` is the hardest level that had been beaten in this skirmish until now."""

    overlay = True

    def __init__(self, app: App, match: Match, beaten_before: str | None) -> None:
        self.app, self.match, self._beaten_before = app, match, beaten_before
        assert match.state.result
        self._winner, self._defeat = match.state.result.winner, is_defeat(match)
        self._totals = summarise(match).totals
        self._fighters = self._featured()
        self._best = best_fighter({each.id: self._totals[each.id] for each in self._fighters})
        self._fighters.sort(key=lambda each: (each.id != self._best, each.position is None))
        self._level = hardest_beaten(match, None)
        """The computer's, if it has been beaten."""
        self._next = self._sequel()
        self.first_focus = "next" if self._next else "rematch"
        self._entrance = 0.0

    def _sequel(self) -> _Sequel | None:
        match, level = self.match, self._level
        if match.info.best_of and not match.series_winner:
            label = series_battle(match.scored_seats(), match.info.best_of)
            return _Sequel(
                label, _("The same squads, on new ground"), partial(next_in_series, match)
            )
        if match.info.best_of:
            return _Sequel(_("A new draft"), _("Pick new squads from a new pool"), None)
        if match.info.scenario == RANDOM:
            tip = _("New ground and new squads")
            return _Sequel(
                _("Another random skirmish"), tip, partial(random_match, match.scored_seats())
            )
        if not level or is_hotseat(match):
            return None
        scenario = read_scenario(next_skirmish(match.info.scenario, level, self.app.settings.cards))
        label = _("Next: {battle}", battle=translate_name(scenario.name))
        return _Sequel(
            label, translate_name(scenario.about), partial(self._match_of, scenario, level)
        )

    def _featured(self) -> list[FighterState]:
        """The winners; the players' own fighters if they lost; in a draw, whoever stands."""
        everyone = self.match.state.fighters
        if self._defeat:
            return self.match.human_fighters
        if self._winner:
            return [each for each in everyone if each.identity.team == self._winner]
        return [each for each in everyone if each.position] or list(everyone)

    def enter(self) -> None:
        self._entered_at = self.window.now
        self.window.guard_double_click()

    def update(self, now_ms: int) -> int | None:
        if self._entrance >= 1:
            return None
        moves = self.app.settings.animation in ("normal", "fast")
        self._entrance = min(1, (now_ms - self._entered_at) / _ENTRANCE_MS) if moves else 1
        self.repaint()
        return now_ms

    def view(self) -> Widget:
        compact, won = self.viewport.compact, bool(self._winner) and not self._defeat
        title = _("Victory") if won else _("Defeat") if self._defeat else _("Draw")
        color = theme.GOLD if won else theme.TEXT
        honours = (self._best_card(), self._stars_card(), score_panel(self.match))
        panel = Panel(
            Text(
                title, style=theme.TITLE if compact else theme.DISPLAY, color=color, align="center"
            ),
            Text(describe_outcome(self.match), color=theme.MUTED, align="center", lines=1),
            self._honours_line(),
            lineup(self.match.state, self._fighters, won, lambda: self._entrance),
            Row(*honours, gap=theme.M if compact else 48, justify="center"),
            Flow(*self._buttons(), justify="center", padding=(0, 0 if compact else theme.M)),
            fill=theme.WELL,
            border=theme.mix(theme.LINE, color, 0.4),
            radius=12,
            padding=theme.M if compact else (theme.XL, theme.L),
            gap=theme.S if compact else theme.M,
            width=940,
            height=min(600, self.viewport.height - 2 * theme.M),
        )
        close = Button(
            "result.close", "", self.close, icon="close", variant="quiet", tooltip=_("Close")
        )
        return Anchored(
            Stack(panel, Anchored(close, "end", "start"), width=panel.width, height=panel.height)
        )

    def _honours_line(self) -> Child:
        """Who has won the series, and which bonus objectives people have met."""
        match, lines = self.match, list[str]()
        if side := match.series_winner:
            lines.append(
                _("{player} wins the best of three", player=player_name(match.seats[side], side))
            )
        met = (b for b in match.state.goals.bonuses if b.met and match.seats[b.side].is_human)
        lines += (_("Done! {what}", what=bonus_sentence(each)) for each in met)
        words = " · ".join(lines)
        return bool(lines) and Text(
            words, style=theme.STRONG, color=theme.GOLD, align="center", lines=1
        )

    def _best_card(self) -> Child:
        if self._best is None:
            return None
        label = _("Fought hardest") if self._defeat else _("Best fighter")
        name = name_span(self.match.state, self._best)
        feats = " · ".join(_feats(self._totals[self._best]))
        heading = Text(Span(icon="crown", color=theme.GOLD), f" {label}: ", name, lines=1)
        below = Text(feats, style=theme.CAPTION, lines=1)
        return Column(heading, below, gap=0, align="center", id="best")

    def _stars_card(self) -> Child:
        if not self._level or self.match.info.scenario in (None, CUSTOM):
            return None
        had, level = stars(self._beaten_before), level_name(self._level)
        has, size = max(had, stars(self._level)), 18 if self.viewport.compact else 36
        earned = _("{n:new star|new stars}", n=has - had) if has > had else None
        words = Column(
            Text(earned, style=theme.STRONG, color=theme.GOLD, lines=1) if earned else None,
            Text(_("Level beaten: {level}", level=level), style=theme.CAPTION, lines=1),
            gap=0,
        )
        return Row(star_row(has, size), words, id="stars")

    def _buttons(self) -> Iterator[Widget]:
        routes, match = self.app.routes, self.match
        if self._next:
            label, tip, begin = self._next
            yield Button(
                "next",
                _("Next battle") if self.viewport.compact else label,
                lambda: self._start(begin()) if begin else self._draft_again(),
                icon="arrow_right",
                variant="primary",
                tooltip=tip,
            )
        post = partial(routes.post, match.history, match.state, match.info)
        entries = (
            ("rematch", _("Rematch"), "sword_cross", "r", lambda: self._start(match.rematch())),
            (
                "swap",
                _("Swap"),
                "swap_horizontal",
                "s",
                lambda: self._start(swapped_rematch(match)),
            ),
            ("charts", _("Summary"), "chart_line", "c", partial(routes.show_summary, match)),
            ("review", _("Review"), "magnify", "v", partial(routes.show_review, match)),
            ("watch", _("Replay"), "history", "w", partial(routes.show_replay, match)),
            ("post", _("Post it"), "share-variant-outline", "ctrl+p", post),
            ("menu", _("Menu"), "home_outline", "m", routes.show_title),
        )
        about = afterwards_tips()
        tips = {"swap": _("Rematch, sides swapped"), "review": about["review"]}
        tips |= {"charts": about["summary"], "watch": about["replay"]}
        in_series = match.info.best_of and not match.series_winner
        for id, label, icon, key, action in entries[2:] if in_series else entries:
            yield Button(
                id,
                label,
                action,
                icon=None if self.viewport.compact else icon,
                hotkey=key,
                badge=False,
                variant="primary" if id == self.first_focus else "normal",
                tooltip=tips.get(id, label),
            )

    def clicked_outside(self) -> None:
        self.close()

    def _start(self, match: Match) -> None:
        self.app.routes.start_battle(match)
        self.window.guard_double_click()

    def _draft_again(self) -> None:
        self.app.routes.show_title()
        self.app.routes.show_pool_draft()

    def _match_of(self, scenario: Scenario, level: str) -> Match:
        """With the side and the rules that its card remembers."""
        record = self.app.skirmish_record(scenario.id)
        scenario = RulesetChoices().apply(remembered_ruleset(self.app, scenario), scenario)
        side = record.side if record.side in scenario.sides else next(iter(scenario.sides))
        return Match.of(scenario, solo_seats(scenario, side, level))


def _feats(totals: FighterTotals) -> list[str]:
    """The two greatest."""
    feats = (
        (totals.put_out, _("{n:foe put out|foes put out}", n=totals.put_out)),
        (
            totals.hurled_off,
            _("{n:foe hurled off a cliff|foes hurled off a cliff}", n=totals.hurled_off),
        ),
        (totals.wounds, _("{n:wound dealt|wounds dealt}", n=totals.wounds)),
        (totals.crashes, _("{n:foe crashed|foes crashed}", n=totals.crashes)),
        (totals.withered, _("{n} Initiative taken", n=totals.withered)),
    )
    return [words for count, words in feats if count][:2]

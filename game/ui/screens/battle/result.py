"""The end of a battle, as a moment: who won, who did most, the stars, and what to fight next."""

from collections.abc import Iterator
from functools import partial

from game.battle.state.snapshot import FighterState
from game.files.scenario.reader import read_scenario
from game.play.analysis.summary import FighterTotals, best_fighter, summarise
from game.play.match.descriptions import describe_outcome, level_name
from game.play.match.match import Match
from game.play.match.seating import CUSTOM, hardest_beaten, solo_seats
from game.play.skirmish.series import next_skirmish, stars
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
from game.ui.screens.battle.lineup import lineup
from game.ui.screens.common.rematch import afterwards_tips, is_hotseat, score_panel, swapped_rematch
from game.ui.screens.common.rulesets import RulesetChoices, remembered_ruleset

_ENTRANCE_MS = 700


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
        self._next = None
        if self._level and not is_hotseat(match):
            path = next_skirmish(match.info.scenario, self._level, app.settings.cards)
            self._next = read_scenario(path)
        self.first_focus = "next" if self._next else "rematch"
        self._entrance = 0.0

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
            label = _("Next: {battle}", battle=translate_name(self._next.name))
            label = _("Next battle") if self.viewport.compact else label
            tip = translate_name(self._next.about)
            yield Button(
                "next", label, self._fight_next, icon="arrow_right", variant="primary", tooltip=tip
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
        for id, label, icon, key, action in entries:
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

    def _fight_next(self) -> None:
        """Against the same level, with the side and the rules that its card remembers."""
        assert self._next and self._level
        record = self.app.skirmish_record(self._next.id)
        scenario = RulesetChoices().apply(remembered_ruleset(self.app, self._next), self._next)
        side = record.side if record.side in scenario.sides else next(iter(scenario.sides))
        self._start(Match.of(scenario, solo_seats(scenario, side, self._level)))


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

"""A drill on the battle screen: its lesson, its goal and a tip, and then the result."""

from collections.abc import Iterable, Sequence
from functools import partial

from game.battle.commands.command import Command
from game.files.scenario.drills import Drill
from game.files.user.settings import AutoEnd, StandingOrders
from game.model.sections import BattleRules
from game.play.match.match import Match, Seat
from game.play.script.drills import drill_command, drill_match, is_passed, tip
from game.text.names import side_name
from game.text.say import _, translate_name
from game.ui.app import App
from game.ui.board.lesson import lesson_squares
from game.ui.board.picking.planner import KIND
from game.ui.kit import (
    Button,
    Child,
    Column,
    Icon,
    Panel,
    Row,
    Screen,
    Span,
    Text,
    Widget,
    dialog,
    sound,
    theme,
)
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.common.lineup import lineup


class DrillScreen(BattleScreen):
    """`later` are the drills that follow this one."""

    standalone = may_yield = False
    offers_hints = False

    def __init__(self, app: App, drill: Drill, later: Sequence[Drill] = ()) -> None:
        super().__init__(app, drill_match(drill))
        self.drill, self.later = drill, later
        self.passed = False
        self.board.lesson = lesson_squares(drill)
        self.board.follow_fight()
        self.picker.repertoire = drill.taught
        self.match.listeners.append(self._check_passed)
        # A standing order would answer the very prompt that a drill is about.
        self.controller.set_orders(drill.side, StandingOrders())

    def _check_passed(self, match: Match) -> None:
        if not self.passed and is_passed(self.drill, match.battle):
            self.passed = True
            passed_ids = dict.fromkeys((*self.app.settings.drills_passed, self.drill.id))
            self.app.change_settings(drills_passed=tuple(passed_ids))

    def enter(self) -> None:
        super().enter()
        if self.viewport.compact:
            self._show_lesson()

    def update(self, now_ms: int) -> int | None:
        if not self.picker.kind and (kind := self._taught_kind()):
            self.picker.choose_kind(kind)
            self.refresh()
        return super().update(now_ms)

    def _taught_kind(self) -> str | None:
        """That of the solution's next attack, so that a second click plays what the tip asks."""
        own = (ply.command for ply in self.match.history if ply.side == self.drill.side)
        played, taught = _kinds(own), _kinds(self.drill.solution)
        on_course = taught[: len(played)] == played
        return next(iter(taught[len(played) :]), None) if on_course else None

    def adjust_command(self, command: Command) -> Command:
        return drill_command(self.drill, self.match.battle, command)

    @property
    def auto_end(self) -> AutoEnd:
        """The tips say when to end it."""
        return "never"

    def is_over(self) -> bool:
        return self.passed or super().is_over()

    def finish(self) -> None:
        if self.passed and not self.match.state.result:
            sound.play("victory")
        self.window.push(DrillResultDialog(self))

    def restart(self) -> None:
        self.go_to(self.drill, self.later)

    def go_to(self, drill: Drill, later: Sequence[Drill]) -> None:
        self.quit()
        self.app.routes.start_drill(drill, later)

    def quit(self) -> None:
        screens = self.window.screens
        for screen in reversed(screens[screens.index(self) :]):
            screen.close()

    def player_name(self, side: str, seat: Seat | None = None) -> str:
        """The opponent follows the drill, and is none of the computer's players."""
        return side_name(side)

    def result_panel(self) -> Widget:
        return Button("verdict", _result_title(self.passed), self.finish, hotkey="enter")

    def goal(self) -> Widget:
        return Text(
            Span(translate_name(self.drill.goal), theme.GOLD, bold=True, icon="flag_checkered")
        )

    def conditions(self) -> Widget:
        rounds = _("{n:round|rounds}", n=self.match.state.rules[BattleRules].rounds)
        limit = Span(rounds, icon="timer_sand", tooltip=_("The time that you have"))
        fixed = Span(_("Fixed dice"), icon="dice_d10", tooltip=_dice_note())
        return Text(limit, "   ", fixed, style=theme.CAPTION, grow=1)

    def banner(self) -> Child:
        compact = self.viewport.compact
        retry = Button(
            "drill.retry",
            "" if compact else _("Retry"),
            self.restart,
            icon="restart",
            hotkey="ctrl+r",
            badge=False,
            tooltip=_("Retry") if compact else None,
        )
        if compact:
            lesson = Button(
                "drill.lesson",
                "",
                self._show_lesson,
                icon="school_outline",
                tooltip=_("The lesson"),
            )
            return Row(self._tip(theme.Style("regular", 13), lines=2), lesson, retry, gap=theme.S)
        lesson_text = Text(translate_name(self.drill.scenario.about), "  ", _rule_link(self))
        text_column = Column(lesson_text, self._tip(theme.STRONG), gap=theme.XS, grow=1)
        goal_column = Column(self.goal(), Row(self.conditions(), retry), gap=0, width=328)
        return Panel(
            Row(text_column, goal_column, gap=theme.L), padding=(10, 6), border=theme.GOLD_SHADE
        )

    def _tip(self, style: theme.Style, lines: int | None = None) -> Widget:
        text = ""
        if self.picker.enabled and not self.board.playback.busy:
            advice = tip(self.drill, self.match.battle)
            text = (
                translate_name(advice.text)
                if advice
                else _("That has not done it. Retry, or play on.")
            )
        # The height is reserved, so that the board does not jump when there is no tip.
        return Row(
            bool(text) and Icon("hand_pointing_right", style.size + 4, theme.GOOD),
            Text(text, style=style, color=theme.GOOD, lines=lines, grow=1, id="drill.tip"),
            gap=6,
            grow=1,
            min_height=2 * round(1.3 * style.size),
        )

    def _show_lesson(self) -> None:
        self.window.push(LessonDialog(self))


class LessonDialog(Screen):
    """What the banner has no room for when the text is large."""

    overlay = True
    first_focus = "lesson.ok"

    def __init__(self, screen: DrillScreen) -> None:
        self.screen = screen

    def view(self) -> Widget:
        scenario = self.screen.drill.scenario
        return dialog(
            translate_name(scenario.name),
            Text(translate_name(scenario.about), "  ", _rule_link(self.screen)),
            self.screen.goal(),
            self.screen.conditions(),
            Text(_dice_note(), style=theme.CAPTION),
            buttons=[Button("lesson.ok", "OK", self.close, variant="primary", min_width=80)],
            width=520,
        )


class DrillResultDialog(Screen):
    overlay = True

    def __init__(self, screen: DrillScreen) -> None:
        self.screen = screen
        self.first_focus = "verdict.onward" if screen.passed else "verdict.retry"

    def back(self) -> None:
        self.screen.quit()

    def view(self) -> Widget:
        screen, passed = self.screen, self.screen.passed
        icon, colour = ("check_circle", theme.GOOD) if passed else ("close_circle", theme.BAD)
        retry = Button(
            "verdict.retry",
            _("Retry"),
            screen.restart,
            icon="restart",
            variant="normal" if passed else "primary",
        )
        return dialog(
            _result_title(passed),
            passed and not self.viewport.compact and self._winners(),
            Row(
                Icon(icon, 28, colour),
                Text(translate_name(screen.drill.goal), style=theme.STRONG, grow=1),
            ),
            Text(translate_name(screen.drill.scenario.about), "  ", _rule_link(screen)),
            buttons=[
                Button("verdict.list", _("Drills"), screen.quit, hotkey="escape"),
                retry,
                passed and self._next_button(),
            ],
            width=540,
        )

    def _winners(self) -> Widget:
        state, side = self.screen.match.state, self.screen.drill.side
        own = [each for each in state.fighters if each.identity.side == side]
        return Column(lineup(state, own, True, lambda: 1), height=200)

    def _next_button(self) -> Widget:
        screen = self.screen
        if not screen.later:
            label, go = _("On to a real fight"), self._to_skirmishes
        else:
            following, *later = screen.later
            label = _("Next: {drill}", drill=translate_name(following.scenario.name))
            go = partial(screen.go_to, following, later)
        return Button("verdict.onward", label, go, icon="arrow_right", variant="primary")

    def _to_skirmishes(self) -> None:
        self.screen.app.routes.show_title()
        self.screen.app.routes.show_skirmishes()


def _kinds(commands: Iterable[Command]) -> list[str]:
    return [kind for each in commands if (kind := getattr(each, KIND, None))]


def _result_title(passed: bool) -> str:
    return _("Drill passed") if passed else _("Not this time")


def _dice_note() -> str:
    return _(
        "In a drill all dice fall close to their average,"
        " so the move with the best odds always works."
    )


def _rule_link(screen: DrillScreen) -> Span:
    rule = screen.drill.rule
    return Span(f"§{rule}", link=partial(screen.app.routes.show_rule, rule), tooltip=_("Rulebook"))

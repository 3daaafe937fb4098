"""The preview of an action: its choices, its odds side by side, and the buttons that play it."""

from collections.abc import Iterator, Mapping
from functools import partial

from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.commands.action import Action, ActionSpec
from game.battle.ecs.events import Fell, InitiativeShifted, Moved
from game.battle.lookahead.forecast import Forecast
from game.text import names
from game.text.citations import action_citation
from game.text.outcomes import fall_phrase
from game.text.say import _, percent, say
from game.ui.board.drawing.appearance import action_icon
from game.ui.board.picking.action_preview import ActionPreview
from game.ui.board.picking.picker import Picker
from game.ui.board.picking.planner import Plan
from game.ui.board.picking.preview_marks import jump_fall_note
from game.ui.kit import (
    Button,
    Cached,
    Child,
    Column,
    Dropdown,
    Flow,
    Icon,
    RadioGroup,
    Row,
    Scroll,
    Span,
    Table,
    TableColumn,
    Text,
    Widget,
    theme,
)
from game.ui.panels.action_info import action_keys, cost_of, preparation_key
from game.ui.panels.area_odds import area_odds
from game.ui.panels.breakdown import breakdown
from game.ui.panels.explain import ShowRule, capitalised, rule_link, warning
from game.ui.panels.fighter_widgets import fighter_card
from game.ui.panels.odds_table import odds_rows
from game.ui.panels.technique_text import limit_spans

_MAX_RADIO_OPTIONS = 3


def forecast_panel(
    picker: Picker,
    preview: ActionPreview,
    show_rule: ShowRule,
    compact: bool = False,
    origins: bool = True,
) -> Widget:
    """A `compact` one puts the odds before the rule and the target. See `rule_link` too."""
    selected = bool(picker.suggested) or preview.target == picker.target
    played = tuple(plan.commands for plan in preview.plans.values())
    key = (
        picker.planner,
        preview.action,
        preview.target,
        played,
        picker.kind_of(preview),
        selected,
        picker.preparation,
        picker.pointed_door,
    )
    panel = _ForecastPanel(picker, preview, selected, show_rule, compact, origins)
    return Cached((*key, compact), panel.widget, grow=1)


class _ForecastPanel:
    def __init__(
        self,
        picker: Picker,
        preview: ActionPreview,
        selected: bool,
        show_rule: ShowRule,
        compact: bool,
        origins: bool,
    ) -> None:
        self.compact, self.origins = compact, origins
        self.picker, self.preview, self.selected, self.show_rule = (
            picker,
            preview,
            selected,
            show_rule,
        )
        self.planner, self.state = picker.planner, picker.planner.state
        self._keys = action_keys(self.planner.actions)
        self.kind = picker.kind_of(preview)
        self.plan = preview.plans.get(self.kind)

    def widget(self) -> Widget:
        return Column(
            self._heading(),
            Scroll("forecast", *self._body(), gap=5, grow=1),
            None if self.preview.refusal else self._buttons(),
            gap=6,
        )

    def _heading(self) -> Widget:
        action, picker = self.preview.action, self.picker
        return Row(
            Icon(action_icon(action), 22, theme.GOLD),
            Text(
                names.action_name(action.id, self.state.repertoire),
                style=theme.HEADING,
                color=theme.GOLD,
                lines=1,
                grow=1,
                tooltip=lambda: Column(
                    Text(names.action_rule(action.id, self.state), style=theme.SMALL),
                    rule_link(action_citation(action.id), self.show_rule, self.origins),
                ),
            ),
            self.selected
            and Button(
                "cancel",
                on_press=picker.clear,
                icon="close",
                hotkey="escape",
                variant="quiet",
                padding=(3, 0),
                height=26,
                tooltip=_("Cancel"),
            ),
            min_height=26,
        )

    def _rule_and_target(self) -> Iterator[Child]:
        preview, state = self.preview, self.state
        if preview.action.command is not PlainAttack:
            yield Text(names.action_rule(preview.action.id, state), style=theme.CAPTION)
        forecast = self.plan and self.plan.forecast
        if self._is_crowd():
            return
        if target := preview.target_id or (forecast and forecast.target):
            yield fighter_card(
                state, state[target], self.planner.sheet(target), self.show_rule, brief=True
            )

    def _is_crowd(self) -> bool:
        """Whether there are odds for others than the target: those in an area."""
        forecast = self.plan and self.plan.forecast
        if not forecast or not forecast.affected:
            return False
        return forecast.affected != (self.preview.target_id or forecast.target,)

    def _body(self) -> Iterator[Child]:
        preview, forecast = self.preview, self.plan and self.plan.forecast
        yield from () if self.compact else self._rule_and_target()
        if preview.refusal:
            yield warning(say(preview.refusal))
        lead_up = self._lead_up_note(forecast) if forecast else None
        yield Flow(self._cost_note(), *self._limits(), lead_up, *self._shortcuts(), gap=6)
        yield from self._own_falls(forecast) if forecast else ()
        if forecast and self._is_crowd():
            yield area_odds(forecast)
            yield from self._rule_and_target() if self.compact else ()
            yield Flow(*self._choices(), gap=6)
            return
        yield from (
            self._odds_if_adjacent() if preview.refusal else [self._odds_table(preview.plans)]
        )
        if self.plan and self.plan.refusal and not preview.refusal:
            yield warning(say(self.plan.refusal))
        choices = list(self._choices())
        yield bool(choices) and Flow(*choices, gap=6)
        if forecast:
            yield from breakdown(self.planner, preview, forecast, self.show_rule)
        if self.picker.move_planner is not self.planner:
            words = _("Click a dotted square to do this and go there")
            yield Text(Span(words, icon="run"), style=theme.SMALL, color=theme.LINK)
        yield from self._rule_and_target() if self.compact else ()

    def _cost_note(self) -> Widget:
        """What the action spends, with whatever is played before it. Dashes are told in metres."""
        before = self.plan.commands[:-1] if self.plan else ()
        actions = [self.planner.spec_of(each) for each in before if isinstance(each, Action)]
        actions = [*(each for each in actions if each.cost != "free"), self.preview.action]
        costs = " + ".join(dict.fromkeys(cost_of(self.picker, each) for each in actions))
        return Text(
            Span(icon="circle", color=theme.GOLD), f" {costs}", style=theme.SMALL, id="cost"
        )

    def _limits(self) -> Iterator[Widget]:
        technique, user = self.preview.action.technique, self.planner.active
        for span in limit_spans(technique, self.state[user]) if technique and user else ():
            yield Text(span, style=theme.SMALL)

    def _own_falls(self, forecast: Forecast) -> Iterator[Widget]:
        branch = forecast.branches[0]
        jumped = False
        for event in (*branch.lead_up, *branch.events):
            if isinstance(event, Moved):
                jumped = event.how == "jump"
            elif isinstance(event, Fell) and event.fighter == self.planner.active:
                who = names.fighter_name(self.state, event.fighter)
                fall = fall_phrase(event.levels, self.state.rules)
                yield warning(f"{who} {fall}", "arrow-down-bold")
                if jumped:
                    yield Text(jump_fall_note(self.state, event.levels), style=theme.CAPTION)

    def _lead_up_note(self, forecast: Forecast) -> Child:
        events = forecast.branches[0].lead_up
        moves = [each for each in events if isinstance(each, Moved)]
        jumps = [each.metres for each in moves if each.how == "jump"]
        metres = sum(move.metres for move in moves) - sum(jumps)
        assert self.plan
        steps = [_("dash {metres} m", metres=metres)] if metres else []
        steps += [_("jump {metres} m", metres=each) for each in jumps]
        steps += [
            _("pay {n} Initiative to leave the melee", n=-each.shift.amount)
            for each in events
            if isinstance(each, InitiativeShifted) and each.shift.reason == "disengage"
        ]
        preparations = [each.aimed(self.preview.target) for each in self.preview.preparations]
        steps += [
            names.command_name(c, self.state)
            for c in self.plan.commands[:-1]
            if not isinstance(c, Dash) and c not in preparations
        ]
        words = _("First: {steps}", steps=steps)
        return bool(steps) and Text(Span(words, icon="run"), style=theme.SMALL, color=theme.LINK)

    def _odds_if_adjacent(self) -> Iterator[Child]:
        """The odds against a target that is too far for this turn."""
        preview = self.preview
        too_far = preview.refusal and preview.refusal.family in ("out_of_reach", "no_sight")
        if (
            too_far
            and preview.target_id
            and (near := self.planner.supposing_next_to(preview.target_id))
        ):
            plans = {kind: near.plan(plan.commands) for kind, plan in preview.plans.items()}
            if any(plan.forecast for plan in plans.values()):
                yield Text(_("If you stood next to it:"), style=theme.CAPTION)
                yield self._odds_table(plans)

    def _odds_table(self, plans: Mapping[str, Plan]) -> Child:
        plain = self.preview.action.plain
        rows = list(odds_rows(list(plans.values()), plain, self.show_rule))
        if len(plans) > 1:
            rows.insert(0, [None, *map(self._column_title, plans)])
        columns = [TableColumn(grow=1), *(TableColumn("", "center", 1) for _kind in plans)]
        return bool(rows) and Table(
            columns, rows, style=theme.SMALL, gap=theme.S, padding=(2, 1), striped=True, id="odds"
        )

    def _column_title(self, kind: str) -> Widget:
        chosen = kind == self.kind
        name = capitalised(names.kind_name(kind))
        return Button(
            f"kind.{kind}",
            Text(name, style=theme.LABEL, color=theme.GOLD if chosen else None, align="center"),
            partial(self.picker.choose_kind, kind),
            variant="quiet",
            selected=chosen,
            padding=(6, 4),
        )

    def _shortcuts(self) -> list[Widget]:
        """What needs no dash first, when the plain attack does: a Charge, say."""
        planner, target = self.planner, self.preview.target_id
        if self.picker.action or self.picker.suggested or not target:
            return []
        if planner.is_ready(PlainAttack.built_in, target):
            return []
        ready = [
            each
            for each in planner.actions
            if each.targeting == "enemy" and self.picker.offers(each)
            if planner.is_ready(each, target)
        ]
        return [self._shortcut(each, target) for each in ready]

    def _shortcut(self, action: ActionSpec, target: str) -> Widget:
        form = self.planner.default_form(action, target, {})
        forecast = form and self.planner.aim(form).forecast
        name = names.action_name(action.id, self.state.repertoire)
        words = f"{name} {percent(forecast.hit) if forecast else ''}"
        return Button(
            f"instead.{action.id}",
            Text(words, style=theme.SMALL),
            partial(self.picker.select_action, action),
            icon=action_icon(action),
            hotkey=self._keys.get(action),
            padding=(6, 1),
        )

    def _choices(self) -> Iterator[Widget]:
        picker = self.picker
        for preparation in self.preview.preparations:
            wanted = picker.preparation == preparation
            yield Button(
                f"first.{preparation.id}",
                Text(names.preparation_name(preparation.id), style=theme.SMALL),
                partial(picker.prepare, preparation, not wanted),
                icon="checkbox-marked" if wanted else "checkbox-blank-outline",
                hotkey=preparation_key(preparation),
                badge=False,
                selected=wanted,
                padding=(6, 6),
                tooltip=names.action_rule(preparation.id, self.state),
            )
        for field, values in self.preview.choices.items() if self.plan and self.selected else ():
            assert self.plan
            options = {v: capitalised(names.choice_label(field, v, self.state)) for v in values}
            chosen, choose = getattr(self.plan.commands[-1], field), partial(picker.choose, field)
            if len(options) > 1 or chosen:
                kind = (
                    Dropdown if None in options or len(options) > _MAX_RADIO_OPTIONS else RadioGroup
                )
                label = Text(names.field_label(field), style=theme.CAPTION)
                yield Row(label, kind(f"field.{field}", options, chosen, choose), gap=theme.S)

    def _buttons(self) -> Widget:
        if not self.selected:
            words = _("Click to aim at it, and again to strike")
            if self.picker.pointed_door:
                words = _("Click the door to do it")
            elif self.preview.action.targeting != "enemy":
                words = _("Click to aim there, and again to do it")
            return Text(Span(words, icon="cursor-default-click-outline"), style=theme.CAPTION)
        if not self.preview.plans:
            words = _("Point at a square")
            return Text(Span(words, icon="cursor-default-outline"), style=theme.CAPTION)
        buttons = (self._button(kind, plan) for kind, plan in self.preview.plans.items())
        return Flow(*buttons, gap=theme.S)

    def _button(self, kind: str, plan: Plan) -> Widget:
        picker, chosen = self.picker, kind == self.kind
        label = (
            capitalised(names.kind_name(kind))
            if kind and (len(self.preview.plans) > 1 or not self.preview.action.technique)
            else names.action_name(self.preview.action.id, self.state.repertoire)
        )
        return Button(
            f"commit.{kind}" if kind else "commit",
            label,
            partial(picker.commit, plan),
            hotkey="enter" if chosen else None,
            variant="primary" if chosen else "normal",
            disabled=say(plan.refusal) if plan.refusal else None,
            on_hover=lambda on: picker.choose_kind(kind) if on else None,
            grow=1,
            badge=not self.compact,
            min_width=90 if self.compact else 120,
        )

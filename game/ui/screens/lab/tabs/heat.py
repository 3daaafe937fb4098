"""The Heat tab: the heat map's settings, its best squares, and its marks on the board."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.actions.shove import Shove
from game.battle.commands.action import Action, ActionSpec
from game.model.grid import Square
from game.play.lab.hazards import OUT_AS_WOUNDS, HazardKind
from game.play.lab.heat import HeatCell, HeatMap, HeatQuery
from game.play.lab.measures import Measure
from game.text import names
from game.text.say import _, in_context, number, percent, say
from game.ui.board import Mark, Trail
from game.ui.board.picking.planner import KIND
from game.ui.kit import (
    Button,
    Child,
    Column,
    Dropdown,
    ProgressBar,
    RadioGroup,
    Row,
    Scroll,
    Span,
    Text,
    Toggle,
    Widget,
    theme,
)
from game.ui.panels.explain import capitalised, warning
from game.ui.screens.common.form_rows import heading, note
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.tabs.hazard_marks import HAZARD_COLOURS, HAZARD_ICONS, hazards_text
from game.ui.screens.lab.tabs.heat_marks import heat_marks, legend
from game.ui.screens.lab.widgets import attacker_and_target, fresh_turn_button, no_target_note

_FIRST_SECONDS, _LATER_SECONDS = 0.1, 0.025
_MAX_BEST_LISTED = 3


class HeatPanel:
    def __init__(self, model: LabModel) -> None:
        self.model = model
        self.measure: Measure = "effect"
        self._measure_chosen = False
        self.move_first = False
        self.shown = False
        self._map: HeatMap | None = None
        self._marks: list[Mark] | None = None

    def on_open(self) -> None:
        """Until the user picks a measure, prefer "hazard" if it differs between squares."""
        action = self.model.selected_action()
        if action and not self._measure_chosen:
            hazards = HeatMap(self.model.state, HeatQuery(action, "hazard"))
            hazards.work(_FIRST_SECONDS)
            self.measure = "hazard" if hazards.varies else "effect"

    def choose_measure(self, measure: Measure) -> None:
        self.measure, self._measure_chosen = measure, True

    @property
    def map(self) -> HeatMap | None:
        """The heat map of the current position and selection, restarted when either changes."""
        model = self.model
        action = model.selected_action() if self.shown and not model.board.playback.busy else None
        if action is None:
            return None
        if isinstance(action.aim, tuple):  # every square is tried, wherever it is aimed now
            action = replace(
                action, to=model.picker.planner.square_of(model.picker.planner.active or "")
            )
        query = HeatQuery(action, self.measure, self.move_first, model.turned_round)
        if not self._map or self._map.state is not model.state or self._map.query != query:
            self._map, self._marks = HeatMap(model.state, query), None
            self._map.work(_LATER_SECONDS if self.measure == "reply" else _FIRST_SECONDS)
        return self._map

    def work(self) -> bool:
        """Compute one more slice. Returns whether there was anything left to do."""
        if not self.shown or not self._map or self._map.done or self._map is not self.map:
            return False
        self._map.work(_LATER_SECONDS)
        self._marks = None
        return True

    def marks(self) -> Iterator[Mark]:
        heat, pointed = self.map, self.model.board.pointed
        if heat is None:
            return
        if self._marks is None:
            self._marks = list(heat_marks(heat, self._format_value))
        yield from self._marks
        cell = heat.cells.get(pointed) if pointed else None
        if pointed and cell and cell.via:
            attacker = self.model.picker.planner.square_of(self.model.state.order.active or "")
            yield Trail((attacker if heat.query.inverted else pointed, cell.via))

    def hover_text(self) -> Child:
        """The value of the square under the pointer, or why it is refused."""
        heat, square = self.map, self.model.board.pointed
        cell = heat.cells.get(square) if heat and square else None
        if cell is None:
            return None
        if cell.refusal:
            return warning(say(cell.refusal))
        return (
            Text(f"({square[0]}, {square[1]}): {self._describe(cell)}", style=theme.SMALL)
            if square
            else None
        )

    def widget(self) -> Widget:
        model, heat = self.model, self.map
        action = model.selected_action()
        if action is None:
            return Column(bool(model.targets) and self._action_row(None), no_target_note(model))
        spec = model.picker.planner.spec_of(action)
        no_move = _why_no_move(spec)
        return Scroll(
            "heat",
            attacker_and_target(model),
            self._action_row(action),
            heading(_("Colour each square by")),
            RadioGroup(
                "heat.measure",
                self.measure_names(),
                self.measure,
                self.choose_measure,
                tips=_measure_tips(self._is_area),
            ),
            Column(
                Toggle(
                    "heat.move_first",
                    _("Move first"),
                    self.move_first and not no_move,
                    partial(setattr, self, "move_first"),
                    disabled=no_move,
                    tooltip=_(
                        "The attacker may dash and jump before it acts, but not into fire or a fall"
                    ),
                ),
                Toggle(
                    "heat.inverted",
                    _("Turn it round: where is the target unsafe?"),
                    model.turned_round,
                    partial(setattr, model, "inverted"),
                    disabled=None
                    if spec.targeting == "enemy"
                    else _("It is not aimed at an enemy"),
                ),
                gap=0,
            ),
            *(self._results(heat) if heat else ()),
            gap=6,
            grow=1,
        )

    def _action_row(self, action: Action | None) -> Widget:
        model = self.model
        actions = {action.id: action for action in model.selectable_actions}
        labels = {key: names.action_name(key, model.state.repertoire) for key in actions}
        chooser = Dropdown(
            "heat.action",
            labels,
            action.action_id if action else model.spec.id,
            lambda action_id: model.update_selection(actions[action_id]),
            grow=1,
        )
        if action is None:
            return Row(chooser)
        toward = self._choice(action, "toward") if isinstance(action, Shove) else None
        return Column(Row(chooser, self._choice(action, KIND), gap=theme.S), toward, gap=theme.S)

    def _choice(self, action: Action, field: str) -> Child:
        model, planner = self.model, self.model.picker.planner
        values = planner.choices(planner.spec_of(action), action.aim).get(field, ())
        return len(values) > 1 and Dropdown(
            f"heat.{field}",
            {each: capitalised(names.choice_label(field, each, model.state)) for each in values},
            getattr(action, field),
            lambda value: model.select_action(replace(action, **{field: value})),
            grow=field == KIND,
        )

    @property
    def _is_area(self) -> bool:
        technique = self.model.spec.technique
        return technique is not None and technique.area is not None

    def measure_names(self) -> dict[Measure, str]:
        return {
            "effect": _("Fighters affected") if self._is_area else _("Chance"),
            "damage": in_context("measure", "Damage"),
            "hazard": _("Hazards"),
            "reply": in_context("measure", "Reply"),
        }

    def key(self) -> Child:
        """What the squares and their colours stand for, where the tab itself is not shown."""
        heat = self.map
        if heat is None or not heat.best():
            return None
        if heat.query.is_of_aims:
            meaning = _("Each square is where it is aimed.")
        elif heat.query.inverted:
            meaning = _("Each square is where the target stands.")
        else:
            meaning = _("Each square is where its user stands.")
        tip = _measure_tips(self._is_area)[self.measure]
        return Column(note(f"{tip}. {meaning}"), legend(heat, self._format_value), gap=theme.XS)

    def _results(self, heat: HeatMap) -> Iterator[Child]:
        state = self.model.state
        if not heat.done:
            yield ProgressBar(len(heat.cells) / len(heat.squares))
        best = heat.best()
        if not best:
            refusal = self.model.session.battle.check(
                self.model.selected_action() or heat.query.action
            )
            yield heat.done and warning(say(refusal) if refusal else _("No square allows it"))
            yield fresh_turn_button(self.model)
            return
        yield legend(heat, self._format_value)
        if not heat.varies:
            yield Text(
                _(
                    "Every square that allows it gives the same: {value}",
                    value=self._describe(heat.cells[best[0]]),
                ),
                id="heat.best",
            )
            return
        title = _("Most dangerous for the target") if heat.query.inverted else _("Best squares")
        if not (heat.query.inverted or heat.query.is_of_aims):
            if here := heat.cells.get(
                self.model.picker.planner.square_of(state.order.active or "")
            ):
                text = say(here.refusal) if here.refusal else self._describe(here)
                yield Text(_("From where it stands: {value}", value=text), style=theme.SMALL)
            best = [square for square in best if not heat.cells[square].via]
        rows = (
            self._best_square_button(square, heat.cells[square])
            for square in best[:_MAX_BEST_LISTED]
        )
        more = len(best) - _MAX_BEST_LISTED
        others = {at: hazard for hazard, at in heat.best_by_hazard().items() if at not in best}
        yield Column(
            heading(title),
            *rows,
            more > 0 and note(_("and {count} more", count=more)),
            *(self._best_square_button(at, heat.cells[at], it) for at, it in others.items()),
            gap=theme.XS,
            id="heat.best",
        )

    def _best_square_button(
        self, square: Square, cell: HeatCell, hazard: HazardKind | None = None
    ) -> Widget:
        """With a `hazard`, it is only the best for that."""
        colour, icon = (
            (HAZARD_COLOURS[hazard], HAZARD_ICONS[hazard]) if hazard else (theme.GOLD, "star")
        )
        place = Span(f"({square[0]}, {square[1]})", colour, bold=True, icon=icon)
        return Button(
            f"heat.best.{square[0]}.{square[1]}",
            Text(place, "  ", self._describe(cell), style=theme.SMALL),
            partial(self.model.try_from, square),
            padding=(6, 4),
            tooltip=_("Aim it there")
            if self.model.spec.targeting == "square"
            else _("Try it from there"),
        )

    def _format_value(self, value: float) -> str:
        is_chance = self.measure == "hazard" or (self.measure == "effect" and not self._is_area)
        digits = ".2f" if self.measure == "effect" else ".1f"
        return percent(value) if is_chance else number(value, digits)

    def _describe(self, cell: HeatCell) -> str:
        reply, value = cell.reply, cell.value
        if reply and reply.by and reply.action:
            text = _(
                "{fighter} replies with {action}, for {loss:.1f} Initiative",
                fighter=names.fighter_name(self.model.state, reply.by),
                action=names.action_name(reply.action, self.model.state.repertoire),
                loss=value,
            )
        elif cell.hazards:
            text = hazards_text(cell.hazards)
        elif self.measure == "effect" and self._is_area:
            text = _("takes effect on {mean:.2f} on average", mean=value)
        else:
            text = {
                "effect": _("{chance:%} to take effect", chance=value),
                "damage": _("{mean:.1f} damage on average", mean=value),
                "reply": _("no enemy can reply"),
            }[self.measure]
        return _("{value}, after moving to ({at})", value=text, at=cell.via) if cell.via else text


def _why_no_move(action: ActionSpec) -> str | None:
    if action.targeting == "square":
        return _("Each square is where it is aimed, from where its user stands")
    return _("This action has a run of its own") if "move" in action.capabilities else None


def _measure_tips(area: bool) -> dict[Measure, str]:
    tips: dict[Measure, str] = {
        "effect": _("The chance that the action takes effect"),
        "damage": _("What the target loses on average, a miss being 0"),
        "hazard": _(
            "The chance that the target is sent into a chasm, off a cliff or through fire."
            " Squares rank by mean wounds, and going out counts as {wounds}",
            wounds=OUT_AS_WOUNDS,
        ),
        "reply": _(
            "The Initiative that the attacker then loses, on average, to the best withering"
            " attack that any enemy could make with a whole turn. Less is better"
        ),
    }
    if area:
        tips["effect"] = _("How many it takes effect on, on average")
        tips["damage"] = _("What the enemies in it lose on average, less what allies do")
        tips["hazard"] = _(
            "The chance that an enemy in it is sent into a chasm, off a cliff or through fire"
        )
    return tips

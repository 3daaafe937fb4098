"""The heat map on the board, and the panel that sets it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.commands.action import Action
from game.model.grid import Square
from game.play.lab.heat import Cell, HeatMap, Survey
from game.play.lab.measures import Measure
from game.text import names
from game.text.say import _, in_context, number, percent, say
from game.ui.board import Mark, Trail
from game.ui.board.plans import KIND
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
from game.ui.panels.explain import sentence, warning
from game.ui.screens.lab.tabs.heat_marks import heat_marks, legend
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import fresh_turn, heading, needs_two, note, pairing

_FIRST_SECONDS, _LATER_SECONDS = 0.1, 0.025
_BEST_NAMED = 3


class HeatPanel:
    def __init__(self, bench: LabModel) -> None:
        self.bench = bench
        self.measure: Measure = "effect"
        self._chosen = False
        self.moving = False
        self.shown = False
        self._map: HeatMap | None = None
        self._marks: list[Mark] | None = None

    def opened(self) -> None:
        """Until a measure is chosen, it shows a fall if the action can bring one about."""
        question = self.bench.question()
        if question and not self._chosen:
            falls = HeatMap(self.bench.state, Survey(question, "fall"))
            falls.work(_FIRST_SECONDS)
            self.measure = "fall" if falls.varies else "effect"

    def _choose(self, measure: Measure) -> None:
        self.measure, self._chosen = measure, True

    @property
    def map(self) -> HeatMap | None:
        """That of the position and the question as they are now."""
        bench = self.bench
        question = bench.question() if self.shown and not bench.board.playback.busy else None
        if question is None:
            return None
        survey = Survey(question, self.measure, self.moving, bench.turned)
        if not self._map or self._map.state is not bench.state or self._map.survey != survey:
            self._map, self._marks = HeatMap(bench.state, survey), None
            self._map.work(_LATER_SECONDS if self.measure == "reply" else _FIRST_SECONDS)
        return self._map

    def work(self) -> bool:
        """Fill in some more, if there is more. Returns whether there was."""
        if not self.shown or not self._map or self._map.done or self._map is not self.map:
            return False
        self._map.work(_LATER_SECONDS)
        self._marks = None
        return True

    def marks(self) -> Iterator[Mark]:
        heat, pointed = self.map, self.bench.board.pointed
        if heat is None:
            return
        if self._marks is None:
            self._marks = list(heat_marks(heat, self._short))
        yield from self._marks
        cell = heat.cells.get(pointed) if pointed else None
        if pointed and cell and cell.via:
            attacker = self.bench.picker.planner.square_of(self.bench.state.order.active or "")
            yield Trail((attacker if self.bench.turned else pointed, cell.via))

    def reading(self) -> Child:
        """What the square that is pointed at gives, or why it is refused."""
        heat, square = self.map, self.bench.board.pointed
        cell = heat.cells.get(square) if heat and square else None
        if cell is None:
            return None
        if cell.refusal:
            return warning(say(cell.refusal))
        return (
            Text(f"({square[0]}, {square[1]}): {self._long(cell)}", style=theme.SMALL)
            if square
            else None
        )

    def widget(self) -> Widget:
        bench, heat = self.bench, self.map
        question = bench.question()
        if question is None:
            return needs_two(bench)
        no_move = "move" in question.capabilities
        return Scroll(
            "heat",
            pairing(bench),
            self._action(question),
            heading(_("Colour each square by")),
            RadioGroup(
                "heat.measure",
                _measure_names(),
                self.measure,
                self._choose,
                tips=_measure_tips(),
            ),
            Column(
                Toggle(
                    "heat.moving",
                    _("Move first"),
                    self.moving and not no_move,
                    partial(setattr, self, "moving"),
                    disabled=_("This action has a run of its own") if no_move else None,
                    tooltip=_(
                        "The attacker may use its movement, but not through fire, before it acts"
                    ),
                ),
                Toggle(
                    "heat.turned",
                    _("Turn it round: where is the target unsafe?"),
                    bench.turned,
                    partial(setattr, bench, "turned"),
                ),
                gap=0,
            ),
            *(self._findings(heat) if heat else ()),
            gap=6,
            grow=1,
        )

    def _action(self, question: Action) -> Widget:
        bench = self.bench
        actions = {action.id: action for action in bench.aimed_actions}
        chosen = bench.picker.planner.spec_of(question)
        labels = {do: names.action_name(do) for do in actions}
        kinds = bench.picker.planner.choices(chosen, bench.target).get(KIND, ())
        return Row(
            Dropdown("heat.action", labels, chosen.id, lambda do: bench.aim(actions[do]), grow=1),
            len(kinds) > 1
            and Dropdown(
                "heat.kind",
                {kind: sentence(names.kind_name(kind)) for kind in kinds},
                getattr(question, KIND),
                lambda kind: bench.ask(replace(question, **{KIND: kind})),
                grow=1,
            ),
            gap=theme.S,
        )

    def _findings(self, heat: HeatMap) -> Iterator[Child]:
        state = self.bench.state
        if not heat.done:
            yield ProgressBar(len(heat.cells) / len(heat.squares))
        best = heat.best()
        if not best:
            refusal = self.bench.session.battle.check(heat.survey.action)
            yield heat.done and warning(say(refusal) if refusal else _("No square allows it"))
            yield fresh_turn(self.bench)
            return
        yield legend(heat, self._short)
        if not heat.varies:
            yield Text(
                _(
                    "Every square that allows it gives the same: {value}",
                    value=self._long(heat.cells[best[0]]),
                ),
                id="heat.best",
            )
            return
        title = _("Most dangerous for the target") if heat.survey.turned else _("Best squares")
        if not heat.survey.turned:
            if here := heat.cells.get(
                self.bench.picker.planner.square_of(state.order.active or "")
            ):
                words = say(here.refusal) if here.refusal else self._long(here)
                yield Text(_("From where it stands: {value}", value=words), style=theme.SMALL)
            best = [square for square in best if not heat.cells[square].via]
        rows = (self._best(square, heat.cells[square]) for square in best[:_BEST_NAMED])
        more = len(best) - _BEST_NAMED
        yield Column(
            heading(title),
            *rows,
            more > 0 and note(_("and {count} more", count=more)),
            gap=theme.XS,
            id="heat.best",
        )

    def _best(self, square: Square, cell: Cell) -> Widget:
        place = Span(f"({square[0]}, {square[1]})", theme.GOLD, bold=True, icon="star")
        return Button(
            f"heat.best.{square[0]}.{square[1]}",
            Text(place, "  ", self._long(cell), style=theme.SMALL),
            partial(self.bench.try_from, square),
            padding=(6, 4),
            tooltip=_("Try it from there"),
        )

    def _short(self, value: float) -> str:
        return percent(value) if self.measure in ("effect", "fall") else number(value, ".1f")

    def _long(self, cell: Cell) -> str:
        reply, value = cell.reply, cell.value
        if reply and reply.by and reply.action:
            words = _(
                "{fighter} replies with {action}, for {loss:.1f} Initiative",
                fighter=names.fighter_name(self.bench.state, reply.by),
                action=names.action_name(reply.action),
                loss=value,
            )
        else:
            words = {
                "effect": _("{chance:%} to take effect", chance=value),
                "damage": _("{mean:.1f} damage on average", mean=value),
                "fall": _("{chance:%} to end in fire or the chasm", chance=value),
                "reply": _("no enemy can reply"),
            }[self.measure]
        return _("{value}, after moving to ({at})", value=words, at=cell.via) if cell.via else words


def _measure_names() -> dict[Measure, str]:
    return {
        "effect": _("Chance"),
        "damage": in_context("measure", "Damage"),
        "fall": _("Fire or chasm"),
        "reply": in_context("measure", "Reply"),
    }


def _measure_tips() -> dict[Measure, str]:
    return {
        "effect": _("The chance that the action takes effect"),
        "damage": _("What the target loses on average, a miss being 0"),
        "fall": _("The chance that the target is sent through fire or into a chasm"),
        "reply": _(
            "The Initiative that the attacker then loses, on average, to the best withering"
            " attack that any enemy could make with a whole turn. Less is better"
        ),
    }

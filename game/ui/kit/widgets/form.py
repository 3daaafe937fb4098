"""A form made from a struct, with the ranges that its annotations declare."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, TypeVar, Unpack

from msgspec import Struct, inspect, structs

from game.text.say import _, in_context, number
from game.ui.kit.graphics import theme
from game.ui.kit.widget import Box, TooltipContent, Widget
from game.ui.kit.widgets.button import Button, Toggle
from game.ui.kit.widgets.choice import Dropdown
from game.ui.kit.widgets.fields import NumberField, TextField
from game.ui.kit.widgets.layout import Column, Row, Spacer
from game.ui.kit.widgets.text import Text

S = TypeVar("S", bound=Struct)
_UNBOUNDED = 9999


class Form(Column):
    """A line for each field in `labels`, in that order; "trip.penalty" reaches a nested one.

    `on_change` gets the whole new struct. A control's id is `id.field`. A value that differs
    from the one in `default` shows that, and a reset (`id.field.reset`). `option_label` names
    the values of Literals and enums. `eager` is that of its number fields.
    """

    def __init__(
        self,
        id: str,
        value: S,
        on_change: Callable[[S], object],
        labels: Mapping[str, str],
        *,
        default: S | None = None,
        tips: Mapping[str, TooltipContent] | None = None,
        option_label: Callable[[Any], str] = str,
        eager: bool = False,
        **box: Unpack[Box],
    ) -> None:
        def change(path: str, new: object) -> None:
            on_change(_replaced(value, path, new))

        lines = []
        for path, label in labels.items():
            name, now, setter = f"{id}.{path}", _read(value, path), partial(change, path)
            usual = now if default is None else _read(default, path)
            kind, note = _kind(type(value), path), None
            undo: Widget | None = None if default is None else Spacer(theme.CONTROL_HEIGHT)
            if now != usual:
                words = _("Default: {value}", value=_shown(usual, kind, option_label))
                note = Text(words, style=theme.CAPTION, color=theme.GOLD)
                undo = Button(
                    f"{name}.reset",
                    on_press=partial(setter, usual),
                    icon="restore",
                    variant="quiet",
                    tooltip=_("Back to the default"),
                )
            control = _control(name, kind, now, setter, option_label, eager)
            control.tooltip = tip = tips.get(path) if tips else None
            caption = Column(Text(label), note, gap=0, grow=1, tooltip=tip)
            lines.append(Row(caption, control, undo, gap=theme.S))
        super().__init__(*lines, gap=theme.S, id=id, **box)


def _control(
    id: str,
    kind: inspect.Type,
    value: Any,
    change: Callable[[Any], None],
    label: Callable[[Any], str],
    eager: bool,
) -> Widget:
    match kind:
        case inspect.BoolType():
            return Toggle(id, "", value, change)
        case inspect.IntType() | inspect.FloatType():
            step = 1 if isinstance(kind, inspect.IntType) else 0.1
            low = _first(kind.ge, None if kind.gt is None else kind.gt + step, -_UNBOUNDED)
            high = _first(kind.le, None if kind.lt is None else kind.lt - step, _UNBOUNDED)
            step = kind.multiple_of or step
            return NumberField(id, value, low, high, change, step=step, eager=eager)
        case inspect.LiteralType():
            return Dropdown(id, {each: label(each) for each in kind.values}, value, change)
        case inspect.EnumType():
            return Dropdown(id, {each: label(each) for each in kind.cls}, value, change)
        case inspect.StrType():
            least = kind.min_length or 0

            def check(text: str) -> str | None:
                short = len(text) < least
                return _("Needs at least {n:character|characters}", n=least) if short else None

            return TextField(id, value, change, check=check, max_length=kind.max_length or 200)
    raise TypeError(f"{id}: a form has no control for {kind}")


def _first(*bounds: float | None) -> float:
    return next(bound for bound in bounds if bound is not None)


@cache
def _kind(struct: type, path: str) -> inspect.Type:
    kind = inspect.type_info(struct)
    for name in path.split("."):
        assert isinstance(kind, inspect.StructType)
        kind = {field.name: field.type for field in kind.fields}[name]
        if isinstance(kind, inspect.Metadata):
            kind = kind.type
    return kind


def _read(value: Any, path: str) -> Any:
    for name in path.split("."):
        value = getattr(value, name)
    return value


def _replaced(value: S, path: str, new: object) -> S:
    name, _dot, rest = path.partition(".")
    inner = _replaced(getattr(value, name), rest, new) if rest else new
    return structs.replace(value, **{name: inner})


def _shown(value: Any, kind: inspect.Type, option_label: Callable[[Any], str]) -> str:
    if isinstance(kind, inspect.LiteralType | inspect.EnumType):
        return option_label(value)
    if isinstance(value, bool):
        return in_context("switch", "on") if value else in_context("switch", "off")
    return value if isinstance(value, str) else number(value)

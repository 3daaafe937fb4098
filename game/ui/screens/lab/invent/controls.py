"""The rows that the forms of a technique, an effect and a status share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.model.icons import is_icon
from game.model.technique_checks import Contradiction
from game.model.techniques import CustomStatus, StatModifiers, Technique
from game.text.say import _, capitalised, say, translate_name
from game.ui.kit import (
    Button,
    Child,
    Column,
    Dropdown,
    Flow,
    Form,
    NumberField,
    Row,
    TextField,
    Toggle,
    Widget,
    theme,
)
from game.ui.panels.explain import warning
from game.ui.screens.common.form_rows import labelled_row

Change = Callable[[Any], object]

CHOICE_WIDTH, MOST, MOST_METRES, MOST_TURNS = 190, 30, 200, 999
_MAX_NAME_LENGTH, _MAX_ABOUT_LENGTH = 40, 400
_ICONS = (
    *("sword", "axe", "bow-arrow", "shield", "hook", "karate", "flare", "fire", "snowflake"),
    *("flash", "weather-windy", "heart-plus", "bullhorn", "eye", "skull", "paw", "auto-fix"),
)


def choice_row(
    id: str, label: str, options: Mapping[Any, str], value: Any, change: Change
) -> Widget:
    return labelled_row(label, Dropdown(id, options, value, change, width=CHOICE_WIDTH))


def optional_row(
    id: str, label: str, value: int | None, first: int, most: int, change: Change, tip: str
) -> Widget:
    """A number that may be left out. Its switch is `id.on`."""
    switch = Toggle(
        f"{id}.on",
        label,
        value is not None,
        lambda on: change(first if on else None),
        tooltip=tip,
        grow=1,
    )
    return Row(switch, value is not None and NumberField(id, value, 0, most, change), gap=theme.S)


def modifier_rows(id: str, modifiers: StatModifiers, change: Change) -> Widget:
    labels = {stat: say(f"form.modifier.{stat}") for stat in StatModifiers.__struct_fields__}
    return Form(id, modifiers, change, labels)


def name_field(id: str, name: str, change: Change) -> Widget:
    return TextField(
        id,
        translate_name(name),
        change,
        check=lambda text: None if text.strip() else _("Give it a name"),
        max_length=_MAX_NAME_LENGTH,
        grow=1,
    )


def looks_rows(
    id: str, entry: Technique | CustomStatus, change: Callable[[str, Any], object]
) -> Iterator[Child]:
    """Its `about` and its `icon`."""
    yield TextField(
        f"{id}.about",
        translate_name(entry.about),
        partial(change, "about"),
        placeholder=_("Your own words, in place of the game's"),
        max_length=_MAX_ABOUT_LENGTH,
    )
    icons = (
        Button(
            f"{id}.icon.{icon}",
            "",
            partial(change, "icon", icon),
            icon=icon,
            variant="quiet",
            selected=icon == entry.icon,
            tooltip=icon,
        )
        for icon in _ICONS
    )
    yield Flow(*icons, gap=0)
    yield TextField(
        f"{id}.icon",
        entry.icon,
        partial(change, "icon"),
        placeholder=_("Or any name from Material Design Icons"),
        check=lambda text: (
            _("There is no icon of that name") if text and not is_icon(text) else None
        ),
    )


def cause_text(contradiction: Contradiction) -> str:
    """With an effect under the name that the form gives it, not under its key."""
    cause = contradiction.cause
    if verb := cause.facts.get("verb"):
        cause = replace(cause, facts=cause.facts | {"verb": say(f"form.verb.{verb}")})
    return capitalised(say(cause)) + "."


def explained(id: str, row: Child, found: Iterable[Contradiction]) -> Widget:
    """A row, over whatever is wrong with it."""
    warnings = [warning(cause_text(each), "alert") for each in found]
    return Column(row, bool(warnings) and Column(*warnings, id=f"{id}.wrong"), gap=theme.XS)

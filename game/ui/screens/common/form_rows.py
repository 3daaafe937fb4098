"""The rows that forms are made of."""

from game.ui.kit import (
    Child,
    Row,
    Text,
    TooltipContent,
    Widget,
    theme,
)

CONTROL_WIDTH = 170


def labelled_row(label: str, *controls: Child, tooltip: TooltipContent = None) -> Widget:
    return Row(Text(label, grow=1, tooltip=tooltip), *controls, gap=theme.S)


def note(text: str) -> Widget:
    return Text(text, style=theme.CAPTION)


def heading(text: str) -> Widget:
    return Text(text, style=theme.LABEL)

"""The widget kit, which alone does layout, scale, focus, hit-testing and text caching.

A screen is a small state and a `view` of it, rebuilt after every callback:

    class Camp(Screen):
        first_focus = "rest"

        def __init__(self) -> None:
            self.hours = 8

        def view(self) -> Widget:
            return Column(
                Text("Camp", style=theme.TITLE),
                Row(Text("Hours", grow=1), NumberField("hours", self.hours, 0, 12, self.set_hours)),
                not self.viewport.compact and Text("Wounds heal ", Span("slowly", bold=True)),
                Spacer(),
                Button("rest", "Rest", self.close, icon="sleep", hotkey="r", variant="primary",
                       disabled=None if self.hours else "Choose how long"),
                padding=theme.L,
            )

        def set_hours(self, hours: int) -> None:
            self.hours = hours

    Window().run(Camp())

Sizes are in units, which are pixels at 1280 × 720 and 100% text. At 200% the `viewport` is only
640 × 360: put what may not fit in a `Scroll` or a `Flow`, and ask `viewport.compact`.

Every widget takes `grow` (its share of the spare space), `width`, `height`, their `min_` and
`max_`, and `tooltip` (text, a widget, or a function that makes one when it is needed). Children
that are None or False are left out. Controls take an id first, then their value, then a callback:
they hold no values, and the kit keeps only focus, scroll and half-typed text, by id.

    layout    Row Column Flow CardGrid Panel Spacer Divider Scroll Stack Anchored Table Tabs
    caching   Cached Prerendered Retained
    display   Text Span Icon KeyCap Picture ProgressBar BarChart Histogram LineChart
    controls  Button Toggle RadioGroup Dropdown Slider NumberField TextField Form Canvas
    overlays  ConfirmDialog MessageDialog, or a Screen with `overlay = True` that shows `dialog()`
    canvases  draw_box draw_label draw_icon render_text

Keys have names: "a", "7", "+", "f2", "enter", "escape", "shift+tab", "ctrl+z". A key goes to the
focused widget, then to a button's `hotkey`, the screen's `hotkeys()` and the window's. Tab and the
arrows move the focus, Enter and Space press, Esc calls `back`, F1 follows a tooltip's first link.

Time passes in `Screen.update`, which calls `repaint()` to animate a canvas or `refresh()` to have
the view rebuilt. `screen.window` has push, pop, replace, reset, toast and guard_double_click.

Inside the kit, each line imports only from those below it. What a lower part needs from a higher
one is a protocol: `UiContext` for the layer, `WidgetHost` and `ScreenHost` for the window.

    window                     the loop and the stack of screens
    mouse, keyboard            routing input
    tooltips, dialogs, popup   overlays
    screen                     the base class of screens
    toasts
    widgets/, layer            the stock widgets; one laid-out tree, with its focus
    input_state
    widget                     the base classes of widgets
    graphics/, keys, display, sound
"""

from game.ui.kit.dialogs import ConfirmDialog, MessageDialog, dialog
from game.ui.kit.graphics import theme
from game.ui.kit.graphics.fonts import render_text
from game.ui.kit.graphics.paint import draw_box, draw_icon, draw_label
from game.ui.kit.keys import ARROWS, key_label
from game.ui.kit.screen import Screen, Viewport
from game.ui.kit.widget import LEFT, RIGHT, Callback, Child, PointerEvent, TooltipContent, Widget
from game.ui.kit.widgets.button import Button, KeyCap, Toggle
from game.ui.kit.widgets.caching import Cached, Prerendered, Retained
from game.ui.kit.widgets.canvas import Canvas, Picture
from game.ui.kit.widgets.charts import BarChart, ChartBar, Histogram, LineChart, ProgressBar, Series
from game.ui.kit.widgets.choice import Dropdown, RadioGroup, Slider, Tabs
from game.ui.kit.widgets.fields import NumberField, TextField
from game.ui.kit.widgets.form import Form
from game.ui.kit.widgets.layout import CardGrid, Column, Divider, Flow, Panel, Row, Spacer
from game.ui.kit.widgets.scroll import Scroll
from game.ui.kit.widgets.stack import Anchored, Stack
from game.ui.kit.widgets.table import Table, TableColumn, TableRow
from game.ui.kit.widgets.text import Icon, Span, Text

__all__ = [
    "ARROWS",
    "LEFT",
    "RIGHT",
    "Anchored",
    "BarChart",
    "Button",
    "Cached",
    "Callback",
    "Canvas",
    "CardGrid",
    "ChartBar",
    "Child",
    "Column",
    "ConfirmDialog",
    "Divider",
    "Dropdown",
    "Flow",
    "Form",
    "Histogram",
    "Icon",
    "KeyCap",
    "LineChart",
    "MessageDialog",
    "NumberField",
    "Panel",
    "Picture",
    "PointerEvent",
    "Prerendered",
    "ProgressBar",
    "RadioGroup",
    "Retained",
    "Row",
    "Screen",
    "Scroll",
    "Series",
    "Slider",
    "Spacer",
    "Span",
    "Stack",
    "Table",
    "TableColumn",
    "TableRow",
    "Tabs",
    "Text",
    "TextField",
    "Toggle",
    "TooltipContent",
    "Viewport",
    "Widget",
    "dialog",
    "draw_box",
    "draw_icon",
    "draw_label",
    "key_label",
    "render_text",
    "theme",
]

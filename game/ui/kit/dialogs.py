"""Modal dialogs."""

from collections.abc import Sequence

from game.text.say import in_context
from game.ui.kit.graphics import theme
from game.ui.kit.screen import Screen
from game.ui.kit.widget import Align, Callback, Child, Widget
from game.ui.kit.widgets.button import Button, Variant
from game.ui.kit.widgets.layout import Flow, Panel
from game.ui.kit.widgets.scroll import Scroll
from game.ui.kit.widgets.stack import Anchored
from game.ui.kit.widgets.text import Text


def dialog(
    title: str, *body: Child, buttons: Sequence[Child] = (), width: float = 460, x: Align = "center"
) -> Widget:
    """The view of an overlay screen: a title, a body that scrolls if it must, and buttons.

    One that stands aside lies over other panels, and so has a brighter rim.
    """
    panel = Panel(
        Text(title, style=theme.HEADING, color=theme.GOLD, lines=2),
        Scroll("dialog.body", *body) if body else None,
        Flow(*buttons, justify="end") if buttons else None,
        border=theme.mix(theme.LINE, theme.GOLD, 0.3 if x == "center" else 1),
        radius=10,
        padding=(20, theme.L),
        gap=12,
        width=width,
    )
    return Anchored(panel, x)


class ConfirmDialog(Screen):
    """A question to push. Its buttons are `confirm.yes` and `confirm.no`; Esc is no."""

    overlay = True

    def __init__(
        self,
        title: str,
        text: str,
        yes: str,
        on_yes: Callback,
        *,
        no: str | None = None,
        danger: bool = False,
    ) -> None:
        self.title, self.text, self.yes, self.no, self.on_yes = title, text, yes, no, on_yes
        self.variant: Variant = "danger" if danger else "primary"
        self.first_focus = "confirm.no" if danger else "confirm.yes"

    def view(self) -> Widget:
        no = self.no or in_context("dialog", "Cancel")
        buttons = [
            Button("confirm.no", no, self.close, hotkey="escape"),
            Button("confirm.yes", self.yes, self._agree, variant=self.variant),
        ]
        return dialog(self.title, Text(self.text), buttons=buttons)

    def _agree(self) -> None:
        self.close()
        self.on_yes()


class MessageDialog(Screen):
    """A message to push, which stays until `notice.ok` is pressed."""

    overlay = True
    first_focus = "notice.ok"

    def __init__(self, title: str, text: str) -> None:
        self.title, self.text = title, text

    def view(self) -> Widget:
        ok = Button("notice.ok", "OK", self.close, variant="primary", min_width=80)
        return dialog(self.title, Text(self.text), buttons=[ok])
